"""What must be passed before a course: other courses and standings, joined by "and", "or" and "two of"."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

YEAR_NAMES = {1: "freshman", 2: "sophomore", 3: "junior", 4: "senior"}


@dataclass(frozen=True)
class Standing:
    """Holds once so many credits were passed in earlier terms or, if there is a term, from that term on."""

    credits: float
    term: int | None = None
    year: int | None = None  # 3 if the catalogue calls it junior standing
    inferred: bool = False  # from the course's level or title: the catalogue has no such rule

    def holds(self, credits: float, term: int) -> bool:
        return credits >= self.credits or (self.term is not None and term >= self.term)

    @property
    def label(self) -> str:
        if self.year:
            return f"{YEAR_NAMES[self.year]} standing ({self.credits:g} credits)"
        if self.term:
            return f"term {self.term} standing"
        return f"{self.credits:g} credits passed" + " (my assumption, not a catalogue rule)" * self.inferred


@dataclass(frozen=True)
class Needs:
    """A prerequisite: one course, or a standing, or else so many of some parts."""

    course: str = ""
    grade: str = ""  # the lowest that will do
    parts: tuple["Needs", ...] = ()
    count: int = 0  # how many of the parts must be met; 0 for all
    concurrent: bool = False  # taking the course in the same term will do
    standing: Standing | None = None

    def __bool__(self) -> bool:
        return bool(self.course or self.parts or self.standing)

    @property
    def any_of(self) -> bool:
        """Whether it leaves a choice among its parts."""
        return self.count > 0

    @property
    def conjuncts(self) -> tuple["Needs", ...]:
        """The parts that must each be met."""
        return (self,) if self.course or self.standing or self.count else self.parts

    def leaves(self) -> Iterator["Needs"]:
        """Each course that it names."""
        if self.course:
            yield self
        for part in self.parts:
            yield from part.leaves()

    def unmet(
        self, is_met: Callable[["Needs"], bool], stands: Callable[[Standing], bool] = lambda _: False
    ) -> "Needs":
        """What is still missing, given which single courses and standings are met. False if nothing is."""
        if self.course:
            return NOTHING if is_met(self) else self
        if self.standing:
            return NOTHING if stands(self.standing) else self
        missing = [left for part in self.parts if (left := part.unmet(is_met, stands))]
        lacking = len(missing) - (len(self.parts) - self.count if self.count else 0)
        return joined(missing, lacking) if lacking > 0 else NOTHING

    def mapped(self, change: Callable[["Needs"], "Needs"]) -> "Needs":
        """With each single course or standing changed. One that becomes NOTHING is left out."""
        if not self.parts:
            return change(self) if self else self
        return joined([part.mapped(change) for part in self.parts], self.count)

    def written(self, word: Callable[["Needs"], str], nested: bool = False) -> str:
        """As "A and (B or C)" or "2 of A, B, C", where `word` spells each single course."""
        if self.course:
            return word(self)
        if self.standing:
            return self.standing.label
        parts = [part.written(word, True) for part in self.parts]
        text = (" and ", " or ", ", ")[min(self.count, 2)].join(parts)
        text = f"{self.count} of {text}" if self.count > 1 else text
        return f"({text})" if nested else text


NOTHING = Needs()


def joined(parts: Iterable[Needs], count: int = 0) -> Needs:
    """So many of the parts, or all if `count` is 0, without empty ones, repeats or needless nesting."""
    given = tuple(dict.fromkeys(part for part in parts if part))
    count = count if count < len(given) else 0
    flat = (part.parts if part.parts and part.count == count < 2 else (part,) for part in given)
    kept = tuple(dict.fromkeys(part for group in flat for part in group))
    return Needs(parts=kept, count=count) if len(kept) > 1 else kept[0] if kept else NOTHING
