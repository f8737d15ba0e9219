"""What the trainer believes of a trainee, by rules simple enough to show them."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from urllib.parse import parse_qsl, urlencode

from tutor.dialogue.setup import LEVELS
from tutor.errors import TutorError

WRONG, HINTED, RIGHT = 0, 1, 2  # a decision's credit, in halves
FIRST_MASTERY = 50
# The level rises with this many right, or falls with this many wrong, of the last so many decisions.
TO_RISE, TO_FALL, LEVEL_WINDOW = 9, 6, 10

_TEXT_FORM = re.compile(rf"({'|'.join(LEVELS)}):(\d{{1,9}}):([012]*):((?:[^=,]+=(?:100|\d\d?)(?:,|$))*)")


@dataclass(frozen=True)
class Mark:
    """How one decision went, and the actions and the variable that it was a test of."""

    credit: int
    concepts: tuple[str, ...]


@dataclass(frozen=True)
class Learner:
    level: str = LEVELS[0]
    decisions: int = 0
    recent: tuple[int, ...] = ()  # the last credits earned at this level
    mastery: tuple[tuple[str, int], ...] = ()  # in percent, of each concept met so far

    @cached_property
    def _mastery(self) -> dict[str, int]:
        return dict(self.mastery)

    def mastery_of(self, concept: str) -> int:
        return self._mastery.get(concept, FIRST_MASTERY)

    def after(self, *marks: Mark) -> "Learner":
        return reduce(Learner._after, marks, self)

    def _after(self, mark: Mark) -> "Learner":
        target = 100 * mark.credit // RIGHT
        moved = {name: round((2 * self.mastery_of(name) + target) / 3) for name in mark.concepts}
        return replace(
            self,
            decisions=self.decisions + 1,
            recent=(*self.recent, mark.credit)[-LEVEL_WINDOW:],
            mastery=tuple((self._mastery | moved).items()),
        )._regraded()

    def _regraded(self) -> "Learner":
        right = sum(self.recent) / RIGHT
        at = LEVELS.index(self.level) + (right >= TO_RISE) - (len(self.recent) - right >= TO_FALL)
        level = LEVELS[min(max(at, 0), len(LEVELS) - 1)]
        return self if level == self.level else replace(self, level=level, recent=())

    def as_text(self) -> str:
        """One word, for a transcript's first line."""
        mastery = urlencode(self.mastery).replace("&", ",")
        return f"{self.level}:{self.decisions}:{''.join(map(str, self.recent))}:{mastery}"

    @staticmethod
    def from_text(text: str) -> "Learner":
        if not (parts := _TEXT_FORM.fullmatch(text)):
            raise TutorError(f"--learner must look like novice:4:2202:wait=67,wear=44, not '{text}'.")
        level, decisions, recent, mastery = parts.groups()
        percents = tuple((name, int(percent)) for name, percent in parse_qsl(mastery, separator=","))
        return Learner(level, int(decisions), tuple(map(int, recent))[-LEVEL_WINDOW:], percents)
