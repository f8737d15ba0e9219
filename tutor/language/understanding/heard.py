"""One question as heard: its words, the domain's names in it, and what came before."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from tutor.language.legacy import Context, Request
from tutor.language.understanding.clause import Clause
from tutor.language.understanding.lexicon import Lexicon, Role, Sense
from tutor.language.understanding.links import Links
from tutor.model.frames import Topic

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Heard:
    clause: Clause
    lexicon: Lexicon
    context: Context

    @property
    def links(self) -> Links:
        return self.lexicon.links

    @property
    def last(self) -> Request:
        return self.context.last or Request("recommend")

    def senses(self, *roles: Role) -> list[Sense]:
        """The first sense in these roles of each masked mention that reads best in one of them."""
        return [mention.of(*roles)[0] for mention in self.clause.masked(*roles).values() if mention.senses]

    def latent(self, *roles: Role) -> list[Sense]:
        """The same of every mention, even those read as something else or as plain English."""
        return [found[0] for mention in self.clause.mentions.values() if (found := mention.of(*roles))]

    def concepts(self) -> tuple[Topic, ...]:
        return unique(sense.topic for sense in self.senses("group", "reward", "thing", "event"))

    def variables(self) -> tuple[str, ...]:
        """Those named, or named by a value that only they have."""
        named = [name for at in self.clause.masked("variable") for name in self._variables_at(at)]
        owners = ({sense.name for sense in m.of("value")} for m in self.clause.masked("value").values())
        return unique(named or [names.pop() for names in owners if len(names) == 1])

    def last_variables(self) -> tuple[str, ...]:
        return unique((*(fact.variable for fact in self.last.facts), *self.last.variables))

    def last_actions(self) -> tuple[str, ...]:
        """What "it" means, if that is an action."""
        courses = self.links.course_action
        named = self.last.actions or self.last.without
        return named or tuple(courses[name] for name in self.last_variables() if name in courses)

    def either(self, at: int, senses: Iterable[Sense]) -> "Ambiguous":
        return Ambiguous([replace(self, clause=self.clause.meaning(at, sense)) for sense in senses])

    def part(self, start: int, end: int) -> "Heard":
        return replace(self, clause=self.clause.part(start, end))

    def about(self, last: Request) -> "Heard":
        return replace(self, context=replace(self.context, last=last))

    def _variables_at(self, at: int) -> list[str]:
        senses = self.clause.mentions[at].of("variable")
        if len(senses) > 1:
            raise self.either(at, senses)
        return [sense.name for sense in senses]


class Ambiguous(Exception):
    """The question can be heard in several ways."""

    def __init__(self, ways: list[Heard]) -> None:
        super().__init__()
        self.ways = ways


def unique(items: Iterable[T]) -> tuple[T, ...]:
    return tuple(dict.fromkeys(items))
