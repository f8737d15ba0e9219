"""The finding of what matters: to the outlook, and to the choice."""

from collections.abc import Sequence
from dataclasses import dataclass

from tutor.explain.cause import Cause
from tutor.explain.comparison import Comparison
from tutor.explain.relevance import Relevance
from tutor.explain.standing import Standing
from tutor.explain.turning_points import TurningPoint


@dataclass(frozen=True)
class Weighed:
    """A variable that was asked about."""

    column: int
    score: Relevance | None  # None if it makes no difference to the outlook
    turn: TurningPoint | None  # its nearest value that changes the advice


@dataclass(frozen=True)
class Mattering:
    standing: Standing
    ranked: Sequence[Relevance]
    asked: tuple[Weighed, ...]
    left_out: tuple[int, ...]  # further variables that were asked about
    rewards: tuple[str, ...]  # that were asked about
    comparison: Comparison | None  # of the advice with its rival, for those
    cause: Cause | None
