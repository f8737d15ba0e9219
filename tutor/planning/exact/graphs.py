"""Searches on the graph of a sparse flow. A graph is where each state's edges start, and their ends."""

import numpy as np
from scipy.sparse import csr_array

from tutor.model.choices import Flags
from tutor.model.pairs import Indices
from tutor.planning.exact.operator import NEVER

Graph = tuple[Indices, Indices]


def reversed_graph(matrix: "csr_array[np.float64]", owners: Indices) -> Graph:
    """From each state to the owners of the rows that can lead to it."""
    marks = np.ones(matrix.nnz, dtype=np.int8)
    columns = csr_array((marks, matrix.indices, matrix.indptr), matrix.shape).tocsc()
    return columns.indptr, owners.take(columns.indices)


def depths(starts: Indices, ends: Indices, sources: Flags) -> Indices:
    """The fewest edges from a source to each state, or NEVER."""
    # Imported late, since it is slow to load and most domains never need it.
    from scipy.sparse.csgraph import breadth_first_order

    root = len(sources)
    ends = np.concatenate([ends, np.flatnonzero(sources)], dtype=np.int32)
    starts = np.append(starts, len(ends)).astype(np.int32)
    graph = csr_array((np.broadcast_to(1.0, len(ends)), ends, starts), (root + 1, root + 1))
    order, parents = breadth_first_order(graph, root)
    place = np.empty(root + 1, dtype=np.int32)
    place[order] = np.arange(len(order))
    # Parents come in order too, so each level ends where the parents pass the end of the last.
    children = np.cumsum(np.bincount(place[parents[order[1:]]], minlength=len(order)))
    levels = [0]
    while levels[-1] < len(order) - 1:
        levels.append(children.item(levels[-1]))
    found = np.full(root, NEVER, dtype=np.int32)
    found[order[1:]] = np.repeat(np.arange(len(levels) - 1), np.diff(levels))
    return found


def band_width(matrix: "csr_array[np.float64]") -> int:
    """How far from the diagonal a square matrix's entries lie, once its states are in a good order."""
    from scipy.sparse.csgraph import reverse_cuthill_mckee

    place = np.argsort(reverse_cuthill_mckee(matrix))
    return int(np.abs(place[matrix.indices] - np.repeat(place, np.diff(matrix.indptr))).max(initial=0))
