"""The smallest changes of state that change the recommendation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import prod

import numpy as np

from tutor.explain.neighbours import circumstances, differences, neighbours, plausible
from tutor.model.domain import Domain
from tutor.model.variables import Choice, State, States
from tutor.planning.interface import Planner

SMALL_GRID = 20_000  # up to this many states, all are searched
_MOST_CHECKED_BY_SIMULATION = 4


@dataclass(frozen=True)
class TurningPoint:
    changes: tuple[tuple[int, int], ...]  # each column, and its new position
    choice: Choice


@dataclass(frozen=True)
class Search:
    points: tuple[TurningPoint, ...]  # smallest first, all with the same number of changes
    complete: bool  # whether every plausible state was considered, if none was found


def is_small(domain: Domain) -> bool:
    """Whether it is cheap to solve every state."""
    return prod(len(column.values) for column in domain.columns) <= SMALL_GRID


def _free_columns(domain: Domain) -> list[int]:
    """All but the user's own settings."""
    return [*circumstances(domain), *range(len(domain.variables), len(domain.columns))]


def whole_grid(domain: Domain, state: State) -> States | None:
    """Every plausible state with the user's own settings, if they are few enough."""
    free = _free_columns(domain)
    sizes = [len(domain.columns[at].values) for at in free]
    if prod(sizes) > SMALL_GRID:
        return None
    states = np.tile(np.array(state, dtype=np.int32), (prod(sizes), 1))
    states[:, free] = np.indices(sizes).reshape(len(free), -1).T
    return states[plausible(domain, state, states)]


def _single_changes(planner: Planner, state: State, columns: Sequence[int]) -> list[TurningPoint]:
    """The recommendation after each change of one of the columns, nearest values first."""
    return _advised(
        planner, state, _nearest_first(planner, state, neighbours(planner.domain, state, columns)[0])
    )


def single_turns(planner: Planner, state: State, columns: Sequence[int]) -> list[TurningPoint]:
    """Those of the single changes that alter the recommendation."""
    present = planner.rank(state).options[0].choice
    return [each for each in _single_changes(planner, state, columns) if each.choice != present]


def turning_points(planner: Planner, state: State, wanted: Callable[[Choice], bool]) -> Search:
    """Changes after which the present recommendation is beaten by a wanted one."""
    domain, ranking = planner.domain, planner.rank(state)
    present = ranking.options[0].choice

    def confirmed(points: list[TurningPoint]) -> tuple[TurningPoint, ...]:
        fitting = [
            point for point in points if point.changes and point.choice != present and wanted(point.choice)
        ]
        smallest = [point for point in fitting if len(point.changes) == len(fitting[0].changes)]
        return tuple(smallest) if ranking.exact else _checked(planner, state, smallest, present, wanted)

    if points := confirmed(_single_changes(planner, state, _free_columns(domain))):
        return Search(points, complete=True)
    if not ranking.exact:
        return Search((), complete=False)
    grid = whole_grid(domain, state)
    further = _nearest_first(planner, state, planner.reachable(state) if grid is None else grid)
    return Search(confirmed(_advised(planner, state, further)), complete=grid is not None)


def _nearest_first(planner: Planner, state: State, states: States) -> States:
    sizes = np.array([len(column.values) for column in planner.domain.columns])
    distances = np.abs(states - np.array(state))
    order = np.lexsort(((distances / sizes).sum(axis=1), np.count_nonzero(distances, axis=1)))
    return states[order[:SMALL_GRID]]


def _advised(planner: Planner, state: State, states: States) -> list[TurningPoint]:
    return [
        TurningPoint(tuple(differences(state, other)), choice)
        for other, choice in zip(states.tolist(), planner.best(states) if len(states) else [], strict=True)
        if choice is not None
    ]


def _checked(
    planner: Planner,
    state: State,
    points: list[TurningPoint],
    present: Choice,
    wanted: Callable[[Choice], bool],
) -> tuple[TurningPoint, ...]:
    """A simulation's batch of choices is rough, so a few are simulated in full before they are claimed."""
    states = np.tile(np.array(state), (min(len(points), _MOST_CHECKED_BY_SIMULATION), 1))
    for row, point in zip(states, points, strict=False):
        row[[at for at, _ in point.changes]] = [position for _, position in point.changes]
    return tuple(
        each for each in _advised(planner, state, states) if each.choice != present and wanted(each.choice)
    )
