"""Solving x = gains + discount · P x for a chain P, or the same with P transposed ("forward").

Either way the error is at most the residual times the chain's lifetime: its greatest expected number of
discounted steps. Backward that is in the largest entry, and forward in the sum of the entries.
"""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from tutor import limits
from tutor.errors import TooLargeError
from tutor.planning.exact.operators import Kernel
from tutor.planning.interface import Floats
from tutor.progress import checkpoint

EPSILON = float(np.finfo(np.float64).eps)
# A residual this small, next to the solution, is all rounding.
ROUNDING = 64 * EPSILON
# After this many rounds, it is worth asking what a direct solve would cost.
PATIENCE = 32

_LEAST_WORK = 1_000_000  # that a round counts for
_MEMORY = 12
_MOST_REMEMBERED = 12_000_000


def rounds(kernel: Kernel) -> Iterator[int]:
    """Counts an iterative method's rounds. Raises TooLargeError once they have had all the work allowed."""
    most = limits.SOLVER_WORK // max(kernel.size, _LEAST_WORK)
    yield from range(most)
    raise TooLargeError(
        f"The values have not settled after {most:,} rounds, the limit for a model of this size. "
        "A lower discount, or a horizon, would help."
    )


class Settling:
    """Tells when a residual is all rounding. That is judged more kindly the longer it has failed to fall."""

    def __init__(self) -> None:
        self._least, self._idle = np.inf, 0

    def __call__(self, residual: float, size: float) -> bool:
        self._least, self._idle = (residual, 0) if residual < self._least else (self._least, self._idle + 1)
        return residual <= ROUNDING * size * (1 + self._idle)


class Accelerator:
    """Anderson acceleration: proposes the mix of recent results whose changes most nearly cancel.

    It only proposes, and whoever uses it proves the result. Each time it stops making progress, the plain
    iteration takes over for twice as long as before, so whatever converges without it converges with it.
    """

    def __init__(self, size: int) -> None:
        memory = min(_MEMORY, max(2, _MOST_REMEMBERED // (2 * size)))
        self._changes, self._results = np.empty((memory, size)), np.empty((memory, size))
        self._products = np.zeros((memory, memory))
        self._last: tuple[Floats, Floats] | None = None
        self._held = 0
        self._least, self._best = np.inf, np.zeros(0)
        self._idle, self._rest, self._next_rest = 0, 0, 2

    def __call__(self, before: Floats, result: Floats) -> Floats:
        if self._rest:
            self._rest -= 1
            return result
        change = result - before
        size = float(change @ change)
        if size < self._least:
            self._least, self._best, self._idle = size, result, 0
        elif (idle := self._idle + 1) > len(self._changes):
            self._last, self._held, self._least = None, 0, np.inf
            self._rest, self._next_rest = self._next_rest, 2 * self._next_rest
            return self._best
        else:
            self._idle = idle
        last, self._last = self._last, (change, result)
        return result if last is None else self._mix(change, result, *last)

    def _mix(self, change: Floats, result: Floats, last_change: Floats, last_result: Floats) -> Floats:
        at = self._held % len(self._changes)
        self._held += 1
        held = min(self._held, len(self._changes))
        np.subtract(change, last_change, out=self._changes[at])
        np.subtract(result, last_result, out=self._results[at])
        self._products[at, :held] = self._products[:held, at] = self._changes[:held] @ self._changes[at]
        norms = np.sqrt(self._products.diagonal()[:held])
        if not norms.all():
            return result
        scaled = self._products[:held, :held] / np.outer(norms, norms) + 1e-12 * np.eye(held)
        weights = np.linalg.solve(scaled, self._changes[:held] @ change / norms) / norms
        mixed: Floats = result - weights @ self._results[:held]
        return mixed


class Equations:
    """With discount 1, every state of the chain must be able to leave it."""

    def __init__(self, chain: Kernel, discount: float, forward: bool = False) -> None:
        self._chain, self._discount, self._forward = chain, discount, forward
        self._inverse = chain.inverse(discount, forward, rounds=0)

    def solve(self, gains: Floats, slack: float = 0.0, start: Floats | None = None) -> Floats:
        """Until the residual is within `slack`, or is all rounding. Each column of `gains` is solved."""
        if self._inverse:
            return self._inverse(gains)
        solution = gains if start is None else start
        if gains.ndim == 2:
            columns = zip(gains.T.copy(), solution.T.copy(), strict=True)
            return np.column_stack([self.solve(column, slack, guess) for column, guess in columns])
        accelerate = Accelerator(len(gains))
        is_settled = Settling()
        for turn in rounds(self._chain):
            checkpoint("following the best policy")
            swept = self._sweep(gains, solution)
            residual = self._norm(swept - solution)
            if residual <= slack or is_settled(residual, self._norm(solution)):
                break
            if turn >= PATIENCE and turn.bit_count() == 1:
                self._inverse = self._chain.inverse(self._discount, self._forward, turn)
                if self._inverse:
                    return self._inverse(gains)
            solution = accelerate(solution, self._relax(gains, swept) if self._relax else swept)
        return swept

    def residual(self, gains: Floats, solution: Floats) -> float:
        return self._norm(self._sweep(gains, solution) - solution)

    @cached_property
    def _relax(self) -> Callable[[Floats, Floats], Floats] | None:
        return self._chain.relaxer(self._discount, self._forward)

    def _sweep(self, gains: Floats, solution: Floats) -> Floats:
        return gains + self._discount * (self._chain.push if self._forward else self._chain.pull)(solution)

    def _norm(self, numbers: Floats) -> float:
        return float(np.abs(numbers).sum(axis=0).max() if self._forward else np.abs(numbers).max())
