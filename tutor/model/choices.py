"""Which sets of actions may be taken: `when`, `with`, `choose`, and effects that clash."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from tutor import limits
from tutor.errors import TooLargeError
from tutor.model.domain import Domain
from tutor.model.expression import TRUE, Expr, Scope, leaf
from tutor.model.faults import undefined
from tutor.model.intervals import Interval, Intervals
from tutor.model.rules import Rules
from tutor.model.variables import Choice, State, States

Flags = NDArray[np.bool_]
# The actions of one choice in each row.
_Members = NDArray[np.intp]

_MOST_CELLS = 12_000_000
_WORTH_PRUNING = 2_000


@dataclass(frozen=True, eq=False)
class LegalChoices:
    """The legal choices in a batch of states."""

    choices: list[Choice]  # those legal in some of the states, by size and then in the file's order
    legal: Flags  # a row for each choice and a column for each state
    faulty: Flags  # states with no legal choice though not ended, or where a condition is undefined


def available(domain: Domain, states: States) -> Flags:
    """Whether each action (a row) meets its precondition in each state (a column)."""
    scope = domain.scope(states)
    found = np.empty((len(domain.rules.actions), len(states)), dtype=bool)
    for row, action in zip(found, domain.rules.actions, strict=True):
        row[:] = scope(action.when)
    return found


def clashes(rules: Rules) -> Flags:
    """Whether two different actions have an effect on the same variable."""
    found = np.zeros((len(rules.actions),) * 2, dtype=bool)
    for actions in rules.rivals:
        found[np.ix_(actions, actions)] = True
    np.fill_diagonal(found, False)
    return found


def is_legal(domain: Domain, state: State, choice: Choice) -> bool:
    return bool(legal_where(domain, state, choice))


def legal_where(domain: Domain, states: State | States, choice: Choice) -> Flags:
    rules, scope = domain.rules, domain.scope(states, choice)
    actions = [rules.actions[at] for at in choice]
    changed = [variable for action in actions for variable in action.effects]
    left_out = {other for action in actions for other in action.companions} - set(choice)
    legal = ~domain.ended(states)
    legal &= rules.fewest <= len(choice) <= rules.most and len(changed) == len(set(changed))
    for condition in (*(action.when for action in actions), rules.cap):
        legal = np.logical_and(legal, scope(condition))
    for other in left_out:
        legal &= np.logical_not(scope(rules.actions[other].when))
    return legal


def choices_at(domain: Domain, state: State) -> list[Choice]:
    return menu(domain, np.array([state])).choices


def menu(domain: Domain, states: States, most: int = limits.CHOICES) -> LegalChoices:
    """Raises TooLargeError if there are more than `most` choices, or too many for this many states."""
    rules, scope = domain.rules, domain.scope(states)
    live = ~domain.ended(states)
    allowed = available(domain, states) & live
    faulty = domain.holds(undefined(rules.end), states).copy()
    for action in rules.actions:
        if action.when.checked:
            faulty |= np.logical_and(live, scope(undefined(action.when)))
    sets = list(_sets(rules, scope, allowed, live, min(most, _MOST_CELLS // max(len(states), 1))))
    if not sets:
        return LegalChoices([], allowed[:0], faulty | live)
    choices = [tuple(row) for members, _ in sets for row in members.tolist()]
    legal, chosen = np.concatenate([where for _, where in sets]), taken(choices)
    for at in np.flatnonzero(allowed.any(axis=1)).tolist():
        for other in rules.actions[at].companions:
            legal[chosen(leaf("action", at)) > chosen(leaf("action", other))] &= ~allowed[other]
    if rules.cap is not TRUE:
        joint = Scope(lambda read: np.reshape(chosen(read), (-1, 1)) if read.op == "action" else scope(read))
        faulty |= np.logical_and(legal, joint(undefined(rules.cap))).any(axis=0)
        legal = np.logical_and(legal, joint(rules.cap))
    used = legal.any(axis=1)
    return LegalChoices(
        [choices[at] for at in np.flatnonzero(used)], legal[used], faulty | (live & ~legal.any(axis=0))
    )


def taken(choices: Sequence[Choice]) -> Scope:
    """Evaluates expressions that read only actions, for each of these choices."""
    actions = np.fromiter(chain.from_iterable(choices), dtype=np.intp)
    used, rows = np.unique(actions, return_inverse=True)
    table = np.zeros((len(used) + 1, len(choices)), dtype=bool)
    table[rows, np.repeat(np.arange(len(choices)), np.fromiter(map(len, choices), dtype=np.intp))] = True
    row_of = {action: row for row, action in enumerate(used.tolist())}
    return Scope(lambda action: table[row_of.get(action.tag, -1)])


def _sets(
    rules: Rules, scope: Scope, allowed: Flags, live: Flags, room: int
) -> Iterator[tuple[_Members, Flags]]:
    """Size by size, the sets of actions that don't clash, and the states in which all are available."""
    actions = np.flatnonzero(allowed.any(axis=1))
    packed = np.packbits(allowed, axis=1)
    clashing = clashes(rules)[:, actions] if rules.most > 1 else None
    members, where = np.zeros((1, 0), dtype=np.intp), np.packbits(live)[None]
    for size in range(min(rules.most, len(actions)) + 1):
        if size:
            # A set that can't grow to `choose.min` is not worth starting.
            fits = np.tile(np.arange(len(actions), 0, -1) > rules.fewest - size, (len(members), 1))
            if size > 1 and clashing is not None:
                fits &= actions > members[:, -1:]
                for column in members.T:
                    fits &= ~clashing[column]
            if np.count_nonzero(fits) > room:
                raise TooLargeError(
                    f"There are too many ways to choose up to {rules.most} of {len(actions)} actions. "
                    "A lower choose.max, or stricter preconditions, would help."
                )
            parents, added = np.nonzero(fits)
            members = np.column_stack([members[parents], actions[added]])
            where = where[parents] & packed[actions[added]]
            kept = where.any(axis=1) & _may_meet_cap(rules.cap, scope, members)
            members, where = members[kept], where[kept]
            room -= len(members)
        if size >= rules.fewest:
            yield members, np.unpackbits(where, axis=1, count=len(live)).view(bool)


def _may_meet_cap(cap: Expr, scope: Scope, members: _Members) -> Flags:
    """Whether each set, with any later actions added, might meet `choose.when` in one of the states."""
    if cap is TRUE or len(members) < _WORTH_PRUNING:
        return np.ones(len(members), dtype=bool)
    columns = members.T.copy()

    def read(part: Expr) -> Interval:
        if part.op != "action":
            return float(np.min(scope(part))), float(np.max(scope(part)))
        chosen = (columns == part.tag).any(axis=0)
        return chosen * 1.0, (chosen | (columns[-1] < part.tag)) * 1.0

    low, high = Intervals(read)(cap)
    return np.broadcast_to((low != 0) | (high != 0), len(members))
