"""The solution cache: picks the operator for some states, and keeps the regions that have been solved."""

from collections.abc import Iterator
from functools import cached_property
from math import inf

import numpy as np

from tutor import limits
from tutor.errors import TooLargeError
from tutor.model.pairs import Indices
from tutor.model.tables import Tables
from tutor.model.variables import State, States
from tutor.planning.exact.blas import one_thread
from tutor.planning.exact.budget import too_large
from tutor.planning.exact.elimination import Plan, plan_for
from tutor.planning.exact.exploring import explore
from tutor.planning.exact.factored import factored_submodel
from tutor.planning.exact.model import Model
from tutor.planning.exact.region import Method, Region, Submodel, solve
from tutor.planning.exact.repricing import moves_alike, repriced
from tutor.planning.exact.spaces import TableSpace
from tutor.planning.exact.tabled import tabled_submodel

_MOST_KEPT = 20_000_000
_MOST_REGIONS = 64
# A factored solve takes about so many pulls, and may take so many nanoseconds for each transition allowed.
_ROUNDS = 30
_WORK_ALLOWED = 300


class SolutionCache:
    """A region is added only once it is solved, so work that is cancelled leaves no trace."""

    def __init__(self, model: Model, like: "SolutionCache | None" = None) -> None:
        """`like` lends the operators that it has solved, if only rewards or the discount differ."""
        self._model = model
        self._like = like if like and moves_alike(model, like._model) else None
        self._regions: tuple[Region, ...] = ()
        self._verdicts: dict[tuple[State, float], bool] = {}
        self._tried: tuple[State, Submodel] | None = None

    def locate(self, states: States, step: int) -> Iterator[tuple[Region, Indices, Indices]]:
        """For states at one step: regions, which of the states each holds, and their rows in it."""
        waiting = np.arange(len(states))
        if (tables := self._model.domain.tables) is not None:
            waiting = waiting[TableSpace(self._model.domain, tables).find(states) >= 0]
        known, batch = list(self._regions), len(waiting)
        while len(waiting):
            try:
                region = known.pop() if known else self._solve(states[waiting[:batch]])
            except TooLargeError:
                if batch == 1:
                    raise
                # What is too large together may fit in parts. If the first alone doesn't, that is soon known.
                self.submodel(tuple(states[waiting[0]].tolist()))
                batch = (min(batch, len(waiting)) + 1) // 2
                continue
            rows = region.submodel.find(states[waiting], step)
            if (rows >= 0).any():
                yield region, waiting[rows >= 0], rows[rows >= 0]
                waiting = waiting[rows < 0]

    def submodel(self, state: State) -> Submodel:
        """Operators that cover this state, solved or not."""
        return self._solved_with(state) or self._own_submodel(state)

    def _solved_with(self, state: State) -> Submodel | None:
        states, step = np.array([state]), self._model.domain.step(state) or 0
        return next(
            (each.submodel for each in self._regions if each.submodel.find(states, step)[0] >= 0), None
        )

    def work_beyond(self, state: State, others: States) -> float:
        """About how many transitions must be backed up to value the others too, going by this state's."""
        domain, step = self._model.domain, self._model.domain.step(state) or 0
        if domain.tables is not None or self.is_factored:
            return 0
        own = self.submodel(state)
        # Each variable whose other values can't follow opens up about as much again.
        outside = others[own.find(others, step) < 0]
        parts = int((outside != state).any(axis=0).sum())
        return parts * sum(each.kernel.size for each in own.operators) * (1 if domain.horizon else _ROUNDS)

    def method(self, state: State) -> Method:
        if self.plan and self.is_factored:
            return Method("factored", self.plan.states, len(self.plan.choices), None)
        return self._own_submodel(state).method

    def fits(self, state: State, transitions: float) -> bool:
        if (state, transitions) not in self._verdicts:
            self._verdicts[state, transitions] = self._judge(state, transitions)
        return self._verdicts[state, transitions]

    @cached_property
    def plan(self) -> Plan | None:
        return plan_for(self._model)

    @cached_property
    def is_factored(self) -> bool:
        """Decided at the start state, so that it never depends on what is asked first."""
        return self.plan is not None and not self._try(self._model.domain.start, self.plan.rival)

    def _judge(self, state: State, transitions: float) -> bool:
        domain = self._model.domain
        if domain.tables is not None:
            return self._tabled_values(domain.tables) <= limits.EXACT_VALUES
        if transitions >= limits.EXACT_TRANSITIONS and self._solved_with(state):
            return True
        if not self.is_factored and self._try(state, transitions):
            return True
        work = inf if self.plan is None else self.plan.work * (domain.horizon or _ROUNDS)
        return work <= transitions * _WORK_ALLOWED

    def _tabled_values(self, tables: Tables) -> int:
        return len(tables.states) * ((self._model.domain.horizon or 0) + 1)

    def _own_submodel(self, state: State) -> Submodel:
        """The operators that this state would get if it were the first to be asked about."""
        self._tried = state, (submodel := self._submodel(np.array([state])))
        return submodel

    def _try(self, state: State, transitions: float) -> bool:
        try:
            submodel = explore(self._model, np.array([state]), transitions, predictive=True)
        except TooLargeError:
            return False
        self._tried = state, submodel
        return submodel.held_values <= min(limits.EXACT_VALUES, 4 * transitions)

    @one_thread()
    def _solve(self, states: States) -> Region:
        submodel = self._submodel(states)
        self._require(submodel.held_values)
        region = solve(submodel)
        kept = [*self._regions[1 - _MOST_REGIONS :], region]
        while len(kept) > 2 and sum(each.size for each in kept) > _MOST_KEPT:
            kept.remove(max(kept[:-1], key=lambda each: each.size))
        self._regions, self._tried = tuple(kept), None
        return region

    def _submodel(self, states: States) -> Submodel:
        model, tables = self._model, self._model.domain.tables
        lent = self._like._solved_with(tuple(states[0].tolist())) if self._like and len(states) == 1 else None
        if lent and (submodel := repriced(lent, model)):
            return submodel
        if tables is not None:
            self._require(self._tabled_values(tables))
            return tabled_submodel(model, tables)
        if self.plan and self.is_factored:
            return factored_submodel(model, self.plan)
        if (tried := self._tried) and states.tolist() == [list(tried[0])]:
            return tried[1]
        if not self.plan:
            return explore(model, states, limits.EXACT_TRANSITIONS)
        try:
            return explore(model, states, min(10 * self.plan.rival, limits.EXACT_TRANSITIONS))
        except TooLargeError:
            return factored_submodel(model, self.plan)

    def _require(self, values: int) -> None:
        if values > limits.EXACT_VALUES:
            raise too_large(self._model.domain, f"{values:,} values to keep", limits.EXACT_VALUES)
