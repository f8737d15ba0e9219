import pickle

import numpy as np
import pytest
from scipy.stats import binom, poisson

from tutor.errors import DomainError
from tutor.model.choices import choices_at
from tutor.model.frames import Topic
from tutor.model.reader import parse_domain
from tutor.planning.automatic import planner_for

MOVES = """
horizon: 1
variables: {x: {range: [-3, 3]}}
start: {x: 1}
define: {effort: abs(move)}
actions:
  move: {range: [-2, 2], when: abs(x + move) <= 2, effects: {x: x + move}}
  push: {range: [1, 2]}
rewards: {cost: [{reward: -effort - 10 * push}]}
"""


def drawing(draw, start=3):
    return parse_domain(f"""
horizon: 2
variables: {{n: {{range: [-1, 6]}}, seen: {{range: [0, 500]}}}}
start: {{n: {start}}}
chance:
  count: {draw}
actions: {{look: {{effects: {{seen: count}}}}}}
""")


def chances(domain):
    found = planner_for(domain).successors(domain.start, (0,))
    return np.bincount(found.states[:, 1], found.probabilities)


def test_a_range_is_an_action_for_each_number_which_its_name_stands_for():
    domain = parse_domain(MOVES)
    values = {
        domain.names(each.choice)[0]: each.value for each in planner_for(domain).rank(domain.start).options
    }
    assert values == {
        "move_minus_2": -2,
        "move_minus_1": -1,
        "move_0": 0,
        "move_1": -1,
        "push_1": -10,
        "push_2": -20,
    }
    assert planner_for(domain).successors(domain.start, (0,)).states.tolist() == [[2, 1]]
    assert (
        domain.frames[Topic("actions", "move_minus_2")].label,
        domain.frames[Topic("actions", "push_1")].is_a,
    ) == ("move -2", "push")


def test_a_choice_holds_at_most_one_action_of_a_range():
    domain = parse_domain(MOVES + "choose: {min: 2, max: 3}")
    assert {
        tuple(domain.rules.actions[at].family for at in each) for each in choices_at(domain, domain.start)
    } == {("move", "push")}


def test_each_gives_the_words_of_a_range_and_an_action_may_have_its_own():
    frames = parse_domain(
        MOVES + "frames: {actions: {move: {each: ['walk {n} pace(s)', 'go {n}']}, move_0: {label: stay}}}"
    ).frames
    said = [
        (frames[Topic("actions", f"move_{n}")].label, frames[Topic("actions", f"move_{n}")].aliases)
        for n in range(3)
    ]
    assert said == [
        ("stay", ("walk 0 paces", "go 0")),
        ("walk 1 pace", ("go 1",)),
        ("walk 2 paces", ("go 2",)),
    ]


def test_each_gives_the_phrases_of_a_variable_with_a_range():
    frames = parse_domain(
        MOVES + "frames: {variables: {x: {each: '{n} pace(s) on', phrases: {0: home}}}}"
    ).frames
    phrases = frames[Topic("variables", "x")].phrases
    assert [phrases[value] for value in "012"] == ["home", "1 pace on", "2 paces on"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[1, 2]", "[2, 1]", "low no more than high"),
        ("[1, 2]", "[1, 9000]", "limit of 5,000 actions"),
        ("  push:", "  move_1: {}\n  push:", "'move_1' is both"),
        ("abs(x + move) <= 2", "effort < 2", "may read only the state"),
        ("horizon: 1", "horizon: 1\nframes: {actions: {push: {each: shove}}}", "must all hold {n}"),
    ],
)
def test_a_faulty_range_is_explained(old, new, cause):
    with pytest.raises(DomainError) as raised:
        parse_domain(MOVES.replace(old, new))
    assert cause in raised.value.cause


@pytest.mark.parametrize(
    ("draw", "expected"),
    [
        ("poisson(2.5)", poisson(2.5)),
        ("poisson(150)", poisson(150)),
        ("poisson(n / 2 + step)", poisson(1.5)),
        ("binomial(10, 0.3)", binom(10, 0.3)),
        ("binomial(n, 1 / (n + 1))", binom(3, 0.25)),
        ("binomial(n, 1)", binom(3, 1)),
        ("poisson(0)", binom(0, 0.5)),
    ],
)
def test_a_draw_has_the_chances_of_its_distribution(draw, expected):
    found = chances(pickle.loads(pickle.dumps(drawing(draw))))
    assert found == pytest.approx(expected.pmf(range(len(found))), abs=1e-11)
    assert found.sum() == pytest.approx(1, abs=1e-13)


def test_a_poisson_draw_counts_anything_above_its_most_as_that():
    assert chances(drawing("poisson(4, n)")) == pytest.approx([*poisson.pmf(range(3), 4), poisson.sf(2, 4)])
    assert chances(drawing("poisson(9000, 2)")) == pytest.approx([0, 0, 1])


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        ("poisson(-1)", "mean of 0 or more"),
        ("poisson(1, 2, 3)", "Write poisson(mean)"),
        ("poisson(1000)", "limit of 500 outcomes"),
        ("binomial(2.5, 0.5)", "whole number of trials"),
        ("binomial(1e50, 0.5)", "limit of 500 outcomes"),
        ("binomial(400, seen * n / 5000)", "limit of 500,000 probabilities"),
        ("binomial(look, 0.5)", "may read only the state"),
        ("1 + poisson(2)", "whole of an entry"),
    ],
)
def test_a_faulty_draw_is_explained(draw, cause):
    with pytest.raises(DomainError) as raised:
        drawing(draw)
    assert cause in raised.value.cause


def test_a_draw_that_is_faulty_in_one_state_names_that_state():
    with pytest.raises(DomainError, match=r"whole number of trials.*n=-1"):
        chances(drawing("binomial(n, 0.5)", start=-1))
