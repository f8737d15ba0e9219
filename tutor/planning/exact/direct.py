"""Solving a sparse chain's equations by elimination, where sweeps would take longer."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Any

import numpy as np
import scipy

from tutor.planning.exact.graphs import Matrix, band_width
from tutor.planning.interface import Floats
from tutor.progress import waiting_for

DENSE_STATES = 600
_STATES_IN_A_ROUND = 150
# Beyond these, the factors may not fit in memory.
_MOST_STATES = 1_200_000
_WIDEST_BAND = 3_000


def dense_cost(states: int) -> float:
    """About how many rounds of sweeps elimination is worth, if it makes no use of zeros."""
    return (states / _STATES_IN_A_ROUND) ** 3


def cost(chain: Matrix) -> float:
    """About how many rounds of sweeps elimination is worth; infinite if it is not to be risked."""
    if chain.shape[0] <= DENSE_STATES:
        return dense_cost(chain.shape[0])
    band = band_width(chain) if chain.shape[0] <= _MOST_STATES else inf
    if band > _WIDEST_BAND:
        return inf
    # Where few states lie outside one band, as in a graph with no structure, the factors are dense.
    return band / 5 * max(1, 4 * band**2 / chain.shape[0] / 100)


def inverse(chain: Matrix, discount: float, forward: bool) -> Callable[[Floats], Floats]:
    """Raises LinAlgError or RuntimeError if the chain is left so seldom that rounding hides it."""
    size = chain.shape[0]
    if size <= DENSE_STATES:
        dense = chain.toarray()
        dense *= discount
        return _dense_inverse(dense.T if forward else dense)
    # Imported late, since it is slow to load and seldom needed.
    from scipy.sparse.linalg import splu

    # The diagonal dominates, so no pivoting is needed.
    factors: Any = waiting_for(
        partial(splu, (scipy.sparse.eye_array(size) - discount * chain).tocsc(), diag_pivot_thresh=0),
        "solving",
    )
    return lambda gains: factors.solve(gains, "T" if forward else "N")


def _dense_inverse(chain: Floats) -> Callable[[Floats], Floats]:
    """Only the states that both lead somewhere and are led to need eliminating."""
    core = np.flatnonzero(chain.any(axis=0) & chain.any(axis=1))
    system = np.eye(len(core)) - chain[core][:, core]

    def solve(gains: Floats) -> Floats:
        found = gains.astype(np.float64)
        found[core] = 0
        found[core] = np.linalg.solve(system, (gains + chain @ found)[core])
        return gains + chain @ found

    return solve
