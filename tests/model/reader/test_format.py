import random
from pathlib import Path

import pytest
import yaml

import tutor
from tutor.errors import DomainError
from tutor.model.diagnosis import fault_at
from tutor.model.frames import Topic
from tutor.model.reader import KEYS, parse_domain
from tutor.planning.automatic import planner_for

ROOT = Path(__file__).parents[3]
MACHINE = (ROOT / "tests" / "examples" / "machine.yaml").read_text(encoding="utf-8")
SMALL = {
    "discount": "0.5",
    "variables": "{n: {range: [0, 2]}, flag: bool, wear: [new, worn]}",
    "actions": "{go: {}, stay: {}}",
}


def small(**sections):
    """The new sections come first, one on each line."""
    lines = sections | {key: text for key, text in SMALL.items() if key not in sections}
    return "".join(f"{key}: {text}\n" for key, text in lines.items() if text is not None)


def next_values(domain, variable, *actions):
    after = planner_for(domain).successors(domain.start, domain.choice(actions))
    found = {}
    for state, chance in zip(after.states.tolist(), after.probabilities, strict=True):
        value = domain.values(state)[variable]
        found[value] = found.get(value, 0) + chance
    return pytest.approx(found, abs=1e-12)


def faults(text):
    with pytest.raises(DomainError) as raised:
        parse_domain(text, "my.yaml")
    return [raised.value, *raised.value.others]


def test_defaults():
    domain = parse_domain(small(discount=None, horizon=3, end="null", title="~"))
    assert (domain.discount, domain.step_name, domain.title) == (1, "step", "")
    assert (domain.rules.fewest, domain.rules.most) == (1, 1)
    assert domain.values(domain.start) == {"n": 0, "flag": False, "wear": "new"}


def test_situations_are_laid_over_the_start():
    domain = parse_domain(
        small(horizon=3, start="{n: 2, step: 1}", situations="{late: {state: {step: 2, flag: yes}}}")
    )
    assert (domain.start, domain.situation("late").state) == ((2, 0, 0, 1), (2, 1, 0, 2))


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("n + 1", {1: 1}),
        ("{up(n): 0.8, n: rest}", {1: 0.8, 0: 0.2}),
        ("{n: 1/3, down(n): 1/3, 2: 1/3}", {0: 2 / 3, 2: 1 / 3}),
        ("{0: 0.3333333, 1: 0.3333333, 2: 0.3333333}", dict.fromkeys(range(3), 1 / 3)),
        ("{0: 0.7, 1: 0.3, 2: rest}", {0: 0.7, 1: 0.3}),
        ("{1: 1e-3, 2: rest}", {1: 0.001, 2: 0.999}),
        ("{n - 1: 0.5 * n, 1: rest}", {1: 1}),
        ("[{if: flag, then: 1}, {then: 2, observed: 9}, {then: 1}]", {2: 1}),
        ("[{if: flag, then: 1}]", {0: 1}),
        ("[{if: stay, then: 1}, {if: go, then: 2}]", {2: 1}),
    ],
)
def test_changes(change, expected):
    assert next_values(parse_domain(small(dynamics=f"{{n: {change}}}")), "n", "go") == expected


def test_effects_are_tried_before_dynamics():
    actions = "{go: {effects: {n: 1}}, stay: {effects: {n: [{if: flag, then: 1}]}}}"
    domain = parse_domain(small(dynamics="{n: 2}", actions=actions))
    assert (next_values(domain, "n", "go"), next_values(domain, "n", "stay")) == ({1: 1}, {2: 1})


@pytest.mark.parametrize(
    ("outcomes", "effect"),
    [
        ("{true: 0.3, false: rest}", "luck"),
        ("{yes: 0.3, no: 0.7}", "luck"),
        ("{on: 0.3, yes: 0.7}", "luck == on"),
        ("{-1: 0.7, 4: 0.3}", "luck > 0"),
        ("{worn: 0.3, new: 0.7}", "luck > new"),
        ("{no-show: 0.3, very good: 0.4, A+: 0.3}", "luck == 'no-show'"),
    ],
)
def test_a_chance_takes_numbers_booleans_or_names(outcomes, effect):
    domain = parse_domain(small(chance=f"{{luck: {outcomes}}}", dynamics=f"{{flag: {effect}}}"))
    assert next_values(domain, "flag", "go") == {True: 0.3, False: 0.7}


def test_scalars_stay_text_until_the_schema_says_otherwise():
    variables = "{on: [no, yes, 'null', 010, 1e3, A-], n: {range: [01, 010]}}"
    domain = parse_domain(
        small(variables=variables, title="1.10", dynamics="{on: {yes: 0.25, 010: 0.25, A-: rest}}")
    )
    assert (domain.title, domain.variables[1].values) == ("1.10", range(1, 11))
    assert next_values(domain, "on", "go") == {"yes": 0.25, "010": 0.25, "A-": 0.5}


def test_anchors_and_merges():
    domain = parse_domain(
        small(actions="{go: &go {when: flag, effects: {n: 1}}, stay: {<<: *go, when: n == 0}}")
    )
    assert next_values(domain, "n", "stay") == {1: 1}


def test_frames_inherit_all_but_their_names():
    frames = parse_domain(MACHINE).frames
    assert [topic.name for topic in frames.lineage(Topic("components", "bearing"))][1:] == [
        "rolling_part",
        "part",
    ]
    frames = parse_domain(
        small(frames="{actions: {move: {label: A, affects: [leg]}, go: {is_a: move}}, components: {leg: {}}}")
    ).frames
    assert frames.components(Topic("actions", "go")) == [Topic("components", "leg")]
    assert frames[Topic("actions", "go")].label == ""


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"format": 2, "novelty": 1}, "upgrade"),
        ({"format": 0}, "at least 1"),
        ({"titel": "x"}, "Unknown key 'titel'. Did you mean 'title'?"),
        ({"horizen": 3, "discount": 1}, "Did you mean 'horizon'?"),
        ({"start": "{n: 1, n: 2}"}, "'n' is repeated"),
        ({"discount": 0}, "above 0 and at most 1"),
        ({"discount": "0,9"}, "Expected a number"),
        ({"discount": 1}, "needs 'end'"),
        ({"horizon": 2.5}, "whole number"),
        ({"variables": "{}"}, "at least one"),
        ({"variables": "{x: boolean}"}, "must be bool"),
        ({"variables": "{x: []}"}, "empty list"),
        ({"variables": "{x: [a, a]}"}, "'a' of x is repeated"),
        ({"variables": "{x: {range: [2, 1]}}"}, "low no more than high"),
        ({"define": "{worn: 1}"}, "both a define and a value of wear"),
        ({"actions": "{flag: {}}"}, "both an action and a variable"),
        ({"define": "{step: 1}", "horizon": 2}, "the step count"),
        ({"start": "{waer: new}"}, "Did you mean 'wear'?"),
        ({"start": "{n: 3}"}, "from 0 to 2"),
        ({"start": "{step: 1}"}, "only with a horizon"),
        ({"end": "step > 1"}, "only in a domain with a horizon"),
        ({"end": "go"}, "reads the action 'go'"),
        ({"end": "!flag"}, "as a tag"),
        ({"plausible": "[falg]"}, "Did you mean 'flag'?"),
        ({"define": "{a: b, b: c + 1, c: a}"}, "cycle in define: a → b → c → a"),
        ({"chance": "{luck: {0.5: 1}}"}, "whole numbers, booleans or names"),
        ({"chance": "{luck: {0: 0.5, falg: rest}}"}, "Did you mean 'flag'?"),
        ({"chance": "{luck: {0: 0.5 * go, 1: rest}}"}, "reads the action 'go'"),
        ({"dynamics": "{m: 1}"}, "no variable 'm'"),
        ({"dynamics": "{n: 3}"}, "would be 3, outside its range"),
        ({"dynamics": "{flag: 2}"}, "true or false"),
        ({"dynamics": "{wear: wron}"}, "Did you mean 'worn'?"),
        (
            {"dynamics": "{n: {0: 0.33, 1: 0.33, 2: 0.33}}"},
            "0.99, not 1. Write thirds as 1/3, or let one of them be",
        ),
        ({"dynamics": "{n: {0: 0.5, 1: 0.500002}}"}, "add up to 1.000002"),
        ({"dynamics": "{n: {0: -0.1, 1: 1.1}}"}, "negative"),
        ({"dynamics": "{n: {0: 1.2, 1: rest}}"}, "more than 1"),
        ({"dynamics": "{n: {0: rest, 1: rest}}"}, "Only one"),
        ({"dynamics": "{wear: {new: 0,5, worn: 0,5}}"}, "split the number '0,5'"),
        ({"dynamics": "{n: min(n, 1)}"}, "Put the expression in quotes"),
        ({"dynamics": "{n: {if: flag, then: 1}}"}, "Cases go in a list"),
        ({"dynamics": "{n: [{if: flag}]}"}, "'then' is missing"),
        ({"dynamics": "{n: [{then: 1, observed: -1}]}"}, "at least 0"),
        ({"actions": "{go: {effect: {n: 1}}}"}, "Did you mean 'effects'?"),
        ({"actions": "{go: {with: [stya]}, stay: {}}"}, "Did you mean 'stay'?"),
        ({"actions": "{go: {when: stay}, stay: {}}"}, "reads the action 'stay'"),
        ({"actions": "{go: {priority: luck}}", "chance": "{luck: 1}"}, "reads the chance 'luck'"),
        ({"actions": "[go, stay]"}, "Expected a mapping"),
        ({"choose": "{min: 2}"}, "more than its max"),
        ({"choose": "{min: 3, max: 3}"}, "no legal choice"),
        ({"rewards": "{pay: 5}"}, "list of cases"),
        ({"rewards": "{pay: [{reward: 1, label: slow, costly}]}"}, "put that whole value in quotes"),
        ({"final_rewards": "{pay: [{reward: go}]}"}, "reads the action 'go'"),
        ({"final_rewards": "{pay: []}", "rewards": "{pay: []}"}, "in both"),
        ({"frames": "{actions: {go: {is_a: a}, a: {is_a: go}}}"}, "cycle in is_a: go → a → go"),
        ({"frames": "{actions: {go: {is_a: mvoe}, move: {}}}"}, "Did you mean 'move'?"),
        ({"frames": "{variables: {n: {of: leg}}}"}, "no frame 'leg' under components"),
        ({"frames": "{variables: {wear: {values: {wron: old}}}}"}, "Did you mean 'worn'?"),
        ({"schematic": "'[{waer}]'"}, "Did you mean 'wear'?"),
        ({"situations": "{bad: {state: {wear: rusty}}}"}, "not a value of wear"),
    ],
)
def test_a_fault_is_reported_once_with_its_file_line_and_cause(sections, message):
    (fault,) = faults(small(**sections))
    assert str(fault).startswith("my.yaml, line 1: ")
    assert message in fault.cause


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"dynamics": "{n: n - 1}"}, "would be -1"),
        ({"dynamics": "{n: {0: n, 1: 0.5}}"}, "add up to 0.5"),
        ({"dynamics": "{n: {0: n - 1, 1: rest}}"}, "negative"),
        ({"rewards": "{pay: [{reward: 1 / n}]}"}, "divides by zero"),
        ({"chance": "{luck: [{if: flag, then: 1}]}", "dynamics": "{n: luck}"}, "No case of the chance"),
        ({"actions": "{go: {when: flag}}"}, "No choice is legal"),
    ],
)
def test_a_fault_that_depends_on_the_state_names_it(sections, message):
    domain = parse_domain(small(**sections))
    fault = fault_at(domain, domain.start)
    assert fault.line == 1
    assert message in fault.cause
    assert "n=0, flag=false, wear=new" in fault.cause


def test_a_fault_behind_a_precondition_or_a_case_does_not_count():
    actions = "{go: {when: n > 0, effects: {n: n - 1}}, stay: {effects: {n: [{if: n > 0, then: n - 1}]}}}"
    domain = parse_domain(small(actions=actions))
    assert fault_at(domain, domain.start) is None


def test_all_faults_come_at_once():
    slips = {
        "step_name": "stepname",
        "discount: 0.9": "discount: 9",
        "spares: 1, rush: false}": "spares: 1, rush: false, rush: true}",
        "worn: 0.3": "worn: 0.2",
        "wear == worn, then": "wear == wron, then",
        "spares > 0": "spare > 0",
        "{wear: new, spares": "{wear: neww, spares",
        "reward: -4": "reward: -fee",
        "affects: [store]": "affects: [shop]",
        "{rush}": "{hurry}",
    }
    text = MACHINE
    for right, wrong in slips.items():
        text = text.replace(right, wrong, 1)
    lines = [MACHINE[: MACHINE.index(right)].count("\n") + 1 for right in slips]
    assert sorted(fault.line for fault in faults(text)) == sorted(lines)


def test_any_file_gives_a_domain_or_an_error():
    rng = random.Random(0)
    pieces = [None, "", [], {}, "rest", "new", "-1", "1e400", ["bool"], [[]], [{}], {"if": "x"}, {"then": []}]

    def mutated(node):
        if not isinstance(node, dict | list) or not node or rng.random() < 0.2:
            return rng.choice(pieces)
        at = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
        copy = node.copy()
        copy[at] = mutated(node[at])
        return copy

    texts = [
        path.read_text(encoding="utf-8") for path in sorted((ROOT / "tests" / "examples").glob("*.yaml"))
    ]
    files = [yaml.load(text, yaml.CBaseLoader) for text in texts]
    read = 0
    for _ in range(250):
        text = rng.choice(texts).encode()
        at = rng.randrange(len(text))
        damaged = (
            text[:at] + bytes([rng.choice(b"{}[]:,-*&!?|'\"\n\t \0\xff")]) + text[at + rng.randrange(9) :]
        )
        for content in (damaged, yaml.dump(mutated(rng.choice(files)), Dumper=yaml.CSafeDumper)):
            try:
                read += bool(parse_domain(content).variables)
            except tutor.TutorError as error:
                assert "line" in str(error)
    assert 30 < read < 470


def test_the_manual_describes_every_key():
    page = (ROOT / "docs" / "domain-format.md").read_text(encoding="utf-8")
    assert [key for key in KEYS if f"`{key}`" not in page] == []
