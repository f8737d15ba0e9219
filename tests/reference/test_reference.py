"""The reference is only of use if it is right."""

import json
from math import inf, isnan
from pathlib import Path

import pytest

from tests.reference import random_domain, solve

EXAMPLES = Path(__file__).parents[1] / "examples"
EXPECTED = json.loads((EXAMPLES / "expected.json").read_text(encoding="utf-8"))

LOOP = """
variables: {{place: [here, trap, there]}}
actions:
  wait: {{}}
  go: {{when: place == here, effects: {{place: {{there: 0.25, here: rest}}}}}}
  gamble: {{when: place == here, effects: {{place: {{there: 0.5, trap: rest}}}}}}
end: place == there
rewards: {{waiting: [{{if: wait, reward: {waiting}}}]}}
final_rewards: {{arriving: [{{reward: 1}}]}}
"""


@pytest.mark.parametrize("name", EXPECTED)
def test_gives_the_expected_figures(name):
    solution, expected = solve((EXAMPLES / f"{name}.yaml").read_text(encoding="utf-8")), EXPECTED[name]
    start, best = solution.model.start, tuple(expected["recommended"])
    choices = {tuple(choice["actions"]): choice["value"] for choice in expected["choices"]}
    assert solution.policy[start] == best
    assert solution.q(start) == pytest.approx(choices, abs=1e-6)
    assert solution.relevance(start) == pytest.approx(expected["relevance"], abs=1e-6)
    assert solution.floors == expected["proof"]["floors"]
    frequencies = solution.frequencies(start, best)
    for reason in expected["reasons"]:
        assert frequencies[reason["reward"], reason["value"]] == pytest.approx(reason["frequency"], abs=1e-6)


def test_at_discount_one_only_policies_that_end_count():
    solution = solve(LOOP.format(waiting=0))
    assert solution.q(("here",)) == pytest.approx({("wait",): 1, ("go",): 1, ("gamble",): -inf})
    assert solution.policy == {("here",): ("go",)}


def test_a_loop_that_pays_is_unbounded():
    assert solve(LOOP.format(waiting=1)).values[("here",)] == inf


def test_first_passage_matches_the_geometric_distribution():
    solution = solve(LOOP.format(waiting=-1))
    ever, steps, by_step = solution.passage(("here",), ("wait",), 3, holds="place == there")
    assert [ever, steps, *by_step] == pytest.approx([1, 5, 0, 0.25, 0.4375])
    assert solution.passage(("here",), ("go",), 1, pays=("arriving", 1)).steps == pytest.approx(4)
    assert solution.passage(("here",), ("go",), 1, takes="wait").ever == 0


@pytest.mark.parametrize("seed", range(30))
def test_random_domains_are_sound_and_their_frequencies_add_up(seed):
    solution = solve(random_domain(seed))
    assert not any(isnan(value) or value == inf for value in solution.values.values())
    for state, choice in solution.policy.items():
        total = sum(times * value for (_, value), times in solution.frequencies(state, choice).items())
        assert total == pytest.approx(solution.values[state], abs=1e-7)
