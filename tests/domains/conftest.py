from functools import cache
from itertools import product

import numpy as np
import pytest

from tutor.loading import load
from tutor.planning.automatic import planner_for


@pytest.fixture(scope="session")
def bundled():
    """Loads each bundled domain once, so that the tests share its solution."""
    return cache(load)


@pytest.fixture(scope="session")
def advice(bundled):
    """The names of the actions recommended in a situation or at the start, with some values changed."""

    def at(name, situation=None, **values):
        domain = bundled(name)
        state = domain.state(values, over=domain.situation(situation).state if situation else None)
        return domain.names(planner_for(domain).rank(state).options[0].choice)

    return at


@pytest.fixture(scope="session")
def policy(bundled):
    """(values, the recommended action) at every state of a small domain that has not ended."""

    def of(name):
        domain = bundled(name)
        states = list(product(*(range(len(variable.values)) for variable in domain.variables)))
        choices = planner_for(domain).best(np.array(states))
        return [
            (domain.values(state), domain.names(choice)[0])
            for state, choice in zip(states, choices, strict=True)
            if choice is not None
        ]

    return cache(of)
