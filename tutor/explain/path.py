"""The likeliest path under the advice, and the turn of events on it that would hurt most."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from tutor.model.variables import Choice, State
from tutor.planning.interface import Planner, Successors

_ALTERNATIVES = 8  # outcomes of each step that are weighed as risks
_SETTLED = (
    0.8  # a state that lasts with this chance is where the path rests, unless it leads somewhere better
)


@dataclass(frozen=True)
class Leg:
    state: State
    choice: Choice
    outcome: State
    waits: bool  # the likeliest thing is no change, so the choice is repeated until the outcome comes


@dataclass(frozen=True)
class Risk:
    leg: int
    outcome: State
    chance: float  # at that step
    exact: bool
    fallback: Choice | None  # None if the episode ends there


@dataclass(frozen=True)
class Path:
    legs: tuple[Leg, ...]
    ending: Literal["ends", "settles", "repeats", "goes_on"]
    risk: Risk | None


def likely_path(planner: Planner, state: State, first: Choice, length: int) -> Path:
    legs: list[Leg] = []
    branches: list[Successors] = []
    choice: Choice | None = first
    ending: Literal["ends", "settles", "repeats", "goes_on"] = "goes_on"
    while choice is not None and len(legs) < length and ending == "goes_on":
        branches.append(planner.successors(state, choice))
        legs.append(_leg(planner, state, choice, branches[-1]))
        state = legs[-1].outcome
        if planner.domain.ended(state):
            ending = "ends"
        elif any(leg.state == state for leg in legs):
            ending = "settles" if state == legs[-1].state else "repeats"
        else:
            choice = planner.best(np.array([state]))[0]
    return Path(tuple(legs), ending, _main_risk(planner, legs, branches))


def _leg(planner: Planner, state: State, choice: Choice, successors: Successors) -> Leg:
    outcomes = [tuple(row) for row in successors.states[:2].tolist()]
    if outcomes[0] != state or len(outcomes) == 1:
        return Leg(state, choice, outcomes[0], waits=False)
    here, there = planner.values(successors.states[:2])
    moves_on = successors.probabilities[0] < _SETTLED or there > here
    return Leg(state, choice, outcomes[1] if moves_on else state, waits=bool(moves_on))


def _main_risk(planner: Planner, legs: list[Leg], branches: list[Successors]) -> Risk | None:
    """The outcome with the greatest chance × loss, against the one that the path assumes."""
    values = planner.values(np.vstack([branch.states[:_ALTERNATIVES] for branch in branches]))
    worst, found, start = 1e-6 * float(np.nan_to_num(np.abs(values)).max()), None, 0
    for at, (leg, branch) in enumerate(zip(legs, branches, strict=True)):
        outcomes = [tuple(row) for row in branch.states[:_ALTERNATIVES].tolist()]
        worths = values[start : start + len(outcomes)]
        start += len(outcomes)
        for outcome, worth, chance in zip(outcomes, worths, branch.probabilities.tolist(), strict=False):
            harm = chance * (worths[outcomes.index(leg.outcome)] - worth)
            if harm > worst and outcome != leg.state:
                worst, found = harm, (at, outcome, chance, branch.exact)
    return Risk(*found, planner.best(np.array([found[1]]))[0]) if found else None
