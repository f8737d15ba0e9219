from dataclasses import replace

import pytest
from pytest import approx

from tests.planning.exact.helpers import domain_of
from tests.reference.generator import random_domain
from tutor.errors import DomainError
from tutor.model.expression import build, leaf
from tutor.model.frames import Topic
from tutor.model.preferences import Preference, with_preferences
from tutor.model.reader import parse_domain
from tutor.planning.exact import ExactPlanner, solution_cache
from tutor.planning.interface import Pays


def _solved(domain):
    planner = ExactPlanner(domain)
    planner.rank(domain.start)
    return planner


def _figures(planner):
    start = planner.domain.start
    options = planner.rank(start).options
    forecast = planner.forecast(start, [options[0].choice])
    events = [Pays(each.reward, each.low, each.high) for each in forecast.scenarios[:2]]
    chances = [planner.reach(start, options[0].choice, event, 1).ever for event in events]
    return [*(option.value for option in options), *forecast.totals[0], *chances]


@pytest.mark.parametrize("seed", range(12))
def test_other_rewards_and_another_discount_are_solved_without_listing_again(
    seed, either_operator, monkeypatch
):
    domain = parse_domain(random_domain(seed))
    weight = Preference("weight", Topic("rewards", domain.rules.rewards[0].name), 3.0)
    changed = replace(with_preferences(domain, [weight]), discount=0.6)
    expected, like = _figures(ExactPlanner(changed)), _solved(domain)
    monkeypatch.delattr(solution_cache, "explore")
    monkeypatch.delattr(solution_cache, "factored_submodel")
    assert _figures(ExactPlanner(changed, like=like)) == approx(expected, abs=1e-7)


WALK = """
    discount: 0.5
    variables: {x: {range: [0, 2]}}
    actions: {go: {effects: {x: "%s"}}}
    rewards: {pay: [{reward: "%s"}]}
"""


def test_nothing_is_reused_where_the_moves_differ():
    like = _solved(domain_of(WALK % ("2", "x")))
    assert ExactPlanner(domain_of(WALK % ("1", "x")), like=like).rank((0,)).value == approx(1)


def test_a_fault_in_the_new_rewards_is_found():
    domain = domain_of(WALK % ("2", "x + 1"))
    (reward,) = domain.rules.rewards
    (payment,) = reward.payments
    broken = replace(
        reward, payments=(replace(payment, amount=build("div", payment.amount, leaf("variable", 0))),)
    )
    planner = ExactPlanner(
        replace(domain, rules=replace(domain.rules, rewards=(broken,))), like=_solved(domain)
    )
    with pytest.raises(DomainError):
        planner.rank((0,))
