"""The mechanism of a choice's lead: how its next step differs from a rival's, where that carries the gap.

A possible change E carries (P(E | ours) − P(E | theirs)) × (the worth with E − the worth without it).
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tutor.explain.effects import opened_by
from tutor.explain.neighbours import circumstances, coordinates
from tutor.explain.next_step import Facts, Landing, NextStep, Paid, advantage, certain_legs
from tutor.explain.obstacles import allowed
from tutor.explain.path import likely_path
from tutor.model.domain import Domain
from tutor.model.frames import Topic
from tutor.model.variables import Choice, State
from tutor.planning.interface import Holds
from tutor.planning.policies import Advised

_FEW = 3  # next states, which can then be told whole
_LEAST_SHARE_OF_GAP = 0.2
_LEAST_DRIFT = 0.05


@dataclass(frozen=True)
class Shift:
    """A change of state, and its chance after each choice."""

    facts: Facts
    ours: float
    theirs: float


@dataclass(frozen=True)
class Drift:
    """The mean next value of a number that can turn out in many ways."""

    column: int
    ours: float
    theirs: float


@dataclass(frozen=True)
class Mechanism:
    landings: tuple[Landing, ...] = ()  # ours, on a map or where they all end the episode
    gain: Shift | None = None  # a good change that ours makes likelier or, failing that, brings at all
    harm: Shift | None = None  # a bad change that theirs makes likelier
    drift: Drift | None = None  # in place of those two, where no one value would be telling
    opens: Choice = ()  # actions that wait for ours
    is_idle: bool = False  # theirs changes nothing, and ours does
    drags_on: float | None = (
        None  # where ours ends the episode at once: the mean number of steps that theirs takes
    )


@dataclass(frozen=True)
class Pitfall:
    """A choice like the advised one that brings a heavy penalty at once."""

    choice: Choice
    penalty: Paid


@dataclass(frozen=True)
class Milestone:
    """Where a run of certain steps of one kind leads, and the other kind of step that is taken there."""

    steps: int
    state: State
    choice: Choice


def mechanism(ours: NextStep, theirs: NextStep, gap: float) -> Mechanism:
    domain = ours.domain
    if domain.horizon is None and domain.ended(ours.states).all() and not domain.ended(theirs.states).all():
        length = theirs.planner.reach(theirs.state, theirs.choice, Holds(domain.rules.end), 1)
        return Mechanism(ours.landings(_FEW), drags_on=length.steps if length.ever == 1 else None)
    is_told_whole = bool(coordinates(domain))
    chances, worths = (
        np.concatenate([getattr(ours, part), getattr(theirs, part)]) for part in ("chances", "worths")
    )
    carried = {}
    for facts in dict.fromkeys([*_changes(ours, is_told_whole), *_changes(theirs, is_told_whole)]):
        shift = Shift(facts, ours.chance(facts), theirs.chance(facts))
        among = np.concatenate([ours.having(facts), theirs.having(facts)])
        carried[shift] = round((shift.ours - shift.theirs) * advantage(among, chances, worths), 9)
    telling = [each for each in carried if carried[each] >= _LEAST_SHARE_OF_GAP * gap > 0]
    telling.sort(key=lambda each: -carried[each])
    gain = next((each for each in telling if each.ours > each.theirs), None)
    if gain is None and (progress := ours.progress([theirs])):
        gain = Shift(progress, ours.chance(progress), theirs.chance(progress))
    harm = next((each for each in telling if each.ours < each.theirs), None)
    leading = gain or harm or max(carried, key=carried.__getitem__, default=None)
    drift = None if is_told_whole or not leading else _drift(ours, theirs, leading.facts[0][0])
    return Mechanism(
        ours.landings(_FEW) if is_told_whole else (),
        None if drift else gain,
        None if drift else harm,
        drift if drift and abs(drift.ours - drift.theirs) >= _LEAST_DRIFT else None,
        _opened(ours, theirs),
        theirs.is_idle and not ours.is_idle,
    )


def _drift(ours: NextStep, theirs: NextStep, column: int) -> Drift | None:
    variable = ours.domain.variables[column]
    if variable.kind != "range" or max(len(step.spread(column)) for step in (ours, theirs)) < _FEW:
        return None
    return Drift(
        column, *(float(step.chances @ step.states[:, column]) + variable.low for step in (ours, theirs))
    )


def _changes(step: NextStep, whole: bool) -> list[Facts]:
    """Single facts or, if asked and there are few, whole next states."""
    if not (whole and (landings := step.landings(2 * _FEW))):
        return list(step.changes())
    columns = circumstances(step.domain)
    here = tuple((at, step.state[at]) for at in columns)
    return [facts for each in landings if (facts := tuple((at, each.state[at]) for at in columns)) != here]


def _opened(ours: NextStep, theirs: NextStep) -> Choice:
    """The actions on the likely path that have to wait for a part of ours that theirs lacks."""
    domain, own = ours.domain, (at for at in ours.choice if at not in theirs.choice)
    waiting = {at for action in own for at in opened_by(domain, action)} - {*allowed(domain, ours.state)}
    legs = (
        likely_path(ours.planner, ours.state, Advised(ours.planner, ours.choice)).legs[1:] if waiting else ()
    )
    return tuple(dict.fromkeys(at for leg in legs for at in leg.choice if at in waiting))


def _kind(domain: Domain, choice: Choice) -> list[str | None]:
    return [domain.frames[Topic("actions", name)].is_a for name in domain.names(choice)]


def pitfall(ours: NextStep, others: Sequence[Choice], gap: float) -> Pitfall | None:
    """The heaviest such penalty that ours avoids, if it outweighs the gap to the runner-up."""
    domain, kind = ours.domain, _kind(ours.domain, ours.choice)
    has_kinds = any(_kind(domain, tuple(range(len(domain.rules.actions)))))
    risked = {each.measure for each in ours.paid}
    found = [
        Pitfall(choice, paid)
        for choice in others
        if not has_kinds or (any(kind) and _kind(domain, choice) == kind)
        for paid in NextStep(ours.planner, ours.state, choice).paid
        if paid.measure not in risked
        and not paid.names_the_action
        and -paid.chance * paid.measure.worth > 2 * gap
    ]
    return min(found, key=lambda each: each.penalty.chance * each.penalty.measure.worth, default=None)


def milestone(step: NextStep) -> Milestone | None:
    """On a map, where the moves are heading."""
    kind = _kind(step.domain, step.choice)
    if not (any(kind) and coordinates(step.domain)):
        return None
    legs = enumerate(certain_legs(step.planner, step.state, step.choice))
    return next(
        (Milestone(at, leg.state, leg.choice) for at, leg in legs if _kind(step.domain, leg.choice) != kind),
        None,
    )
