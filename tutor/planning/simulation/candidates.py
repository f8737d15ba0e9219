"""The choices worth trying at a state: the rule of thumb's, and those near a given one."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np

from tutor.model.choices import choices_at
from tutor.model.variables import Choice, State
from tutor.planning.simulation.evaluation import Known
from tutor.planning.simulation.random_numbers import POLICY_UNIFORM, UNIFORM_RANGE
from tutor.planning.simulation.rule import Rule
from tutor.planning.simulation.simulator import choices_from, taken_from


class Restriction(NamedTuple):
    """Some actions to take first and some to leave out. The rule of thumb fills what room is left."""

    including: Choice = ()
    excluding: Choice = ()
    keeping: Choice = ()  # taken next, as far as they fit

    def is_met_by(self, choice: Choice) -> bool:
        return set(self.including) <= set(choice) and set(self.excluding).isdisjoint(choice)


def _at(rule: Rule, state: State) -> Known:
    return rule.simulator.columns_of(np.array([state])) | {POLICY_UNIFORM: UNIFORM_RANGE // 2}


def completed(rule: Rule, state: State, restrictions: Sequence[Restriction]) -> list[Choice]:
    """The distinct legal choices that the restrictions lead to."""
    if not restrictions:
        return []
    each = np.arange(len(restrictions))
    including, excluding, keeping = (taken_from(part, each) for part in zip(*restrictions, strict=True))
    known = _at(rule, state)
    builder = rule.fill(known, np.ones(len(restrictions), bool), first=(including, keeping), banned=excluding)
    filled = zip(
        restrictions, choices_from(builder.taken, len(restrictions)), builder.is_legal(), strict=True
    )
    return list(
        dict.fromkeys(
            choice for restriction, choice, legal in filled if legal and restriction.is_met_by(choice)
        )
    )


def first_choice(rule: Rule, state: State, restriction: Restriction) -> Choice | None:
    """What the rule of thumb makes of a restriction; failing that, any legal choice that meets it."""
    found = completed(rule, state, [restriction])
    if found or not set(restriction.including) <= set(by_priority(rule, state)):
        return next(iter(found), None)
    # With nothing but caps, a set that does not fit never comes to fit by growing.
    if not rule.constraints.conditions and not rule.constraints.rules.fewest:
        return None
    return next(filter(restriction.is_met_by, choices_at(rule.simulator.domain, state)), None)


def by_priority(rule: Rule, state: State) -> list[int]:
    """The actions whose preconditions hold."""
    known = _at(rule, state)
    legal = [action for action, when in enumerate(rule.constraints.whens) if when(known)]
    return sorted(legal, key=lambda action: -rule.simulator.compile(rule.priorities[action])(known))


def neighbours(rule: Rule, state: State, choice: Choice, restriction: Restriction, most: int) -> list[Choice]:
    """Choices that meet the restriction and differ from this by an action or two, most promising first."""
    legal = by_priority(rule, state)
    droppable = [
        action for action in reversed(legal) if action in choice and action not in restriction.including
    ]
    addable = [action for action in legal if action not in choice and action not in restriction.excluding]

    def changed(added: Choice, dropped: Choice) -> Restriction:
        return Restriction((*restriction.including, *added), (*restriction.excluding, *dropped), choice)

    def swaps() -> Iterator[Restriction]:
        for distance in range(min(most, len(droppable) + len(addable))):
            for at, dropped in enumerate(droppable[: distance + 1]):
                yield from (changed((added,), (dropped,)) for added in addable[distance - at :][:1])

    replaced = [changed((), (dropped,)) for dropped in droppable]
    lighter = [changed((), (dropped, *addable)) for dropped in droppable]
    additions = [changed((added,), ()) for added in addable[:most]]
    mixed = filter(None, chain.from_iterable(zip_longest(additions, swaps(), lighter)))
    return [other for other in completed(rule, state, [*replaced, *mixed]) if other != choice][:most]
