"""Keeping the search for reachable states within bounds, and seeing early that it won't stay there."""

from math import prod

import numpy as np

from tutor.errors import TooLargeError
from tutor.model.domain import Domain
from tutor.model.expression import Expr
from tutor.model.pairs import legal_pairs
from tutor.model.variables import State
from tutor.planning.exact.model import Model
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


class Budget:
    """A hasty one gives up once the layers' growth points past it. Otherwise only the next layer counts."""

    def __init__(self, model: Model, transitions: float, hasty_from: State | None = None) -> None:
        self._model, self._total, self.left = model, transitions, transitions
        self._hasty_from = hasty_from
        self._last_layer = 0
        self._per_pair = 1.0 + _PAIR_COST
        self.per_state = 1.0

    @property
    def batch(self) -> int:
        """How many states to list at a time."""
        domain = self._model.domain
        width = len(domain.columns) + len(domain.rules.actions)
        return max(1, int(min(_BATCH_COST / self.per_state, _MOST_CELLS / width)))

    def at_once(self, states: int) -> float:
        return self.left if states == 1 else min(self.left, _MOST_AT_ONCE)

    def spend(self, states: int, pairs: int, transitions: int) -> None:
        cost = (_STATE_COST * states + _PAIR_COST * pairs) + transitions
        self.require(cost)
        self.left -= cost
        if pairs:
            self.per_state, self._per_pair = cost / states, transitions / pairs + _PAIR_COST

    def require(self, cost: float) -> None:
        if cost > self.left:
            raise too_large(
                self._model.domain,
                f"at least {self._total - self.left + cost:,.0f} transitions to list",
                self._total,
            )

    def foresee(self, space: Space, layer: range, step: int, steps_left: int | None) -> None:
        """Judge a layer by a few of its states, before listing it."""
        domain, last, self._last_layer = self._model.domain, self._last_layer, len(layer)
        if domain.rules.most == 1 and len(layer) * max(self.per_state, len(domain.rules.actions)) < _CHEAP:
            return
        sample = space.states(np.array(layer[:: -(-len(layer) // _SAMPLE)]), step)
        goes_on = self._hasty_from is not None and steps_left != 1
        # Each of a state's choices leads to a state with about as many again.
        most = int(4 * self._total**0.5) if goes_on else int(self._total)
        choices = sum(len(pairs) for pairs, _ in legal_pairs(domain, sample, most)) / len(sample)
        self.per_state = _STATE_COST + choices * self._per_pair
        cost = len(layer) * self.per_state
        if self._hasty_from is None:
            self.require(cost / 2)
            return
        self.require(cost)
        if goes_on and len(layer) * choices * self._per_pair > (_CHEAP if last else _CHEAP / 10):
            # Growth slows as layers overlap.
            following = len(layer) * (len(layer) / last if last else choices) ** 0.75
            if cost + following * self.per_state > self.left:
                self.require(
                    cost + min(following, _most_states(domain, self._hasty_from) / 2) * self.per_state
                )


def too_large(domain: Domain, needs: str, limit: float) -> TooLargeError:
    combinations = prod(len(column.values) for column in domain.columns)
    size = (
        f"{combinations:,}" if combinations < 10**12 else f"about 10^{len(f'{combinations:b}') * 0.30103:.0f}"
    )
    helps = "a shorter horizon" if domain.horizon else "a horizon"
    return TooLargeError(
        f"{domain.source} is too large to solve exactly: it has {size} states, and from here {needs}, "
        f"where the limit is {limit:,.0f}. Fewer variables, values or actions in a step would help, "
        f"and so might {helps}."
    )


def _most_states(domain: Domain, state: State) -> float:
    """The combinations of the variables that may still change."""
    scope, rules = domain.scope(state), domain.rules
    blocks = [[part for part in _conjuncts(action.when) if not scope(part)] for action in rules.actions]
    moving, waiting = set(rules.dynamics), set(range(len(rules.actions)))

    def may_lift(block: Expr) -> bool:
        return any(leaf.op == "step" or leaf.tag in moving for leaf in block.reads)

    while freed := {at for at in waiting if all(map(may_lift, blocks[at]))}:
        waiting -= freed
        moving.update(*(rules.actions[at].effects for at in freed))
    return float(min(prod(len(domain.variables[at].values) for at in moving), 10**30))


def _conjuncts(condition: Expr) -> list[Expr]:
    if condition.op in ("and", "define"):
        return [part for arg in condition.args for part in _conjuncts(arg)]
    return [condition]
