import pytest
import yaml

from tests.reference import random_domain, solve
from tutor import limits
from tutor.explain.review import review
from tutor.model.reader import parse_domain

SLOPPY = """\
discount: 0.9
variables:
  level: {range: [0, 9]}
  colour: [red, green]
  echo: bool
  lucky: bool
chance:
  gust:
    - {then: {0: 0.5, 1: 0.5, 2: 0}}
dynamics:
  echo: colour == red
  level:
    - {if: level > 5, then: 0}
actions:
  climb: {effects: {level: "min(level + 1, 2)"}}
  fall: {effects: {level: 0}}
  fly: {when: level == 9, effects: {level: 8}}
rewards:
  height: [{reward: level + lucky - lucky}]
  storm: [{if: gust == 2, reward: -1}]
frames:
  actions: {climb: {}, fall: {}, flyy: {label: fly}}
  variables: {level: {}, colour: {}, echo: {}, lucky: {}}
"""
FAULTY = """\
discount: 0.9
variables: {n: {range: [0, 3]}}
actions:
  grow: {when: n < 3, effects: {n: n + 1}}
  shrink: {when: n < 3, effects: {n: n - 1}}
  spin: {when: n < 3, effects: {n: {0: n / 4, 1: 0.75}}}
rewards:
  share: [{if: grow, reward: 1 / n}]
"""


def names(report, kind):
    return {finding.name for finding in report.findings if finding.kind == kind}


def test_every_kind_of_finding(command, tmp_path):
    (path := tmp_path / "sloppy.yaml").write_text(SLOPPY, encoding="utf-8")
    result = command("check", path)
    assert result.status == 0
    assert "States: 80 in all; 4 can be reached from the start.\nPlanner: exact" in result.out
    assert [part.split(":\n")[1].split("\n  ") for part in result.out.strip().split("\n\n")[1:]] == [
        ["  fly"],
        ["  fall"],
        ["  storm"],
        ["  level: 3 to 9", "colour: green", "lucky: true"],
        ["  level, line 13", "storm, line 20"],
        ["  colour", "echo", "lucky"],
        ["  fly"],
        ["  actions.flyy"],
    ]


def test_faults_that_depend_on_the_state_all_come_at_once(command, tmp_path):
    (path := tmp_path / "faulty.yaml").write_text(FAULTY, encoding="utf-8")
    result = command("check", path)
    assert (result.status, result.out) == (2, "")
    first, *errors = result.err.splitlines()
    causes = [
        "line 4: No choice",
        "line 5: The next value",
        "line 6: The probabilities",
        "line 8: This divides",
    ]
    assert "4 errors" in first
    assert all(
        cause in error and "the state is n=" in error for cause, error in zip(causes, errors, strict=True)
    )


def test_faults_in_the_text_come_in_the_order_of_their_lines(command, tmp_path):
    (path := tmp_path / "slips.yaml").write_text(
        FAULTY.replace("n + 1", "m") + "titel: x\n", encoding="utf-8"
    )
    errors = command("check", path).err.splitlines()[1:]
    assert [error.split(", ")[1][:6] for error in errors] == ["line 4", "line 9"]


def test_a_start_with_no_best_policy_is_an_error():
    report = review(parse_domain("variables: {done: bool}\nactions: {wait: {}}\nend: done"))
    assert ["no policy is sure" in str(error) for error in report.errors] == [True]


def test_a_finding_that_rests_on_a_sample_says_so(monkeypatch):
    monkeypatch.setattr(limits, "LISTED_STATES", 3)
    report = review(parse_domain(SLOPPY))
    assert not report.has_all_states
    assert {f.kind for f in report.findings if f.is_certain} == {"never_matters", "no_frame", "stray_frame"}


@pytest.mark.parametrize("seed", range(30))
def test_findings_agree_with_brute_force(seed):
    text = random_domain(seed)
    solution, report = solve(text), review(parse_domain(text))
    model = solution.model
    assert bool(report.errors) == (model.start not in {*solution.policy, *solution.ends})
    if report.errors:
        return
    states = solution.reachable(model.start)
    moves = [move for state in states for move in solution.moves.get(state, {}).items()]
    legal = {action for choice, _ in moves for action in choice}
    best = {action for state in states for action in solution.policy.get(state, ())}
    payments = [paid for _, outcomes in moves for _, _, paid in outcomes]
    payments += map(model.final_payments, states & solution.ends)
    paid = {reward for payment in payments for reward, amount in payment.items() if amount}
    partly = {
        name
        for name, values in model.variables.items()
        if {model.named(s)[name] for s in states} != set(values)
    }
    assert report.has_all_states
    assert report.reachable == sum(not model.horizon or state[-1] < model.horizon for state in states)
    assert names(report, "never_legal") == set(model.actions) - legal
    assert names(report, "never_best") == legal - best
    assert names(report, "never_paid") == {*model.rewards, *model.final_rewards} - paid
    assert names(report, "never_reached") == partly
    for name in names(report, "never_matters"):
        assert all(solution.relevance(state)[name] < 1e-6 for state in solution.policy)


def test_a_domain_with_too_many_choices_to_list_is_sampled():
    jobs = [f"job{at}" for at in range(30)]
    file = {
        "horizon": 3,
        "variables": {f"{job}_done": "bool" for job in jobs},
        "actions": {
            job: {"effects": {f"{job}_done": {"true": 0.5, "false": "rest"}}, "priority": 1} for job in jobs
        }
        | {"idle": {"when": "job0_done > 1"}},
        "choose": {"max": 15},
        "final_rewards": {"done": [{"reward": " + ".join(f"{job}_done" for job in jobs)}]},
    }
    report = review(parse_domain(yaml.safe_dump(file)))
    assert (report.method, report.errors) == (None, [])
    assert [(f.name, f.is_certain) for f in report.findings if f.kind == "never_legal"] == [("idle", False)]
