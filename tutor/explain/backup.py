"""The Bellman backup for one choice: Q = r + discount · Σ P(s′) · V(s′)."""

from dataclasses import dataclass

from tutor.model.domain import Domain
from tutor.model.preferences import with_outlook
from tutor.model.variables import State
from tutor.planning.automatic import planner_for
from tutor.planning.interface import Option, Planner, Ranking


@dataclass(frozen=True)
class Term:
    state: State
    probability: float
    value: float


@dataclass(frozen=True)
class Backup:
    terms: tuple[Term, ...]  # likeliest first
    future: float  # Σ P · V
    reward: float  # expected at this step
    value: float


def backup(planner: Planner, state: State, option: Option) -> Backup | None:
    """None where the next states are too many to list, or their values are estimates."""
    successors = planner.successors(state, option.choice)
    if not (successors.exact and planner.rank(state).exact):
        return None
    values = planner.values(successors.states)
    future = float(successors.probabilities @ values)
    rows = successors.states.tolist()
    terms = tuple(map(Term, map(tuple, rows), successors.probabilities.tolist(), values.tolist()))
    reward = option.value - planner.domain.discount * future
    # What is left of the solver's error is no reward.
    noise = 4 * planner.rank(state).tolerance
    return Backup(terms, future, reward if abs(reward) > noise else 0.0, option.value)


def stages(domain: Domain, state: State, count: int) -> list[Ranking]:
    """The ranking at this state with 1, 2… `count` steps to go."""
    step = domain.step(state) or 0
    timed = (*state[: len(domain.variables)], step)
    return [planner_for(with_outlook(domain, None, step + left)).rank(timed) for left in range(1, count + 1)]
