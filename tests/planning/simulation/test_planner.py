import random
from math import inf

import numpy as np
import pytest
import yaml

from tests.reference import Model, random_domain, solve
from tutor.errors import DomainError, TooLargeError, UnsolvableError
from tutor.loading import load
from tutor.model.reader import parse_domain
from tutor.planning.interface import Holds, Pays, Takes
from tutor.planning.simulation import SimulatedPlanner

# Two courses, each passed with chance 0.8, one at a time: the terms needed are negative binomial.
TWO_COURSES = """
variables: {a: bool, b: bool}
actions:
  take_a: {when: not a, effects: {a: {true: 0.8, false: rest}}, priority: 1}
  take_b: {when: not b, effects: {b: {true: 0.8, false: rest}}, priority: 2}
choose: {min: 0}
end: a and b
rewards: {time: [{reward: -1}]}
final_rewards: {degree: [{reward: 10}]}
"""


def planner(text):
    found = SimulatedPlanner(parse_domain(text))
    return found, found.domain.start


def ring(size):
    machines = [f"m{at}" for at in range(size)]
    up = [{"true": chance, "false": "rest"} for chance in (0.05, 0.95, 0.7)]
    file = {
        "discount": 0.8,
        "variables": dict.fromkeys(machines, "bool"),
        "start": {name: name != "m7" for name in machines},
        "dynamics": {
            name: [{"if": f"not {name}", "then": up[0]}, {"if": left, "then": up[1]}, {"then": up[2]}]
            for left, name in zip(machines[-1:] + machines, machines, strict=False)
        },
        "actions": {"wait": {}} | {f"reboot_{name}": {"effects": {name: True}} for name in machines},
        "rewards": {"up": [{"reward": " + ".join(machines)}], "cost": [{"if": "not wait", "reward": -0.75}]},
    }
    return yaml.safe_dump(file, sort_keys=False)


def test_figures_match_the_closed_form():
    simulated, start = planner(TWO_COURSES)
    best = simulated.rank(start).options[0]
    assert best.value == pytest.approx(10 - 2.5, abs=best.margin) and 0 < best.margin < 0.1
    ending = simulated.reach(start, best.choice, Holds(simulated.domain.rules.end), 3)
    assert ending.ever == 1
    assert ending.steps == pytest.approx(2.5, abs=ending.steps_margin)
    assert ending.by_step == pytest.approx((0, 0.64, 0.896), abs=0.03)
    assert simulated.reach(start, best.choice, Pays("degree", 10, 10), 3) == ending
    assert simulated.reach(start, (1,), Takes(0), 2).by_step == pytest.approx((0, 0.8), abs=0.03)
    assert simulated.values(np.array([[0, 0], [1, 0], [1, 1]])) == pytest.approx([7.5, 8.75, 10], abs=0.15)


def test_a_postponed_action_keeps_its_random_numbers_and_a_tie_goes_to_the_rule_of_thumb():
    simulated, start = planner(TWO_COURSES)
    rule, other, idle = simulated.rank(start).options
    assert (rule.choice, other.choice, idle.choice) == ((1,), (0,), ())
    assert other.tied and other.value == rule.value
    assert not idle.tied and idle.value == pytest.approx(rule.value - 1)


def test_a_clearly_better_choice_beats_the_rule_of_thumb():
    simulated, start = planner(TWO_COURSES.replace("{reward: -1}", "{reward: -1 if a else -2}"))
    assert simulated.rank(start).options[0].choice == (0,)
    assert simulated.best(np.array([start, (1, 1)])) == [(0,), None]
    assert simulated.best_among(start, excluding=(0,)).choice == (1,)
    assert simulated.best_among(start, including=(0, 1)) is None
    assert simulated.option(start, (0, 1)) is None


def test_an_action_that_the_cap_forces_is_in_every_plan():
    simulated, start = planner("""
        horizon: 1
        variables: {x: bool}
        actions: {a: {priority: 3}, b: {priority: 2}, c: {priority: 1}}
        choose: {max: 2, when: c}
        rewards: {gain: [{reward: 2 * a + b}]}
    """)
    options = simulated.rank(start).options
    assert options[0].choice == (0, 2) and len(options) > 1 and all(2 in each.choice for each in options)


def test_answers_do_not_depend_on_what_was_asked_before():
    domain = load("advising")
    fresh, used = SimulatedPlanner(domain), SimulatedPlanner(domain)
    last = fresh.rank(domain.start).options[-1]
    assert used.option(domain.start, last.choice) == last
    used.values(used.reachable(domain.start)[:20])
    used.best_among(domain.start, excluding=fresh.rank(domain.start).options[0].choice)
    assert used.rank(domain.start) == fresh.rank(domain.start)


def test_a_forecast_adds_up_to_the_values():
    simulated = SimulatedPlanner(load("advising"))
    options = simulated.rank(simulated.domain.start).options[:3]
    forecast = simulated.forecast(simulated.domain.start, [option.choice for option in options])
    assert forecast.totals.sum(axis=1) == pytest.approx([option.value for option in options])
    assert forecast.margins.shape == forecast.frequencies.shape and (forecast.margins > 0).all()


def test_margins_cover_the_truth_as_often_as_they_claim():
    """The later choices are forced, so the rule of thumb is the best policy and only the noise is left."""
    covered = []
    for seed in range(60):
        rng = random.Random(seed)
        # Unused variables give each domain other random numbers.
        text = f"""
            horizon: 3
            variables: {{x: {{range: [0, 9]}}, {", ".join(f"v{at}: bool" for at in range(seed + 1))}}}
            dynamics:
              x: {{up(x): {rng.uniform(0.2, 0.8)}, x: rest}}
              {"".join(f"{chr(10)}              v{at}: {{true: 0.5, false: 0.5}}" for at in range(seed))}
            actions:
              wait: {{priority: 1}}
              bet: {{when: step == 0, effects: {{x: {{2: {rng.uniform(0.1, 0.9)}, 0: rest}}}}}}
            rewards: {{gain: [{{reward: x * x}}]}}
        """
        simulated, start = planner(text)
        file = yaml.safe_load(text)
        file |= {"variables": {"x": file["variables"]["x"]}, "dynamics": {"x": file["dynamics"]["x"]}}
        truth = solve(yaml.safe_dump(file, sort_keys=False)).q((0, 0))
        best, other = simulated.rank(start).options
        right, rival = (truth[tuple(simulated.domain.names(option.choice))] for option in (best, other))
        covered += [abs(best.value - right) <= best.margin]
        covered += [abs(best.value - other.value - (right - rival)) <= other.gap_margin]
    assert np.mean(covered) >= 0.95


@pytest.mark.parametrize("seed", range(45))
def test_values_and_successors_match_the_reference_for_the_same_policy(seed):
    file = yaml.safe_load(random_domain(seed, ("finite", "discounted")[seed % 3 == 0]))
    file["discount"] = min(file.get("discount", 1), 0.9 if seed % 3 == 0 else 1)
    for at, action in enumerate(file["actions"].values()):
        action["priority"] = at
    text = yaml.safe_dump(file, sort_keys=False)
    model, (simulated, start) = Model(text), planner(text)
    domain, number = simulated.domain, {state: at for at, state in enumerate(model.states)}
    states = [domain.state(model.named(state)) for state in model.states]
    moves, rewards = np.zeros((len(states), len(states))), np.zeros(len(states))
    for (state, at), choice in zip(number.items(), simulated.best(np.array(states * 5)), strict=False):
        if choice is None:
            rewards[at] = sum(model.final_payments(state).values())
            continue
        for chance, after, paid in model.outcomes(state, tuple(domain.names(choice))):
            moves[at, number[after]] += chance
            rewards[at] += chance * sum(paid.values())
        if states[at] == start:
            found, rule = simulated.successors(start, choice), choice
            listed = dict(zip(map(tuple, found.states.tolist()), found.probabilities, strict=True))
            assert listed == pytest.approx({states[to]: p for to, p in enumerate(moves[at]) if p > 1e-12})
    truth = np.linalg.solve(np.eye(len(states)) - model.discount * moves, rewards)[states.index(start)]
    option = simulated.option(start, rule)
    assert option.value == pytest.approx(truth, abs=2 * option.margin + 1e-3 * np.abs(rewards).max())


def test_learns_what_to_do_in_a_large_domain_with_no_priorities():
    simulated, start = planner(ring(50))
    assert simulated.domain.names(simulated.rank(start).options[0].choice) == ["reboot_m7"]
    one_down = 1 - np.eye(50, dtype=int)
    assert sum(choice == (at + 1,) for at, choice in enumerate(simulated.best(one_down))) >= 45
    assert not simulated.successors(start, (0,)).exact


def test_a_choice_that_risks_never_ending_has_no_value():
    risky = (
        "  gamble: {when: not b, effects: {b: true, stuck: {true: 0.1, false: rest}}, priority: 3}\nchoose"
    )
    text = TWO_COURSES.replace("b: bool", "b: bool, stuck: bool").replace("not a,", "not a and not stuck,")
    simulated, start = planner(text.replace("choose", risky).replace("priority: 1", "priority: 4"))
    options = simulated.rank(start).options
    assert options[0].choice == (0,)
    assert (options[-1].choice, options[-1].value) == ((2,), -inf)
    with pytest.raises(UnsolvableError, match="horizon or a discount"):
        simulated.rank((0, 1, 1))
    assert simulated.best(np.array([(0, 1, 1)])) == [None]
    assert np.isnan(simulated.values(np.array([start, (0, 1, 1)]))).tolist() == [False, True]


def test_an_action_with_no_priority_is_taken_if_nothing_else_leads_to_the_end():
    simulated, _ = planner(TWO_COURSES.replace("priority: 1", "priority: 0"))
    assert simulated.rank((0, 1)).options[0].choice == (0,)


def test_a_free_loop_is_tied_but_not_recommended():
    free = TWO_COURSES.replace("priority: 1", "priority: 0").replace("reward: -1", "reward: 0")
    simulated, _ = planner(free)
    go, wait = simulated.rank((0, 1)).options
    assert (go.choice, go.stalls, wait.choice, wait.tied, wait.stalls) == ((0,), False, (), True, True)


def test_runs_that_are_cut_short_are_refused_rather_than_counted():
    endless = "variables: {x: bool}\nactions: {flip: {effects: {x: not x}, priority: 1}}\n"
    endless += "rewards: {gain: [{reward: 1}]}\n"
    for ending in ("", "end: x and not x\n"):
        simulated, start = planner(endless + ending + "discount: 0.9999")
        with pytest.raises(TooLargeError, match="lower discount"):
            simulated.rank(start)
    simulated, start = planner(endless + "discount: 0.9")
    assert simulated.rank(start).value == pytest.approx(10)


def test_a_fault_met_in_a_run_is_named():
    simulated, start = planner("""
        horizon: 5
        variables: {x: {range: [0, 2]}}
        actions: {add: {effects: {x: {x + 1: 0.5, x: rest}}, priority: 1}}
    """)
    with pytest.raises(DomainError, match=r"line 4.*next value of x would be 3"):
        simulated.rank(start)
    assert np.isnan(simulated.values(np.array([start, (0, 4)]))).tolist() == [True, False]


def test_an_amount_with_endless_digits_is_seen_to_be_paid():
    simulated, start = planner(TWO_COURSES.replace("reward: -1", "reward: -1 / 3"))
    assert simulated.reach(start, (1,), Pays("time", -1 / 3, -1 / 3), 1).ever == 1
