"""States that the tutor makes up itself, a change or two away from the present one."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from tutor.model.domain import Domain
from tutor.model.frames import Topic
from tutor.model.variables import State, States

# A variable with more values is tried at this many, evenly spaced. Arrays are solved whole, so need no limit.
MOST_VALUES_TRIED = 20_000


def circumstances(domain: Domain) -> list[int]:
    """The variables that describe the world, as against those that the user sets."""
    return [
        at
        for at, variable in enumerate(domain.variables)
        if not domain.frames.inherited(Topic("variables", variable.name), "setting")
    ]


def coordinates(domain: Domain) -> tuple[int, ...]:
    """The row and the column, where the states are places on a map."""
    return (domain.grid.down, domain.grid.across) if domain.grid else ()


def fixed_settings(domain: Domain) -> list[int]:
    """The variables that only the user changes: a cap, but not the term."""
    others = {*circumstances(domain), *domain.rules.dynamics}
    others |= {at for action in domain.rules.actions for at in action.effects}
    return [at for at in range(len(domain.variables)) if at not in others]


def plausible(domain: Domain, state: State, states: States) -> NDArray[np.bool_]:
    """Which of the states keep every `plausible` condition that the present one keeps."""
    kept = np.ones(len(states), dtype=np.bool_)
    for condition in domain.rules.plausible:
        if domain.holds(condition, state):
            kept &= domain.holds(condition, states)
    return kept


def neighbours(
    domain: Domain, state: State, columns: Iterable[int], implausible_too: bool = False
) -> tuple[States, NDArray[np.intp]]:
    """The plausible states that differ in one of the columns, and for each which column that is."""
    changes = [(at, _other_positions(domain, state, at)) for at in columns]
    changed = np.repeat([at for at, _ in changes], [len(tried) for _, tried in changes]).astype(np.intp)
    states = np.tile(np.array(state, dtype=np.int32), (len(changed), 1))
    if len(changed):
        states[np.arange(len(changed)), changed] = np.concatenate([tried for _, tried in changes])
    kept = plausible(domain, state, states) | implausible_too
    return states[kept], changed[kept]


def _other_positions(domain: Domain, state: State, column: int) -> NDArray[np.intp]:
    size = len(domain.columns[column].values)
    tried = size if domain.tables else min(size, MOST_VALUES_TRIED)
    positions: NDArray[np.intp] = np.linspace(0, size - 1, tried).round().astype(np.intp)
    return np.setdiff1d(positions, [state[column]], assume_unique=True)


def differences(state: State, other: State) -> list[tuple[int, int]]:
    """Each column in which the other state differs, with its position there."""
    return [(at, position) for at, position in enumerate(other) if position != state[at]]


def altered(state: State, changes: Iterable[tuple[int, int]]) -> State:
    positions = dict(changes)
    return tuple(positions.get(at, position) for at, position in enumerate(state))
