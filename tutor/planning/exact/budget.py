"""Keeping the search for reachable states within bounds, and seeing early that it won't stay there."""

from math import log10

import numpy as np

from tutor import limits
from tutor.errors import TooLargeError
from tutor.model.domain import Domain
from tutor.model.pairs import legal_pairs, size
from tutor.planning.exact.boxes import Box
from tutor.planning.exact.spaces import Space

_BATCH_COST = 600_000
_MOST_AT_ONCE = 3_000_000
_MOST_CELLS = 4_000_000
_SAMPLE = 6
# A layer that costs less than this is listed sooner than it is judged.
_CHEAP = 30_000
# What a state and a pair cost, in transitions.
_STATE_COST = 4
_PAIR_COST = 1
# How many choices, and how many transitions, may share a next state.
_CHOICE_OVERLAP = 4
_TRANSITION_OVERLAP = 50


class Budget:
    """If `predictive`, it gives up once the layers point past it. Otherwise only the next layer counts."""

    def __init__(self, box: Box, transitions: float, predictive: bool = False) -> None:
        self.box, self._domain, self._predictive = box, box.domain, predictive
        self._total = self.left = transitions
        self._layers, self._last_width, self._goes_on = 0, 0, False
        self._per_pair = 1.0 + _PAIR_COST
        self.per_state = 1.0

    @property
    def batch(self) -> int:
        """How many states to list at a time."""
        width = len(self._domain.columns) + len(self._domain.rules.actions)
        return max(1, int(min(_BATCH_COST / self.per_state, _MOST_CELLS / width)))

    def at_once(self, states: int) -> float:
        """The most transitions to list for so many states together."""
        if states > 1:
            return min(self.left, _MOST_AT_ONCE)
        return min(self.left, self._most_per_state(_TRANSITION_OVERLAP)) if self._goes_on else self.left

    def spend(self, states: int, pairs: int, transitions: int) -> None:
        cost = _STATE_COST * states + _PAIR_COST * pairs + transitions
        self.require(cost)
        self.left -= cost
        if pairs:
            self.per_state, self._per_pair = cost / states, transitions / pairs + _PAIR_COST

    def require(self, cost: float) -> None:
        if cost > self.left:
            needs = f"{self._total - self.left + cost:,.0f} transitions or more"
            raise too_large(self._domain, needs, self._total)

    def foresee(self, space: Space, layer: range, step: int, steps_left: int | None) -> None:
        """Judge a layer by a few of its states, before listing it."""
        last, self._last_width, self._layers = self._last_width, len(layer), self._layers + 1
        self._goes_on = self._predictive and steps_left != 1
        if self._layers > limits.HORIZON:
            raise too_large(self._domain, f"states {self._layers:,} steps away or more", limits.HORIZON)
        # The next layer's states may have many more choices than the last one's.
        if last and len(layer) * self.per_state**1.5 < _CHEAP:
            return
        choices = self._choices_per_state(space, layer, step)
        self.per_state = _STATE_COST + choices * self._per_pair
        cost = len(layer) * self.per_state
        self.require(cost if self._predictive else cost / 2)
        if self._goes_on and cost > (_CHEAP if last else _CHEAP / 10):
            # Growth slows as layers overlap.
            following = len(layer) * (len(layer) / last if last else choices) ** 0.75
            self.require(cost + min(following, self.box.size / 2) * self.per_state)

    def _choices_per_state(self, space: Space, layer: range, step: int) -> float:
        sample = space.states(np.array(layer[:: -(-len(layer) // _SAMPLE)]), step)
        most = min(limits.CHOICES, self._most_per_state(_CHOICE_OVERLAP)) if self._goes_on else limits.CHOICES
        return sum(len(pairs) for pairs, _ in legal_pairs(self._domain, sample, int(most))) / len(sample)

    def _most_per_state(self, overlap: float) -> float:
        """Each of a state's branches tends to lead to a state with as many again, if there are so many."""
        return float(max(overlap * self._total**0.5, overlap * self._total / self.box.size))


def too_large(domain: Domain, needs: str, limit: float) -> TooLargeError:
    states = size(domain, range(len(domain.columns)))
    shown = f"{states:,}" if states < 10**12 else f"about 10^{log10(states):.0f}"
    horizon = "a shorter horizon" if domain.horizon else "a horizon"
    return TooLargeError(
        f"{domain.source} is too large to solve exactly. It has {shown} states, and from here would need "
        f"{needs}, where the limit is {limit:,.0f}. Fewer variables, values or actions in a step would help, "
        f"and so might {horizon}."
    )
