"""The solution at one step, or at every step if there is no horizon: values, Q-values and policy."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tutor.model.pairs import Indices
from tutor.planning.exact.layouts import Layout
from tutor.planning.exact.linear import ROUNDING
from tutor.planning.exact.operators import Operator
from tutor.planning.interface import Floats


@dataclass(frozen=True, eq=False)
class StepSolution:
    operator: Operator
    values: (
        Floats  # nan if a fault can be met; at discount 1, -inf if nothing surely ends and inf if unbounded
    )
    worth: Callable[[], Floats]  # the value of each pair, where its state's is finite
    policy: Indices  # the pair that later steps follow: the file's order breaks only rounding-level ties
    advice: Indices  # the pair to recommend: the first within the error bound of the best
    error: float  # bounds the error in a value, and in the difference between two
    lifetime: float  # bounds the expected number of discounted steps under the policy

    def tolerance(self, value: float) -> float:
        return self.error + ROUNDING * abs(value)


def first_best(layout: Layout, worth: Floats, best: Floats, error: float = 0.0) -> Indices:
    """Each state's first pair that is as good as its best, but for rounding and `error`."""
    return layout.first(layout.at_least(worth, best - (error + ROUNDING * np.abs(best))))


def largest(values: Floats) -> float:
    return float(max(values.max(initial=0), -values.min(initial=0)))
