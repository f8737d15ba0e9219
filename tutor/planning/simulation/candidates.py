"""The choices worth trying at a state: the rule of thumb's, and those near a given one."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np

from tutor.model.choices import choices_at
from tutor.model.variables import Choice, State
from tutor.planning.simulation.evaluation import Known
from tutor.planning.simulation.luck import LUCK_RANGE, WHIM
from tutor.planning.simulation.machine import choices_from, taken_from
from tutor.planning.simulation.rule import Rule


class Wish(NamedTuple):
    """Some actions to take first and some to leave out. The rule of thumb fills what room is left."""

    including: Choice = ()
    excluding: Choice = ()
    keeping: Choice = ()  # taken next, as far as they fit

    def is_met_by(self, choice: Choice) -> bool:
        return set(self.including) <= set(choice) and set(self.excluding).isdisjoint(choice)


def _at(rule: Rule, state: State) -> Known:
    return rule.machine.columns_of(np.array([state])) | {WHIM: LUCK_RANGE // 2}


def granted(rule: Rule, state: State, wishes: Sequence[Wish]) -> list[Choice]:
    """The distinct legal choices that the wishes lead to."""
    if not wishes:
        return []
    each = np.arange(len(wishes))
    including, excluding, keeping = (taken_from(part, each) for part in zip(*wishes, strict=True))
    known = _at(rule, state)
    basket = rule.fill(known, np.ones(len(wishes), bool), first=(including, keeping), banned=excluding)
    filled = zip(wishes, choices_from(basket.taken, len(wishes)), basket.is_legal(), strict=True)
    return list(dict.fromkeys(choice for wish, choice, legal in filled if legal and wish.is_met_by(choice)))


def first_choice(rule: Rule, state: State, wish: Wish) -> Choice | None:
    """What the rule of thumb makes of a wish; failing that, any legal choice that meets it."""
    found = granted(rule, state, [wish])
    if found or not set(wish.including) <= set(by_priority(rule, state)):
        return next(iter(found), None)
    # With nothing but caps, a set that does not fit never comes to fit by growing.
    if not rule.limits.conditions and not rule.limits.rules.fewest:
        return None
    return next(filter(wish.is_met_by, choices_at(rule.machine.domain, state)), None)


def by_priority(rule: Rule, state: State) -> list[int]:
    """The actions whose preconditions hold."""
    known = _at(rule, state)
    legal = [action for action, when in enumerate(rule.limits.whens) if when(known)]
    return sorted(legal, key=lambda action: -rule.machine.compile(rule.priorities[action])(known))


def neighbours(rule: Rule, state: State, choice: Choice, wish: Wish, most: int) -> list[Choice]:
    """Choices that meet the wish and differ from this one by an action or two, the most promising first."""
    legal = by_priority(rule, state)
    droppable = [action for action in reversed(legal) if action in choice and action not in wish.including]
    addable = [action for action in legal if action not in choice and action not in wish.excluding]

    def changed(added: Choice, dropped: Choice) -> Wish:
        return Wish((*wish.including, *added), (*wish.excluding, *dropped), choice)

    def swaps() -> Iterator[Wish]:
        for distance in range(min(most, len(droppable) + len(addable))):
            for at, dropped in enumerate(droppable[: distance + 1]):
                yield from (changed((added,), (dropped,)) for added in addable[distance - at :][:1])

    replaced = [changed((), (dropped,)) for dropped in droppable]
    lighter = [changed((), (dropped, *addable)) for dropped in droppable]
    additions = [changed((added,), ()) for added in addable[:most]]
    mixed = filter(None, chain.from_iterable(zip_longest(additions, swaps(), lighter)))
    return [other for other in granted(rule, state, [*replaced, *mixed]) if other != choice][:most]
