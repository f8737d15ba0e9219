"""The events that "how likely?" can ask about."""

import math
from collections.abc import Iterable

from tutor.explain.prospects import Measure, measures
from tutor.model.domain import Domain
from tutor.model.expression import FALSE, TRUE, Expr, build, const, leaf
from tutor.model.floors import floors
from tutor.model.rules import Reward
from tutor.planning.interface import Pays

_SLACK = 1e-9


def having(domain: Domain, column: int, positions: Iterable[int]) -> Expr:
    value = leaf("variable", column) if column < len(domain.variables) else leaf("step")
    return build("or", *(build("eq", value, const(at + domain.columns[column].low)) for at in positions))


def paying(reward: Reward, worth: float) -> Pays:
    return Pays(reward.name, worth - _SLACK * abs(worth), worth + _SLACK * abs(worth))


def paying_anything(domain: Domain, reward: Reward, expected: float) -> Pays:
    """A loss or a gain, whichever the reward mainly is. `expected` is its total under the advice."""
    if expected < 0 or (expected == 0 and floors(domain)[reward.name] < 0):
        return Pays(reward.name, -math.inf, -_SLACK)
    return Pays(reward.name, _SLACK, math.inf)


def weightiest(domain: Domain, reward: Reward) -> float | None:
    """What the reward's largest case pays, if its cases are outcomes with names."""
    # Whether an outcome has a name does not depend on the discount.
    plain = Reward(reward.name, reward.payments)
    return max(
        (each.worth for each in measures(domain, plain) if each.kind == "frequency"), key=abs, default=None
    )


def main_outcome(domain: Domain) -> Measure | None:
    """For "what are my chances?": the greatest final prize, or else the worst thing that can happen."""
    stakes = [
        Measure(reward, "frequency", worth)
        for reward in domain.rules.rewards
        if reward.payments
        and reward.payments[0].condition is not TRUE
        and (worth := weightiest(domain, reward))
    ]
    prizes = [
        each for each in stakes if each.worth > 0 and (each.reward.final or domain.rules.end is not FALSE)
    ]
    if prizes:
        return max(prizes, key=lambda each: (each.reward.final, each.worth))
    return min(stakes, key=lambda each: each.worth, default=None)
