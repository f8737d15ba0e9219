"""What wording is given beside a finding, and what it gives back."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from tutor.language.blocks import Block
from tutor.language.grammar import paragraph
from tutor.language.words import Words

# One step of "more detail". Given the keys of what has been told: what it adds, if anything, and its keys.
Layer = Callable[[Collection[str]], tuple[Sequence[Block], Sequence[str]]]


@dataclass(frozen=True)
class Speech:
    blocks: Sequence[Block]  # empty ones are left out
    suggestions: Sequence[str] = ()
    layers: Sequence[Layer] = ()
    told: Sequence[str] = ()  # keys of what "more detail" must not repeat
    gist: Sequence[str] = ()  # the same in the plainest words, for "say that more simply"


@dataclass(frozen=True)
class Voice:
    """How to speak to this user, at the place where the answer leaves the conversation."""

    words: Words
    level: str = "intermediate"
    supposing: bool = False
    noted_before: Collection[str] = ()
    noted: list[str] = field(default_factory=list)

    @property
    def lead_in(self) -> str:
        """What introduces the facts of the place being discussed."""
        return "In this supposition" if self.supposing else "Right now"

    def once(self, key: str, text: str) -> str:
        """A caveat, the first time that it applies in a conversation."""
        if key in self.noted_before or key in self.noted:
            return ""
        self.noted.append(key)
        return text

    def caveat(self, points: bool = False, estimated: bool = False, weighted: bool = True) -> str:
        """What to add after figures. Some may be in points, from simulation, or weighted by the discount."""
        notes = []
        if points and self.level != "advanced":
            notes.append(self.once("points", "Points add up all the gains and costs ahead, on average."))
        if weighted and self.words.domain.discount < 1:
            notes.append(self.once("discount", f"Later {self.words.steps} count for less in these figures."))
        if estimated:
            notes.append(self.once("estimate", "These are estimates from simulation."))
        text = paragraph(*notes)
        return f"({text})" if text else ""
