from pathlib import Path

import numpy as np
import pytest

from tutor.explain.relevance import relevance
from tutor.planning.automatic import planner_for

DOCS = Path(__file__).parents[2] / "docs" / "domains.md"
# From Elizalde, Sucar, Noguez and Reyes: the state, their action, their variable, and their expert's.
PAPER = [
    ((0, 0, 0, 0, 1), "increase feed water", "g", ["g", "fms"]),
    ((1, 1, 0, 4, 0), "decrease feed water", "fms", ["fms", "g"]),
    ((2, 0, 0, 7, 1), "decrease steam", "pd", ["pd", "fms"]),
    ((3, 0, 0, 0, 1), "increase steam", "g", ["g", "pd"]),
    ((4, 0, 1, 0, 1), "increase feed water", "g", ["g", "pd"]),
    ((5, 1, 0, 1, 1), "do nothing", "fms", ["fms"]),
]


@pytest.mark.parametrize(
    ("situation", "action"),
    [
        (None, "increase_steam"),
        ("load_rejection", "decrease_steam"),
        ("overpressure", "decrease_feed_water"),
        ("loss_of_feed_water", "increase_feed_water"),
        ("pressure_collapse", "decrease_steam"),
        ("flooding_drum", "decrease_feed_water"),
        ("back_on_the_grid", "increase_steam"),
        ("normal_operation", "do_nothing"),
    ],
)
def test_the_advice_in_each_situation(advice, situation, action):
    assert advice("plant", situation) == [action]


def test_high_pressure_is_fed_or_bottled_up_only_while_the_drum_drains_or_the_turbine_races(policy):
    for state, action in policy("plant"):
        if state["pd"] in ("very_high", "critical") and action in ("increase_feed_water", "decrease_steam"):
            draining = state["ffw"] == "low" and state["fms"] in ("high", "very_high")
            assert draining or state["d"] == "present", state


def test_a_turbine_without_load_is_never_given_enough_steam_to_race(policy):
    for state, action in policy("plant"):
        if state["d"] == "present" and state["fms"] in ("medium", "high"):
            assert action != "increase_steam", state


def test_the_plant_is_brought_to_its_operating_point_from_every_situation(bundled):
    plant = bundled("plant")
    planner, goal = planner_for(plant), plant.situation("normal_operation").state
    for name, situation in plant.situations.items():
        state, path = situation.state, []
        while state != goal and state not in path:
            path.append(state)
            after = planner.successors(state, planner.rank(state).options[0].choice)
            state = next(moved for row in after.states if (moved := tuple(map(int, row))) != state)
        assert state == goal, name


def test_generation_is_the_relevant_variable_in_as_many_states_as_the_docs_say(bundled):
    plant = bundled("plant")
    sizes = [len(variable.values) for variable in plant.variables]
    values = planner_for(plant).values(np.indices(sizes).reshape(len(sizes), -1).T).reshape(sizes)
    fms, ffw, _, pd, g = (np.ptp(values, axis=at, keepdims=True) for at in range(len(sizes)))
    count = ((g > fms) & (g > ffw) & (g > pd)).sum()
    assert count > 384 / 3
    assert f"in {count} of the 384 states" in DOCS.read_text(encoding="utf-8")


def test_the_docs_report_the_agreement_with_the_paper_that_the_model_gives(bundled):
    plant, docs = bundled("plant"), DOCS.read_text(encoding="utf-8")
    planner = planner_for(plant)
    actions = variables = experts = 0
    for state, their_action, their_variable, expert in PAPER:
        action = plant.names(planner.rank(state).options[0].choice)[0].replace("_", " ")
        ranked = (plant.variables[each.column].name for each in relevance(planner, state, 1e-6))
        variable = next(name for name in ranked if name != "d")
        cells = (" ".join(map(str, state)), their_action, action, their_variable, ", ".join(expert), variable)
        assert f"| {' | '.join(cells)} |" in docs
        actions += action == their_action
        variables += variable == their_variable
        experts += variable in expert
    assert (
        f"the paper's action in {actions} of the 6 rows, the paper's variable in {variables}, "
        f"and one of the expert's variables in {experts}."
    ) in " ".join(docs.split())
