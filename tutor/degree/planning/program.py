"""An integer program whose rows remember the rule or edit that they come from."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable

import numpy as np

from tutor import progress
from tutor.planning.interface import Floats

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
        self._sources: list[Hashable] = []
        self._costs: dict[int, float] = defaultdict(float)

    def variable(self, most: float = 1, whole: bool = True) -> Linear:
        self._most.append(most)
        self._whole.append(whole)
        return [(len(self._most) - 1, 1.0)]

    def at_most(self, smaller: Linear, larger: Linear, source: Hashable = None) -> None:
        """With no source, it is part of what the variables mean, and is never dropped."""
        if smaller:
            self._rows.append(smaller + times(-1, larger))
            self._sources.append(source)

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
        return [source for source in dict.fromkeys(self._sources) if source is not None]

    def solve(self, gap: float) -> Floats | None:
        """A solution that costs at most `gap` more than the best, or the best within the search's limit."""
        return self._search(self._costs, gap, None)

    def any_solution(self, keeping: Collection[Hashable] | None = None) -> Floats | None:
        """With only the rows that come from these sources, if they are given."""
        return self._search({}, _OFFSET, keeping)

    def is_possible(self, keeping: Collection[Hashable] | None = None) -> bool:
        return self.any_solution(keeping) is not None

    def _search(
        self, charges: dict[int, float], gap: float, keeping: Collection[Hashable] | None
    ) -> Floats | None:
        from scipy.optimize import Bounds, LinearConstraint, milp
        from scipy.sparse import csc_array

        progress.checkpoint("Planning")
        kept = None if keeping is None else {None, *keeping}
        rows = [row for row, by in zip(self._rows, self._sources, strict=True) if kept is None or by in kept]
        entries = np.array(total(rows)).reshape(-1, 2)
        at = np.repeat(np.arange(len(rows), dtype=np.int32), [len(row) for row in rows])
        size = len(self._most)
        matrix = csc_array((entries[:, 1], (at, entries[:, 0].astype(np.int32))), shape=(len(rows), size))
        costs, least = np.zeros(size), np.zeros(size)
        costs[list(charges)] = list(charges.values())
        costs[0], least[0] = costs[0] + _OFFSET, 1
        found: Floats | None = milp(
            costs,
            integrality=self._whole,
            bounds=Bounds(least, self._most),
            constraints=LinearConstraint(matrix, ub=0),
            options={"node_limit": _NODES, "mip_rel_gap": gap / _OFFSET},
        ).x
        return found
