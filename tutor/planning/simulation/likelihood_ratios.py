"""Likelihood ratios: where each `observed` case applies in a run, and how its outcome was drawn."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor.model.expression import Numbers, build
from tutor.model.rules import Case
from tutor.planning.interface import Floats
from tutor.planning.simulation.evaluation import Compiled, Known, anywhere, matching
from tutor.planning.simulation.simulator import Simulator


@dataclass(frozen=True, eq=False)
class ObservedCase:
    """A case with `observed`. All such cases' outcomes are numbered together, and `slots` are this one's."""

    action: int | None
    name: str
    case: Case
    observed: int
    slots: slice
    applies: Compiled
    thresholds: list[Compiled]
    probabilities: list[Compiled]


class Score(NamedTuple):
    slots: slice
    rows: NDArray[np.intp]
    residuals: Floats  # for each outcome (a row), 1 where it happened, less its probability
    happened: NDArray[np.bool_]


class LikelihoodRatios:
    """Also keeps each outcome's mean probability over what it has seen, as that may vary by state."""

    def __init__(self, simulator: Simulator) -> None:
        self.measured = list(_measured(simulator))
        self.slots = self.measured[-1].slots.stop if self.measured else 0
        self._expected = np.zeros(self.slots)

    def seen(self, known: Known, active: NDArray[np.bool_]) -> Iterator[Score]:
        for each in self.measured:
            applies = each.applies(known)
            if anywhere(applies) and anywhere(applies := np.logical_and(applies, active)):
                rows = np.flatnonzero(applies)
                chances = np.array([_at(chance(known), rows) for chance in each.probabilities], float)
                outcome = sum(np.logical_not(_at(within(known), rows)) for within in each.thresholds)
                happened = np.equal(outcome, np.arange(len(chances))[:, None])
                self._expected[each.slots] += chances.sum(axis=1)
                yield Score(each.slots, rows, happened - chances, happened)

    def met(self) -> list[tuple[ObservedCase, Floats]]:
        """The cases seen so far, each with its probabilities."""
        totals = ((each, self._expected[each.slots]) for each in self.measured)
        return [(each, total / total.sum()) for each, total in totals if total.any()]


def _at(held: Numbers, rows: NDArray[np.intp]) -> Numbers:
    return held[rows] if type(held) is np.ndarray else np.full(len(rows), held)


def _measured(simulator: Simulator) -> Iterator[ObservedCase]:
    slot = 0
    for source in simulator.sources:
        matched = matching([case.condition for case in source.change])
        for case, applies, (action, written) in zip(source.change, matched, source.origins, strict=True):
            if case.observed is not None and len(case.outcomes) > 1:
                slots = slice(slot, slot + len(case.outcomes))
                slot = slots.stop
                yield ObservedCase(
                    action,
                    source.name,
                    written,
                    case.observed,
                    slots,
                    simulator.compile(build("and", source.used, applies)),
                    [simulator.compile(threshold) for threshold in source.thresholds(case)],
                    [simulator.compile(outcome.probability) for outcome in case.outcomes],
                )
