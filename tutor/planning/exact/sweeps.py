"""Gauss–Seidel sweeps: each state is updated from values that the same sweep has just improved.

Where a model has a goal, going through the states from the goal outwards carries its value across the whole
model in one sweep, where a plain sweep carries it one step.
"""

import numpy as np
from scipy.sparse._sparsetools import csr_matvec

from tutor.model.pairs import Indices, concatenated_ranges
from tutor.planning.exact.graphs import Matrix
from tutor.planning.interface import Floats

_STRETCH = 100_000


class Sweeper:
    """Solves x = gains + discount · (one row of the matrix for each state) · x, some sweeps at a time."""

    def __init__(self, matrix: Matrix, order: Indices, room: Indices, discount: float) -> None:
        """`room` is the most entries that a row of each state may have."""
        self._matrix, self._order, self._discount = matrix, order, discount
        self._place = np.empty(len(order), dtype=np.int32)
        self._place[order] = np.arange(len(order))
        self._starts = np.concatenate([[0], np.cumsum(room.take(order))], dtype=np.int32)
        self._columns = np.zeros(self._starts[-1], dtype=np.int32)
        self._data, self._scale = np.zeros(self._starts[-1]), np.ones(len(order))

    def follow(self, states: Indices, rows: Indices) -> None:
        """From now on, these states use these rows."""
        matrix, places = self._matrix, self._place.take(states)
        firsts, starts = matrix.indptr.take(rows).astype(np.intp), self._starts.take(places)
        counts = matrix.indptr.take(rows + 1) - firsts
        spare = self._starts.take(places + 1) - starts - counts
        short = np.flatnonzero(spare)
        self._data[concatenated_ranges(starts[short] + counts[short], spare[short])] = 0
        entries, own = concatenated_ranges(firsts, counts), np.repeat(places, counts)
        columns, data = self._place.take(matrix.indices.take(entries)), matrix.data.take(entries)
        # The chance of staying put is solved for, and not left to later sweeps.
        loops = np.flatnonzero(columns == own)
        self._scale[places] = 1
        np.subtract.at(self._scale, own[loops], self._discount * data[loops])
        data[loops] = 0
        data *= np.repeat(self._discount / self._scale.take(places), counts)
        # The first half of the columns holds the present sweep's values, and the second the last one's.
        columns += (columns >= own) * np.int32(len(self._order))
        entries += np.repeat(starts - firsts, counts)
        self._columns[entries], self._data[entries] = columns, data

    def sweep(self, gains: Floats, values: Floats, times: int) -> Floats:
        size = len(self._order)
        gains, both = gains.take(self._order) / self._scale, np.empty(2 * size)
        present, last = both[:size], both[size:]
        values.take(self._order, out=last, mode="clip")
        # A stretch of states is swept several times while it is still in the processor's cache.
        for start in range(0, size, _STRETCH):
            some = slice(start, start + _STRETCH)
            new, starts = present[some], self._starts[start : some.stop + 1]
            for _ in range(times):
                new[:] = gains[some]
                # This kernel adds the product to its output row by row. As the output is part of the input,
                # later rows see the results of earlier ones. No public function of SciPy's is as fast.
                csr_matvec(len(new), 2 * size, starts, self._columns, self._data, both, new)
                last[some] = new
        return present.take(self._place)
