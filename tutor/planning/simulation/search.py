"""The search for the best choice at one state."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from math import inf

import numpy as np

from tutor import limits
from tutor.errors import UnsolvableError
from tutor.model.diagnosis import fault_at
from tutor.model.variables import Choice, State
from tutor.planning.interface import Floats, Option
from tutor.planning.simulation.candidates import Restriction, by_priority, first_choice, neighbours
from tutor.planning.simulation.effort import Effort
from tutor.planning.simulation.estimates import lead, margin
from tutor.planning.simulation.rule import Rule
from tutor.planning.simulation.runs import Runs, Step

_ROUNDS = 3
# A challenger must lead by this many margins, since among dozens of equals one would often lead by one.
_CONVINCING = 1.4
# A priority may stand for what no reward does, so it is overruled only for this share of the returns' spread.
_WORTHWHILE = 0.008
# A close call is looked at again: this many challengers, on this many times the runs.
_CHALLENGERS, _CLOSER = 2, 5


class Search:
    """A choice's returns are the same whenever it is tried and whatever is tried beside it."""

    def __init__(self, rule: Rule, state: State, effort: Effort) -> None:
        self._rule, self._state, self._effort = rule, state, effort
        self._returns: dict[Choice, Floats] = {}
        self._stalling: set[Choice] = set()  # they change nothing, where the end must be reached

    def runs(self, choices: Sequence[Choice], times: int = 1, *, to_the_end: bool = False) -> Runs:
        starts, each = np.array([self._state] * len(choices)), times * self._effort.runs
        return Runs(self._rule.simulator, self._rule, starts, each, choices, to_the_end=to_the_end)

    @cached_property
    def ranked(self) -> tuple[Option, ...]:
        tried = self._climb(Restriction(), _ROUNDS, self._effort.neighbours)
        if not tried:
            raise fault_at(self._rule.simulator.domain, self._state) or AssertionError("a choice was missed")
        if self._value(tried[0]) == -inf:
            raise UnsolvableError(
                f"None of the plans tried always reaches the end from here within {limits.SIMULATED_STEPS:,} "
                "steps. If it need not, give the domain a horizon or a discount."
            )
        best = self._on_a_closer_look(tried)
        others = (self._option(choice, best) for choice in tried if choice != best)
        return self._option(best, best), *sorted(others, key=_standing)

    def option(self, choice: Choice) -> Option:
        self._try([choice])
        return self._option(choice, self.ranked[0].choice)

    def best_among(self, restriction: Restriction) -> Option | None:
        ranked = [option for option in self.ranked if restriction.is_met_by(option.choice)]
        if ranked and ranked[0].tied:
            return ranked[0]
        found = self._climb(restriction, 1, self._effort.neighbours // 3)[:1]
        return min([*ranked[:1], *map(self.option, found)], key=_standing, default=None)

    @np.errstate(all="ignore")
    def _climb(self, restriction: Restriction, rounds: int, width: int) -> list[Choice]:
        """The choices tried, and first of them the one to recommend."""
        best = first_choice(self._rule, self._state, restriction)
        if best is None:
            return []
        tried, centres = [best], list[Choice]()
        while best not in centres and len(centres) < rounds:
            near = neighbours(self._rule, self._state, best, restriction, width >> len(centres))
            tried, centres = list(dict.fromkeys([*tried, *near])), [*centres, best]
            self._try(tried)
            best = self._settle({choice: self._returns[choice] for choice in tried})
        return list(dict.fromkeys([best, *tried]))

    @np.errstate(all="ignore")
    def _on_a_closer_look(self, tried: list[Choice]) -> Choice:
        """The first choice, unless a lead that was lost in the noise proves real on fresh runs."""
        enough = self._value(tried[0]) + _WORTHWHILE * self._returns[tried[0]].std()
        leaders = sorted(tried, key=self._value, reverse=True)[:_CHALLENGERS]
        finalists = [tried[0], *(choice for choice in leaders if self._value(choice) > enough)]
        if len(finalists) == 1:
            return tried[0]
        return self._settle(dict(zip(finalists, self.runs(finalists, _CLOSER).returns(), strict=True)))

    def _settle(self, returns: Mapping[Choice, Floats]) -> Choice:
        """The first choice unless it is clearly beaten; then, of the unbeaten, the highest in priority."""
        finite = (choice for choice, each in returns.items() if np.isfinite(each).all())
        valued = {choice: returns[choice] for choice in finite}
        valued = {choice: each for choice, each in valued.items() if choice not in self._stalling} or valued
        first = next(iter(returns))
        highest = max(valued.values(), key=np.mean, default=returns[first])
        unbeaten = [choice for choice, each in valued.items() if not _beats(highest, each)]
        if first in unbeaten or not unbeaten:
            return first
        return max(unbeaten, key=lambda choice: [action in choice for action in self._order])

    @cached_property
    def _order(self) -> list[int]:
        return by_priority(self._rule, self._state)

    def _try(self, choices: Iterable[Choice]) -> None:
        if new := [choice for choice in choices if choice not in self._returns]:
            runs = self.runs(new)
            returns = runs.returns(partial(self._note_stalling, new))
            runs.raise_fault()
            self._returns.update(zip(new, returns, strict=True))

    def _note_stalling(self, choices: list[Choice], step: Step) -> None:
        if step.number == 0 and self._rule.simulator.must_end:
            moves = step.changes(self._rule.simulator).reshape(len(choices), -1).any(axis=1)
            self._stalling.update(choices[at] for at in np.flatnonzero(~moves))

    def _value(self, choice: Choice) -> float:
        return float(self._returns[choice].mean())

    def _option(self, choice: Choice, best: Choice) -> Option:
        returns, value = self._returns[choice], self._value(choice)
        if value == -inf:
            return Option(choice, value)
        gain, noise = lead(returns, self._returns[best])
        # A lead that was not enough to be recommended is not claimed as real either.
        tied, gap_margin = gain >= -noise, 0.0 if choice == best else max(noise, gain)
        return Option(choice, value, tied, tied and choice in self._stalling, margin(returns), gap_margin)


def _beats(returns: Floats, other: Floats) -> bool:
    gain, noise = lead(returns, other)
    return bool(gain > max(_CONVINCING * noise, _WORTHWHILE * returns.std()))


def _standing(option: Option) -> tuple[bool, bool, float]:
    return not option.tied, option.stalls, -option.value
