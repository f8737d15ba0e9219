"""The sparse operator over the states that can be reached, found a layer at a time."""

from collections import defaultdict
from contextlib import suppress
from functools import partial
from itertools import count

import numpy as np

from tutor.errors import TooLargeError
from tutor.model.pairs import Indices, Pairs, legal_pairs
from tutor.model.sums import OverBudgetError
from tutor.model.variables import Choice, States
from tutor.planning.exact.boxes import Box
from tutor.planning.exact.budget import Budget
from tutor.planning.exact.layouts import Ragged
from tutor.planning.exact.model import Model
from tutor.planning.exact.operators import Kernel, Operator
from tutor.planning.exact.region import Submodel
from tutor.planning.exact.spaces import FoundSpace
from tutor.planning.exact.sparse import sparse_kernel
from tutor.planning.interface import Pays
from tutor.planning.scenarios import within
from tutor.progress import checkpoint

# One layer's overhead, in the transitions that could be listed in the same time.
_LAYER_COST = 50_000


def explore(model: Model, seeds: States, transitions: float, predictive: bool = False) -> Submodel:
    """The operators that cover these states, which are all at the same step, and whatever can follow.

    Raises TooLargeError rather than list more transitions than that; if `predictive`, once that looks likely.
    """
    domain, space = model.domain, FoundSpace(model.codes)
    budget = Budget(Box(domain, seeds), transitions, predictive)
    step = 0 if domain.horizon is None else int(seeds[0, -1])
    space.number(model.codes.encode(seeds), adding=True)
    if domain.horizon is None or not model.is_timed:
        return _explore_once(model, space, step, budget, may_jump=True)
    operators = []
    for now in range(step, domain.horizon):
        listing = _Listing(model, space, space := FoundSpace(model.codes), now)
        listing.extend(budget, domain.horizon - now)
        operators.append(listing.operator())
        if not len(space):
            break
    return Submodel(step, [*operators, model.at_horizon(space)])


def _explore_once(model: Model, space: FoundSpace, step: int, budget: Budget, may_jump: bool) -> Submodel:
    """One operator serves every step. With a horizon, states further off than it are left out."""
    horizon, listing = model.domain.horizon, _Listing(model, space, space, 0)
    known = [len(space)]
    for layer in count(1):
        if listing.done == len(space) or (horizon is not None and step + layer > horizon):
            break
        listing.extend(budget, None if horizon is None else horizon - step - layer + 1)
        known.append(len(space))
        # Once thin layers have cost as much as the whole box would, take all of it at once.
        cost = budget.box.size * budget.per_state
        if may_jump and listing.done < len(space) and cost < min(layer * _LAYER_COST, budget.left):
            may_jump = False
            with suppress(TooLargeError):
                return _explore_box(model, Budget(budget.box, min(4 * cost + _LAYER_COST, budget.left)))
    closed = listing.done == len(space)
    operator = listing.operator()
    if horizon is None:
        return Submodel(0, [operator])
    return Submodel(
        step, [*[operator] * (horizon - step), model.at_horizon(space)], None if closed else known
    )


def _explore_box(model: Model, budget: Budget) -> Submodel:
    space = FoundSpace(model.codes)
    space.number(model.codes.encode(budget.box.states()), adding=True)
    return _explore_once(model, space, 0, budget, may_jump=False)


class _Listing:
    """Collects the pairs of a space's states, in order, and numbers their next states in another space."""

    def __init__(self, model: Model, space: FoundSpace, following: FoundSpace, step: int) -> None:
        self._model, self._space, self._following, self._step = model, space, following, step
        self.done = 0
        self._choices: dict[Choice, int] = {(): 0}
        self._parts: dict[str, list[np.ndarray]] = defaultdict(list)

    def extend(self, budget: Budget, steps_left: int | None) -> None:
        """List the states that have been found since the last time."""
        end = len(self._space)
        budget.foresee(self._space, range(self.done, end), self._step, steps_left)
        while self.done < end:
            checkpoint("finding what can happen")
            rows = np.arange(self.done, min(end, self.done + budget.batch))
            states = self._space.states(rows, self._step)
            live = ~self._model.domain.ended(states)
            rows = rows[live]
            for pairs, faulty in legal_pairs(self._model.domain, np.asfortranarray(states[live])):
                self._parts["faulty"].append(rows[: len(faulty)][faulty])
                self._add(pairs, rows, budget)
                rows = rows[len(faulty) :]
            self.done += len(states)

    def _add(self, pairs: Pairs, rows: Indices, budget: Budget) -> None:
        try:
            ways = self._model.codes.next.distributions(pairs, budget.at_once(len(pairs.states)))
        except OverBudgetError as error:
            budget.require(error.count)
            if len(pairs.states) == 1:
                raise
            first, second = pairs.halves()
            self._add(first, rows, budget)
            return self._add(second, rows[len(first.states) :], budget)
        budget.spend(len(pairs.states), len(pairs), len(ways.probabilities))
        rewards = self._model.payments.expected(pairs)
        undefined = ~np.isfinite(rewards) | (ways.counts == 0)
        rewards[undefined] = 0
        numbers = [self._choices.setdefault(choice, len(self._choices)) for choice in pairs.choices]
        found = {
            "faulty": rows[pairs.rows[undefined]],
            "rows": rows[: len(pairs.states)],
            "pairs": np.bincount(pairs.rows, minlength=len(pairs.states)),
            "picks": np.array(numbers, dtype=np.int32).take(pairs.picks),
            "rewards": rewards,
            "counts": ways.counts.astype(np.int32),
            "targets": self._following.number(ways.sums, adding=True),
            "probabilities": ways.probabilities,
        }
        for name, part in found.items():
            self._parts[name].append(part)

    def operator(self) -> Operator:
        """States that were not listed count as stopped."""
        model, states = self._model, len(self._space)
        pairs, faulty = np.zeros(states, dtype=np.intp), np.zeros(states, dtype=bool)
        pairs[self._joined("rows")] = self._joined("pairs")
        faulty[self._joined("faulty")] = True
        stopped = np.flatnonzero(pairs == 0)
        paid = np.zeros(len(stopped))
        listed = stopped < self.done
        paid[listed] = model.payments.on_stopping(self._space.states(stopped[listed], self._step))
        faulty[stopped[~np.isfinite(paid)]] = True
        places = np.cumsum(pairs)[stopped]
        rewards = np.insert(self._joined("rewards", np.float64), places, np.where(np.isfinite(paid), paid, 0))
        layout = Ragged(np.maximum(pairs, 1), np.insert(self._joined("picks"), places, 0))
        counts = np.insert(self._joined("counts"), places, 0)
        kernel = sparse_kernel(
            counts, self._joined("targets"), self._joined("probabilities", np.float64), len(self._following)
        )
        unpaid = partial(_unpaid, self._following)
        choices = list(self._choices)
        return Operator(
            model.domain,
            self._space,
            self._step,
            layout,
            choices,
            rewards,
            pairs == 0,
            faulty,
            kernel,
            unpaid,
        )

    def _joined(self, name: str, kind: type = np.int32) -> np.ndarray:
        return np.concatenate([np.zeros(0, kind), *self._parts.pop(name, [])], dtype=kind)


def _unpaid(following: FoundSpace, model: Model, operator: Operator, pairs: Indices, event: Pays) -> Kernel:
    listed, order = operator.as_pairs(pairs)
    ways = model.codes.next_with(model.reward(event.reward).amount).distributions(listed)
    kept = ~within(ways.sums[-1], event.low, event.high)
    counts = np.bincount(ways.owners[kept], minlength=len(pairs))
    targets = following.number(np.ascontiguousarray(ways.sums[:-1, kept]))
    return sparse_kernel(counts, targets, ways.probabilities[kept], len(following)).select(np.argsort(order))
