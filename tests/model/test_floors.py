import json

import numpy as np
import pytest
from pytest import approx

from tests.planning.exact.helpers import EXAMPLES, domain_of, every_state, example
from tests.reference.generator import random_domain
from tests.reference.solution import solve
from tutor import from_arrays
from tutor.model import floors as module
from tutor.model.floors import floors
from tutor.model.intervals import bounds
from tutor.model.reader import parse_domain


@pytest.mark.parametrize("name", ["machine", "electives", "stock"])
def test_the_examples_have_their_known_floors(name):
    expected = json.loads((EXAMPLES / "expected.json").read_text(encoding="utf-8"))
    assert floors(example(name)) == expected[name]["proof"]["floors"]


@pytest.mark.parametrize("seed", range(20))
def test_floors_are_exact_where_affordable_and_never_too_high_otherwise(seed, monkeypatch):
    text = random_domain(seed)
    true = solve(text).floors
    assert {name: floors(parse_domain(text))[name] for name in true} == approx(true)
    monkeypatch.setattr(module, "_MOST_STATES", 0)
    rough = floors(parse_domain(text))
    assert all(rough[name] <= floor + 1e-12 for name, floor in true.items())


def test_a_bound_knows_how_many_actions_are_taken_at_once():
    numbers = range(40)
    domain = domain_of(f"""
        horizon: 2
        variables: {{{", ".join(f"v{at}: bool" for at in numbers)}}}
        actions: {{{", ".join(f"a{at}: {{when: not v{at}}}" for at in numbers)}}}
        choose: {{max: 2}}
        rewards: {{cost: [{{reward: -({" + ".join(f"{at} * a{at}" for at in numbers)})}}]}}
    """)
    assert floors(domain) == {"cost": -(39 + 38)}


def test_what_cannot_happen_sets_no_floor():
    chances, rewards = np.array([[[1, 0], [0.5, 0.5]]]), np.array([[[2, -9], [3, 4]]])
    assert list(floors(from_arrays(chances, rewards)).values()) == [2]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x * y", (-15, 10)),
        ("abs(x) - y", (-5, 2)),
        ("x / y", (-3, 2)),
        ("x // y", (-3, 2)),
        ("x % y", (0, 5)),
        ("y / x", (-np.inf, np.inf)),
        ("7 if y > 0 else x", (7, 7)),
        ("min(x, y) if x == y or not y > 0 else 9", (-3, 9)),
    ],
)
def test_intervals_hold_every_value(text, expected):
    domain = domain_of(f"""
        discount: 0.5
        variables: {{x: {{range: [-3, 2]}}, y: {{range: [1, 5]}}}}
        define:
          it: {text}
        actions: {{wait: {{}}}}
    """)
    values = domain.scope(every_state(domain))(domain.rules.defines["it"])
    assert bounds(domain.rules.defines["it"], domain) == expected
    assert expected[0] <= np.min(values) and np.max(values) <= expected[1]
