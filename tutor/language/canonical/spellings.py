"""How a canonical sentence spells a domain's names. Each gets the plainest spelling that is its alone."""

import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from tutor.language.canonical.templates import tokens
from tutor.language.request.names import topics
from tutor.language.wording.parameters import parameter_name
from tutor.language.words import Words, spaced
from tutor.model.frames import Topic
from tutor.model.parameters import Parameter, parameters

Tokens = tuple[str, ...]


def quoted(text: str) -> str:
    return "“" + re.sub(r"([”\\])", r"\\\1", text) + "”"


def unquoted(token: str) -> str | None:
    return re.sub(r"\\(.)", r"\1", token[1:-1]) if token.startswith("“") else None


class Spellings:
    def __init__(self, by_name: Mapping[Any, Iterable[str]]) -> None:
        """Each name's spellings, plainest first. Where two share one, the earlier name has it."""
        self._of = {name: [text for text in texts if tokens(text)] for name, texts in by_name.items()}
        self._named: dict[Tokens, Hashable] = {}
        for name, texts in self._of.items():
            for text in texts:
                self._named.setdefault(tokens(text), name)
        self._longest = max(map(len, self._named), default=0)

    def write(self, name: Hashable, among: Iterable[str] = ()) -> str | None:
        texts = (*among, *self._of.get(name, ()))
        return next((text for text in texts if self._named.get(tokens(text)) == name), None)

    def read(self, words: Tokens, at: int) -> Iterator[tuple[Any, int]]:
        for end in range(min(len(words), at + self._longest), at, -1):
            if words[at:end] in self._named:
                yield self._named[words[at:end]], end


class Names:
    """Each table is built when it is first needed."""

    def __init__(self, words: Words) -> None:
        self._words, self._domain = words, words.domain
        self._values: dict[str, Spellings] = {}

    def of(self, title: str) -> Spellings | None:
        found: Spellings | None = getattr(self, f"_{title}", None)
        return found

    def action(self, name: str, as_verb: bool) -> str | None:
        at, words = self._domain.action_at.get(name), self._words
        if at is None:
            return None
        verb = words.action(at)
        return self._action.write(name, [verb, f"{verb.split()[0]} {spaced(name)}"] if as_verb else ())

    def values(self, variable: str) -> Spellings:
        if variable not in self._values:
            column = self._domain.column_at[variable]
            found, said = self._domain.columns[column], self._words.value
            truths = {"yes": "true", "no": "false"} if found.kind == "bool" else {}
            self._values[variable] = Spellings(
                {
                    value: (
                        truths.get(said(column, at), said(column, at)),
                        spaced(found.text(at)),
                        quoted(found.text(at)),
                    )
                    for at, value in enumerate(() if found.kind == "range" else found.values)
                }
            )
        return self._values[variable]

    @cached_property
    def _action(self) -> Spellings:
        words = self._words

        def spellings(name: str, at: int) -> Iterator[str]:
            noun, verb = words.mention(words.action_topic(at)), words.action(at)
            yield from (
                noun.strip("“”"),
                verb,
                spaced(name).removeprefix(f"{verb.split()[0]} "),
                spaced(name),
            )
            yield from (f"{verb.split()[0]} {spaced(name)}", name)

        return Spellings({name: spellings(name, at) for name, at in self._domain.action_at.items()})

    @cached_property
    def _variable(self) -> Spellings:
        label = self._words.named
        return Spellings(
            {name: (label("variables", name), spaced(name), name) for name in self._domain.column_at}
        )

    @cached_property
    def _situation(self) -> Spellings:
        return Spellings({name: (spaced(name), name) for name in self._domain.situations})

    @cached_property
    def _topic(self) -> Spellings:
        def spellings(topic: Topic) -> tuple[str, ...]:
            label, kind = self._words.label(topic), topic.kind.removesuffix("s")
            return label, f"the {kind} {label}", f"the {kind} {quoted(topic.name)}"

        return Spellings({topic: spellings(topic) for topic in topics(self._domain)})

    @cached_property
    def parameters(self) -> Spellings:
        named = {each.parameter: [parameter_name(self._words, each)] for each in parameters(self._domain)}
        return Spellings(
            {Parameter("discount"): ["the discount"], Parameter("horizon"): ["the horizon"], **named}
        )
