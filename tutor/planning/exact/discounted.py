"""No horizon and a discount γ below 1, by modified policy iteration.

For any V, let the change TV − V made by one backup lie from `low` to `high`. Then the true value of every
pair lies from low·γ/(1 − γ) to high·γ/(1 − γ) above its backed-up one, and so does that of the greedy
policy (MacQueen's bounds). The loop ends only when these bounds meet, however V was come by.
"""

from itertools import count
from math import log

import numpy as np

from tutor.planning.exact.linear import PATIENCE, ROUNDING, Accelerator
from tutor.planning.exact.operator import Operator
from tutor.planning.exact.stage import Stage, first_best, largest
from tutor.planning.interface import Floats
from tutor.progress import checkpoint


def solve_discounted(operator: Operator, discount: float, accuracy: float) -> Stage:
    """To within `accuracy` times the largest value's size, or as near as rounding allows."""
    layout, onward = operator.layout, discount / (1 - discount)
    spoilt = operator.leading_to(operator.faulty)
    guesser = _Guesser(operator, discount)
    values = guesser.first()
    for turn in count():
        worth = operator.backup(values, discount)
        best = layout.best(worth)
        change = best - values
        low, high = float(change.min()), float(change.max())
        if operator.stopped.any():
            # Stopping is like moving to a state that is worth 0 for ever.
            low, high = min(low, 0), max(high, 0)
        shift, error = onward * (low + high) / 2, onward * (high - low)
        size = largest(np.where(spoilt, 0, best + shift)) if spoilt.any() else largest(best + shift)
        if error <= accuracy * size or high - low <= ROUNDING * largest(best):
            break
        checkpoint("solving", min(1, max(0, log(error / size) / log(accuracy))) if size else None)
        values = guesser.next(turn, values, worth, best)
    error += ROUNDING * largest(best)
    policy = first_best(layout, worth, best, ROUNDING * size)
    worth += shift
    best += shift
    advice = first_best(layout, worth, best, error)
    best[operator.stopped] = operator.rewards[policy[operator.stopped]]
    best[spoilt] = np.nan
    return Stage(operator, best, lambda: worth, policy, advice, error, 1 / (1 - discount))


class _Guesser:
    """Proposes values, by the fastest means that the operator has."""

    def __init__(self, operator: Operator, discount: float) -> None:
        self._operator, self._discount = operator, discount
        self._homing, self._improve = operator.flow.improver(operator, discount)
        self._accelerate = Accelerator(len(operator.space))
        self._direct = operator.flow.is_stored

    def first(self) -> Floats:
        operator = self._operator
        now = operator.layout.best(operator.rewards)
        values = np.where(
            operator.stopped, now, now.min(where=~operator.stopped, initial=0) / (1 - self._discount)
        )
        if self._homing is None or self._improve is None:
            return values
        return self._improve(self._homing, operator.rewards[self._homing], values)

    def next(self, turn: int, values: Floats, worth: Floats, best: Floats) -> Floats:
        operator, layout = self._operator, self._operator.layout
        if not operator.flow.is_stored:
            return self._accelerate(values, best)
        policy = layout.first(layout.at_least(worth, best))
        gains = operator.rewards[policy]
        if self._direct and (turn >= PATIENCE or not self._improve):
            if inverse := operator.flow.select(policy).inverse(self._discount, forward=False, pressed=True):
                return inverse(gains)
            self._direct = False
        improved = self._improve(policy, gains, best)
        return improved if self._homing is not None else self._accelerate(values, improved)
