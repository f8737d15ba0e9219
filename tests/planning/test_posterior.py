from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from tests.reference import solve
from tutor.loading import load
from tutor.model.reader import parse_domain
from tutor.planning.automatic import planner_for
from tutor.planning.posterior import confidence
from tutor.planning.simulation import SimulatedPlanner, reweighing

EXAMPLES = Path(__file__).parents[1] / "examples"
BY_EFFECT = """
horizon: 1
variables: {won: bool}
actions:
  safe: {}
  bold: {effects: {won: [{then: {true: 0.6, false: rest}, observed: 19}]}}
rewards: {sure: [{if: safe, reward: 5}]}
final_rewards: {prize: [{if: won, reward: 10}]}
"""
BY_CHANCE = """
horizon: 1
variables: {won: bool}
chance: {luck: [{then: {true: 0.6, false: rest}, observed: 19}]}
actions: {safe: {}, bold: {}}
rewards: {gain: [{if: safe, reward: 5}, {if: bold and luck, reward: 10}]}
"""
# Trying again until it works costs 1 / p, which is far from linear in p.
BY_RETRYING = """
variables: {done: bool, set_out: bool}
actions:
  pay: {when: not set_out, effects: {done: true}, priority: 1}
  attempt: {effects: {set_out: true, done: [{then: {true: 0.6, false: rest}, observed: 19}]}, priority: 2}
end: done
rewards: {cost: [{if: pay, reward: -2}, {reward: -1}]}
"""


def of_leaders(planner):
    start = planner.domain.start
    return confidence(planner, start, [option.choice for option in planner.rank(start).options[:2]])


@pytest.mark.parametrize("text", [BY_EFFECT, BY_CHANCE, BY_RETRYING], ids=["effect", "chance", "retrying"])
def test_matches_the_beta_posterior(text):
    found = of_leaders(planner_for(parse_domain(text)))
    assert found.ahead == pytest.approx(stats.beta(12, 8).sf(0.5), abs=0.03)
    assert [each.observed for each in found.evidence] == [19]


def test_names_the_case_and_how_much_it_sways_the_gap():
    domain = parse_domain(BY_EFFECT)
    (evidence,) = of_leaders(planner_for(domain)).evidence
    assert (evidence.action, evidence.name, evidence.case) == (
        1,
        "won",
        domain.rules.actions[1].effects[0][0],
    )
    assert evidence.sway == pytest.approx(10 * stats.beta(12, 8).std(), rel=0.06)


def test_a_simulated_domain_gets_nearly_the_same_figures():
    found = of_leaders(SimulatedPlanner(parse_domain(BY_EFFECT)))
    assert found.ahead == pytest.approx(stats.beta(12, 8).sf(0.5), abs=0.04)
    assert found.evidence[0].sway == pytest.approx(10 * stats.beta(12, 8).std(), rel=0.1)


def test_matches_brute_force_with_the_policy_held_fixed(monkeypatch):
    text = (EXAMPLES / "machine.yaml").read_text().replace("observed: 240", "observed: 3")
    text = text.replace("observed: 35", "observed: 9")
    solution, rng, gaps = solve(text), np.random.default_rng(5), []
    model, start = solution.model, solution.model.start
    number = {state: at for at, state in enumerate(model.states)}
    for _ in range(1500):
        lasts = {"new": (rng.beta(2.8, 1.2), 0.7), "worn": (rng.beta(6, 4), 0.6)}

        def row(state, choice, lasts=lasts):
            moves, reward = np.zeros(len(number)), 0
            new, old = lasts.get(state[0], (0.5, 0.5)) if choice != ("replace",) else (0.5, 0.5)
            for chance, after, paid in solution.moves[state][choice]:
                chance *= new / old if after[0] == state[0] else (1 - new) / (1 - old)
                moves[number[after]] += chance
                reward += chance * sum(paid.values())
            return moves, reward

        moves, rewards = map(np.array, zip(*(row(s, solution.policy[s]) for s in number), strict=True))
        values = np.linalg.solve(np.eye(len(number)) - 0.9 * moves, rewards)
        best, rival = (r + 0.9 * m @ values for m, r in (row(start, (name,)) for name in ("replace", "run")))
        gaps.append(best - rival)
    planner = planner_for(parse_domain(text))
    exact = of_leaders(planner)
    assert exact.ahead == pytest.approx(np.mean(np.array(gaps) > 0), abs=0.04) and exact.ahead < 0.9
    assert [each.observed for each in exact.evidence] == [3, 9]
    # A chain that is too large, as a factored domain's is, is sampled under the exact policy.
    monkeypatch.setattr(reweighing, "_MOST_MOVES", 0)
    sampled = of_leaders(planner)
    assert sampled.evidence[0].sway == pytest.approx(exact.evidence[0].sway, rel=0.3)
    assert sampled.ahead == pytest.approx(exact.ahead, abs=0.12)


def test_is_none_where_no_observed_case_can_apply():
    assert of_leaders(planner_for(load(EXAMPLES / "electives.yaml"))) is None
    domain = parse_domain(BY_EFFECT.replace("[{then", "[{if: won, then"))
    assert of_leaders(planner_for(domain)) is None


def test_is_the_same_on_every_run():
    domain = load("advising")
    one, other = (of_leaders(planner_for(each)) for each in (domain, replace(domain)))
    assert one == other and one.evidence
    assert [each.sway for each in one.evidence] == sorted((each.sway for each in one.evidence), reverse=True)
