"""Fixed forms of words, understood by rule and without doubt. Readings are offered in these forms."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import cast

from tutor.errors import StateError
from tutor.language.legacy import Aspect, Context, Fact, Intent, Request
from tutor.language.understanding.clause import MASKS, Clause
from tutor.language.understanding.english import DATA, bare, cue, lines, split
from tutor.language.understanding.heard import Heard
from tutor.language.understanding.lexicon import Lexicon, Role, Sense
from tutor.language.understanding.mentions import Mention
from tutor.language.understanding.spelling import spelt_out

_ACTIONS: tuple[Role, ...] = ("course", "action")
_WANTED: tuple[Role, ...] = (*_ACTIONS, "group", "reward")
_ANYTHING: tuple[Role, ...] = (
    *_ACTIONS,
    "variable",
    "thing",
    "group",
    "reward",
    "event",
    "value",
    "situation",
)
# Each form, its label, and the roles that the name in it may have. Readings use a label's first form.
NAMING: tuple[tuple[str, str, tuple[Role, ...]], ...] = (
    ("why not {}?", "why_not", (*_ACTIONS, "group")),
    ("why {}?", "why", _ACTIONS),
    ("what if I skip {}?", "why_not", _ACTIONS),
    ("does {} matter?", "relevance", ("variable", "course", "thing")),
    ("what if I fail {}?", "what_if", ("course",)),
    ("when should I {}?", "when rules", _ACTIONS),
    ("how likely is {}?", "chance", ("event", "reward", "thing")),
    ("what is {}?", "define", _ANYTHING),
    ("go ahead and {}", "act", _ACTIONS),
    ("rule out {} for now", "prefer skip", (*_ACTIONS, "group")),
    ("rule out {}", "prefer ban", _WANTED),
    ("I insist on {}", "prefer insist", _WANTED),
    ("give more weight to {}", "prefer more", ("reward", *_WANTED)),
    ("give less weight to {}", "prefer less", ("reward", *_WANTED)),
    ("give no weight to {}", "prefer ignore", ("reward",)),
    ("go to situation {}", "set_state", ("situation",)),
)
SETTING: tuple[tuple[str, Intent], ...] = (("set {} to {}", "set_state"), ("what if {} were {}?", "what_if"))


def parse_label(label: str) -> tuple[str, Aspect]:
    kind, _, aspect = label.partition(" ")
    return kind, cast("Aspect", aspect)


@cache
def stock_questions() -> dict[str, list[str]]:
    """By label."""
    halves = (line.partition(":") for line in lines(DATA / "stock.txt"))
    return {label: [text.strip() for text in texts.split("|")] for label, _, texts in halves}


@cache
def _stock_labels() -> dict[tuple[str, ...], str]:
    return {_plain(split(text)): label for label, texts in stock_questions().items() for text in texts}


def _plain(words: list[str]) -> tuple[str, ...]:
    return bare(spelt_out(words))


def stock_request(words: list[str]) -> Request | None:
    """A question that names nothing and is the same in every domain."""
    said = _plain(words)
    if said[0] in ("wait", "right") and said[1:] and said[1] in cue("question") | {"thanks"}:
        said = said[1:]  # even where it is an action's name
    while said not in _stock_labels() and said and (said[0] in cue("padding") or said[-1] == "please"):
        said = said[1:] if said[0] in cue("padding") else said[:-1]
    if said not in _stock_labels():
        return None
    intent, aspect = parse_label(_stock_labels()[said])
    return None if intent == "act" and "?" in words else Request(cast("Intent", intent), aspect)


@cache
def _pattern(form: str) -> re.Pattern[str]:
    return re.compile(" (.+) ".join(" ".join(bare(split(part))) for part in form.split("{}")).strip())


def named_form(words: list[str], lexicon: Lexicon, context: Context) -> tuple[str, Heard] | None:
    """The label of a form with exact names in it, and the form as heard."""
    text = " ".join(bare(words))
    for form, label, roles in NAMING:
        found = _pattern(form).fullmatch(text) if form.endswith("?") or "?" not in words else None
        if names := found and _names(tuple(found[1].split()), roles, lexicon):
            return label, Heard(_filled(form, names), lexicon, context)
    return None


def _filled(form: str, names: list[tuple[tuple[Sense, ...], str]]) -> Clause:
    lead, tail = (split(part) for part in form.split("{}"))
    placed = dict(enumerate(names, len(lead)))
    return Clause(
        (*lead, *(MASKS[senses[0].role] for senses, _ in names), *tail),
        {at: Mention(at, at + 1, senses) for at, (senses, _) in placed.items()},
        {at: typed for at, (_, typed) in placed.items()},
    )


def _names(
    words: tuple[str, ...], roles: Sequence[Role], lexicon: Lexicon
) -> list[tuple[tuple[Sense, ...], str]]:
    """The senses and words of one exact name, or of several actions taken together."""
    if senses := _senses(words, roles, lexicon):
        return [(senses, " ".join(words))]
    if "action" in roles and lexicon.domain.rules.most > 1:
        for end in reversed(range(1, len(words))):
            if senses := _senses(words[:end], _ACTIONS, lexicon):
                rest = _names(words[end + (words[end] == "and") :], _ACTIONS, lexicon)
                return [(senses, " ".join(words[:end])), *rest] if rest else []
    return []


def _senses(words: tuple[str, ...], roles: Sequence[Role], lexicon: Lexicon) -> tuple[Sense, ...]:
    """Those in the first role that has any. A thing's own name comes before another's alias."""
    for name in (words, words[1:]) if words[1:] and words[0] in ("take", "choose", "the") else (words,):
        for role in roles:
            if found := [sense for sense in lexicon.exact.get(name, ()) if sense.role == role]:
                return tuple([sense for sense in found if bare(split(sense.name)) == words] or found)
    return ()


def setting_form(words: list[str], lexicon: Lexicon) -> Request | None:
    """The request of "set NAME to VALUE" or "what if NAME were VALUE?"."""
    said = bare(words)
    for form, intent in SETTING:
        lead, (link,), _ = (bare(split(part)) for part in form.split("{}"))
        for at in (at for at, word in enumerate(said) if word == link and said[: len(lead)] == lead):
            if fact := _fact(said[len(lead) : at], said[at + 1 :], lexicon):
                return Request(intent, facts=(fact,))
    return None


def _fact(name: tuple[str, ...], value: tuple[str, ...], lexicon: Lexicon) -> Fact | None:
    own = [
        variable
        for variable in lexicon.domain.columns
        if variable.name.casefold() in ("_".join(name), "".join(name))
    ]
    senses = _senses(name, ("variable", "course"), lexicon)
    if not own and len(senses) == 1:
        own = [lexicon.links.variable(lexicon.links.course_variable.get(senses[0].name, senses[0].name))]
    # People count steps from 1, as the answers do. Only "set step to" gives the variable's own number.
    for variable in (each for each in own if each.name != "step" or name == ("step",)):
        positions = [
            s.position for s in lexicon.exact.get(value, ()) if s.role == "value" and s.name == variable.name
        ]
        for text in ("_".join(value), "".join(value)):
            with suppress(StateError):
                positions.insert(0, variable.position(text))
        if positions:
            return Fact(variable.name, variable.values[positions[0]])
    return None
