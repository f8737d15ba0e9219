from math import inf

import numpy as np
import pytest
from pytest import approx

from tests.planning.exact.helpers import every_state, frequencies, options, planner_of, value
from tutor.errors import UnsolvableError

pytestmark = pytest.mark.usefixtures("either_operator")

WAIT_OR_GO = """
    variables: {{done: bool}}
    actions: {{wait: {{}}, go: {{effects: {{done: true}}}}}}
    end: done
    rewards: {{pay: [{{if: wait, reward: {wait}}}, {{reward: {go}}}]}}
"""


@pytest.mark.parametrize("go", [1, 0, -1])
def test_a_free_loop_is_tied_but_stalls(go):
    planner = planner_of(WAIT_OR_GO.format(wait=0, go=go))
    ranked = [(name, o.value, o.tied, o.stalls) for name, o in options(planner).items()]
    assert ranked == [("go", go, True, False), ("wait", go, True, True)]
    assert planner.best(every_state(planner.domain)) == [(1,), None]
    assert sum(frequencies(planner, (0,)).values()) == approx(2)


def test_a_first_action_that_loops_at_a_cost_is_just_worse():
    ranked = options(planner_of(WAIT_OR_GO.format(wait=-1, go=1)))
    assert [(name, o.value, o.tied) for name, o in ranked.items()] == [("go", 1, True), ("wait", 0, False)]


@pytest.mark.parametrize("wait", [1, 1e-7])
def test_a_loop_that_pays_is_unbounded(wait):
    planner = planner_of(WAIT_OR_GO.format(wait=wait, go=1))
    with pytest.raises(UnsolvableError, match=r"done=false.*unbounded.*horizon.*discount"):
        value(planner)
    assert planner.values(every_state(planner.domain)) == approx([np.nan, 0], nan_ok=True)


def test_a_choice_that_risks_never_ending_has_no_value_and_ranks_last():
    planner = planner_of("""
        variables: {place: [road, pit, home]}
        actions:
          leap: {when: place == road, effects: {place: {home: 0.999, pit: rest}}}
          walk: {when: place == road, effects: {place: {home: 0.1, road: rest}}}
          sit: {when: place == pit}
        end: place == home
        rewards: {time: [{if: walk, reward: -1}, {reward: 5}]}
    """)
    assert [(name, o.value) for name, o in options(planner).items()] == [
        ("walk", approx(-10)),
        ("leap", -inf),
    ]
    with pytest.raises(UnsolvableError, match=r"no policy is sure to reach the end.*horizon"):
        value(planner, place="pit")


def test_a_free_circle_of_two_states_is_left():
    planner = planner_of("""
        variables: {side: bool, done: bool}
        actions: {cross: {effects: {side: not side}}, leave: {when: side, effects: {done: true}}}
        end: done
        final_rewards: {prize: [{reward: 5}]}
    """)
    assert list(options(planner)) == ["cross"]
    assert [(name, o.stalls) for name, o in options(planner, side=True).items()] == [
        ("leave", False),
        ("cross", True),
    ]


def test_the_four_by_three_world_has_russell_and_norvigs_utilities():
    planner = planner_of("""
        variables: {x: {range: [1, 4]}, y: {range: [1, 3]}}
        chance: {slip: {0: 0.8, 1: 0.1, 3: 0.1}}
        define:
          way: (east + 2 * south + 3 * west + slip) % 4
          to_x: max(1, min(4, x + (way == 1) - (way == 3)))
          to_y: max(1, min(3, y + (way == 0) - (way == 2)))
          blocked: to_x == 2 and to_y == 2
        dynamics: {x: x if blocked else to_x, y: y if blocked else to_y}
        actions: {north: {}, east: {}, south: {}, west: {}}
        end: x == 4 and y > 1
        rewards: {step: [{reward: -0.04}]}
        final_rewards: {exit: [{if: y == 3, reward: 1}, {reward: -1}]}
    """)
    found = [value(planner, x=x, y=y) for x, y in [(1, 3), (2, 3), (3, 3), (1, 1)]]
    assert found == approx([0.812, 0.868, 0.918, 0.705], abs=5e-4)


CLIMB = """
    variables: {{x: {{range: [0, 100]}}}}
    actions:
      rush: {{effects: {{x: {{x + 1: 0.6, 0: rest}}}}}}
      creep: {{when: {may_creep}, effects: {{x: {{x + 1: 0.5, x: rest}}}}}}
    end: x == 100
    rewards: {{time: [{{reward: {fee}}}]}}
    final_rewards: {{prize: [{{reward: 1}}]}}
"""


def test_a_policy_that_takes_almost_for_ever_is_not_the_starting_point():
    planner = planner_of(CLIMB.format(may_creep="true", fee=-1))
    assert value(planner) == approx(1 - 1 / 0.6 - 99 * 2)


def test_nor_is_it_followed_just_because_it_is_tied_and_first():
    planner = planner_of(CLIMB.format(may_creep="true", fee=0))
    assert frequencies(planner, (0,))["prize", 1] == approx(1)


def test_where_there_is_no_other_the_value_is_refused_and_not_guessed():
    with pytest.raises(UnsolvableError, match="too many to work out"):
        value(planner_of(CLIMB.format(may_creep="false", fee=-1)))
