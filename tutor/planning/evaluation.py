"""Picks the evaluator for each policy: exact where its chain is small enough, and otherwise simulated."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from tutor import limits
from tutor.errors import TooLargeError
from tutor.model.pairs import size
from tutor.model.sums import OverBudgetError
from tutor.model.variables import Choice, State, States
from tutor.planning.automatic import automatic_planner
from tutor.planning.exact.chain import Chain
from tutor.planning.exact.evaluator import ExactEvaluator
from tutor.planning.interface import Episodes, Estimate, Evaluator, Event, Forecast, Planner, Policy, Reach
from tutor.planning.policies import Advised
from tutor.planning.simulation.evaluator import SimulatedEvaluator

_QUICK_TRANSITIONS = 3_000_000
_FEW_STATES = 5_000

Answer = TypeVar("Answer", Estimate, Reach, Episodes, Forecast)


class AutomaticEvaluator:
    """Implements `Evaluator`. The planner evaluates its own advice, as it has solved for that already."""

    def __init__(self, planner: Planner, by_rule: bool = False) -> None:
        """`by_rule`: the model is too large to solve, so policies fall back on a rule of thumb."""
        self.planner, self._by_rule = planner, by_rule
        most = limits.EXACT_TRANSITIONS if planner.domain.tables else _QUICK_TRANSITIONS
        self.exact = ExactEvaluator(planner.domain, most, self._few_reachable)
        self._too_large: set[tuple[Policy, State]] = set()

    def advice(self, first: Choice | None = None) -> Advised:
        return Advised(self.planner, first, self._by_rule)

    def chain(self, policy: Policy, state: State) -> Chain | None:
        """None if it is too large to list."""
        if self._by_rule or (policy, state) in self._too_large:
            return None
        try:
            return self.exact.chain(policy, state)
        except TooLargeError:
            if self.planner.domain.tables:
                raise
            self._too_large.add((policy, state))
            return None

    def value(self, policy: Policy, state: State) -> Estimate:
        if (first := self._first_of_advice(policy, state)) is not None:
            option = self.planner.option(state, first)
            if option:
                return Estimate(option.value, option.margin, self.planner.rank(state).by_rule)
        return self._asked(policy, state, lambda each: each.value(policy, state))

    def forecast(self, policy: Policy, state: State) -> Forecast:
        if (first := self._first_of_advice(policy, state)) is not None:
            return self.planner.forecast(state, [first])
        return self._asked(policy, state, lambda each: each.forecast(policy, state))

    def reach(self, policy: Policy, state: State, event: Event, steps: int) -> Reach:
        if (first := self._first_of_advice(policy, state)) is not None:
            return self.planner.reach(state, first, event, steps)
        return self._asked(policy, state, lambda each: each.reach(policy, state, event, steps))

    def count(self, policy: Policy, state: State, event: Event, steps: int | None = None) -> Estimate:
        return self._asked(policy, state, lambda each: each.count(policy, state, event, steps))

    def share(self, policy: Policy, state: State, event: Event) -> Estimate:
        return self._asked(policy, state, lambda each: each.share(policy, state, event))

    def episodes(
        self, policy: Policy, state: State, count: int, steps: int, event: Event | None = None
    ) -> Episodes:
        return self._asked(policy, state, lambda each: each.episodes(policy, state, count, steps, event))

    def _first_of_advice(self, policy: Policy, state: State) -> Choice | None:
        if not isinstance(policy, Advised) or policy.planner is not self.planner:
            return None
        return self.planner.rank(state).options[0].choice if policy.first is None else policy.first

    def _asked(self, policy: Policy, state: State, ask: Callable[[Evaluator], Answer]) -> Answer:
        try:
            found = ask(self.exact if self.chain(policy, state) else self._simulated)
        except OverBudgetError:
            # Told apart by what they pay, the chain's steps may be too many after all.
            found = ask(self._simulated)
        return found if isinstance(found, Forecast) else replace(found, by_rule=self._by_rule)

    @cached_property
    def _simulated(self) -> SimulatedEvaluator:
        return SimulatedEvaluator(automatic_planner(self.planner.domain).simulated.simulator)

    def _few_reachable(self, state: State) -> States | None:
        domain = self.planner.domain
        if domain.horizon is None and domain.tables:
            return domain.tables.states
        return self.planner.reachable(state) if size(domain, range(len(state))) <= _FEW_STATES else None
