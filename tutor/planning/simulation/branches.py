"""Every way that one step can go, found by choosing the random numbers rather than drawing them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor.model.expression import FALSE, Numbers
from tutor.model.rules import flatten
from tutor.planning.interface import Floats
from tutor.planning.simulation.evaluation import Known, anywhere, narrowed
from tutor.planning.simulation.random_numbers import UNIFORM_RANGE
from tutor.planning.simulation.simulator import Simulator


class Branches(NamedTuple):
    parents: NDArray[np.intp]
    probabilities: Floats
    known: Known  # the parent's state and actions, and the random numbers that lead this way


def branches(simulator: Simulator, known: Known, count: int, most: int) -> Branches | None:
    """From `count` states with their actions; None if there are more than `most` ways in all."""
    parents, probabilities = np.arange(count), np.ones(count)
    known = known | dict.fromkeys(simulator.streams, 0)
    for source in simulator.sources:
        used: Numbers = simulator.streams[source.uniform](known)
        if not anywhere(used):
            continue
        outcomes = flatten(source.change, FALSE)
        chances = np.empty((len(parents), len(outcomes)))
        for at, outcome in enumerate(outcomes):
            chances[:, at] = np.where(used, simulator.compile(outcome.probability)(known), at == 0)
        rows, slots = np.nonzero(chances > 0)
        if len(rows) > most:
            return None
        known = narrowed(known, rows)
        known[source.uniform] = (chances.cumsum(axis=1) - chances / 2)[rows, slots] * UNIFORM_RANGE
        parents, probabilities = parents[rows], probabilities[rows] * chances[rows, slots]
    return Branches(parents, probabilities, known)
