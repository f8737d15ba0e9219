from pathlib import Path
from textwrap import dedent

import numpy as np

from tutor.loading import load
from tutor.model.pairs import grid
from tutor.model.reader import parse_domain
from tutor.planning.exact import ExactPlanner

EXAMPLES = Path(__file__).parents[2] / "examples"


def example(name):
    return load(EXAMPLES / f"{name}.yaml")


def domain_of(text):
    return parse_domain("format: 1\n" + dedent(text).lstrip("\n"), "test.yaml")


def planner_of(text):
    return ExactPlanner(domain_of(text))


def options(planner, **values):
    """The ranked options by the names of their actions, at the start with these values laid over it."""
    ranking = planner.rank(planner.domain.state(values))
    return {"+".join(planner.domain.names(option.choice)): option for option in ranking.options}


def value(planner, **values):
    return planner.rank(planner.domain.state(values)).value


def frequencies(planner, choice):
    """(reward, lowest amount) → how often it is paid after this choice at the start."""
    forecast = planner.forecast(planner.domain.start, [choice])
    return {
        (s.reward, s.low): times for s, times in zip(forecast.scenarios, forecast.frequencies[0], strict=True)
    }


def every_state(domain):
    return np.array(grid(domain, range(len(domain.columns))), dtype=int)
