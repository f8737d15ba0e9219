"""Each answer's figures, against the brute-force reference or a closed form."""

from functools import cache

import numpy as np
import pytest

from tests.reference import solve
from tests.talking import EXAMPLES, talk, talk_about
from tutor.explain.backup import backup, by_steps_to_go
from tutor.explain.policy_rules import policy, rules_for
from tutor.language.request.outlook import Chance
from tutor.language.request.parts import Fact, Outcome
from tutor.language.wording import figures
from tutor.model.frames import Topic

MACHINE, ELECTIVES = ((EXAMPLES / f"{name}.yaml").read_text() for name in ("machine", "electives"))
COIN = """
variables: {won: bool}
actions: {toss: {effects: {won: {true: 0.25, false: rest}}}}
end: won
rewards: {time: [{reward: -1}]}
"""
reference = cache(solve)


def close(expected):
    return pytest.approx(expected, abs=1e-6)


def at(text, **values):
    """The reference, and its form of the start state with these values."""
    solution = reference(text)
    return solution, solution.model.state(values, over=solution.model.start)


def test_what_if_another_state():
    solution, state = at(MACHINE, spares=0)
    reply = talk("machine").ask("what if spare bearings were 0?").as_dict()
    assert reply["supposed"]["value"] == close(solution.values[state])
    assert tuple(reply["supposed"]["recommended"]) == solution.policy[state]
    assert (reply["state"]["spares"], reply["recommended"]) == (1, ["replace"])


def test_what_if_an_outcome():
    solution, state = at(ELECTIVES, databases=True, step=1)
    reply = talk("electives").ask("what if I fail systems?")
    assert reply.as_dict()["supposed"]["value"] == close(solution.values[state])
    assert "a chance of 15%" in reply.text
    assert reply.step == 0


@pytest.mark.parametrize(
    ("question", "edited"),
    [
        ("what if the discount were 0.5?", "discount: 0.5"),
        ("what if the horizon were 2?", "discount: 0.9\nhorizon: 2"),
    ],
)
def test_what_if_another_discount_or_horizon(question, edited):
    solution, state = at(MACHINE.replace("discount: 0.9", edited))
    assert talk("machine").ask(question).as_dict()["supposed"]["value"] == close(solution.values[state])


def test_when_finds_exactly_the_single_changes_that_change_the_advice():
    solution, start = at(MACHINE)
    singles = [{name: value} for name, values in solution.model.variables.items() for value in values]
    advice = ((change, solution.policy[solution.model.state(change, over=start)]) for change in singles)
    expected = [
        {"state": change, "recommended": list(best)} for change, best in advice if best != ("replace",)
    ]
    found = talk("machine").ask("what would change the advice?").as_dict()["changes"]
    assert sorted(found, key=str) == sorted(expected, key=str)


def test_when_looks_further_if_no_single_change_will_do():
    chat = talk("machine", {"wear": "new", "spares": 2})
    (nearest, *_) = chat.ask("what would have to change for ordering a spare to be best?").as_dict()[
        "changes"
    ]
    assert nearest == {"state": {"wear": "worn", "spares": 0}, "recommended": ["order"]}


@pytest.mark.parametrize("action", range(5))
def test_rules_count_their_cases_truly(action):
    scene = talk("plant").scene
    known = policy(scene.planner, scene.state)
    chosen = [action in choice for choice in known.choices]
    found = rules_for(known.states, np.array(chosen))
    covered = set()
    for rule in found.rules:
        rows = [
            at
            for at, row in enumerate(known.states)
            if all(s.low <= row[s.column] <= s.high for s in rule.spans)
        ]
        assert (rule.matched, rule.right) == (len(rows), sum(chosen[at] for at in rows))
        covered |= {at for at in rows if chosen[at]}
    assert found.rules
    assert (found.covered, found.recommended) == (len(covered), sum(chosen))


@pytest.mark.parametrize(("name", "text"), [("machine", MACHINE), ("electives", ELECTIVES)])
def test_the_plan_follows_the_policy_through_states_that_can_happen(name, text):
    solution, previous = reference(text), None
    for step, leg in enumerate(talk(name).ask("what is the plan?").as_dict()["plan"]):
        state = solution.model.state(leg["state"] | ({"step": step} if "horizon:" in text else {}))
        assert tuple(leg["actions"]) == solution.policy[state]
        assert previous is None or state in solution.successors(previous, solution.policy[previous])
        previous = state
    assert step >= 1


def test_a_chance_is_a_true_probability_and_not_a_discounted_frequency():
    solution, start = at(MACHINE)
    reply = talk("machine").ask("how likely is missing a rush order within 5 shifts?")
    expected = solution.passage(start, ("replace",), 5, pays=("deadline", -15)).by_step[-1]
    assert reply.as_dict()["chance"] == close(expected)
    assert figures.percent(expected) in reply.text


def test_the_chance_after_a_named_choice():
    solution, start = at(ELECTIVES)
    expected = solution.passage(start, ("take_systems", "take_graphics"), 3, holds="graduated").ever
    assert talk("electives").ask("how likely is graduating if I take graphics?").as_dict()["chance"] == close(
        expected
    )


def test_how_long_is_the_mean_of_a_geometric_wait():
    reply = talk_about(COIN).ask("how long will it take?")
    assert reply.as_dict()["steps"] == close(4)
    assert "about 4 steps" in reply.text


def test_confidence_gives_sample_sizes_or_admits_to_assumptions():
    measured, assumed = talk("machine").ask("how sure are you?"), talk("electives").ask("how sure are you?")
    assert {each["observed"] for each in measured.as_dict()["confidence"]["samples"]} == {35, 240}
    assert "35 observations" in measured.text
    assert "assumptions" in assumed.text
    assert assumed.as_dict()["confidence"]["margin"] == close(2.503547)
    assert "2.5 points" in assumed.text


def test_reweighting_solves_again_and_costs_what_the_new_policy_loses():
    original, start = at(MACHINE)
    doubled, _ = at(MACHINE.replace("reward: -15", "reward: -30"))
    reply = talk("machine").ask("deadline matters more to me")
    assert reply.value == close(doubled.values[start])
    frequencies = doubled.frequencies(start, doubled.policy[start])
    earned = sum(
        times * (paid / 2 if name == "deadline" else paid) for (name, paid), times in frequencies.items()
    )
    assert f"costs about {figures.number(original.values[start] - earned)} points" in reply.text


def test_ruling_out_an_action_removes_it_from_later_steps_too():
    solution, start = at(MACHINE.replace("when: spares < 2", "when: false"))
    assert talk("machine").ask("rule out order a spare").value == close(solution.values[start])


def test_insisting_binds_this_step_alone():
    solution, start = at(ELECTIVES)
    chat = talk("electives")
    reply = chat.ask("I insist on graphics")
    assert reply.recommended == ("take_systems", "take_graphics")
    assert reply.value == close(solution.q(start)[reply.recommended])
    chat.ask("do it")
    assert chat.view().preferences == ()


def test_insisting_costs_the_gap_even_where_the_state_recurs():
    solution, start = at(MACHINE)
    reply = talk("machine").ask("I insist on keep running")
    assert reply.value == close(solution.q(start)[("run",)])
    assert "costs about 1.1 points" in reply.text


def test_the_chance_that_something_does_not_happen():
    reply = talk_about(COIN).answer(Chance(Outcome(never=True), 2))
    assert reply.as_dict()["chance"] == close(0.75**2)
    assert "not finishing over the next 2 steps is 56%" in reply.text


def test_the_chance_of_a_range_of_values():
    solution, start = at(MACHINE)
    reply = talk("machine").answer(Chance(Outcome((Fact("spares", 1, bound="below"),)), 1))
    assert reply.as_dict()["chance"] == close(
        solution.passage(start, ("replace",), 1, holds="spares < 1").by_step[0]
    )


def test_the_chance_of_a_penalty_given_by_a_formula():
    chat = talk_about(COIN.replace("{reward: -1}", '{if: not won, reward: "-1 - won"}'))
    assert chat.answer(Chance(Outcome(concepts=(Topic("rewards", "time"),)))).as_dict()["chance"] == 1


def test_the_backup_has_the_true_reward_and_successors():
    solution, start = at(MACHINE)
    scene = talk("machine").scene
    found = backup(
        scene.planner, scene.state, scene.planner.option(scene.state, scene.domain.choice(["order"]))
    )
    assert found.reward == close(6 - 4)
    expected = sorted(
        (chance, solution.values[after]) for after, chance in solution.successors(start, ("order",)).items()
    )
    ours = sorted((term.probability, term.value) for term in found.terms)
    assert [round(p * v, 6) for p, v in ours] == close([round(p * v, 6) for p, v in expected])


def test_the_value_with_few_steps_to_go():
    scene = talk("machine").scene
    expected = [at(f"horizon: {left}\n{MACHINE}") for left in (1, 2, 3)]
    found = [*by_steps_to_go(scene.planner, scene.state, 3).values()][:3]
    assert [each.value for each in found] == close([solution.values[state] for solution, state in expected])


def test_a_grids_policy_is_a_map_of_arrows():
    chat = talk_about("""
        variables: {x: {range: [0, 2]}, y: {range: [0, 1]}}
        actions: {right: {effects: {x: up(x)}}, north: {effects: {y: up(y)}}}
        end: x == 2 and y == 1
        rewards: {time: [{reward: -1}]}
    """)
    lines = chat.ask("show the policy").text.splitlines()
    assert [line.split()[:4] for line in lines[2:4]] == [["1", "→", "→", "*"], ["0", "[→]→", "↑", "<--"]]
