from itertools import product

import numpy as np
import pytest

from tutor.model.reader import parse_domain
from tutor.planning.simulation.simulator import Simulator

EXPRESSIONS = [
    "a + b + a",
    "100 * a + 100 * b - x",
    "x * x * x * y",
    "x * y - 128",
    "-x",
    "-a - b",
    "0.1 * a + 0.2 * b <= 0.3",
    "120 if a else -120",
    "x if a else y if b else 0.5",
    "a if x > 0 else b",
    "1 if x > y else 0",
    "(1 if x > y else 0) and a",
    "not x or b and not a",
    "min(x, y, a) + max(0, 3 - a - b)",
    "max(a, b) + min(a, 1)",
    "x // 7 + x % 3 + abs(y) / 4",
    "1 / x if x > 0 else 0",
    "a == 1 and y < 1000",
    "y * 100000 * 100000 + 1",
    "level >= mid and up(level) == high",
]


@pytest.mark.parametrize("text", EXPRESSIONS)
def test_compiled_expressions_give_what_a_scope_gives(text):
    domain = parse_domain(f"""
        variables:
          {{a: bool, b: bool, x: {{range: [-128, 127]}}, y: {{range: [1, 200]}}, level: [low, mid, high]}}
        horizon: 1
        define:
          it: {text}
        actions: {{wait: {{}}}}
    """)
    simulator, expr = Simulator(domain), domain.rules.defines["it"]
    states = np.array(list(product([0, 1], [0, 1], [0, 127, 128, 131, 255], [0, 126, 199], range(3), [0])))
    # In a smaller batch, more of the variables are plain numbers.
    for batch in (states, *np.split(states, 4), *np.split(states, 20), *states[::7, None]):
        with np.errstate(all="ignore"):
            found = simulator.compile(expr)(simulator.columns_of(batch))
        assert np.all(found == domain.scope(batch)(expr))
