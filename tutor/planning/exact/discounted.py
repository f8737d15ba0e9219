"""No horizon and a discount γ below 1, by modified policy iteration.

For any V, let the change TV − V made by one backup lie from `low` to `high`. Then the true value of every
pair lies from low·γ/(1 − γ) to high·γ/(1 − γ) above its backed-up one, and so does that of the greedy
policy (MacQueen's bounds). The loop ends only when these bounds meet, however V was come by.
"""

from math import log

import numpy as np

from tutor.planning.exact.linear import ROUNDING, Settling, rounds
from tutor.planning.exact.operators import Operator
from tutor.planning.exact.solution import StepSolution, first_best, largest
from tutor.planning.exact.warm_start import warm_start_for
from tutor.progress import checkpoint


def solve_discounted(operator: Operator, discount: float, accuracy: float) -> StepSolution:
    """To within `accuracy` times the largest value's size, or as near as rounding allows."""
    layout, onward = operator.layout, discount / (1 - discount)
    undefined = operator.leading_to(operator.faulty)
    warm_start = warm_start_for(operator, discount, accuracy)
    values, is_settled = warm_start.first(), Settling()
    for _ in rounds(operator.kernel):
        worth = operator.backup(values, discount)
        best = layout.best(worth)
        low, high = operator.change_range(values, best)
        shift, error = onward * (low + high) / 2, onward * (high - low)
        size = largest((best[~undefined] if undefined.any() else best) + shift)
        if error <= accuracy * size or is_settled(high - low, largest(best)):
            break
        checkpoint("solving", min(1, max(0, log(error / size) / log(accuracy))) if size else None)
        values = warm_start.next(values, worth, best, accuracy * size / onward)
    error += ROUNDING * largest(best)
    policy = first_best(layout, worth, best, ROUNDING * size)
    worth += shift
    best += shift
    advice = first_best(layout, worth, best, error)
    best[operator.stopped] = operator.rewards[policy[operator.stopped]]
    best[undefined] = np.nan
    return StepSolution(operator, best, lambda: worth, policy, advice, error, 1 / (1 - discount))
