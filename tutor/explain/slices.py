"""A slice through the states, to be drawn: some variables vary, and the others are held as they are."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from tutor.explain.neighbours import circumstances, plausible
from tutor.model.choices import Flags
from tutor.model.domain import Domain
from tutor.model.grid import Grid
from tutor.model.pairs import size
from tutor.model.variables import Choice, State, States
from tutor.planning.interface import Floats, Planner

FEW_STATES = 20
_MOST_ROWS, _MOST_COLUMNS, _MOST_POINTS = 21, 30, 101
_VERTICAL, _HORIZONTAL = {"row", "r", "y"}, {"column", "col", "c", "x"}


@dataclass(frozen=True)
class Slice:
    domain: Domain
    state: State
    columns: tuple[int, ...]
    positions: tuple[Sequence[int], ...]  # of each column, as drawn: all, or some near the present one
    is_grid: bool = False  # the first column goes down and the second across

    @cached_property
    def states(self) -> States:
        """The last column changes fastest."""
        cells = list(product(*self.positions))
        states = np.tile(np.array(self.state), (len(cells), 1))
        states[:, list(self.columns)] = cells
        return states

    @cached_property
    def here(self) -> int:
        return int((self.states == self.state).all(axis=1).argmax())

    @cached_property
    def exists(self) -> Flags:
        found = plausible(self.domain, self.state, self.states)
        return (
            found & self.domain.holds(self.domain.tables.exists, self.states) if self.domain.tables else found
        )

    @cached_property
    def ended(self) -> Flags:
        return self.domain.ended(self.states) & self.exists

    @property
    def map(self) -> Grid | None:
        """The domain's own map, if that is what the slice lies over."""
        grid = self.domain.grid
        return grid if grid and self.columns == (grid.down, grid.across) else None

    @property
    def is_curve(self) -> bool:
        return len(self.columns) == 1 and len(self.states) > FEW_STATES

    def spread(self, figures: Floats) -> Floats:
        """From a figure for each state that exists to one for each cell."""
        cells = np.full(len(self.states), np.nan)
        cells[self.exists] = figures
        return cells

    def placed(self, choices: Sequence[Choice | None]) -> list[Choice | None]:
        """As `spread`, for choices."""
        given = iter(choices)
        return [next(given) if each else None for each in self.exists]


@dataclass(frozen=True)
class Solved:
    """What a planner, or one round of a solver, has for each cell."""

    values: Floats
    choices: Sequence[Choice | None]


def solved(planner: Planner, cut: Slice) -> Solved:
    states = cut.states[cut.exists]
    return Solved(cut.spread(planner.values(states)), cut.placed(planner.best(states)))


def natural_slice(domain: Domain, state: State) -> Slice | None:
    """A grid, a lone variable or a few states. None if the model is none of these."""
    if axes := _axes(domain):
        return slice_through(domain, state, axes)
    columns = circumstances(domain)
    if len(columns) == 1:
        return slice_through(domain, state, columns)
    if not columns or size(domain, columns) > FEW_STATES:
        return None
    return Slice(domain, state, tuple(columns), tuple(range(size(domain, [at])) for at in columns))


def slice_through(domain: Domain, state: State, columns: Sequence[int]) -> Slice:
    """Along one variable, or over a grid of two."""
    if len(columns) == 1:
        (at,) = columns
        spaced = np.linspace(0, size(domain, columns) - 1, _MOST_POINTS).round().astype(int)
        spaced[np.abs(spaced - state[at]).argmin()] = state[at]
        return Slice(domain, state, (at,), (np.unique(spaced).tolist(),))
    down, across = columns
    rows = _window(size(domain, [down]), state[down], _MOST_ROWS)
    is_upwards = "y" in domain.columns[down].name.lower().split("_")
    if domain.grid and domain.grid.down == down:
        is_upwards = domain.grid.upward
    positions = (
        rows[::-1] if is_upwards else rows,
        _window(size(domain, [across]), state[across], _MOST_COLUMNS),
    )
    return Slice(domain, state, (down, across), positions, is_grid=True)


def _axes(domain: Domain) -> tuple[int, int] | None:
    if domain.grid:
        return domain.grid.down, domain.grid.across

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
