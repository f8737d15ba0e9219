"""Gauss–Seidel sweeps: each state is updated from values that the same sweep has just improved.

Where a model has a goal, going through the states from the goal outwards carries its value across the whole
model in one sweep, where a plain sweep carries it one step.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse._sparsetools import csr_matvec  # type: ignore[import-not-found]

from tutor.model.choices import Flags
from tutor.model.pairs import Indices
from tutor.planning.exact.graphs import depths, reversed_graph
from tutor.planning.exact.operator import NEVER, Improver, Operator
from tutor.planning.interface import Floats

_SWEEPS = 12
# With fewer steps than this between any state and the goal, plain sweeps do better.
_DEEP = 12


class _Sweeper:
    """Solves x = gains + discount · (some row of the matrix for each state) · x, a sweep at a time."""

    def __init__(
        self, matrix: "csr_array[np.float64]", owners: Indices, order: Indices, discount: float
    ) -> None:
        size, counts = len(order), np.diff(matrix.indptr)
        self._order, self._place = order, np.empty(size, dtype=np.int32)
        self._place[order] = np.arange(size)
        # Columns from `size` on hold the last sweep's values, and those before it the present one's.
        columns, own = self._place.take(matrix.indices), np.repeat(self._place.take(owners), counts)
        loops = np.flatnonzero(columns == own)
        columns += (columns >= own) * np.int32(size)
        # The chance of staying put is solved for, and not left to later sweeps.
        looping = np.searchsorted(matrix.indptr, loops, side="right") - 1
        self._scale = 1 / (1 - discount * np.bincount(looping, matrix.data[loops], minlength=len(owners)))
        data = np.repeat(discount * self._scale, counts)
        data *= matrix.data
        data[loops] = 0
        self._matrix = csr_array((data, columns, matrix.indptr), (len(owners), 2 * size))

    def following(self, rows: Indices) -> Callable[[Floats, Floats], Floats]:
        rows, size = rows.take(self._order), len(rows)
        chain, scale = self._matrix[rows], self._scale.take(rows)

        def sweep(gains: Floats, values: Floats) -> Floats:
            gains, both = gains.take(self._order) * scale, np.empty(2 * size)
            present, last = both[:size], both[size:]
            present[:] = values.take(self._order)
            for _ in range(_SWEEPS):
                last[:] = present
                present[:] = gains
                # This kernel adds the product to its output row by row. As the output is part of the input,
                # later rows see the results of earlier ones. No public function of SciPy's does that as fast.
                csr_matvec(size, 2 * size, chain.indptr, chain.indices, chain.data, both, present)
            return present.take(self._place)

        return sweep


def relaxer(
    chain: "csr_array[np.float64]", discount: float, forward: bool
) -> Callable[[Floats, Floats], Floats]:
    """Sweeps of one chain, against its flow for values and along it for visits."""
    states = np.arange(chain.shape[0], dtype=np.int32)
    order = np.argsort(depths(*reversed_graph(chain, states), _stuck(chain, states)), kind="stable")
    if forward:
        chain, order = chain.T.tocsr(), order[::-1]
    return _Sweeper(chain, states, order, discount).following(states)


def improver(
    matrix: "csr_array[np.float64]", operator: Operator, discount: float
) -> tuple[Indices | None, Improver]:
    layout = operator.layout
    goals = layout.best((~_stuck(matrix, layout.owners) & (operator.rewards > -np.inf)) * 1.0) == 0
    if not goals.any():
        return None, _plain(matrix, discount)
    steps = depths(*reversed_graph(matrix, layout.owners), goals)
    deepest = steps[steps < NEVER].max()
    if deepest < _DEEP:
        return None, _plain(matrix, discount)
    steps = np.minimum(steps, deepest + 1)
    order = np.argsort(steps.astype(np.min_scalar_type(deepest + 1)), kind="stable")
    sweeper = _Sweeper(matrix, layout.owners, order, discount)
    nearness = np.where(operator.rewards > -np.inf, -(matrix @ (steps * 1.0)), -np.inf)
    homing = layout.first(layout.at_least(nearness, layout.best(nearness)))
    return homing, lambda policy, gains, values: sweeper.following(policy)(gains, values)


def _stuck(matrix: "csr_array[np.float64]", owners: Indices) -> Flags:
    """Rows that lead nowhere, or only to their own state."""
    counts = np.diff(matrix.indptr)
    stuck: Flags = counts == 0
    single = np.flatnonzero(counts == 1)
    stuck[single] = matrix.indices[matrix.indptr[single]] == owners[single]
    return stuck


def _plain(matrix: "csr_array[np.float64]", discount: float) -> Improver:
    def improve(policy: Indices, gains: Floats, values: Floats) -> Floats:
        chain = matrix[policy]
        chain.data *= discount
        for _ in range(_SWEEPS):
            values = chain @ values
            values += gains
        return values

    return improve
