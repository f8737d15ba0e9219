"""The exact planner's answers, read off solved regions."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from tutor import limits
from tutor.errors import DomainError, StateError, TutorError, UnsolvableError
from tutor.model.choices import is_legal
from tutor.model.diagnosis import describe, fault_at
from tutor.model.domain import Domain
from tutor.model.expression import Expr
from tutor.model.pairs import Indices
from tutor.model.variables import Choice, State, States
from tutor.planning.exact import first_passage, forecasting, reachability
from tutor.planning.exact.blas import one_thread
from tutor.planning.exact.ending import stalling
from tutor.planning.exact.model import Model
from tutor.planning.exact.region import Method, SolvedState, Submodel
from tutor.planning.exact.solution import StepSolution
from tutor.planning.exact.solution_cache import SolutionCache
from tutor.planning.exact.spaces import FoundSpace
from tutor.planning.exact.undiscounted import REMEDY
from tutor.planning.interface import Event, Floats, Forecast, Holds, Option, Ranking, Reach, Successors

_REMEMBERED = 64
_CHEAP_WORK = 1e9
_UNBOUNDED = "its value is unbounded, as a loop pays for ever"
_ENDLESS = "no policy is sure to reach the end"


class ExactPlanner:
    """Implements `Planner`, with every figure within a proven bound."""

    def __init__(
        self, domain: Domain, watched: Sequence[Expr] = (), like: "ExactPlanner | None" = None
    ) -> None:
        """`like` is the planner of a similar domain, whose work is reused where it still holds."""
        self._model = Model(domain, watched)
        self._cache: SolutionCache = SolutionCache(self._model, like._cache if like else None)
        self._ranking = lru_cache(_REMEMBERED)(self._rank)
        self._forecasts = lru_cache(_REMEMBERED)(self._forecast)

    @property
    def domain(self) -> Domain:
        return self._model.domain

    def fits(self, state: State, transitions: float = limits.EXACT_TRANSITIONS) -> bool:
        """Whether solving from here looks affordable. It gives up early, so a near case may get a no."""
        return self._cache.fits(tuple(state), transitions)

    def method(self, state: State) -> Method:
        """How this state is solved, and the size of what can follow it. Nothing is solved to find out."""
        return self._cache.method(tuple(state))

    def rank(self, state: State) -> Ranking:
        return self._ranking(tuple(state))

    def best_among(self, state: State, including: Choice = (), excluding: Choice = ()) -> Option | None:
        wanted, unwanted = set(including), set(excluding)
        options = self.rank(state).options
        return next((o for o in options if wanted.issubset(o.choice) and unwanted.isdisjoint(o.choice)), None)

    def option(self, state: State, choice: Choice) -> Option | None:
        return next((option for option in self.rank(state).options if option.choice == choice), None)

    def forecast(self, state: State, choices: Sequence[Choice]) -> Forecast:
        return self._forecasts(tuple(state), tuple(choices))

    def forecasts_all_cheaply(self, state: State) -> bool:
        return forecasting.is_cheap(self._solved(state), len(self.rank(state).options))

    def values_cheaply(self, state: State, others: States) -> bool:
        """Whether, with a state solved, the values of others at its step take no more than a few seconds."""
        return self._cache.work_beyond(tuple(state), others) <= _CHEAP_WORK

    def values(self, states: States) -> Floats:
        values = np.full(len(states), np.nan)
        for solution, which, rows in self._locate(states):
            values[which] = solution.values[rows]
        return np.where(np.isfinite(values), values, np.nan)

    def best(self, states: States) -> list[Choice | None]:
        found: list[Choice | None] = [None] * len(states)
        for solution, which, rows in self._locate(states):
            operator = solution.operator
            deciding = np.isfinite(solution.values[rows]) & ~operator.stopped[rows]
            picks = operator.layout.picks(solution.advice[rows[deciding]])
            for at, pick in zip(which[deciding].tolist(), picks.tolist(), strict=True):
                found[at] = operator.choices[pick]
        return found

    @one_thread()
    def reachable(self, state: State) -> States:
        """All of them, if there are at most `limits.LISTED_STATES`, and otherwise more than that many."""
        submodel, step = self._cache.submodel(tuple(state)), self.domain.step(state) or 0
        if isinstance(submodel.operators[0].space, FoundSpace) and self._model.codes.alike:
            found = reachability.sample_reachable(self._model, state)
        else:
            found = reachability.reachable(submodel, int(submodel.find(np.array([state]), step)[0]), step)
        # The order must not depend on how the states came to be numbered.
        steps = found[:, len(self.domain.variables) :].T
        return found[np.lexsort([*self._model.true_codes.encode(found), *steps])].astype(np.intp)

    def successors(self, state: State, choice: Choice) -> Successors:
        if not is_legal(self.domain, state, choice):
            raise self._not_allowed(state, choice)
        found = reachability.successors(self._model, state, choice)
        if not len(found.states):
            raise self._fault(state, choice)
        return found

    @one_thread()
    def reach(self, state: State, choice: Choice, event: Event, steps: int) -> Reach:
        solved = self._solved(state)
        if isinstance(event, Holds) and self._model.blurs(event.condition):
            return ExactPlanner(self.domain, [event.condition]).reach(state, choice, event, steps)
        return first_passage.reach(
            self._model, solved, int(self._pairs(solved, state, [choice])[0]), event, steps
        )

    @one_thread()
    def _rank(self, state: State) -> Ranking:
        solved = self._solved(state)
        solution, row = solved.solution, solved.row
        value = float(solution.values[row])
        tolerance = solution.tolerance(value)
        if solution.operator.stopped[row]:
            return Ranking((), value, tolerance=tolerance)
        pairs = solution.operator.pairs_by_choice(row)
        numbers = np.array(list(pairs.values()))
        worth = solution.worth()[numbers]
        advised = numbers == solution.advice[row]
        tied, stalls = (worth >= value - tolerance) | advised, np.zeros(len(pairs), dtype=bool)
        if self.domain.horizon is None and self.domain.discount == 1 and tied.sum() > 1:
            stalls[tied] = stalling(solution, row, numbers[tied])
        options = list(map(Option, pairs, worth.tolist(), tied.tolist(), stalls.tolist()))
        order = np.lexsort([_levels(worth, tolerance) * ~tied, stalls, ~tied, ~advised])
        return Ranking(tuple(options[at] for at in order), value, tolerance=tolerance)

    @one_thread()
    def _forecast(self, state: State, choices: tuple[Choice, ...]) -> Forecast:
        solved = self._solved(state)
        return forecasting.forecast(self._model, solved, choices, self._pairs(solved, state, choices))

    def _pairs(self, solved: SolvedState, state: State, choices: Sequence[Choice]) -> Indices:
        pairs = solved.solution.operator.pairs_by_choice(solved.row)
        for choice in choices:
            if choice not in pairs:
                raise self._not_allowed(state, choice)
        return np.array([pairs[choice] for choice in choices], dtype=np.intp)

    def _not_allowed(self, state: State, choice: Choice) -> TutorError:
        names = " + ".join(self.domain.names(choice)) or "Doing nothing"
        return StateError(f"{names} is not allowed when the state is {describe(self.domain, state)}.")

    def _locate(self, states: States) -> Iterator[tuple[StepSolution, Indices, Indices]]:
        """Stages, which of the states each holds, and their rows in it."""
        states = np.asarray(states).reshape(-1, len(self.domain.columns))
        steps = np.zeros(len(states), dtype=int) if self.domain.horizon is None else states[:, -1]
        for step in np.unique(steps).tolist():
            some = np.flatnonzero(steps == step)
            for region, which, rows in self._cache.locate(states[some], step):
                yield region.solutions[step - region.submodel.first], some[which], rows

    def _solved(self, state: State) -> SolvedState:
        """Raises if the state has no value."""
        domain, step = self.domain, self.domain.step(state) or 0
        for region, _, (row,) in self._cache.locate(np.array([state]), step):
            solved = region.solved(int(row), step)
            value = solved.solution.values[row]
            if np.isnan(value):
                raise self._blame(state, region.submodel, solved)
            if np.isinf(value):
                cause = _UNBOUNDED if value > 0 else _ENDLESS
                where = describe(domain, state)
                raise UnsolvableError(f"There is no best choice when the state is {where}: {cause}. {REMEDY}")
            return solved
        raise StateError(f"The model has no state with {describe(domain, state)}.")

    def _blame(self, state: State, submodel: Submodel, solved: SolvedState) -> DomainError:
        """The nearest fault that can be met from a state."""
        for operator, step, rows in reachability.followers(submodel, solved.row, solved.step):
            if len(faulty := rows[operator.faulty[rows]]):
                if (step, faulty[0]) != (solved.step, solved.row):
                    state = tuple(operator.space.states(faulty[:1], step)[0].tolist())
                break
        return self._fault(state)

    def _fault(self, state: State, choice: Choice | None = None) -> DomainError:
        overflow = f"A number is too large to work with when the state is {describe(self.domain, state)}."
        return fault_at(self.domain, state, choice) or DomainError(self.domain.source, None, overflow)


def _levels(worth: Floats, tolerance: float) -> Indices:
    """Each value's rank, highest first. Values closer than the tolerance share one, and keep their order."""
    order = np.argsort(-worth, kind="stable")
    falling = worth[order]
    levels = np.zeros(len(worth), dtype=np.intp)
    levels[order[1:]] = np.cumsum(falling[1:] < falling[:-1] - tolerance)
    return levels
