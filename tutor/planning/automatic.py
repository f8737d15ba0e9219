"""Picks the planner for each state, so that the user need not."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from tutor import limits
from tutor.model.domain import Domain
from tutor.model.variables import Choice, State, States
from tutor.planning.exact import ExactPlanner
from tutor.planning.interface import Event, Floats, Forecast, Option, Planner, Ranking, Reach, Successors
from tutor.planning.simulation import FEW_STATES, SimulatedPlanner

# A domain with priorities expects to be simulated, and quickly: solving takes over only once it is as quick.
_QUICK_TRANSITIONS = 200_000
_KEPT_VERDICTS = 10_000


class AutomaticPlanner:
    """Exact wherever what is left is small enough. All figures about one state come from one planner."""

    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self.exact, self.simulated = ExactPlanner(domain), SimulatedPlanner(domain)
        has_priorities = any(action.priority for action in domain.rules.actions)
        budget = _QUICK_TRANSITIONS if has_priorities else limits.EXACT_TRANSITIONS
        self._fits = lru_cache(_KEPT_VERDICTS)(lambda state: self.exact.fits(state, budget))

    def at(self, state: State) -> Planner:
        # Arrays are in memory already, and have no rules to simulate.
        return self.exact if self.domain.tables or self._fits(state) else self.simulated

    def _at_all(self, states: States) -> Planner:
        fit = self.domain.tables or all(self._fits(tuple(state.tolist())) for state in states)
        return self.exact if fit else self.simulated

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
        """All from one planner, since a rule of thumb's values can't be compared with the best ones."""
        return self._at_all(states).values(states)

    def best(self, states: States) -> list[Choice | None]:
        if len(states) > FEW_STATES:
            return self._at_all(states).best(states)
        return [self._at_all(alone).best(alone)[0] for alone in states[:, None]]

    def reachable(self, state: State) -> States:
        return self.at(state).reachable(state)

    def successors(self, state: State, choice: Choice) -> Successors:
        return self.at(state).successors(state, choice)

    def reach(self, state: State, choice: Choice, event: Event, steps: int) -> Reach:
        return self.at(state).reach(state, choice, event, steps)


def planner_for(domain: Domain) -> AutomaticPlanner:
    """The one planner of this domain object, so that conversations on it share what has been solved."""
    # A planner refers to its domain, so a weak dictionary would keep both for ever. Kept on the domain, as a
    # cached property is, the two are collected together.
    kept = vars(domain)
    planner: AutomaticPlanner = kept.get("_planner") or kept.setdefault("_planner", AutomaticPlanner(domain))
    return planner


def method_at(domain: Domain, state: State) -> Literal["exact", "simulated"]:
    """Which planner a state gets, without solving it."""
    planner = planner_for(domain)
    return "exact" if planner.at(state) is planner.exact else "simulated"
