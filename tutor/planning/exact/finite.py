"""A finite horizon, by backward induction: V(t) = max over choices of r + discount · P V(t + 1)."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from tutor.planning.exact.linear import ROUNDING
from tutor.planning.exact.operators import Operator
from tutor.planning.exact.solution import StepSolution, first_best, largest
from tutor.planning.interface import Floats
from tutor.progress import checkpoint

_KEPT_STEPS = 2


def solve_finite(operators: Sequence[Operator], discount: float) -> list[StepSolution]:
    """One operator for each step, each leading to the states of the next. In the last, all have stopped."""
    solutions: list[StepSolution] = []
    later, error, lifetime = np.zeros(len(operators[-1].space)), 0.0, 0.0
    onward: list[Floats] = []

    # Every step's Q-values would take too much room, but questions mostly stay on one step or the next.
    @lru_cache(_KEPT_STEPS)
    def worth_at(steps_to_go: int) -> Floats:
        return _worth(operators[-1 - steps_to_go], onward[steps_to_go], discount)

    for operator in reversed(operators):
        onward.append(later)
        checkpoint("solving", len(solutions) / len(operators))
        worth = worth_at(len(solutions))
        values = operator.layout.best(worth)
        error, lifetime = discount * error + ROUNDING * largest(values) / 4, discount * lifetime + 1
        policy = first_best(operator.layout, worth, values, error).astype(np.int32)
        values[operator.faulty] = np.nan
        if (undefined := np.isnan(later)).any():
            risks = (operator.kernel.chance_of(undefined) > 0) & (operator.rewards > -np.inf)
            values[operator.layout.owners[risks]] = np.nan
        solutions.append(
            StepSolution(operator, values, partial(worth_at, len(solutions)), policy, policy, error, lifetime)
        )
        later = values
    return solutions[::-1]


def _worth(operator: Operator, later: Floats, discount: float) -> Floats:
    return operator.backup(np.where(np.isnan(later), 0, later), discount)
