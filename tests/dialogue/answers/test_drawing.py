"""Pictures show the textbooks' figures, in the right places."""

import numpy as np
import pytest
from pytest import approx

from tests.talking import talk
from tutor.explain.policy_rules import digest, policy
from tutor.language.blocks import Diagram, Table
from tutor.language.request.workings import Picture, ShowPolicy, ValueByStage

LAKE = "gym:FrozenLake-v1"


def drawn(name, request, kind=Diagram):
    block = next(each for each in talk(name).ask(request).blocks if isinstance(each, kind))
    return (
        block.rows
        if kind is Table
        else ["".join(text for text, _ in line).rstrip() for line in block.lines()]
    )


def test_the_map_has_the_agent_and_the_goal():
    assert drawn(LAKE, Picture("map")) == [
        "   0 1 2 3",
        "0 [S]. . .",
        "1  . H . H",
        "2  . . . H",
        "3  H . . G",
    ]
    assert drawn("gym:Taxi", Picture("map"))[-1] == "4   Y | .   . | B   ."


@pytest.mark.parametrize("name", ["gambler", "car_rental", "gym:CliffWalking", "gym:FrozenLake8x8-v1"])
def test_pictures_fit_the_app_at_80_columns(name):
    assert max(len(line) for each in (Picture("values"), ShowPolicy()) for line in drawn(name, each)) <= 46


def test_the_values_of_the_4x3_world_are_the_books():
    assert drawn("gridworld", Picture("values"))[1:] == [
        "3   0.81  0.87  0.92  1.00",
        "2   0.76     #  0.66 -1.00",
        "1  [0.71] 0.66  0.61  0.39",
    ]


def test_value_iteration_round_by_round():
    low, high = drawn("robot", Picture("value_iteration"), Table)
    assert [*map(float, low[1:])] == approx([1, 1.9, 0.9 * 3.62, 900 / 59], abs=0.006)
    assert [*map(float, high[1:3])] == approx([2, 2 + 0.9 * (0.8 * 2 + 0.2 * 1)])


def test_a_column_of_zeros_gives_way_to_the_whole_grid():
    assert drawn(LAKE, ValueByStage())[5] == "3     H 0.00 0.33    G"


@pytest.mark.parametrize("name", ["robot", "gridworld", "gambler", LAKE])
def test_policy_iteration_climbs_from_the_random_policy_to_the_best(name):
    values = [float(row[2]) for row in drawn(name, Picture("policy_iteration"), Table)]
    at_random = talk(name).ask({"kind": "evaluate", "under": {"rule": "random"}})
    assert values == sorted(values)
    assert (values[0], values[-1]) == approx((at_random.as_dict()["figure"], at_random.value), rel=0.005)


def test_the_transition_matrix_and_graph():
    rows = drawn("robot", Picture("transitions", actions=("search",)), Table)
    assert [row[2:] for row in rows] == [("0.6", "0.4", "0"), ("0.2", "0.8", "2")]
    assert drawn("robot", Picture("graph"))[:3] == ["low", "├─ search for cans (0)", "│  ├─ 60% → low"]


def test_the_most_dangerous_square_has_the_chance_that_is_given_there():
    text = " ".join(talk(LAKE).ask(Picture("danger")).text.split())
    there = talk(LAKE, {"row": 1, "column": 2}).ask(
        {"kind": "chance", "outcome": {"concepts": [["defines", "in_hole"]]}}
    )
    assert "row 1 and column 2" in text and f"is {there.as_dict()['figure']:.0%}" in text


def test_the_gamblers_stakes_peak_at_50_and_then_25_and_75():
    lines = [line[3:].ljust(42) for line in drawn("gambler", ShowPolicy())[:7]]
    dots = np.array([[max(ord(each) - 0x2800, 0) for each in line] for line in lines], dtype=np.uint8)
    heights = np.stack([np.bitwise_count(dots & side).sum(axis=0) for side in (0x47, 0xB8)]).T.ravel()
    assert np.argsort(-heights.astype(int), kind="stable")[:3] * 101 / 84 == approx([50, 25, 75], abs=1)


@pytest.mark.parametrize("name", ["robot", "plant", "handwashing"])
def test_a_rule_of_thumb_counts_its_cases_truly(name):
    scene = talk(name).scene
    known = policy(scene.planner, scene.state)
    found = digest(known)

    def by_rule(row):
        fits = (c for rule, c in found.rules if all(s.low <= row[s.column] <= s.high for s in rule.spans))
        return next(fits, found.otherwise)

    assert found.rules
    assert found.right == sum(
        by_rule(row) == best for row, best in zip(known.states, known.choices, strict=True)
    )
