import random
from itertools import product

import numpy as np
import pytest
import yaml

from tests.reference import Model, random_domain
from tutor.model.reader import parse_domain
from tutor.planning.simulation import SimulatedPlanner


def by_rule(domain, states):
    """A batch this large gets the rule of thumb's choices."""
    found = SimulatedPlanner(domain).best(np.array(list(states) * 5))[: len(states)]
    return [None if choice is None else tuple(domain.names(choice)) for choice in found]


def choice_with(actions, choose):
    file = {"variables": {"x": "bool"}, "horizon": 1, "actions": actions, "choose": choose}
    domain = parse_domain(yaml.safe_dump(file, sort_keys=False))
    return "".join(by_rule(domain, [domain.start])[0])


def ranked(**priorities):
    return {name: {"priority": priority} for name, priority in priorities.items()}


@pytest.mark.parametrize(
    ("actions", "choose", "expected"),
    [
        (ranked(a=1, b=3, c=2), {"max": 2}, "bc"),
        (ranked(a=1, b=1, c=1), {"max": 2}, "ab"),
        (ranked(a=1, b=0, c=-1), {"max": 3}, "a"),
        (ranked(a=-2, b=0, c=-1), {"min": 2, "max": 3}, "bc"),
        (ranked(a=3, b=2, c=1), {"max": 3, "when": "3 * a + 3 * b + c <= 4"}, "ac"),
        (ranked(a=3, b=2, c=1), {"max": 3, "when": "4 > 3 * a + b + 0.5 * c"}, "ac"),
        (ranked(a=3, b=2, c=1), {"max": 3, "when": "not (a and b)"}, "ac"),
        (ranked(a=3, b=2, c=-1), {"max": 2, "when": "c or x"}, "ac"),
        (ranked(a=3, b=2, c=1), {"max": 3, "when": "c and not a or x"}, "bc"),
        (ranked(a=3, b=0, c=0), {"max": 3, "when": "a + b + c >= 2"}, "ab"),
        (ranked(b=2, c=1) | {"a": {"priority": 3, "with": ["c"]}}, {"max": 2}, "ca"),
        (ranked(b=4, c=0) | {"a": {"priority": 3, "with": ["c"]}}, {"max": 2}, "b"),
        ({"a": {"priority": 3, "with": ["b"]}, "b": {"when": "x"}}, {"max": 1}, "a"),
        ({name: {"priority": 1, "effects": {"x": "true"}} for name in "ab"} | ranked(c=1), {"max": 3}, "ac"),
    ],
)
def test_takes_actions_by_priority_while_the_caps_allow(actions, choose, expected):
    assert choice_with(actions, choose) == expected


@pytest.mark.parametrize("seed", range(8))
def test_priorities_may_differ_from_run_to_run(seed):
    rng = random.Random(seed)
    forms = ["{} * x - y + 2", "{} if x > y else 1", "{}", "(x + y) % 3 + {} / 4"]
    priorities = {name: rng.choice(forms).format(rng.randint(-1, 3)) for name in "abcdef"}
    weights = {name: rng.randint(1, 3) for name in priorities}
    cap = " + ".join(f"{weight} * {name}" for name, weight in weights.items()) + " <= 3 + x"
    file = {"variables": {name: {"range": [0, 3]} for name in "xy"}, "discount": 0.5}
    domain = parse_domain(
        yaml.safe_dump(file | {"actions": ranked(**priorities), "choose": {"min": 0, "max": 3, "when": cap}})
    )

    def greedy(x, y):
        priority, taken = {name: eval(text, {"x": x, "y": y}) for name, text in priorities.items()}, []
        for name in sorted(priority, key=lambda name: -priority[name]):
            if priority[name] > 0 and len(taken) < 3 and sum(weights[n] for n in [*taken, name]) <= 3 + x:
                taken.append(name)
        return tuple(sorted(taken))

    states = list(product(range(4), repeat=2))
    assert by_rule(domain, states) == [greedy(*state) for state in states]


@pytest.mark.parametrize("seed", range(60))
def test_every_choice_is_legal(seed):
    file, rng = yaml.safe_load(random_domain(seed)), random.Random(seed)
    for action in file["actions"].values():
        action["priority"] = rng.randint(-1, 3)
    text = yaml.safe_dump(file, sort_keys=False)
    model, domain = Model(text), parse_domain(text)
    states = [domain.state(model.named(state)) for state in model.states]
    for state, choice in zip(model.states, by_rule(domain, states), strict=True):
        assert choice in (model.choices(state) or [None])
