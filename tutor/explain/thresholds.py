"""The values of a parameter at which the advice changes.

A ladder of values is tried on each side of the present one, and the first step across which the advice
changes is narrowed down by Brent's method. A change that comes and goes between two rungs is not seen.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from tutor import limits
from tutor.errors import CancelledError, TutorError
from tutor.model.parameters import Adjustable
from tutor.model.variables import Choice
from tutor.planning.interface import Ranking
from tutor.progress import checkpoint

_TOWARDS_AN_END = (0.25, 0.6, 1.0)  # shares of the way there
_GROWTH = (1.5, 3, 10, 100)
_HORIZONS = (1, 2, 3, 5, 10, 20, 50)  # steps to go
_LEAST_DISCOUNT = 0.01
_ALMOST = 0.98
_PRECISION = 2e-4
_ROUNDING = 1e-9
_FAR = 1e15  # stands in for the value of a choice that has none


@dataclass(frozen=True)
class Side:
    """What happens as the parameter moves one way from its present value."""

    rising: bool
    reached: float  # where the advice changes, or else the furthest value tried
    advice: Choice | None = None  # beyond that value, if it changes
    past: float = 0.0  # a value beyond it


@dataclass(frozen=True)
class Thresholds:
    parameter: Adjustable
    advice: Choice  # at the present value
    asked: Choice  # the actions in question, if any
    sides: tuple[Side, ...]  # the nearest change first
    whole: bool  # only whole numbers count, so `reached` is the first at which the advice differs

    @property
    def changes(self) -> list[Side]:
        return [side for side in self.sides if side.advice is not None]


def thresholds(
    parameter: Adjustable,
    rank_at: Callable[[float], Ranking],
    present: Ranking,
    asked: Choice = (),
    step: int = 0,
) -> Thresholds:
    """With `asked`, only a change in whether the advice holds those actions counts."""
    search = _Search(rank_at, present.options[0].choice, asked)
    if parameter.value is not None:
        search.rankings[parameter.value] = present
    is_horizon, value = parameter.parameter.of == "horizon", parameter.value
    whole = is_horizon or parameter.is_switch or search.needs_whole_numbers(parameter)
    start = limits.HORIZON if value is None else value
    ladders = _horizons(start, step, value is None) if is_horizon else _ladders(parameter, start)
    if whole:
        ladders = [[*dict.fromkeys(round(x) for x in rungs if round(x) != start)] for rungs in ladders]
    # With no horizon at present, there is nothing between the longest one tried and none at all.
    found = (search.side(start, rungs, whole, narrow_first=value is not None) for rungs in ladders if rungs)
    sides = sorted(filter(None, found), key=lambda side: (side.advice is None, abs(side.reached - start)))
    return Thresholds(parameter, search.advice, asked, tuple(sides), whole)


def _horizons(start: float, step: int, is_unlimited: bool) -> list[list[float]]:
    shorter: list[float] = [step + left for left in reversed(_HORIZONS) if step + left < start]
    longer = [] if is_unlimited else [min(start + more, limits.HORIZON) for more in (1, 2)]
    return [shorter, longer]


def _ladders(parameter: Adjustable, start: float) -> list[list[float]]:
    """A number keeps its sign. One that lies between 0 and 1 may well be a chance, so 1 is a rung."""

    def towards(end: float) -> list[float]:
        return [
            start + share * (end - start) if share < 1 else end for share in _TOWARDS_AN_END if end != start
        ]

    if parameter.is_switch:
        return [[1 - start]]
    if parameter.is_chance:
        least = min(_LEAST_DISCOUNT, start) if parameter.parameter.of == "discount" else 0.0
        return [towards(least), towards(1.0)]
    if parameter.parameter.of == "define" and 0 <= start < 1:
        return [towards(0.0), [*towards(1.0), *_GROWTH[1:]]]
    return [towards(0.0), [(start or 1 / _GROWTH[0]) * factor for factor in _GROWTH]]


class _Search:
    def __init__(self, rank_at: Callable[[float], Ranking], advice: Choice, asked: Choice) -> None:
        self._rank_at, self.advice, self._asked = rank_at, advice, set(asked)
        self.rankings: dict[float, Ranking | None] = {}  # None where the model has no solution

    def needs_whole_numbers(self, parameter: Adjustable) -> bool:
        value = parameter.value or 0.0
        if parameter.parameter.of != "define" or not value.is_integer():
            return False
        return not (self._ranking(value + 0.5) or self._ranking(value - 0.5))

    def side(self, start: float, rungs: Sequence[float], whole: bool, narrow_first: bool) -> Side | None:
        last = start
        for rung in self._possible(start, rungs, whole):
            if (rival := self._overtaker(rung)) is not None:
                crossing = rung
                if narrow_first or last != start:
                    crossing, rival = (self._bisected if whole else self._crossing)(last, rung, rival)
                return Side(rung > start, crossing, rival, rung)
            last = rung
        return None if last == start else Side(last > start, last)

    def _possible(self, last: float, rungs: Sequence[float], whole: bool) -> Iterator[float]:
        """The rungs at which the model has a solution. An end, such as a discount of 1, may have none."""
        for rung in rungs:
            if not self._ranking(rung):
                if not whole and self._ranking(near := last + _ALMOST * (rung - last)):
                    yield near
                return
            yield (last := rung)

    def _bisected(self, holds: float, fails: float, rival: Choice) -> tuple[float, Choice]:
        while abs(fails - holds) > 1:
            if (other := self._overtaker(middle := (holds + fails) // 2)) is None:
                holds = middle
            else:
                fails, rival = middle, other
        return fails, rival

    def _crossing(self, holds: float, fails: float, rival: Choice) -> tuple[float, Choice]:
        """Follows one rival, since the lead over all of them has kinks that slow the search."""
        from scipy.optimize import brentq

        least = _PRECISION**2 * max(abs(holds), abs(fails))
        crossing = brentq(self._lead, holds, fails, args=(rival,), xtol=least, rtol=_PRECISION, disp=False)
        # Another choice may have gone ahead sooner.
        past = (x for x in self.rankings if (x - holds) * (fails - x) >= 0 and self._overtaker(x) is not None)
        nearest = min(past, key=lambda x: abs(x - holds))
        if (other := self._overtaker(nearest)) is not None and other != rival and nearest != fails:
            return self._crossing(holds, nearest, other)
        return (float(f"{crossing:.4g}") if abs(crossing) > 10 * least else 0.0), rival

    def _overtaker(self, value: float) -> Choice | None:
        """The best choice at this value, if it is really better than the present advice."""
        ranking = self._ranking(value)
        others = (
            each.choice for each in (ranking.options if ranking else ()) if not self._is_alike(each.choice)
        )
        rival = next(others, None)
        return rival if rival is not None and self._lead(value, rival) < 0 else None

    def _lead(self, value: float, rival: Choice) -> float:
        """How far the present advice is ahead of the rival: above 0 while it is as good."""
        if not (ranking := self._ranking(value)):
            return _FAR
        ours = max([-_FAR, *(each.value for each in ranking.options if self._is_alike(each.choice))])
        theirs = max([-_FAR, *(each.value for each in ranking.options if each.choice == rival)])
        noise = max(2 * ranking.tolerance, _ROUNDING * abs(ranking.value), _ROUNDING**2)
        return ours - theirs + noise

    def _ranking(self, value: float) -> Ranking | None:
        if value not in self.rankings:
            checkpoint("trying other values")
            try:
                ranking = self._rank_at(value)
                self.rankings[value] = ranking if ranking.options else None
            except CancelledError:
                raise
            except TutorError:
                self.rankings[value] = None
        return self.rankings[value]

    def _is_alike(self, choice: Choice) -> bool:
        if self._asked:
            return (self._asked <= set(choice)) == (self._asked <= set(self.advice))
        return choice == self.advice
