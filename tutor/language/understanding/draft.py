"""A request while it is being built from a line: what is known, and which tokens have been used."""

from dataclasses import dataclass, field
from functools import cached_property

from tutor.language.request import Context, Request
from tutor.language.understanding.english import PUNCTUATION, word_class
from tutor.language.understanding.features import meaning
from tutor.language.understanding.lexicon import Lexicon
from tutor.language.understanding.links import Links
from tutor.language.understanding.model import model
from tutor.language.understanding.senses import Role, Sense
from tutor.language.understanding.slots import Slot
from tutor.language.understanding.tokens import Line

_PLURAL = frozenset({"them", "these", "those", "both", "they", "all", "everything", "either"})
_SINGULAR = frozenset({"it", "its", "that", "this"})
_SMALL_WORDS = ("filler", "padding", "pronoun", "auxiliary", "subject", "joint", "question", "negation")


@dataclass(eq=False)
class Draft:
    line: Line
    lexicon: Lexicon
    context: Context
    kind: type[Request]
    label: str  # whose examples the line is like; the kind's tag, unless another kind stands in for it
    is_supposed: bool = False
    slots: dict[int, Slot] = field(default_factory=dict)  # the slot that each token is for
    used: set[int] = field(default_factory=set)
    background: set[int] = field(default_factory=set)  # tokens that only say why the line was written
    lacking: list[str] = field(default_factory=list)  # names that the domain does not have
    names_nothing: bool = False  # the empty choice is among its actions
    is_guess: bool = False  # the context supplied its subject
    is_doubtful: bool = False

    @property
    def links(self) -> Links:
        return self.lexicon.links

    @property
    def is_change(self) -> bool:
        return not self.is_supposed and (self.kind.CHANGES or "supposed" in self.kind.__struct_fields__)

    def latent(self, *roles: Role) -> list[Sense]:
        """The first sense in these roles of every name, even one read as something else or as plain English."""
        found = {at: senses[0] for at, token in enumerate(self.line) if (senses := token.of(*roles))}
        self.used.update(found)
        return list(found.values())

    @cached_property
    def _unfamiliar(self) -> list[int]:
        places = [
            at
            for at, token in enumerate(self.line)
            if token.word.isalpha()
            and not token.is_mask
            and not any(token.word in word_class(name) for name in _SMALL_WORDS)
        ]
        seen = model().has_seen([f"{self.label}: {meaning(self.line.word(at))}" for at in places])
        return [at for at, is_seen in zip(places, seen, strict=True) if not is_seen]

    @property
    def unfamiliar(self) -> list[int]:
        """The unused words that no example of this kind has. They may name something that the domain lacks."""
        return [at for at in self._unfamiliar if at not in self.used]

    def knows(self, at: int) -> bool:
        return model().knows(self.line.word(at))

    @property
    def pronoun(self) -> int | None:
        """The place of a word that could stand for actions."""
        line = self.line
        for at, word in enumerate(line.words):
            after = line.word(at + 1)
            is_determiner = word in ("this", "that", "all") and after not in ("", "one", "of", *PUNCTUATION)
            is_determiner &= after in word_class("step") or after in ("time", "i", "we", "my", "the")
            if word in _PLURAL | _SINGULAR and not is_determiner:
                return at
        return None

    @property
    def is_plural(self) -> bool:
        return self.line.has(_PLURAL)

    @property
    def last_actions(self) -> tuple[str, ...]:
        """Those that the last request was about."""
        last = self.context.last
        named: tuple[str, ...] = getattr(last, "actions", ()) or getattr(last, "without", ())
        facts = (*getattr(last, "facts", ()), *getattr(getattr(last, "where", None), "facts", ()))
        variables = (*(fact.variable for fact in facts), *getattr(last, "variables", ()))
        senses = (self.lexicon.sense(Sense("variable", "variables", name).topic) for name in variables)
        return named or tuple(sense.name for sense in senses if sense.role == "action")

    @property
    def last_variables(self) -> tuple[str, ...]:
        last = self.context.last
        holders = (last, getattr(last, "where", None), getattr(last, "outcome", None))
        facts = (fact.variable for each in holders for fact in getattr(each, "facts", ()))
        return (*facts, *getattr(last, "variables", ()))

    def referent(self) -> tuple[str, ...]:
        """What "it" or "them" means. A report is of the step just taken; anything else, of the next."""
        context, named = self.context, self.last_actions
        is_listing = isinstance(context.last, tuple(self.lexicon.vocabulary.listing_kinds))
        if self.line.has(["everything"]):
            named, is_listing = (), False
        elif self.is_plural and len(named) < 2:
            named = ()
        listed = tuple(name for choice in context.listed for name in choice) if is_listing else ()
        return named or listed or (context.taken if self.is_change else ()) or context.recommended
