"""The relevant variable (Elizalde, Sucar, Noguez and Reyes): the one whose values move V the most."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tutor.explain.neighbours import circumstances, neighbours
from tutor.model.variables import State
from tutor.planning.interface import Planner

CLOSE_SECOND = 0.9  # of the highest score
_FEW = 4


@dataclass(frozen=True)
class Relevance:
    column: int
    score: float  # max V − min V over its values, with the other variables held fixed
    best: int  # the positions of the values that give those two
    worst: int
    outlooks: tuple[tuple[int, float], ...] = ()  # V at each position tried, if they are few


def relevance(
    planner: Planner,
    state: State,
    tolerance: float,
    only: int | None = None,
    among: Sequence[int] | None = None,
) -> list[Relevance]:
    """Highest first, leaving out the variables that have no other value to try.

    `only` is a variable that the user has named, so is tried at implausible values too.
    `among` are the variables to rank, if not all.
    """
    columns = [only] if only is not None else circumstances(planner.domain) if among is None else among
    others, changed = neighbours(planner.domain, state, columns, implausible_too=only is not None)
    # The present state goes in the same batch, since estimates are comparable only within one.
    states = np.vstack([np.array([state], dtype=others.dtype), others])
    values = planner.values(states)
    defined = np.isfinite(values)
    found = []
    for column in columns:
        rows = np.flatnonzero(np.concatenate([[True], changed == column]) & defined)
        if len(rows) < 2:
            continue
        best, worst = rows[values[rows].argmax()], rows[values[rows].argmin()]
        score = float(values[best] - values[worst])
        score = score if score > tolerance else 0.0
        few = rows if len(rows) <= _FEW else rows[:0]
        outlooks = tuple(sorted(zip(states[few, column].tolist(), values[few].tolist(), strict=True)))
        found.append(
            Relevance(column, score, int(states[best, column]), int(states[worst, column]), outlooks)
        )
    return _ranked(found, tolerance)


def _ranked(found: list[Relevance], tolerance: float) -> list[Relevance]:
    """Scores within the tolerance of each other are made equal, and keep the file's order."""
    levelled: list[Relevance] = []
    for each in sorted(found, key=lambda each: -each.score):
        is_level = levelled and levelled[-1].score - each.score <= tolerance
        levelled.append(replace(each, score=levelled[-1].score) if is_level else each)
    return sorted(levelled, key=lambda each: (-each.score, each.column))
