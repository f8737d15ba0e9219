"""Picks the planner for each state, so that the user need not."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, TypeVar

import numpy as np

from tutor import limits
from tutor.errors import TooLargeError
from tutor.model.domain import Domain
from tutor.model.pairs import size
from tutor.model.variables import Choice, State, States
from tutor.planning.exact import ExactPlanner
from tutor.planning.interface import (
    Event,
    Floats,
    Forecast,
    Option,
    Planner,
    PlannerSource,
    Ranking,
    Reach,
    Successors,
)
from tutor.planning.simulation import FEW_STATES, SimulatedPlanner
from tutor.planning.simulation.effort import require_affordable

# A domain with priorities expects to be simulated, so it is solved only where that is nearly as quick.
_QUICK_TRANSITIONS = 3_000_000
# Where there are no more states than this, one is as easily solved as another.
_SMALL_GRID = 20_000
_KEPT_VERDICTS = 10_000

Answer = TypeVar("Answer")


class AutomaticPlanner:
    """Exact wherever what is left is small enough. All the figures of one call come from one planner."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self.exact, self.simulated = ExactPlanner(domain), SimulatedPlanner(domain)
        has_priorities = any(action.priority for action in domain.rules.actions)
        self._budget = _QUICK_TRANSITIONS if has_priorities else limits.EXACT_TRANSITIONS
        self._is_solved = lru_cache(_KEPT_VERDICTS)(lambda state: self._are_solved(np.array([state])))

    def at(self, state: State) -> Planner:
        return self.exact if self._is_solved(state) else self.simulated

    def _are_solved(self, states: States) -> bool:
        """Asking the exact planner costs half as much as solving, so it is asked about one state at most."""
        domain = self.domain
        # Arrays have no rules to simulate.
        if domain.tables or not len(going := states[~domain.ended(states)]):
            return True
        if size(domain) <= _SMALL_GRID and self._fits(domain.start):
            return True
        return self._fits(tuple(going[0].tolist()))

    def _fits(self, state: State) -> bool:
        return self.exact.fits(state, self._budget)

    def _of_all(self, states: States, ask: Callable[[Planner], Answer]) -> Answer:
        """From one planner, since a rule of thumb's values can't be compared with the best ones."""
        if self._are_solved(states):
            try:
                return ask(self.exact)
            except TooLargeError:
                if self.domain.tables:
                    raise
        return ask(self.simulated)

    def rank(self, state: State) -> Ranking:
        return self.at(state).rank(state)

    def best_among(self, state: State, including: Choice = (), excluding: Choice = ()) -> Option | None:
        return self.at(state).best_among(state, including, excluding)

    def option(self, state: State, choice: Choice) -> Option | None:
        return self.at(state).option(state, choice)

    def forecast(self, state: State, choices: Sequence[Choice]) -> Forecast:
        return self.at(state).forecast(state, choices)

    def forecasts_all_cheaply(self, state: State) -> bool:
        return self.at(state).forecasts_all_cheaply(state)

    def values(self, states: States) -> Floats:
        return self._of_all(states, lambda planner: planner.values(states))

    def best(self, states: States) -> list[Choice | None]:
        if len(states) > FEW_STATES:
            return self._of_all(states, lambda planner: planner.best(states))
        return [self.at(tuple(state)).best(np.array([state]))[0] for state in states.tolist()]

    def reachable(self, state: State) -> States:
        return self.at(state).reachable(state)

    def successors(self, state: State, choice: Choice) -> Successors:
        return self.at(state).successors(state, choice)

    def reach(self, state: State, choice: Choice, event: Event, steps: int) -> Reach:
        return self.at(state).reach(state, choice, event, steps)


def automatic_planner(domain: Domain) -> AutomaticPlanner:
    """The general planner of this domain object, whatever its extension supplies."""
    kept = domain.planners
    planner: AutomaticPlanner = kept.get("general") or kept.setdefault("general", AutomaticPlanner(domain))
    return planner


def planner_for(domain: Domain) -> Planner:
    """The planner that advises on this domain object."""
    if "supplied" not in domain.planners and isinstance(domain.extension, PlannerSource):
        domain.planners["supplied"] = domain.extension.default_planner(domain)
    return domain.planners.get("supplied") or automatic_planner(domain)


def values_cheaply(domain: Domain, state: State, others: States) -> bool:
    """Whether other states' values are quickly found once this one's is. Estimates always are."""
    planner = planner_for(domain)
    is_solved = isinstance(planner, AutomaticPlanner) and planner.at(state) is planner.exact
    return not is_solved or automatic_planner(domain).exact.values_cheaply(state, others)


def method_at(domain: Domain, state: State) -> Literal["exact", "simulated"]:
    """How a state's figures are found, without solving it. Raises TooLargeError if no method will do."""
    planner = planner_for(domain)
    if not isinstance(planner, AutomaticPlanner):
        return "simulated"
    if planner.at(state) is planner.exact:
        return "exact"
    require_affordable(domain)
    return "simulated"
