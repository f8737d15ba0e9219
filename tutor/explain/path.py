"""The likeliest path under a policy, and the turn of events on it that would hurt most."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

import numpy as np

from tutor.explain.effects import affected
from tutor.model.expression import FALSE
from tutor.model.variables import Choice, State
from tutor.planning.interface import Planner, Policy, Successors
from tutor.planning.policies import likeliest, phase

_LEVEL = 1e-9
_MOST_LEGS = 60
_MOST_TURNS = 12  # a run of the same choice counts once
_ALTERNATIVES = 8  # outcomes of each step that are weighed as risks
# A state that lasts with this chance is where the path rests, unless it leads somewhere better.
_SETTLED = 0.8

Ending = Literal["ends", "settles", "repeats", "goes_on"]


@dataclass(frozen=True)
class Leg:
    state: State
    choice: Choice
    outcome: State
    waits: bool  # the likeliest thing is no progress, so the outcome may take several tries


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
    ending: Ending
    risk: Risk | None


def likely_path(planner: Planner, state: State, policy: Policy) -> Path:
    """The policy makes its likeliest choice at each step."""
    legs: list[Leg] = []
    branches: list[Successors] = []
    ending: Ending = "goes_on"
    while ending == "goes_on" and _turns(legs) < _MOST_TURNS and len(legs) < _MOST_LEGS:
        if (choice := likeliest(policy, state, len(legs))) is None:
            break
        branches.append(planner.successors(state, choice))
        legs.append(_leg(planner, state, choice, branches[-1], {state, *(leg.state for leg in legs)}))
        state, now = legs[-1].outcome, phase(policy, len(legs))
        if planner.domain.ended(state):
            ending = "ends"
        elif any(leg.state == state and phase(policy, at) == now for at, leg in enumerate(legs)):
            ending = "settles" if state == legs[-1].state else "repeats"
    risk = _main_risk(planner, legs, branches)
    return Path(
        tuple(legs), ending, risk and replace(risk, fallback=likeliest(policy, risk.outcome, risk.leg + 1))
    )


def _turns(legs: list[Leg]) -> int:
    return len(list(groupby(leg.choice for leg in legs)))


def _leg(planner: Planner, state: State, choice: Choice, successors: Successors, seen: set[State]) -> Leg:
    """The likeliest outcome or, where that would only go round in circles, the likeliest that gets on."""
    outcomes = [tuple(row) for row in successors.states[:_ALTERNATIVES].tolist()]
    chances = successors.probabilities[:_ALTERNATIVES].tolist()
    if outcomes[0] not in seen and (len(outcomes) == 1 or chances[0] > chances[1] + _LEVEL):
        return Leg(state, choice, outcomes[0], waits=False)
    here, *worths = planner.values(np.array([state, *outcomes]))
    order = sorted(range(len(outcomes)), key=lambda at: (-round(chances[at] / _LEVEL), -worths[at]))
    fresh = [at for at in order if outcomes[at] not in seen]
    if outcomes[order[0]] in seen and planner.domain.rules.end is not FALSE:
        fresh = [at for at in fresh if worths[at] > here] or fresh
    elif outcomes[order[0]] == state:
        fresh = [at for at in order[1:2] if chances[0] < _SETTLED or worths[at] > here]
    else:
        fresh = order
    taken = (fresh or order)[0]
    return Leg(state, choice, outcomes[taken], waits=taken != order[0])


def _main_risk(planner: Planner, legs: list[Leg], branches: list[Successors]) -> Risk | None:
    """The outcome with the greatest chance × loss, against the one that the path assumes."""
    values = planner.values(np.vstack([branch.states[:_ALTERNATIVES] for branch in branches]))
    worst = 1e-6 * float(np.nan_to_num(np.abs(values)).max())  # any less is rounding
    found, start = None, 0
    for at, (leg, branch) in enumerate(zip(legs, branches, strict=True)):
        outcomes = [tuple(row) for row in branch.states[:_ALTERNATIVES].tolist()]
        worths = values[start : start + len(outcomes)]
        start += len(outcomes)
        for outcome, worth in zip(outcomes, worths, strict=True):
            chance = _chance_of_surprise(branch, leg.outcome, outcome)
            harm = chance * (worths[outcomes.index(leg.outcome)] - worth)
            if harm > worst and not _is_only_a_delay(planner, leg, outcome):
                worst, found = harm, Risk(at, outcome, chance, branch.exact, fallback=None)
    return found


def _chance_of_surprise(branch: Successors, assumed: State, outcome: State) -> float:
    """Of what sets the outcome apart from the assumed one, however the rest turns out."""
    apart = np.not_equal(assumed, outcome)
    return float(
        branch.probabilities[(branch.states[:, apart] == np.array(outcome)[apart]).all(axis=1)].sum()
    )


def _is_only_a_delay(planner: Planner, leg: Leg, outcome: State) -> bool:
    """Whether things merely have not changed yet, as against an attempt having failed."""
    attempted = affected(planner.domain, leg.choice)
    apart = [at for at, position in enumerate(outcome) if position != leg.outcome[at]]
    return outcome == leg.state or all(outcome[at] == leg.state[at] and at not in attempted for at in apart)
