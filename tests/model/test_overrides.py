"""An override must give the model that the same change to the file gives."""

import numpy as np
import pytest

from tutor.bundled import BUNDLED
from tutor.errors import TutorError
from tutor.language.wording.parameters import override_phrase, parameter_name
from tutor.language.words import Words
from tutor.loading import load
from tutor.model.overrides import DRAW_KNOWN, resolved, with_fixed_draws, with_overrides
from tutor.model.pairs import grid
from tutor.model.parameters import DISCOUNT, HORIZON, Override, Parameter, adjustable, parameters
from tutor.model.reader import parse_domain
from tutor.planning.automatic import planner_for

BETA, RESCUE = Parameter("define", "beta"), Parameter("reward", "rescue")


def values(domain):
    return planner_for(domain).values(grid(domain, range(len(domain.variables))))


@pytest.mark.parametrize(
    ("name", "parameter", "value", "old", "new"),
    [
        ("robot", BETA, 0.95, "beta: 0.6", "beta: 0.95"),
        ("robot", RESCUE, 0.1, "reward: -3", "reward: -0.1"),
        ("robot", RESCUE, -0.1, "reward: -3", "reward: -0.1"),
        ("robot", Parameter("reward", "cans", "being handed a can"), 1.9, "r_wait: 1", "r_wait: 1.9"),
        ("robot", Parameter("probability", "goes_flat"), 0.05, "beta: 0.6", "beta: 0.95"),
        ("robot", Parameter("probability", "search"), 0.3, "alpha: 0.8", "alpha: 0.3"),
        ("inventory", Parameter("reward", "purchases"), 1, "unit_cost: 2", "unit_cost: 1"),
        (
            "inventory",
            Parameter("probability", "demand", "0"),
            0.7,
            "1/4, 1: 1/2, 2: 1/4",
            ".7, 1: .2, 2: .1",
        ),
        ("plant", Parameter("probability", "d", "present"), 0.2, "present: 0.01", "present: 0.2"),
        ("plant", DISCOUNT, 0.5, "discount: 0.95", "discount: 0.5"),
    ],
)
def test_an_override_is_the_same_as_editing_the_file(name, parameter, value, old, new):
    domain, text = load(name), (BUNDLED / f"{name}.yaml").read_text(encoding="utf-8")
    before, after = values(domain), values(with_overrides(domain, [Override(parameter, value)]))
    assert after == pytest.approx(values(parse_domain(text.replace(old, new))))
    assert not np.allclose(before, after)
    assert values(domain) == pytest.approx(before)


def test_overrides_combine_and_the_last_for_a_parameter_counts():
    robot = load("robot")
    given = [Override(BETA, 0.1), Override(RESCUE, 1), Override(HORIZON, 2), Override(BETA, 0.9)]
    changed = with_overrides(robot, given)
    assert len(resolved(robot, given)) == 3
    assert [adjustable(changed, each).value for each in (BETA, RESCUE, HORIZON)] == [0.9, 1, 2]


def test_a_supposed_draw_holds_for_one_step():
    gambler, tails = load("gambler"), [Override(Parameter("draw", "coin"), "Tails")]
    knowing = with_overrides(gambler, tails)
    after = planner_for(knowing).successors(knowing.start, knowing.choice(["stake_25"]))
    assert [knowing.values(tuple(row)) for row in after.states] == [{"capital": 25, DRAW_KNOWN: False}]
    assert planner_for(knowing).values(after.states) == pytest.approx([0.16])
    fixed = with_fixed_draws(gambler, tails)
    assert planner_for(fixed).successors(gambler.start, gambler.choice(["stake_25"])).states.tolist() == [
        [25]
    ]


@pytest.mark.parametrize(
    ("parameter", "value", "cause"),
    [
        (BETA, 1.5, "can't take that value"),
        (BETA, "high", "takes a number"),
        (BETA, float("nan"), "takes a number"),
        (Parameter("define", "betta"), 0.5, "Did you mean 'beta'"),
        (Parameter("reward", "cans"), 1, "finding cans; being handed a can"),
        (Parameter("probability", "goes_flat"), 30, "from 0 to 1"),
        (Parameter("draw", "goes_flat"), "maybe", "not an outcome"),
        (DISCOUNT, 1, "for ever"),
        (HORIZON, 2.5, "whole number"),
    ],
)
def test_an_impossible_override_is_explained(parameter, value, cause):
    with pytest.raises(TutorError, match=cause):
        with_overrides(load("robot"), [Override(parameter, value)])


@pytest.mark.parametrize("name", ["robot", "gambler", "inventory", "gridworld", "plant", "handwashing"])
def test_each_parameter_has_a_name_of_its_own_and_its_present_value_changes_nothing(name):
    domain = load(name)
    words, listed = Words(domain), parameters(domain)
    assert len({parameter_name(words, each) for each in listed}) == len(listed)
    steady = [Override(each.parameter, each.value) for each in listed if each.value and not each.varies]
    assert all(override_phrase(words, each) for each in steady)
    assert values(with_overrides(domain, steady)) == pytest.approx(values(domain), nan_ok=True)
