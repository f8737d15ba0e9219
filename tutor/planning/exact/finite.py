"""A finite horizon, by backward induction: V(t) = max over choices of r + discount · P V(t + 1)."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from tutor.planning.exact.linear import ROUNDING
from tutor.planning.exact.operators import Operator
from tutor.planning.exact.stage import Stage, first_best, largest
from tutor.planning.interface import Floats
from tutor.progress import checkpoint


def solve_finite(operators: Sequence[Operator], discount: float) -> list[Stage]:
    """One operator for each step, each leading to the states of the next. In the last, all have stopped."""
    stages: list[Stage] = []
    later, error, lifetime = np.zeros(len(operators[-1].space)), 0.0, 0.0
    for operator in reversed(operators):
        checkpoint("solving", len(stages) / len(operators))
        worth = _worth(operator, later, discount)
        values = operator.layout.best(worth)
        error, lifetime = discount * error + ROUNDING * largest(values) / 4, discount * lifetime + 1
        policy = first_best(operator.layout, worth, values, error).astype(np.int32)
        values[operator.faulty] = np.nan
        if (spoilt := np.isnan(later)).any():
            risks = (operator.flow.chance_of(spoilt) > 0) & (operator.rewards > -np.inf)
            values[operator.layout.owners[risks]] = np.nan
        stages.append(
            Stage(
                operator, values, partial(_worth, operator, later, discount), policy, policy, error, lifetime
            )
        )
        later = values
    return stages[::-1]


def _worth(operator: Operator, later: Floats, discount: float) -> Floats:
    return operator.backup(np.where(np.isnan(later), 0, later), discount)
