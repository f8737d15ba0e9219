"""The search for the best choice at one state."""

from collections.abc import Iterable
from functools import cached_property
from math import inf

import numpy as np

from tutor import limits
from tutor.errors import UnsolvableError
from tutor.model.diagnosis import fault_at
from tutor.model.variables import Choice, State
from tutor.planning.interface import Floats, Option
from tutor.planning.simulation.candidates import Wish, by_priority, first_choice, neighbours
from tutor.planning.simulation.effort import Effort
from tutor.planning.simulation.estimates import lead, margin
from tutor.planning.simulation.rule import Rule
from tutor.planning.simulation.runs import Runs

# A challenger must lead by this many margins, since among dozens of equals one would often lead by one.
_CONVINCING = 1.4
# A priority may stand for what no reward does, so it is not overruled for a sliver of the value's own margin.
_WORTHWHILE = 0.4
_ROUNDS = 3


class Search:
    """A choice's returns are the same whenever it is tried and whatever is tried beside it."""

    def __init__(self, rule: Rule, state: State, effort: Effort) -> None:
        self._rule, self._state, self._effort = rule, state, effort
        self._returns: dict[Choice, Floats] = {}

    def runs(self, choices: list[Choice], *, to_the_end: bool = False) -> Runs:
        starts = np.array([self._state] * len(choices))
        return Runs(self._rule.machine, self._rule, starts, self._effort.runs, choices, to_the_end=to_the_end)

    @cached_property
    def ranked(self) -> tuple[Option, ...]:
        tried = self._climb(Wish(), _ROUNDS, self._effort.neighbours)
        if not tried:
            raise fault_at(self._rule.machine.domain, self._state) or AssertionError("a choice was missed")
        if self._value(tried[0]) == -inf:
            raise UnsolvableError(
                f"None of the {len(tried)} plans tried always reaches the end from here within "
                f"{limits.SIMULATED_STEPS:,} steps. If it need not, give the domain a horizon or a discount."
            )
        best, *others = (self._option(choice, tried[0]) for choice in tried)
        return best, *sorted(others, key=_standing)

    def option(self, choice: Choice) -> Option:
        self._try([choice])
        return self._option(choice, self.ranked[0].choice)

    def best_among(self, wish: Wish) -> Option | None:
        ranked = [option for option in self.ranked if wish.is_met_by(option.choice)]
        if ranked and ranked[0].tied:
            return ranked[0]
        found = self._climb(wish, 1, self._effort.neighbours // 3)[:1]
        return min([*ranked[:1], *map(self.option, found)], key=_standing, default=None)

    @np.errstate(all="ignore")
    def _climb(self, wish: Wish, rounds: int, width: int) -> list[Choice]:
        """The choices tried, and first of them the one to recommend."""
        best = first_choice(self._rule, self._state, wish)
        if best is None:
            return []
        tried, centres = [best], []
        while best not in centres and len(centres) < rounds:
            near = neighbours(self._rule, self._state, best, wish, width >> len(centres))
            tried, centres = list(dict.fromkeys([*tried, *near])), [*centres, best]
            self._try(tried)
            best = self._settle(tried)
        return list(dict.fromkeys([best, *tried]))

    def _settle(self, tried: list[Choice]) -> Choice:
        """Of the choices that the highest does not clearly beat, the nearest to the rule of thumb's."""
        highest = max(tried, key=self._value)
        if self._value(highest) == -inf or not self._is_beaten(tried[0], highest):
            return tried[0]
        order = by_priority(self._rule, self._state)
        contenders = (choice for choice in tried if not self._is_beaten(choice, highest))
        return max(contenders, key=lambda choice: [action in choice for action in order])

    def _try(self, choices: Iterable[Choice]) -> None:
        if new := [choice for choice in choices if choice not in self._returns]:
            runs = self.runs(new)
            returns = runs.returns()
            runs.raise_fault()
            self._returns.update(zip(new, returns, strict=True))

    def _value(self, choice: Choice) -> float:
        return float(self._returns[choice].mean())

    def _is_beaten(self, choice: Choice, by: Choice) -> bool:
        if self._value(choice) == -inf:
            return True
        gain, noise = lead(self._returns[by], self._returns[choice])
        return gain > max(_CONVINCING * noise, _WORTHWHILE * margin(self._returns[by]))

    def _option(self, choice: Choice, best: Choice) -> Option:
        returns, value = self._returns[choice], self._value(choice)
        if value == -inf:
            return Option(choice, value)
        gain, noise = lead(returns, self._returns[best])
        return Option(
            choice, value, gain >= -noise, margin=margin(returns), gap_margin=noise * (choice != best)
        )


def _standing(option: Option) -> tuple[bool, float]:
    return not option.tied, -option.value
