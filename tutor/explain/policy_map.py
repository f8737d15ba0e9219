"""The policy over two variables that form a grid, with the others held as they are."""

from dataclasses import dataclass

import numpy as np

from tutor.explain.neighbours import plausible
from tutor.model.domain import Domain
from tutor.model.variables import Choice, State
from tutor.planning.interface import Planner

_MOST_ROWS, _MOST_COLUMNS = 20, 30
_VERTICAL, _HORIZONTAL = {"row", "r", "y"}, {"column", "col", "c", "x"}


@dataclass(frozen=True)
class PolicyMap:
    down: int  # the variable along each axis
    across: int
    rows: range  # their positions, from the top and from the left: all, or those around the present ones
    columns: range
    choices: list[Choice | None]  # row by row
    ended: list[bool]


def _axes(domain: Domain) -> tuple[int, int] | None:
    def named(names: set[str]) -> int | None:
        return next(
            (at for at, each in enumerate(domain.variables) if names & {*each.name.lower().split("_")}), None
        )

    down, across = named(_VERTICAL), named(_HORIZONTAL)
    if down is not None and across is not None and down != across:
        return down, across
    is_pair = len(domain.variables) == 2 and all(each.kind == "range" for each in domain.variables)
    return (0, 1) if is_pair else None


def _window(size: int, middle: int, most: int) -> range:
    first = max(0, min(middle - most // 2, size - most))
    return range(first, min(size, first + most))


def policy_map(planner: Planner, state: State) -> PolicyMap | None:
    domain = planner.domain
    if not (axes := _axes(domain)):
        return None
    down, across = axes
    rows = _window(len(domain.variables[down].values), state[down], _MOST_ROWS)
    columns = _window(len(domain.variables[across].values), state[across], _MOST_COLUMNS)
    if "y" in domain.variables[down].name.lower().split("_"):
        rows = rows[::-1]
    states = np.tile(np.array(state), (len(rows) * len(columns), 1))
    states[:, [down, across]] = [(row, column) for row in rows for column in columns]
    exists = plausible(domain, state, states)
    advised = iter(planner.best(states[exists]))
    choices = [next(advised) if each else None for each in exists]
    return PolicyMap(down, across, rows, columns, choices, (domain.ended(states) & exists).tolist())
