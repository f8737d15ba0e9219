"""An integer program whose rows remember the rule or edit that they come from."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from tutor import progress
from tutor.planning.interface import Floats

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# A sum of variables, each with its factor; one may occur more than once. Variable 0 is the constant 1.
Linear = list[tuple[int, float]]
ONE: Linear = [(0, 1.0)]
ZERO: Linear = []

# The search is limited by nodes and not by time, so that the same question gets the same plan.
_NODES = 300
# milp takes only a relative gap. Beside a constant this large, that is an absolute one.
_OFFSET = 1e5


def times(factor: float, linear: Linear) -> Linear:
    return [(variable, factor * size) for variable, size in linear]


def total(parts: Iterable[Linear]) -> Linear:
    return [pair for part in parts for pair in part]


def value_of(linear: Linear, solution: Floats) -> int:
    return round(sum(solution[variable] * size for variable, size in linear))


class Program:
    def __init__(self) -> None:
        self._most, self._whole = [1.0], [False]
        self._rows: list[Linear] = []  # each is at most 0
        self._sources: dict[Hashable, int] = {None: 0}
        self._source_of_row: list[int] = []
        self._costs: dict[int, float] = defaultdict(float)

    def variable(self, most: float = 1, whole: bool = True) -> Linear:
        self._most.append(most)
        self._whole.append(whole)
        return [(len(self._most) - 1, 1.0)]

    def at_most(self, smaller: Linear, larger: Linear, source: Hashable = None) -> None:
        """With no source, it is part of what the variables mean, and is never dropped."""
        if smaller:
            self._rows.append(smaller + times(-1, larger))
            self._source_of_row.append(self._sources.setdefault(source, len(self._sources)))

    def charge(self, cost: float, linear: Linear) -> None:
        for variable, size in linear:
            self._costs[variable] += cost * size

    def charge_excess(self, amount: Linear, limit: Linear, steps: Iterable[tuple[float, float]]) -> None:
        """`steps` are the width and the rising unit cost of each stretch above the limit."""
        stretches = [(self.variable(width, whole=False), cost) for width, cost in steps]
        for stretch, cost in stretches:
            self.charge(cost, stretch)
        self.at_most(amount, limit + total(stretch for stretch, _ in stretches))

    @property
    def sources(self) -> list[Hashable]:
        return list(self._sources)[1:]

    def solve(self, gap: float, fixed: Floats | None = None) -> Floats | None:
        """A solution that costs at most `gap` more than the best, or the best within the search's limit.

        `fixed` has a value for each variable, which is nan for those that are free.
        """
        return self._search(self._cost_vector, gap, self._matrix, self._whole, fixed)

    def relaxed(self) -> Floats | None:
        """The best solution if variables need not be whole. No true solution costs less."""
        return self._search(self._cost_vector, 0, self._matrix, [False], None)

    def any_solution(self, keeping: Collection[Hashable] | None = None) -> Floats | None:
        """With only the rows that come from these sources, if they are given."""
        matrix = self._matrix
        if keeping is not None:
            matrix = matrix[
                np.flatnonzero(np.isin(self._source_of_row, [0, *map(self._sources.__getitem__, keeping)]))
            ]
        return self._search(np.zeros(len(self._most)), _OFFSET, matrix, self._whole, None)

    def is_possible(self, keeping: Collection[Hashable] | None = None) -> bool:
        return self.any_solution(keeping) is not None

    def cost(self, solution: Floats) -> float:
        return float(self._cost_vector @ solution)

    @cached_property
    def _cost_vector(self) -> Floats:
        costs = np.zeros(len(self._most))
        costs[list(self._costs)] = list(self._costs.values())
        costs[0] = _OFFSET
        return costs

    @cached_property
    def _matrix(self) -> "csr_array":
        """No row may be added once it has been read."""
        from scipy.sparse import csr_array

        entries = np.fromiter(chain.from_iterable(chain.from_iterable(self._rows)), float).reshape(-1, 2)
        rows = np.repeat(np.arange(len(self._rows), dtype=np.int32), [len(row) for row in self._rows])
        places = rows, entries[:, 0].astype(np.int32)
        matrix = csr_array((entries[:, 1], places), shape=(len(self._rows), len(self._most)))
        matrix.eliminate_zeros()
        return matrix

    def _search(
        self, costs: Floats, gap: float, matrix: "csr_array", whole: list[bool], fixed: Floats | None
    ) -> Floats | None:
        from scipy.optimize import Bounds, LinearConstraint, milp

        progress.checkpoint("Planning")
        least, most = np.zeros(len(costs)), np.array(self._most, float)
        least[0] = 1
        if fixed is not None:
            least, most = np.fmax(least, fixed), np.fmin(most, fixed)
        found: Floats | None = milp(
            costs,
            integrality=whole,
            bounds=Bounds(least, most),
            constraints=LinearConstraint(matrix, ub=0),
            options={"node_limit": _NODES, "mip_rel_gap": gap / _OFFSET},
        ).x
        return found
