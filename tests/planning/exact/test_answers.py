"""Known answers: the examples' figures, and closed forms."""

import json
import math
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from tests.planning.exact.helpers import (
    EXAMPLES,
    every_state,
    example,
    frequencies,
    options,
    planner_of,
    value,
)
from tutor.errors import StateError
from tutor.model.expression import build, const, leaf
from tutor.planning.exact import ExactPlanner
from tutor.planning.interface import Holds, Pays, Takes

pytestmark = pytest.mark.usefixtures("either_operator")

EXPECTED = json.loads((EXAMPLES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_the_examples_have_their_known_values_and_frequencies(name):
    expected, domain = EXPECTED[name], example(name)
    planner = ExactPlanner(domain)
    ranked = planner.rank(domain.start).options
    assert [domain.names(o.choice) for o in ranked] == [choice["actions"] for choice in expected["choices"]]
    assert [o.value for o in ranked] == approx([choice["value"] for choice in expected["choices"]], abs=1e-6)
    found = frequencies(planner, ranked[0].choice)
    for reason in expected["reasons"]:
        assert found[reason["reward"], reason["value"]] == approx(reason["frequency"], abs=1e-6)
    forecast = planner.forecast(domain.start, [o.choice for o in ranked])
    assert forecast.totals.sum(axis=1) == approx([o.value for o in ranked], abs=1e-9)


@pytest.mark.parametrize("discount", [0.5, 0.999, 0.999999])
def test_a_steady_reward_is_summed_to_the_end(discount):
    planner = planner_of(f"""
        discount: {discount}
        variables: {{x: bool}}
        actions: {{flip: {{effects: {{x: not x}}}}}}
        rewards: {{pay: [{{reward: 1}}]}}
    """)
    assert value(planner) == approx(1 / (1 - discount), rel=1e-9)
    assert frequencies(planner, (0,)) == {("pay", 1): approx(1 / (1 - discount), rel=1e-9)}


@pytest.mark.parametrize(
    ("horizon", "advice", "worth"), [(1, "cash", 1), (2, "invest", 4), (500, "invest", 1498)]
)
def test_the_advice_depends_on_the_horizon(horizon, advice, worth):
    planner = planner_of(f"""
        horizon: {horizon}
        variables: {{invested: bool}}
        actions: {{cash: {{effects: {{invested: false}}}}, invest: {{effects: {{invested: true}}}}}}
        rewards: {{now: [{{if: cash, reward: 1}}], later: [{{if: invested, reward: 3}}]}}
    """)
    assert (next(iter(options(planner))), value(planner)) == (advice, worth)
    assert next(iter(options(planner, step=horizon - 1))) == "cash"
    assert options(planner, step=horizon) == {}


def test_a_final_reward_is_discounted_by_the_decisions_before_it():
    planner = planner_of("""
        discount: 0.5
        variables: {x: {range: [0, 3]}}
        actions: {go: {effects: {x: x + 1}}}
        end: x == 3
        final_rewards: {prize: [{reward: 80}]}
    """)
    assert [value(planner, x=x) for x in range(4)] == approx([10, 20, 40, 80])
    assert frequencies(planner, (0,)) == {("prize", 80): approx(1 / 8)}
    assert planner.best(every_state(planner.domain)) == [(0,), (0,), (0,), None]


def test_ties_keep_the_order_of_the_file_but_a_small_gap_is_no_tie():
    planner = planner_of("""
        discount: 0.9
        variables: {x: bool}
        actions: {worse: {}, first: {}, second: {}, poor: {}, also_poor: {}}
        rewards:
          a: [{if: first, reward: 0.3}, {if: second, reward: 0.1}, {if: worse, reward: 0.3 - 1e-8}]
          b: [{if: second, reward: 0.2}, {if: also_poor, reward: 1e-15}]
    """)
    ranked = options(planner)
    assert list(ranked) == ["first", "second", "worse", "poor", "also_poor"]
    assert [option.tied for option in ranked.values()] == [True, True, False, False, False]


def test_choices_can_be_picked_by_their_actions():
    planner = ExactPlanner(domain := example("electives"))
    systems, networks, databases, graphics, _ = range(5)
    assert planner.best_among(domain.start, including=(graphics,)).choice == (systems, graphics)
    assert planner.best_among(domain.start, excluding=(systems,)).choice == (databases, graphics)
    assert planner.best_among(domain.start, including=(networks,)) is None
    assert planner.option(domain.start, ()).value == approx(46.01875)
    assert planner.option(domain.start, (networks,)) is None
    with pytest.raises(StateError, match="take_networks is not allowed"):
        planner.forecast(domain.start, [(networks,)])


def test_a_reward_with_many_values_is_banded_and_still_adds_up():
    planner = planner_of("""
        discount: 0.99
        variables: {x: {range: [-20, 40]}}
        actions: {go: {effects: {x: up(x)}}}
        rewards: {level: [{reward: x}]}
    """)
    forecast = planner.forecast(planner.domain.start, [(0,)])
    bands = [(scenario.low, scenario.high) for scenario in forecast.scenarios]
    assert len(bands) <= 32 and (0, 0) in bands and (bands[0][0], bands[-1][1]) == (-20, 40)
    assert (forecast.totals.sum(), forecast.frequencies.sum()) == approx((value(planner), 100))


def test_successors_are_distinct_and_likeliest_first():
    planner = ExactPlanner(domain := example("stock"))
    found = planner.successors(domain.start, (0,))
    assert [domain.values(state) for state in found.states] == [
        {"stock": 0, "season": "busy"},
        {"stock": 0, "season": "quiet"},
    ]
    assert found.probabilities == approx([0.95, 0.05])


COIN = """
    {limit}
    variables: {{heads: bool}}
    chance: {{toss: {{true: 0.25, false: rest}}}}
    dynamics: {{heads: toss}}
    actions: {{play: {{}}, never: {{when: 'false'}}}}
    end: heads
    rewards: {{fee: [{{if: not toss, reward: -1}}]}}
    final_rewards: {{prize: [{{if: heads, reward: 9}}]}}
"""


@pytest.mark.parametrize("event", [Holds(leaf("variable", 0)), Pays("prize", 9, 9), Pays("fee", 0, 0)])
def test_waiting_for_heads_is_geometric_whatever_the_discount(event):
    planner = planner_of(COIN.format(limit="discount: 0.5"))
    found = planner.reach(planner.domain.start, (0,), event, 3)
    assert (found.ever, found.steps) == (1, approx(4))
    assert found.by_step == approx([1 - 0.75**steps for steps in (1, 2, 3)])


def test_an_event_and_the_next_state_share_their_draw():
    planner = planner_of(COIN.format(limit="discount: 0.5"))
    # Not paying means heads, which ends the game: so the fee comes at once or never.
    found = planner.reach(planner.domain.start, (0,), Pays("fee", -1, -1), 2)
    assert (found.ever, found.steps, *found.by_step) == approx((0.75, 1, 0.75, 0.75))


def test_only_what_is_certain_or_impossible_has_a_chance_of_one_or_zero():
    planner = planner_of(COIN.format(limit="horizon: 200"))
    start = planner.domain.start
    assert 0.999999 < planner.reach(start, (0,), Pays("prize", 9, 9), 1).ever < 1
    assert planner.reach(start, (0,), Takes(0), 2).by_step == (1, 1)
    never = planner.reach(start, (0,), Takes(1), 2)
    assert (never.ever, never.by_step) == (0, (0, 0)) and math.isnan(never.steps)
    late = planner.reach(start, (0,), Holds(build("eq", leaf("step"), const(3))), 3)
    assert late.by_step == approx([0, 0, 0.75**2])


def test_a_derived_domain_is_solved_afresh():
    domain = example("machine")
    assert value(ExactPlanner(replace(domain, discount=1.0, horizon=1, start=(*domain.start, 0)))) == 6
    assert np.isfinite(ExactPlanner(replace(domain, discount=0.5)).values(every_state(domain))).all()


@pytest.mark.parametrize("length", [5, 30, 80])
def test_the_wait_for_a_very_rare_event_is_still_right(length):
    planner = planner_of(f"""
        discount: 0.9
        variables: {{streak: {{range: [0, {length}]}}}}
        actions: {{toss: {{effects: {{streak: {{up(streak): 0.5, 0: rest}}}}}}}}
    """)
    found = planner.reach((0,), (0,), Holds(build("eq", leaf("variable", 0), const(length))), 1)
    assert (found.ever, found.steps) == (1, approx(2 ** (length + 1) - 2, rel=1e-4))
