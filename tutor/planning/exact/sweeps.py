"""Multicolour Gauss–Seidel sweeps: each state is updated from values that the same sweep has just improved.

States are coloured by their distance from a goal, in a cycle, and each colour is updated by one sparse
product. So one sweep carries the goal's value as many steps as there are colours, where a plain sweep
carries it one.
"""

from itertools import groupby, pairwise

import numpy as np
import scipy

from tutor.model.pairs import Indices, concatenated_ranges, run_starts
from tutor.planning.exact.graphs import Matrix
from tutor.planning.exact.operators import NEVER
from tutor.planning.interface import Floats

# So many states are swept several times while they are still in the processor's cache.
_STRETCH = 100_000
# A product for fewer states than this is mostly overhead.
_STATES_IN_A_COLOUR = 4_000
_FEWEST_COLOURS = 4


class Sweeper:
    """Solves x = gains + discount · (one row of the matrix for each state) · x, some sweeps at a time."""

    def __init__(
        self, matrix: Matrix, depths: Indices, room: Indices, discount: float, inwards: bool = False
    ) -> None:
        """`room` is the most entries that a row of each state may have."""
        self._matrix, self._discount, size = matrix, discount, len(depths)
        colours = max(_FEWEST_COLOURS, min(size, _STRETCH) // _STATES_IN_A_COLOUR)
        blocks = _blocks(depths, colours, inwards)
        self._order = order = np.argsort(blocks, kind="stable")
        self._place = np.empty(size, dtype=np.int32)
        self._place[order] = np.arange(size)
        self._starts = np.concatenate([[0], np.cumsum(room.take(order))], dtype=np.int32)
        self._columns = np.zeros(self._starts[-1], dtype=np.int32)
        self._data, self._scale = np.zeros(self._starts[-1]), np.ones(size)
        edges = enumerate(pairwise(np.cumsum([0, *np.bincount(blocks)]).tolist()))
        self._stretches = [
            [self._block(first, last) for _, (first, last) in stretch if last > first]
            for _, stretch in groupby(edges, lambda edge: edge[0] // colours)
        ]

    def _block(self, first: int, last: int) -> tuple[slice, Matrix]:
        """Its entries are views, so that `follow` changes them. The constructor would copy them."""
        block, starts = (
            scipy.sparse.csr_array((last - first, len(self._order))),
            self._starts[first : last + 1],
        )
        entries = slice(starts[0], starts[-1])
        block.data, block.indices, block.indptr = (
            self._data[entries],
            self._columns[entries],
            starts - starts[0],
        )
        return slice(first, last), block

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
        entries += np.repeat(starts - firsts, counts)
        self._columns[entries], self._data[entries] = columns, data

    def sweep(self, gains: Floats, values: Floats, times: int) -> Floats:
        gains, values = gains.take(self._order) / self._scale, values.take(self._order)
        for stretch in self._stretches:
            products = [(block, gains[rows], values[rows]) for rows, block in stretch]
            for block, own_gains, own_values in products * times:
                np.add(np.asarray(block @ values), own_gains, out=own_values)
        return values.take(self._place)


def _blocks(depths: Indices, colours: int, inwards: bool) -> Indices:
    """For each state, its stretch × `colours` + its colour. States with no depth come after the deepest."""
    beyond = int(depths.max(where=depths < NEVER, initial=0)) + 1
    levels = np.where(depths < NEVER, depths, beyond + np.arange(len(depths)) % colours)
    levels = levels.max() - levels if inwards else levels
    counts = np.bincount(levels)
    of_level = run_starts(counts) // _STRETCH * colours + np.arange(len(counts)) % colours
    # Narrow integers are sorted in linear time.
    blocks: Indices = of_level.astype(np.min_scalar_type(of_level.max())).take(levels)
    return blocks
