"""Every way that one step can go, found by choosing the luck rather than drawing it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor.model.expression import FALSE, Numbers
from tutor.model.rules import flatten
from tutor.planning.interface import Floats
from tutor.planning.simulation.evaluation import Known, anywhere, narrowed
from tutor.planning.simulation.luck import LUCK_RANGE
from tutor.planning.simulation.machine import Machine


class Branches(NamedTuple):
    parents: NDArray[np.intp]
    probabilities: Floats
    known: Known  # the parent's state and actions, and the luck that leads this way


def branches(machine: Machine, known: Known, count: int, most: int) -> Branches | None:
    """From `count` states with their actions; None if there are more than `most` ways in all."""
    parents, probabilities = np.arange(count), np.ones(count)
    known = known | dict.fromkeys(machine.lucks, 0)
    for source in machine.sources:
        used: Numbers = machine.lucks[source.luck](known)
        if not anywhere(used):
            continue
        outcomes = flatten(source.change, FALSE)
        chances = np.empty((len(parents), len(outcomes)))
        for at, outcome in enumerate(outcomes):
            chances[:, at] = np.where(used, machine.compile(outcome.probability)(known), at == 0)
        rows, slots = np.nonzero(chances > 0)
        if len(rows) > most:
            return None
        known = narrowed(known, rows)
        known[source.luck] = (chances.cumsum(axis=1) - chances / 2)[rows, slots] * LUCK_RANGE
        parents, probabilities = parents[rows], probabilities[rows] * chances[rows, slots]
    return Branches(parents, probabilities, known)
