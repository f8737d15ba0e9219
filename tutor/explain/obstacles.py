"""Why some actions can't be chosen."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from tutor.model.domain import Domain
from tutor.model.expression import Expr, Scope
from tutor.model.frames import Topic
from tutor.model.variables import Choice, State


@dataclass(frozen=True)
class Obstacle:
    kind: Literal["precondition", "too_many", "too_few", "conflict", "companion", "cap", "no_completion"]
    actions: Choice = ()  # those at fault; for `companion`, the action and then the one that it needs
    conditions: tuple[Expr, ...] = ()  # the parts that fail
    column: int = 0  # the variable that conflicting actions both change


def conjuncts(domain: Domain, condition: Expr) -> Iterator[Expr]:
    """The parts that must all hold. A define that has its own label stays whole."""
    unlabelled = condition.op == "define" and not domain.frames[Topic("defines", condition.tag or "")].label
    if condition.op == "and" or (unlabelled and condition.args[0].op == "and"):
        for part in condition.args:
            yield from conjuncts(domain, part)
    else:
        yield condition


def failing(domain: Domain, condition: Expr, scope: Scope) -> tuple[Expr, ...]:
    return tuple(part for part in conjuncts(domain, condition) if not scope(part))


def allowed(domain: Domain, state: State) -> list[int]:
    """The actions whose own preconditions hold."""
    scope = domain.scope(state)
    return [at for at, action in enumerate(domain.rules.actions) if scope(action.when)]


def obstacle(domain: Domain, state: State, including: Choice, excluding: Choice = ()) -> Obstacle:
    """For actions that the planner found no legal choice for."""
    rules, scope = domain.rules, domain.scope(state, including)
    for at in including:
        if parts := failing(domain, rules.actions[at].when, scope):
            return Obstacle("precondition", (at,), parts)
    if len(including) > rules.most:
        return Obstacle("too_many", including)
    for first, second in combinations(including, 2):
        if shared := rules.actions[first].effects.keys() & rules.actions[second].effects.keys():
            return Obstacle("conflict", (first, second), column=min(shared))
    for at in including:
        for companion in rules.actions[at].companions:
            if companion in excluding and scope(rules.actions[companion].when):
                return Obstacle("companion", (at, companion))
    if len(including) < rules.fewest and set(allowed(domain, state)) <= {*including, *excluding}:
        return Obstacle("too_few", including)
    if including and (parts := failing(domain, rules.cap, scope)):
        return Obstacle("cap", including, parts)
    return Obstacle("no_completion", including)


def obstacle_to_whole(domain: Domain, state: State, choice: Choice) -> Obstacle:
    """For a choice of exactly these actions."""
    others = tuple(at for at in range(len(domain.rules.actions)) if at not in choice)
    return obstacle(domain, state, choice, others)
