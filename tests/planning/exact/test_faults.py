import numpy as np
import pytest
from pytest import approx

from tests.planning.exact.helpers import every_state, planner_of, value
from tutor.errors import DomainError

pytestmark = pytest.mark.usefixtures("either_operator")

LIMITS = ["discount: 0.5", "horizon: 4", "step_name: move"]
# From 1 the fault at 2 can be reached. From 3 it can't.
LADDER = """
    {limit}
    variables: {{x: {{range: [1, 4]}}, y: bool}}
    end: x == 4
    dynamics: {{x: x + 1}}
    rewards: {{time: [{{reward: -1}}]}}
    {fault}
"""
FAULTS = {
    "actions: {a: {}, b: {effects: {x: 9 if x == 2 else x + 1}}}": "outside its range.*the choice is b",
    "actions: {a: {effects: {y: {true: 0.5, false: 0.4 if x == 2 else 0.5}}}}": "add up to 0.9.*choice is a",
    "actions: {a: {when: x != 2}}": "No choice is legal",
    "actions: {a: {when: 1 / (x - 2) != 7}}": "zero",
    "actions: {a: {}}\n    choose: {when: a / (x - 2) != 7}": "zero",
    "actions: {a: {effects: {y: d}}}\n    chance: {d: [{if: x != 2, then: true}]}": "No case of the chance",
    "actions: {a: {effects: {y: 1 / (x - d) > 0}}}\n    chance: {d: {0: 0.5, 2: 0.5}}": "zero",
}


@pytest.mark.parametrize("limit", LIMITS)
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_spoils_only_the_states_that_can_meet_it(limit, fault):
    planner = planner_of(LADDER.format(limit=limit, fault=fault))
    with pytest.raises(DomainError, match=FAULTS[fault]) as caught:
        value(planner, x=1)
    assert caught.value.line in (7, 8) and "x=2" in caught.value.cause
    states = np.array([planner.domain.state({"x": x}) for x in (1, 2, 3, 4)])
    assert planner.values(states) == approx([np.nan, np.nan, -1, 0], nan_ok=True)
    assert planner.best(states) == [None, None, (0,), None]
    assert planner.forecast(tuple(states[2]), [(0,)]).totals.sum() == approx(-1)


def test_a_fault_beyond_the_horizon_does_not_count():
    planner = planner_of(LADDER.format(limit="horizon: 4", fault="actions: {a: {when: x != 2}}"))
    assert value(planner, step=3) == -1
    with pytest.raises(DomainError, match="x=2, y=false, step=3"):
        value(planner, step=2)


@pytest.mark.parametrize("section", ["rewards", "final_rewards"])
def test_a_reward_that_divides_by_zero_is_named(section):
    planner = planner_of(f"""
        horizon: 2
        variables: {{x: {{range: [0, 1]}}}}
        actions: {{a: {{}}}}
        {section}: {{pay: [{{reward: 1 / x}}]}}
    """)
    with pytest.raises(DomainError, match=r"line 5.*zero.*x=0"):
        value(planner)
    assert value(planner, x=1) > 0


def test_what_is_illegal_or_cannot_happen_has_no_fault():
    planner = planner_of("""
        discount: 0.5
        variables: {x: {range: [0, 2]}}
        chance: {used: {1: 1 / x, 0: rest}}
        actions:
          use: {when: x > 0, effects: {x: x - used}}
          grow: {effects: {x: {x + 1: 0.5 * (x < 2), x: rest}}}
        rewards: {pay: [{if: use, reward: 2 / x}]}
    """)
    assert np.isfinite(planner.values(every_state(planner.domain))).all()
