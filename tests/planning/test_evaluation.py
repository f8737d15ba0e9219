"""Any policy's figures, against brute force and closed forms."""

from math import inf

import numpy as np
import pytest

from tests.reference import solve
from tests.talking import EXAMPLES
from tutor.explain.events import having
from tutor.model.reader import parse_domain
from tutor.planning.automatic import automatic_planner
from tutor.planning.evaluation import AutomaticEvaluator
from tutor.planning.interface import Holds, Pays, Takes
from tutor.planning.policies import Always, EpsilonGreedy, InTurn, Never, Random
from tutor.planning.simulation.evaluator import SimulatedEvaluator

MACHINE = (EXAMPLES / "machine.yaml").read_text()
WALK = """
variables: {place: {range: [0, 20]}}
start: {place: 10}
chance: {up: {true: 0.4, false: rest}}
actions:
  step: {effects: {place: place + 1 if up else place - 1}}
  leap: {when: place == 10, effects: {place: 20 if up else 0}}
  stay: {}
rewards: {idling: [{if: stay, reward: IDLING}]}
end: place == 0 or place == 20
final_rewards: {win: [{if: place == 20, reward: 1}]}
"""


def setting(text):
    domain = parse_domain(text)
    return domain, AutomaticEvaluator(automatic_planner(domain))


def brute_force(solution, mixture, steps=400):
    """Discounted reward by pushing the distribution forward. `mixture(state, step)` maps choice → chance."""
    model, total = solution.model, 0.0
    weights = {model.start: 1.0}
    for step in range(steps):
        following = {}
        for state, weight in weights.items():
            if state in solution.ends:
                total += model.discount**step * weight * solution.values[state]
                continue
            for choice, share in mixture(state, step).items():
                for chance, after, paid in solution.moves[state][choice]:
                    total += model.discount**step * weight * share * chance * sum(paid.values())
                    following[after] = following.get(after, 0.0) + weight * share * chance
        weights = following
    return total


@pytest.mark.parametrize("example", ["machine", "electives"])
def test_values_and_forecasts_match_brute_force(example):
    text = (EXAMPLES / f"{example}.yaml").read_text()
    (domain, evaluator), solution = setting(text), solve(text)
    advice, name = evaluator.advice(), domain.rules.actions[1].name

    def at_random(state, _):
        return dict.fromkeys(solution.moves[state], 1 / len(solution.moves[state]))

    def always(state, _):
        q = {choice: value for choice, value in solution.q(state).items() if name in choice}
        return {max(q, key=q.get) if q else solution.policy[state]: 1}

    def exploring(state, _):
        return {c: 0.2 * p + 0.8 * (c == solution.policy[state]) for c, p in at_random(state, _).items()}

    cases = [
        (Random(domain), at_random),
        (Always(advice, (1,)), always),
        (EpsilonGreedy(advice, 0.2), exploring),
        (
            InTurn((Random(domain),) * 2 + (advice,), 2),
            lambda s, t: at_random(s, t) if t < 2 else {solution.policy[s]: 1},
        ),
        (InTurn((Random(domain), Always(advice, (1,)))), lambda s, t: (at_random, always)[t % 2](s, t)),
    ]
    for policy, mixture in cases:
        expected = brute_force(solution, mixture, 250)
        assert evaluator.value(policy, domain.start).value == pytest.approx(expected)
        assert evaluator.forecast(policy, domain.start).totals.sum() == pytest.approx(expected)


def test_never_is_the_best_policy_without_the_action():
    domain, evaluator = setting(MACHINE)
    never = Never(evaluator.advice(), domain.choice(["replace"]))
    solution = solve(MACHINE)
    values = dict.fromkeys(solution.moves, 0.0)
    for _ in range(250):
        solution.values = values
        values = {s: max(q for c, q in solution.q(s).items() if c != ("replace",)) for s in values}
    assert evaluator.value(never, domain.start).value == pytest.approx(values[solution.model.start])
    assert evaluator.reach(never, domain.start, Takes(domain.action_at["replace"]), 1).ever == 0


def test_the_advice_as_a_chain_agrees_with_the_planner():
    domain, evaluator = setting(MACHINE)
    reward = domain.rules.rewards[-1].name
    for event in (Holds(having(domain, 0, [2])), Takes(1), Pays(reward, -inf, -1e-9)):
        own = evaluator.reach(evaluator.advice(), domain.start, event, 5)
        chained = evaluator.exact.reach(evaluator.advice(), domain.start, event, 5)
        assert (chained.ever, *chained.by_step) == pytest.approx((own.ever, *own.by_step))


def test_a_random_walk_matches_the_gamblers_ruin():
    domain, evaluator = setting(WALK.replace("IDLING", "0"))
    timid, start = Always(evaluator.advice(), (0,)), domain.start
    winning = (1 - 1.5**10) / (1 - 1.5**20)
    assert evaluator.value(timid, start).value == pytest.approx(winning)
    assert evaluator.reach(timid, start, Pays("win", 1, 1), 1).ever == pytest.approx(winning)
    assert evaluator.count(timid, start, Takes(0)).value == pytest.approx((10 - 20 * winning) / 0.2)
    assert evaluator.count(timid, start, Takes(0), 7).value == pytest.approx(7)


@pytest.mark.parametrize(("idling", "value"), [("0", 0), ("-1", -inf)])
def test_a_policy_that_never_ends_is_worth_what_its_loop_pays(idling, value):
    domain, evaluator = setting(WALK.replace("IDLING", idling))
    idle = Always(evaluator.advice(), (2,))
    assert evaluator.value(idle, domain.start).value == value
    assert evaluator.count(idle, domain.start, Takes(2)).value == inf
    assert evaluator.reach(idle, domain.start, Holds(domain.rules.end), 1).ever == 0


def test_the_long_run_share_allows_for_cycles_and_for_where_the_chain_settles():
    domain, evaluator = setting("""
        discount: 0.9
        variables: {place: [start, stuck, a, b, c]}
        actions: {go: {}}
        dynamics:
          place:
            - {if: place == start, then: {stuck: 0.25, a: rest}}
            - {if: place == a, then: {b: 0.5, c: rest}}
            - {if: place == b or place == c, then: a}
        rewards: {pay: [{if: place == b, reward: 1}]}
    """)
    shares = [
        evaluator.share(Random(domain), domain.start, Holds(having(domain, 0, [at]))) for at in range(5)
    ]
    assert [each.value for each in shares] == pytest.approx([0, 0.25, 0.375, 0.1875, 0.1875])


def test_simulation_and_sampled_episodes_agree_with_the_exact_figures():
    domain, evaluator = setting(MACHINE)
    policy, start, event = EpsilonGreedy(evaluator.advice(), 0.5), domain.start, Takes(1, (2,))
    simulated = SimulatedEvaluator(automatic_planner(domain).simulated.simulator)
    for ask in (
        lambda each: each.value(policy, start),
        lambda each: each.count(policy, start, event, 10),
        lambda each: each.share(policy, start, event),
    ):
        assert ask(simulated).value == pytest.approx(ask(evaluator).value, abs=2 * ask(simulated).margin)
    for each in (evaluator, simulated):
        returns = each.episodes(policy, start, 1000, 80).returns
        assert returns.mean() == pytest.approx(evaluator.value(policy, start).value, abs=returns.std() / 8)
        happened = each.episodes(policy, start, 1000, 2, event).happened
        assert np.mean(happened) == pytest.approx(
            evaluator.reach(policy, start, event, 2).by_step[1], abs=0.06
        )
