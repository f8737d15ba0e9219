"""Warm starts: proposed values for a discounted model. The solver checks them, so a poor one only slows."""

from collections.abc import Callable
from math import log

import numpy as np

from tutor.model.pairs import Indices
from tutor.planning.exact import direct
from tutor.planning.exact.graphs import Matrix, depths, reversed_graph, spreads_widely
from tutor.planning.exact.linear import PATIENCE, Accelerator
from tutor.planning.exact.operators import NEVER, Operator
from tutor.planning.exact.sparse import SparseKernel
from tutor.planning.exact.sweeps import Sweeper
from tutor.planning.interface import Floats

_ORDERED_SWEEPS = 10
_SETTLING_TURNS = 16
_PLAIN_SWEEPS = 24
_UNAIDED_TURNS = 4
# With fewer steps than this between any state and the best ones, the order of a sweep hardly matters.
_DEEP = 12
_LEAST_DRIFT = 0.01
_SLIGHT = 1e-8
_ROUGH = 0.1
# The most choices in doubt, for each state, that are worth sweeping along with the policy's.
_SHORTLIST = 0.3
_PARALLEL = 0.99
_CAUTIOUS_TURN = 500


class WarmStart:
    """Value iteration, accelerated: for when following one policy costs as much as weighing every choice."""

    def __init__(self, operator: Operator, discount: float) -> None:
        self._operator, self._discount = operator, discount
        self._accelerate = Accelerator(len(operator.space))
        self._now = operator.layout.best(operator.rewards)

    def first(self) -> Floats:
        stopped = self._operator.stopped
        return np.where(stopped, self._now, self._now.min(where=~stopped, initial=0) / (1 - self._discount))

    def next(self, values: Floats, worth: Floats, best: Floats, enough: float) -> Floats:
        """`worth` is the backup of `values`, and `best` is each state's highest in it.

        The solve ends once the change made by a backup has a span of `enough`.
        """
        return self._accelerate(values, best)


class _ModifiedPolicyIteration(WarmStart):
    """Modified policy iteration, which eliminates whenever its sweeps have cost as much as that would."""

    def __init__(self, operator: Operator, discount: float, matrix: Matrix) -> None:
        super().__init__(operator, discount)
        self._matrix = matrix
        self._policy = operator.layout.first(operator.layout.at_least(operator.rewards, self._now))
        self._turn, self._next_elimination = 0, min(PATIENCE, direct.dense_cost(len(self._now)))

    def next(self, values: Floats, worth: Floats, best: Floats, enough: float) -> Floats:
        layout, span = self._operator.layout, float(np.ptp(best - values))
        # Changing to a choice that is only slightly better costs time, and may undo a good start.
        changed = np.flatnonzero(best > worth.take(self._policy) + _SLIGHT * span)
        self._policy[changed] = layout.first(layout.at_least(worth, best)).take(changed)
        self._switch(changed)
        gains = self._operator.rewards.take(self._policy)
        self._turn += 1
        if self._is_time_to_eliminate():
            return direct.inverse(self._matrix[self._policy], self._discount, forward=False)(gains)
        # The fewer choices still change, the more closely a policy is worth evaluating.
        share = min(len(changed) / len(values), _ROUGH) if self._turn > 1 else _ROUGH
        return self._evaluate(values, worth, gains, best, max(span * share, enough / 2), enough / 2)

    def _is_time_to_eliminate(self) -> bool:
        if self._turn < self._next_elimination:
            return False
        cost = direct.cost(self._matrix[self._policy])
        self._next_elimination = self._turn + cost
        return self._turn >= cost

    def _switch(self, changed: Indices) -> None:
        """Called with the states whose choice has changed."""

    def _evaluate(
        self, values: Floats, worth: Floats, gains: Floats, best: Floats, rough: float, fine: float
    ) -> Floats:
        """Sweeps until a change's span is `rough`; then, with the choices in doubt if few, to `fine`."""
        operator, discount = self._operator, self._discount
        chain = operator.kernel.select(self._policy)

        def follow(later: Floats) -> Floats:
            found = chain.pull(later)
            found += gains
            return found

        swept, low, high = self._sweep(follow, best, rough)
        if high - low > rough:
            if not operator.stopped.any():
                # A change that all states share shrinks the slowest, and would be all that acceleration saw.
                swept += (low + high) / 2 * discount / (1 - discount)
            return self._accelerate(values, swept) if self._turn > _UNAIDED_TURNS else swept
        # The other choices' values will have moved about as unevenly as the policy's have.
        is_close = operator.layout.at_least(worth, best - np.ptp(swept - best))
        is_close[self._policy] = False
        if high - low <= fine or np.count_nonzero(is_close) > _SHORTLIST * len(best):
            return swept
        close = np.flatnonzero(is_close)
        rivals, paid, owners = (
            operator.kernel.select(close),
            operator.rewards[close],
            operator.layout.owners[close],
        )

        def improve(later: Floats) -> Floats:
            found = follow(later)
            np.maximum.at(found, owners, paid + rivals.pull(later))
            return found

        return self._sweep(improve, swept, fine)[0]

    def _sweep(
        self, step: Callable[[Floats], Floats], values: Floats, enough: float
    ) -> tuple[Floats, float, float]:
        """The values after some steps, with the least and the greatest change that the last one made."""
        for _ in range(_PLAIN_SWEEPS // 2):
            last = step(self._discount * values)
            values = step(self._discount * last)
            low, high = self._operator.change_range(last, values)
            if high - low <= enough:
                break
        return values, low, high


class _GaussSeidel(_ModifiedPolicyIteration):
    """For a model with far-off best states: start by heading for them, and sweep outwards from them."""

    def __init__(self, operator: Operator, discount: float, matrix: Matrix, steps: Indices) -> None:
        super().__init__(operator, discount, matrix)
        layout = operator.layout
        self._levels = np.minimum(steps, steps.max(where=steps < NEVER, initial=0) + 1)
        self._is_beyond = steps == NEVER
        self._onward = operator.kernel.pull(self._levels.astype(np.float64))
        # Choices that head there equally fast are mixed, as one alone would give a lopsided start.
        nearness = np.random.default_rng(0).random(len(self._onward)) * 1e-6 - self._onward
        nearness[operator.rewards == -np.inf] = -np.inf
        heading = layout.first(layout.at_least(nearness, layout.best(nearness)))
        self._policy = np.where(self._is_beyond, self._policy, heading)
        self._sweeper = Sweeper(matrix, steps, layout.best(np.diff(matrix.indptr)), discount)
        self._switch(np.arange(len(steps)))
        self._last_change = np.zeros(len(steps))

    def first(self) -> Floats:
        """The values if all states at one distance were alike, after a round of sweeps."""
        levels, discount = self._levels, self._discount
        gains, counts = self._operator.rewards.take(self._policy), np.bincount(levels)
        paid = np.bincount(levels, gains) / counts
        drifts = np.arange(len(counts)) - np.bincount(levels, self._onward.take(self._policy)) / counts
        stops = np.mean(self._operator.stopped[levels == 0])
        values = [paid[0] / (1 - discount * (1 - stops))]
        for gain, drift in zip(paid[1:].tolist(), np.clip(drifts[1:], _LEAST_DRIFT, 1).tolist(), strict=True):
            values.append((gain + discount * drift * values[-1]) / (1 - discount + discount * drift))
        start = np.where(self._is_beyond, gains / (1 - discount), np.take(values, levels))
        return self._sweeper.sweep(gains, start, _ORDERED_SWEEPS)

    def _switch(self, changed: Indices) -> None:
        self._sweeper.follow(changed, self._policy.take(changed))

    def _evaluate(
        self, values: Floats, worth: Floats, gains: Floats, best: Floats, rough: float, fine: float
    ) -> Floats:
        if self._turn == _CAUTIOUS_TURN:
            # From below, these sweeps are sure to converge.
            best = best + min(0, (best - values).min()) * self._discount / (1 - self._discount)
        # The fewer choices still change, the longer a policy is worth following.
        swept = self._sweeper.sweep(gains, best, _ORDERED_SWEEPS * min(1 + self._turn // _SETTLING_TURNS, 4))
        change, last, self._last_change = swept - values, self._last_change, swept - values
        overlap, before = change @ last, last @ last
        if (
            self._turn < _CAUTIOUS_TURN
            and 0 < overlap < before * self._discount**_ORDERED_SWEEPS
            and overlap**2 > _PARALLEL * before * (change @ change)
        ):
            # The changes shrink in step, so the rest of them can be added up at once.
            self._last_change = np.zeros_like(change)
            swept += change * (overlap / (before - overlap))
        return swept


def warm_start_for(operator: Operator, discount: float, accuracy: float) -> WarmStart:
    if not isinstance(operator.kernel, SparseKernel):
        return WarmStart(operator, discount)
    matrix, layout = operator.kernel.matrix, operator.layout
    if direct.dense_cost(len(operator.space)) > 1 and not spreads_widely(matrix, layout):
        rates = layout.best(operator.rewards) * np.where(operator.stopped, 1 - discount, 1)
        # What lies further off than this is discounted away.
        reach = -log(accuracy) / (1 - discount)
        steps = depths(*reversed_graph(matrix, layout.owners), rates == rates.max(), reach)
        if steps.max(where=steps < NEVER, initial=0) >= _DEEP:
            return _GaussSeidel(operator, discount, matrix, steps)
    return _ModifiedPolicyIteration(operator, discount, matrix)
