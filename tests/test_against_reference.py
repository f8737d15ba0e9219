"""Seeded property tests: the tutor against a brute-force solver, and against published figures."""

import re
from functools import cache
from itertools import combinations
from math import inf, isfinite, nan
from random import Random

import numpy as np
import pytest
import yaml

import tutor
from tests.reference import random_domain, solve
from tutor.errors import UnsolvableError
from tutor.explain.review import review
from tutor.model.floors import floors
from tutor.model.reader import parse_domain
from tutor.planning.automatic import planner_for
from tutor.planning.interface import Holds, Pays, Takes

seeds = pytest.mark.parametrize("seed", range(30))
CLOSE = 1e-6


def close(expected):
    return pytest.approx(expected, abs=CLOSE, nan_ok=True)


@cache
def problem(seed):
    """The domain, its reference solution, and a few states that have a best choice."""
    text = random_domain(seed)
    solution = solve(text)
    deciding = list(solution.policy)
    return parse_domain(text), solution, Random(seed).sample(deciding, min(3, len(deciding)))


def ours(domain, solution, state):
    return domain.state(solution.model.named(state))


def finite_choices(solution, state):
    return [choice for choice, value in solution.q(state).items() if isfinite(value)]


@seeds
def test_values_and_best_choices(seed):
    domain, solution, _ = problem(seed)
    states = np.array([ours(domain, solution, state) for state in solution.values])
    expected = [value if isfinite(value) else nan for value in solution.values.values()]
    assert planner_for(domain).values(states) == close(expected)
    for state, best in zip(solution.values, planner_for(domain).best(states), strict=True):
        assert (None if best is None else tuple(domain.names(best))) == solution.policy.get(state)
        if solution.values[state] == -inf:
            with pytest.raises(UnsolvableError):
                planner_for(domain).rank(ours(domain, solution, state))


@seeds
def test_faults_and_unbounded_values_are_met_in_the_same_states(seed):
    # Without their clamps, values leave their ranges. With costs as gains, loops pay for ever.
    text = re.sub(r"min\((\w \+ 2), \d\)|max\(-?\d, (\w - 1)\)", r"\1\2", random_domain(seed))
    text = text.replace("reward: -", "reward: ") if seed % 2 else text
    domain, solution = parse_domain(text), solve(text)
    states = np.array([ours(domain, solution, state) for state in solution.values])
    expected = [value if isfinite(value) else nan for value in solution.values.values()]
    assert planner_for(domain).values(states) == close(expected)
    assert bool(review(domain).errors) != isfinite(solution.values[solution.model.start])


@seeds
def test_rankings_and_frequencies(seed):
    domain, solution, states = problem(seed)
    planner = planner_for(domain)
    for state in states:
        ranked = planner.rank(ours(domain, solution, state)).options
        options = {tuple(domain.names(option.choice)): option for option in ranked}
        assert {choice: option.value for choice, option in options.items()} == close(solution.q(state))
        assert {choice for choice, option in options.items() if option.tied} == set(solution.tied(state))
        assert [option.value for option in ranked] == close(sorted(solution.q(state).values(), reverse=True))
        choices = finite_choices(solution, state)
        forecast = planner.forecast(ours(domain, solution, state), [domain.choice(each) for each in choices])
        for choice, row, totals in zip(choices, forecast.frequencies, forecast.totals, strict=True):
            found = {
                (s.reward, round(s.low, 9)): times for s, times in zip(forecast.scenarios, row, strict=True)
            }
            nothing = dict.fromkeys([*found, *solution.scenarios], 0)
            assert nothing | found == close(nothing | solution.frequencies(state, choice))
            assert totals.sum() == close(solution.q(state)[choice])


@seeds
def test_floors_successors_and_reachable_states(seed):
    domain, solution, states = problem(seed)
    planner = planner_for(domain)
    assert {name: floors(domain)[name] for name in solution.floors} == close(solution.floors)
    for state in states:
        for choice in solution.q(state):
            found = planner.successors(ours(domain, solution, state), domain.choice(choice))
            expected = {ours(domain, solution, s): p for s, p in solution.successors(state, choice).items()}
            assert dict(zip(map(tuple, found.states.tolist()), found.probabilities, strict=True)) == close(
                expected
            )
        reached = sorted(map(tuple, planner.reachable(ours(domain, solution, state)).tolist()))
        assert reached == sorted(ours(domain, solution, each) for each in solution.reachable(state))


@seeds
def test_first_passages(seed):
    domain, solution, states = problem(seed)
    rng, model = Random(seed), solution.model
    for state in states:
        variable, action = rng.choice(list(model.variables)), rng.choice(list(model.actions))
        condition = f"{variable} == {str(rng.choice(model.variables[variable])).lower()}"
        watched = parse_domain(yaml.safe_dump(model.file | {"end": condition}, sort_keys=False)).rules.end
        reward, value = rng.choice(solution.scenarios)
        choice = rng.choice(finite_choices(solution, state))
        for event, asked in [
            (Holds(watched), {"holds": condition}),
            (Pays(reward, value, value), {"pays": (reward, value)}),
            (Takes(domain.action_at[action]), {"takes": action}),
        ]:
            found = planner_for(domain).reach(ours(domain, solution, state), domain.choice(choice), event, 5)
            ever, steps, by_step = solution.passage(state, choice, 5, **asked)
            assert [found.ever, *found.by_step] == close([ever, *by_step]), asked
            assert found.steps == pytest.approx(steps, rel=1e-5, nan_ok=True), asked


def why_answers(seed):
    """For each state: the reply to "why?", and the best choice that is not tied, if there is one."""
    domain, solution, states = problem(seed)
    for state in states:
        reply = tutor.Conversation(domain, state=solution.model.named(state)).ask("why?").as_dict()
        assert (reply["intent"], tuple(reply["recommended"])) == ("why", solution.policy[state])
        rivals = [choice for choice in finite_choices(solution, state) if choice not in solution.tied(state)]
        yield solution, state, reply, max(map(solution.q(state).get, rivals), default=None)


@seeds
def test_reasons_are_sufficient_and_no_smaller_set_is(seed):
    for solution, state, reply, next_best in why_answers(seed):
        if next_best is None:
            assert (reply["reasons"], reply["proof"]) == ([], None)
            continue
        times = solution.frequencies(state, solution.policy[state])
        worst = sum(count * solution.floors[reward] for (reward, _), count in times.items())
        gains = {key: count * (key[1] - solution.floors[key[0]]) for key, count in times.items()}
        named = {
            (reason["reward"], round(reason["value"], 9)): reason["frequency"] for reason in reply["reasons"]
        }
        assert named == close({key: times[key] for key in named})
        assert reply["proof"]["next_best"] == close(next_best)
        assert reply["proof"]["bound"] == close(worst + sum(map(gains.get, named)))
        assert named
        assert reply["proof"]["bound"] > next_best
        smaller = combinations(gains.values(), len(named) - 1) if len(named) > 1 else ()
        assert all(worst + sum(some) <= next_best + CLOSE for some in smaller)


@seeds
def test_each_reason_gets_the_first_template_that_fits(seed):
    for solution, state, reply, _ in why_answers(seed):
        times = {choice: solution.frequencies(state, choice) for choice in finite_choices(solution, state)}
        own = times.pop(solution.policy[state])
        for reason in reply["reasons"]:
            reward, value = key = reason["reward"], round(reason["value"], 9)
            sign = 1 if value > 0 or (value == 0 and solution.floors[reward] < 0) else -1
            lead = min(sign * (own[key] - other.get(key, 0)) for other in times.values())
            assert reason["template"] == (1 if lead > 1e-9 else 2 if lead >= -1e-9 else 3)


@seeds
def test_differences_add_up_to_the_gap_and_relevance_agrees(seed):
    for solution, state, reply, next_best in why_answers(seed):
        assert reply["relevance"] == close(solution.relevance(state))
        if next_best is None:
            continue
        comparison = reply["comparison"]
        expected = dict.fromkeys(comparison["differences"], 0)
        for sign, side in ((1, "actions"), (-1, "other")):
            for (reward, value), count in solution.frequencies(state, tuple(comparison[side])).items():
                expected[reward] += sign * count * value
        assert comparison["differences"] == close(expected)
        assert [comparison["gap"], sum(expected.values())] == close([solution.values[state] - next_best] * 2)
        against = -sum(part for part in expected.values() if part < 0)
        decisive = [expected[reward] for reward in comparison["decisive"]]
        assert decisive == close(sorted(expected.values(), reverse=True)[: len(decisive)])
        assert sum(decisive[:-1]) - CLOSE <= against < sum(decisive)


def test_the_utilities_of_russell_and_norvigs_world():
    cells = [(row, column) for row in range(3) for column in range(4) if (row, column) != (1, 1)]
    moves = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
    P = np.zeros((4, 11, 11))
    for action in range(4):
        for at, (row, column) in enumerate(cells):
            for turn, chance in ((0, 0.8), (1, 0.1), (-1, 0.1)):
                down, across = list(moves.values())[(action + turn) % 4]
                after = (row + down, column + across)
                P[action, at, cells.index(after) if after in cells else at] += chance
    world = tutor.from_arrays(
        P,
        np.full(11, -0.04),
        discount=1,
        actions=moves,
        variables={"row": 3, "column": 4},
        states=cells,
        terminal={(0, 3): 1, (1, 3): -1},
    )
    values = planner_for(world).values(np.array([(0, 0), (0, 1), (0, 2), (2, 0)]))
    assert values.round(3).tolist() == [0.812, 0.868, 0.918, 0.705]
    assert world.names(planner_for(world).rank((2, 0)).options[0].choice) == ["up"]
