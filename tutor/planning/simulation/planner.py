"""The planner interface, answered by simulation."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np

from tutor.errors import DomainError, UnsolvableError
from tutor.model.choices import is_legal
from tutor.model.diagnosis import fault_at
from tutor.model.domain import Domain
from tutor.model.variables import Choice, State, States
from tutor.planning.interface import Event, Floats, Forecast, Option, Ranking, Reach, Successors
from tutor.planning.simulation import tallies
from tutor.planning.simulation.action_sets import Constraints
from tutor.planning.simulation.branches import branches
from tutor.planning.simulation.candidates import Restriction
from tutor.planning.simulation.effort import Effort, effort_for, parts, require_affordable
from tutor.planning.simulation.learning import rule_of_thumb
from tutor.planning.simulation.rule import Rule
from tutor.planning.simulation.runs import Runs
from tutor.planning.simulation.search import Search
from tutor.planning.simulation.simulator import Simulator, choices_from

# `best` searches at each state of a batch up to this size, and gives the rule of thumb's choice past it.
FEW_STATES = 4
_KEPT_SEARCHES = 64
_MOST_SUCCESSORS = 4_096
_WANDERING_RUNS, _WANDERING_STEPS = 200, 50
_CELLS_AT_ONCE = 3_000_000


class SimulatedPlanner:
    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self._search = lru_cache(_KEPT_SEARCHES)(lambda state: Search(self.rule, state, self.effort))

    @cached_property
    def simulator(self) -> Simulator:
        return Simulator(self.domain)

    @cached_property
    def rule(self) -> Rule:
        require_affordable(self.domain)
        return rule_of_thumb(Constraints(self.simulator))

    @cached_property
    def effort(self) -> Effort:
        with np.errstate(all="ignore"):
            pilot = Runs(self.simulator, self.rule, np.array([self.domain.start]), 1)
            return effort_for(self.domain, steps=sum(1 for _ in pilot))

    def rank(self, state: State) -> Ranking:
        if self.domain.ended(state):
            if fault := fault_at(self.domain, state):
                raise fault
            return Ranking((), float(self._final_rewards(np.array([state]))[0]))
        options = self._search(state).ranked
        return Ranking(options, options[0].value, exact=False, by_rule=True)

    def best_among(self, state: State, including: Choice = (), excluding: Choice = ()) -> Option | None:
        return (
            None
            if self.domain.ended(state)
            else self._search(state).best_among(Restriction(including, excluding))
        )

    def option(self, state: State, choice: Choice) -> Option | None:
        return self._search(state).option(choice) if is_legal(self.domain, state, choice) else None

    def forecast(self, state: State, choices: Sequence[Choice]) -> Forecast:
        return tallies.forecast(self._search(state).runs(list(choices)), choices)

    def forecasts_all_cheaply(self, state: State) -> bool:
        return False

    def reach(self, state: State, choice: Choice, event: Event, steps: int) -> Reach:
        runs = self._search(state).runs([choice], to_the_end=True)
        return replace(tallies.reach(runs, event, steps), by_rule=True)

    def values(self, states: States) -> Floats:
        """By the rule of thumb alone, on fewer runs than `rank`, but all on common random numbers."""
        found, each = self._final_rewards(states), self.effort.runs_of_a_state
        size = 1 + _CELLS_AT_ONCE // (each * parts(self.domain))
        for at in range(0, len(states), size):
            runs = Runs(self.simulator, self.rule, states[at : at + size], each)
            found[at : at + size] += runs.returns().mean(1)
        return np.where(np.isfinite(found), found, np.nan)

    def best(self, states: States) -> list[Choice | None]:
        if len(states) <= FEW_STATES:
            return [self._recommended(tuple(state)) for state in states.tolist()]
        return self.by_rule(states)

    @np.errstate(all="ignore")
    def by_rule(self, states: States) -> list[Choice | None]:
        """What the rule of thumb alone chooses."""
        runs = Runs(self.simulator, self.rule, states, 1)
        for step in islice(runs, 1):
            choices = choices_from(step.taken, len(states))
            return [choice if active else None for choice, active in zip(choices, step.active, strict=True)]
        return [None] * len(states)

    def _recommended(self, state: State) -> Choice | None:
        try:
            options = self.rank(state).options
        except (DomainError, UnsolvableError):
            return None
        return options[0].choice if options else None

    def _final_rewards(self, states: States) -> Floats:
        amounts = self.domain.scope(states)(self.domain.rules.final_amount)
        return np.where(self.domain.ended(states), amounts, 0).astype(float)

    @np.errstate(all="ignore")
    def reachable(self, state: State) -> States:
        """Those met by following the rule of thumb."""
        found = [np.array([state])]
        for step in islice(Runs(self.simulator, self.rule, found[0], _WANDERING_RUNS), _WANDERING_STEPS):
            found.append(self.simulator.states_of(step.after, np.flatnonzero(step.active)))
        return np.unique(np.concatenate(found), axis=0)

    @np.errstate(all="ignore")
    def successors(self, state: State, choice: Choice) -> Successors:
        simulator, start = self.simulator, np.array([state])
        if simulator.may_fault and (fault := fault_at(self.domain, state, choice)):
            raise fault
        known = simulator.with_taken(simulator.columns_of(start), dict.fromkeys(choice, True))
        if ways := branches(simulator, known, 1, _MOST_SUCCESSORS):
            after, chances = simulator.next_columns(ways.known), ways.probabilities
        else:
            step = next(iter(Runs(simulator, self.rule, start, _MOST_SUCCESSORS, [choice])))
            after, chances = step.after, np.full(_MOST_SUCCESSORS, 1 / _MOST_SUCCESSORS)
        states, which = np.unique(
            simulator.states_of(after, np.arange(len(chances))), axis=0, return_inverse=True
        )
        merged = np.bincount(which, chances).astype(float)
        order = np.argsort(-merged, kind="stable")
        return Successors(states[order], merged[order], exact=ways is not None)
