"""A finite horizon, by backward induction: V(t) = max over choices of r + discount · P V(t + 1)."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from tutor.planning.exact.linear import ROUNDING
from tutor.planning.exact.operators import Operator
from tutor.planning.exact.solution import StepSolution, first_best, largest
from tutor.planning.interface import Floats
from tutor.progress import checkpoint


def solve_finite(operators: Sequence[Operator], discount: float) -> list[StepSolution]:
    """One operator for each step, each leading to the states of the next. In the last, all have stopped."""
    solutions: list[StepSolution] = []
    later, error, lifetime = np.zeros(len(operators[-1].space)), 0.0, 0.0
    for operator in reversed(operators):
        checkpoint("solving", len(solutions) / len(operators))
        worth = _worth(operator, later, discount)
        values = operator.layout.best(worth)
        error, lifetime = discount * error + ROUNDING * largest(values) / 4, discount * lifetime + 1
        policy = first_best(operator.layout, worth, values, error).astype(np.int32)
        values[operator.faulty] = np.nan
        if (undefined := np.isnan(later)).any():
            risks = (operator.kernel.chance_of(undefined) > 0) & (operator.rewards > -np.inf)
            values[operator.layout.owners[risks]] = np.nan
        solutions.append(
            StepSolution(
                operator, values, partial(_worth, operator, later, discount), policy, policy, error, lifetime
            )
        )
        later = values
    return solutions[::-1]


def _worth(operator: Operator, later: Floats, discount: float) -> Floats:
    return operator.backup(np.where(np.isnan(later), 0, later), discount)
