"""The Bellman backup for one choice: Q = r + discount · Σ P(s′) · V(s′)."""

from collections.abc import Callable
from dataclasses import dataclass

from tutor.model.preferences import with_outlook
from tutor.model.variables import State
from tutor.planning.automatic import AutomaticPlanner
from tutor.planning.interface import Option, Planner, Ranking


@dataclass(frozen=True)
class Summand:
    state: State
    probability: float
    value: float


@dataclass(frozen=True)
class Backup:
    terms: tuple[Summand, ...]  # likeliest first
    future: float  # Σ P · V
    reward: float  # expected at this step
    value: float


@dataclass(frozen=True)
class Workings:
    state: State
    option: Option
    backup: Callable[[], Backup | None]
    by_steps_to_go: Callable[[], dict[int | None, Ranking]]
    cut_at: int | None  # the most steps to go that are shown, if more were asked for


def backup(planner: Planner, state: State, option: Option) -> Backup | None:
    """None where the next states are too many to list, or their values are estimates."""
    successors = planner.successors(state, option.choice)
    if not (successors.exact and planner.rank(state).exact):
        return None
    values = planner.values(successors.states)
    future = float(successors.probabilities @ values)
    rows = successors.states.tolist()
    terms = tuple(map(Summand, map(tuple, rows), successors.probabilities.tolist(), values.tolist()))
    reward = option.value - planner.domain.discount * future
    # What is left of the solver's error is no reward.
    noise = 4 * planner.rank(state).tolerance
    return Backup(terms, future, reward if abs(reward) > noise else 0.0, option.value)


def by_steps_to_go(planner: Planner, state: State, count: int) -> dict[int | None, Ranking]:
    """The ranking at this state with 1, 2… `count` steps to go, and then with as many as there really are."""
    domain, here = planner.domain, state[: len(planner.domain.variables)]
    stages: dict[int | None, Ranking] = {}
    if (step := domain.step(state)) is None or domain.horizon is None:
        timed = AutomaticPlanner(with_outlook(domain, None, count))
        stages |= {left: timed.rank((*here, count - left)) for left in range(count, 0, -1)}
        return {left: stages[left] for left in range(1, count + 1)} | {None: planner.rank(state)}
    # The rules may read the step, so each horizon is a model of its own.
    for left in range(1, min(count + 1, domain.horizon - step)):
        stages[left] = AutomaticPlanner(with_outlook(domain, None, step + left)).rank(state)
    return stages | {domain.horizon - step: planner.rank(state)}
