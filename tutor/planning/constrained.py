"""A planner whose choice at one state must include or leave out certain actions. Later steps are free."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product

from tutor.errors import UnsolvableError
from tutor.model.variables import Choice, State, States
from tutor.planning.interface import Event, Floats, Forecast, Option, Planner, Ranking, Reach, Successors


class ConstrainedPlanner:
    def __init__(
        self, planner: Planner, state: State, demands: Sequence[Sequence[int]], barred: Choice = ()
    ) -> None:
        """Each demand is met by any one of its actions."""
        self._planner, self._state, self._demands, self._barred = planner, state, demands, barred
        self.domain = planner.domain

    def forecast(self, state: State, choices: Sequence[Choice]) -> Forecast:
        return self._planner.forecast(state, choices)

    def forecasts_all_cheaply(self, state: State) -> bool:
        return self._planner.forecasts_all_cheaply(state)

    def values(self, states: States) -> Floats:
        return self._planner.values(states)

    def best(self, states: States) -> list[Choice | None]:
        return self._planner.best(states)

    def reachable(self, state: State) -> States:
        return self._planner.reachable(state)

    def successors(self, state: State, choice: Choice) -> Successors:
        return self._planner.successors(state, choice)

    def reach(self, state: State, choice: Choice, event: Event, steps: int) -> Reach:
        return self._planner.reach(state, choice, event, steps)

    def rank(self, state: State) -> Ranking:
        return self._ranking if state == self._state else self._planner.rank(state)

    def best_among(self, state: State, including: Choice = (), excluding: Choice = ()) -> Option | None:
        if state != self._state:
            return self._planner.best_among(state, including, excluding)
        found = self._best_obeying(including, excluding)
        return found and self._judged(found, self._ranking.options[0])

    def option(self, state: State, choice: Choice) -> Option | None:
        """The user may still take a choice that breaks their own demand."""
        found = self._planner.option(state, choice)
        return self._judged(found, self._ranking.options[0]) if found and state == self._state else found

    def _best_obeying(self, including: Choice, excluding: Choice) -> Option | None:
        excluding = tuple(sorted({*excluding, *self._barred}))
        wholes = {tuple(sorted({*including, *picks})) for picks in product(*self._demands)}
        possible = (whole for whole in sorted(wholes) if set(whole).isdisjoint(excluding))
        options = filter(
            None, (self._planner.best_among(self._state, whole, excluding) for whole in possible)
        )
        return max(options, key=lambda option: option.value, default=None)

    def _judged(self, option: Option, best: Option) -> Option:
        margin = 0.0 if option.choice == best.choice else math.hypot(option.gap_margin, best.gap_margin)
        is_tied = option.value >= best.value - max(self._planner.rank(self._state).tolerance, margin)
        return replace(
            option, tied=is_tied, stalls=option.stalls and option.choice != best.choice, gap_margin=margin
        )

    @cached_property
    def _ranking(self) -> Ranking:
        free = self._planner.rank(self._state)
        if not free.options:
            return free
        best = self._best_obeying((), ())
        if best is None or not math.isfinite(best.value):
            raise UnsolvableError("No choice that can be made here has all that you insist on.")
        obeying = (
            each
            for each in free.options
            if all({*each.choice} & {*demand} for demand in self._demands)
            and {*each.choice}.isdisjoint(self._barred)
        )
        options = [best, *(each for each in obeying if each.choice != best.choice)]
        return replace(free, options=tuple(self._judged(each, best) for each in options), value=best.value)
