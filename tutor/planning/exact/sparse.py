"""A flow stored as a sparse matrix."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from tutor.model.choices import Flags
from tutor.model.pairs import Indices
from tutor.planning.exact import sweeps
from tutor.planning.exact.graphs import band_width, depths, reversed_graph
from tutor.planning.exact.operator import NOWHERE, Flow, Improver, Operator
from tutor.planning.interface import Floats

_DENSE_STATES = 600
# Beyond these, the factors of a sparse matrix may not fit in memory.
_FACTORED_STATES = 1_200_000
_FACTORED_BAND = 3_000


def sparse_flow(counts: Indices, targets: Indices, probabilities: Floats, states: int) -> "SparseFlow":
    """From the number of entries in each row, and the entries row by row."""
    starts = np.zeros(len(counts) + 1, dtype=np.int32)
    np.cumsum(counts, out=starts[1:])
    return SparseFlow(
        csr_array((probabilities, targets.astype(np.int32, copy=False), starts), (len(counts), states))
    )


@dataclass(frozen=True, eq=False)
class SparseFlow(Flow):
    matrix: "csr_array[np.float64]"  # holds no zeros, but may list a next state twice
    is_stored = True

    @property
    def size(self) -> int:
        return self.matrix.nnz + self.matrix.shape[0]

    def pull(self, values: Floats) -> Floats:
        return self.matrix @ values

    def push(self, weights: Floats) -> Floats:
        return self.matrix.T @ weights

    def select(self, rows: Indices, weights: Floats | None = None) -> "SparseFlow":
        kept = rows != NOWHERE if weights is None else (rows != NOWHERE) & (weights > 0)
        chosen = self.matrix[rows[kept]]
        if weights is None and kept.all():
            return SparseFlow(chosen)
        counts = np.zeros(len(rows), dtype=np.int32)
        counts[kept] = np.diff(chosen.indptr)
        data = chosen.data if weights is None else chosen.data * np.repeat(weights, counts)
        return sparse_flow(counts, chosen.indices, data, self.matrix.shape[1])

    def steps_to(self, targets: Flags, owners: Indices) -> Indices:
        return depths(*reversed_graph(self.matrix, owners), targets)

    def steps_from(self, sources: Flags, owners: Indices) -> Indices:
        by_owner = self.matrix[np.argsort(owners, kind="stable")]
        rows = np.concatenate([[0], np.cumsum(np.bincount(owners, minlength=len(sources)))])
        return depths(by_owner.indptr[rows], by_owner.indices, sources)

    def nearing(self, steps: Indices, owners: Indices) -> Floats:
        matrix = self.matrix
        nearer = steps[matrix.indices] < np.repeat(steps[owners], np.diff(matrix.indptr))
        return csr_array((matrix.data * nearer, matrix.indices, matrix.indptr), matrix.shape) @ np.ones(
            len(steps)
        )

    def relaxer(self, discount: float, forward: bool) -> Callable[[Floats, Floats], Floats]:
        return sweeps.relaxer(self.matrix, discount, forward)

    def inverse(self, discount: float, forward: bool, pressed: bool) -> Callable[[Floats], Floats] | None:
        size = self.matrix.shape[0]
        if size <= _DENSE_STATES:
            dense = np.eye(size) - discount * self.matrix.toarray()
            return lambda gains: np.asarray(np.linalg.solve(dense.T if forward else dense, gains), np.float64)
        if not pressed or size > _FACTORED_STATES or band_width(self.matrix) > _FACTORED_BAND:
            return None
        # Imported late, since it is slow to load and seldom needed.
        from scipy.sparse import eye_array
        from scipy.sparse.linalg import splu

        factors = splu(
            (eye_array(size) - discount * self.matrix).tocsc(), "MMD_AT_PLUS_A", diag_pivot_thresh=0
        )
        return lambda gains: factors.solve(gains, "T" if forward else "N")

    def improver(self, operator: Operator, discount: float) -> tuple[Indices | None, Improver | None]:
        if self.matrix.shape[1] <= _DENSE_STATES:
            return None, None
        return sweeps.improver(self.matrix, operator, discount)
