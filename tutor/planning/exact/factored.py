"""The factored operator: values are a tensor over the whole grid, and no transition is ever listed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from tutor.errors import TooLargeError
from tutor.model.expression import build, const
from tutor.model.pairs import Indices, Pairs
from tutor.model.sums import OverBudgetError
from tutor.planning.exact.elimination import Plan
from tutor.planning.exact.layouts import Uniform
from tutor.planning.exact.model import Model
from tutor.planning.exact.operators import NOWHERE, Kernel, Operator
from tutor.planning.exact.region import Submodel
from tutor.planning.exact.spaces import GridSpace
from tutor.planning.exact.sparse import sparse_kernel
from tutor.planning.exact.tensors import Network, Scratch
from tutor.planning.exact.variants import variants
from tutor.planning.exact.whole import reward_table, whole_submodel
from tutor.planning.interface import Floats, Pays

_NEARLY_ALL = 1 - 1e-11
_ROUNDING = 1e-12
# Rough costs of listing transitions, in nanoseconds: for a call, for each pair, and for each transition.
_CALL, _PAIR, _TRANSITION = 5e6, 1_000, 200


def factored_submodel(model: Model, plan: Plan) -> Submodel:
    space, scratch = GridSpace(model.domain, plan.order), Scratch()

    def operator_at(step: int) -> Operator:
        table, network = (
            reward_table(model, space, step, plan.choices),
            Network(model.domain, plan, step, scratch),
        )
        moving, faulty = table.moving, table.faulty
        kernel = FactoredKernel(
            network, None, np.flatnonzero(~moving), listed=partial(_listed, model, plan, space, step)
        )
        if network.may_leak:
            lost = moving & (kernel.pull(np.ones(len(space))) < _NEARLY_ALL)
            faulty = faulty | lost.reshape(-1, len(space)).any(axis=0)
        return Operator(
            model.domain,
            space,
            step,
            Uniform(len(plan.choices), len(space)),
            plan.choices,
            table.rewards.ravel(),
            table.stopped,
            faulty,
            kernel,
            partial(_unpaid, plan),
        )

    return whole_submodel(model, space, operator_at)


@dataclass(frozen=True, eq=False)
class FactoredKernel(Kernel):
    network: Network
    pairs: Indices | None  # that of each row; None for all, in order
    empty: Indices  # the rows that lead nowhere, in rising order
    weights: Floats | None = None
    listed: Callable[[Indices], Kernel | None] = lambda _: None  # some rows, stored, if that is quicker

    @property
    def size(self) -> int:
        return int(self.network.plan.work)

    def pull(self, values: Floats) -> Floats:
        found = self.network.pull(values, self._used)
        if self.pairs is not None:
            found = found.take(self.pairs)
        found[self.empty] = 0
        return found if self.weights is None else found * self.weights

    def push(self, weights: Floats) -> Floats:
        if weights.ndim == 2:
            return np.column_stack([self.push(column) for column in weights.T])
        weights = weights * (1.0 if self.weights is None else self.weights)
        weights[self.empty] = 0
        return self.network.push(self.pairs, weights, self._used)

    def select(self, rows: Indices, weights: Floats | None = None) -> Kernel:
        is_empty = (rows == NOWHERE) | np.isin(rows, self.empty)
        if few := self.listed(rows[~is_empty]):
            return few.select(np.where(is_empty, NOWHERE, np.cumsum(~is_empty) - 1), weights)
        empty = np.flatnonzero(is_empty)
        if self.weights is not None:
            weights = self.weights[rows] * (1.0 if weights is None else weights)
        pairs = np.maximum(rows, 0) if self.pairs is None else self.pairs[rows]
        return FactoredKernel(self.network, pairs, empty, weights)

    @cached_property
    def _used(self) -> frozenset[int]:
        """The choices that some row makes."""
        plan = self.network.plan
        if self.pairs is None:
            return frozenset(range(len(plan.choices)))
        return frozenset(np.flatnonzero(np.bincount(self.pairs // plan.states)).tolist())


def _listed(model: Model, plan: Plan, space: GridSpace, step: int, pairs: Indices) -> Kernel | None:
    """A policy often keeps to a small part of the grid, while the network always works on all of it."""
    most = (plan.work - _CALL - _PAIR * len(pairs)) / _TRANSITION
    if not 0 < len(pairs) < most:
        return None
    picks, rows = np.divmod(pairs, plan.states)
    used, picks = np.unique(picks, return_inverse=True)
    choices = [plan.choices[at] for at in used.tolist()]
    listed = Pairs(model.domain, space.states(rows, step), choices, np.arange(len(pairs)), picks)
    try:
        ways = model.true_codes.next.distributions(listed, most)
    except OverBudgetError:
        return None
    targets = space.find(model.true_codes.decode(ways.sums))
    return sparse_kernel(ways.counts, targets, ways.probabilities, plan.states)


def _unpaid(plan: Plan, model: Model, operator: Operator, pairs: Indices, event: Pays) -> Kernel:
    amount, slack = model.reward(event.reward).amount, _ROUNDING * max(abs(event.low), abs(event.high), 1e-3)
    slack = slack if slack < np.inf else 0.0
    unpaid = build(
        "or", build("lt", amount, const(event.low - slack)), build("gt", amount, const(event.high + slack))
    )
    found = variants(model, plan.choices, plan.split, unpaid)
    if found is None:
        raise TooLargeError(
            f"The reward '{event.reward}' reads too many chances to work out when it first pays."
        )
    return FactoredKernel(
        Network(model.domain, replace(plan, variants=found), operator.step, Scratch()), pairs, pairs[:0]
    )
