"""Runs that follow any `Policy`, rather than a rule of thumb."""

from itertools import count

import numpy as np

from tutor.model.expression import Numbers
from tutor.planning.interface import Policy
from tutor.planning.simulation.evaluation import Known
from tutor.planning.simulation.random_numbers import POLICY_UNIFORM, UNIFORM_RANGE
from tutor.planning.simulation.runs import BatchPolicy
from tutor.planning.simulation.simulator import Mask, Simulator, Taken, taken_from


def following(simulator: Simulator, policy: Policy) -> BatchPolicy:
    """For one set of runs, as it counts their steps."""
    elapsed = count()

    def choose(known: Known, active: Mask, _: Numbers) -> tuple[Taken, Mask]:
        rows = np.flatnonzero(active)
        distinct, which = np.unique(simulator.states_of(known, rows), axis=0, return_inverse=True)
        decisions = policy.choose(distinct, next(elapsed))
        nothing, running = len(decisions.choices), decisions.probabilities.cumsum(axis=0)[:, which]
        picks = np.full(len(active), nothing)
        picks[rows] = (running <= known[POLICY_UNIFORM][rows] / UNIFORM_RANGE).sum(axis=0)
        return taken_from([*decisions.choices, ()], picks), active & (picks == nothing)

    return choose
