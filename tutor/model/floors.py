"""The least that each reward can pay: in any state, under any legal choice, however the draws fall.

Floors are found by trying every case where there are few enough, and are otherwise lower bounds.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import comb, inf
from weakref import WeakKeyDictionary

import numpy as np

from tutor.errors import TooLargeError
from tutor.model.domain import Domain
from tutor.model.expression import FALSE, Expr, addends, build
from tutor.model.factors import Floats
from tutor.model.faults import undefined
from tutor.model.intervals import bounds
from tutor.model.pairs import grid, legal_pairs, size
from tutor.model.payments import Payments
from tutor.model.rules import Reward
from tutor.model.transitions import expressions
from tutor.model.variables import States
from tutor.progress import checkpoint

_MOST_PAIRS = 500_000
_MOST_WAYS = 3_000_000
_MOST_STATES = 100_000
_MOST_CHOICES = 1_000
_FLOORS: WeakKeyDictionary[Domain, dict[str, float]] = WeakKeyDictionary()


def floors(domain: Domain) -> dict[str, float]:
    """A reward that is never paid at all has the floor 0."""
    if domain not in _FLOORS:
        payments = Payments(domain)
        _FLOORS[domain] = {reward.name: _floor(domain, reward, payments) for reward in domain.rules.rewards}
    return dict(_FLOORS[domain])


def _floor(domain: Domain, reward: Reward, payments: Payments) -> float:
    checkpoint("finding the least that each reward can pay")
    if reward.amount.op == "const":
        return float(reward.amount.tag)
    bound = _bound(domain, reward.amount, payments)
    states = _telling_states(domain, reward)
    if states is None:
        return bound
    least = inf
    try:
        for amounts in _amounts(domain, reward, states, payments):
            least = min(least, float(amounts.min(initial=inf)))
            if least <= bound:
                break
    except TooLargeError:
        return bound
    return least + 0.0 if least < inf else 0.0


def _telling_states(domain: Domain, reward: Reward) -> States | None:
    """States that cover everything on which the reward depends, if there are few enough."""
    if domain.tables is not None:
        states = domain.tables.states
        return states if domain.horizon is None else np.pad(states, ((0, 0), (0, 1)))
    rules = domain.rules
    exprs, choices = [reward.amount, rules.end], 1
    if not reward.final:
        exprs += [rules.cap, *(action.when for action in rules.actions)]
        exprs += [e for at in reward.amount.indices("draw") for e in expressions(rules.draws[at].change)]
        choices = sum(
            comb(len(rules.actions), size) for size in range(min(rules.most, len(rules.actions)) + 1)
        )
    columns = _columns(domain, exprs)
    if size(domain, columns) > min(_MOST_STATES, _MOST_PAIRS // choices):
        return None
    return grid(domain, columns, (0,) * len(domain.columns))


def _columns(domain: Domain, exprs: Iterable[Expr]) -> list[int]:
    leaves = frozenset().union(*(expr.reads for expr in exprs))
    step = len(domain.variables)
    return sorted(
        step if leaf.op == "step" else leaf.tag for leaf in leaves if leaf.op in ("step", "variable")
    )


def _amounts(domain: Domain, reward: Reward, states: States, payments: Payments) -> Iterator[Floats]:
    if reward.final:
        stops = states[domain.ended(states)]
        if domain.horizon is not None:
            stops = np.concatenate([stops, states])
            stops[-len(states) :, -1] = domain.horizon
        stops = stops[~domain.holds(undefined(reward.amount), stops)]
        yield np.zeros(len(stops)) + domain.scope(stops)(reward.amount)
        return
    for start in range(0, len(states), _MOST_STATES):
        for pairs, _ in legal_pairs(
            domain, states[start : start + _MOST_STATES], _MOST_CHOICES + len(domain.rules.actions)
        ):
            yield payments.distributions(reward, pairs, _MOST_WAYS).sums[0]


def _bound(domain: Domain, amount: Expr, payments: Payments) -> float:
    """Interval arithmetic that knows that only so many actions are taken at once."""
    by_action: dict[int, list[Expr]] = defaultdict(list)
    others = [FALSE]
    for term in addends(amount):
        actions = term.indices("action")
        (by_action[actions[0]] if len(actions) == 1 else others).append(term)
    total = _least(domain, build("add", *others))
    drops = []
    for action, terms in by_action.items():
        part = build("add", *terms)
        idle, chosen = (_least(domain, payments.specialiser.expression(part, c)) for c in ((), (action,)))
        total += idle
        drops.append(chosen - idle if chosen < idle else 0.0)
    return total + sum(sorted(drops)[: domain.rules.most]) + 0.0


def _least(domain: Domain, expr: Expr) -> float:
    """Exact for what reads just a few variables, since intervals are loosest where one is read twice."""
    columns = _columns(domain, [expr])
    if not columns or len(columns) < len(expr.reads) or size(domain, columns) > _MOST_STATES:
        return bounds(expr, domain)[0]
    scope = domain.scope(grid(domain, columns))
    return float(np.min(np.where(scope(undefined(expr)), inf, scope(expr))))
