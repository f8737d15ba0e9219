"""Runs that follow some planner's advice, rather than a rule of thumb."""

from collections.abc import Callable

import numpy as np

from tutor.model.expression import Numbers
from tutor.model.variables import Choice, State, States
from tutor.planning.simulation.evaluation import Known
from tutor.planning.simulation.runs import BatchPolicy
from tutor.planning.simulation.simulator import Mask, Simulator, Taken, taken_from


def following(simulator: Simulator, choose: Callable[[States], list[Choice | None]]) -> BatchPolicy:
    """`choose` is asked about each state once."""
    best: dict[State, Choice | None] = {}

    def policy(known: Known, active: Mask, _: Numbers) -> tuple[Taken, Mask]:
        rows = np.flatnonzero(active)
        distinct, which = np.unique(simulator.states_of(known, rows), axis=0, return_inverse=True)
        states = list(map(tuple, distinct.tolist()))
        if new := [state for state in states if state not in best]:
            best.update(zip(new, choose(np.array(new)), strict=True))
        picks = np.full(len(active), len(states))
        picks[rows] = which
        return taken_from([*(best[state] or () for state in states), ()], picks), np.zeros_like(active)

    return policy
