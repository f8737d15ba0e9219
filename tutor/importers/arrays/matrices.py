"""Users' matrices, dense or sparse, as one stack of sparse rows: row a·S + s is action a in state s."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from tutor.errors import TutorError
from tutor.importers.arrays.layout import Layout
from tutor.model.tables import Integers

Stack = sparse.csr_array
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_SUM_TOLERANCE = 1e-6


def floats(given: Any, what: str) -> Floats:
    try:
        return np.asarray(given).astype(np.float64, casting="same_kind", copy=False)
    except (TypeError, ValueError) as error:
        raise TutorError(f"{what} must be an array of numbers, with rows of equal length.") from error


def shape_words(shape: tuple[int, ...]) -> str:
    return "×".join(map(str, shape)) or "a single number"


def holds_sparse(given: Any) -> bool:
    """Whether this is a list of matrices with a sparse one among them."""
    return isinstance(given, list | tuple) and any(map(sparse.issparse, given))


def stacked(given: Any, what: str) -> Stack:
    """A copy of the A matrices of S×S. Entries keep their order, and one listed twice stays twice."""
    parts: Any
    if holds_sparse(given):
        parts = [part if sparse.issparse(part) else floats(part, what) for part in given]
        shapes = list(dict.fromkeys((len(parts), *part.shape) for part in parts))
    else:
        parts = given if sparse.issparse(given) else floats(given, what)
        shapes = [np.shape(parts)]
    shape = shapes[0]
    if len(shapes) > 1 or len(shape) != 3 or shape[1] != shape[2] or 0 in shape:
        is_by_state = len(shape) == 3 and shape[0] == shape[2] != shape[1]
        raise TutorError(
            f"{what} must be an A×S×S array or a list of S×S matrices, one for each action, "
            f"but it is {' and '.join(map(shape_words, shapes))}."
            + (' If it is S×A×S, pass axes="sas".' if is_by_state else "")
        )
    if isinstance(parts, np.ndarray):
        return _from_dense(parts.reshape(-1, shape[2]))
    stack = Stack(sparse.vstack([Stack(parts[at], dtype=np.float64) for at in range(shape[0])], format="csr"))
    stack.indices, stack.indptr = stack.indices.astype(np.int32, copy=False), stack.indptr.astype(np.int32)
    return stack


def _from_dense(rows: Floats) -> Stack:
    """Several times as fast as SciPy's conversion, which lists each entry's row on the way."""
    present = rows != 0
    starts = np.concatenate([[0], np.cumsum(np.count_nonzero(present, axis=1))], dtype=np.int32)
    columns = np.broadcast_to(np.arange(rows.shape[1], dtype=np.int32), rows.shape)
    return Stack((rows[present], columns[present], starts), rows.shape)


def entry_rows(stack: Stack) -> Integers:
    return np.repeat(np.arange(stack.shape[0], dtype=stack.indptr.dtype), np.diff(stack.indptr))


def row_of(stack: Stack, entry: int) -> int:
    return int(np.searchsorted(stack.indptr, entry, side="right")) - 1


def rows_with(stack: Stack, entries: Flags) -> Flags:
    """Which rows hold any of these entries."""
    found = np.zeros(stack.shape[0], dtype=bool)
    found[entry_rows(stack)[entries]] = True
    return found


def keep_rows(stack: Stack, used: Flags, layout: Layout) -> Flags:
    """Drop zeros and the rows not in use, check and rescale the rest, and say which entries remain."""
    stack.data[np.repeat(~used, np.diff(stack.indptr))] = 0
    kept: Flags = stack.data != 0
    stack.eliminate_zeros()
    if not (is_sound := stack.data > 0).all():
        entry = int(is_sound.argmin())
        raise TutorError(
            f"In {layout.row_words(row_of(stack, entry))}, the probability of "
            f"{layout.state_words(stack.indices[entry])} is {stack.data[entry]:g}: "
            "it can't be negative or missing."
        )
    totals = np.where(used, stack @ np.ones(stack.shape[1]), 1.0)
    misses = np.abs(totals - 1)
    if (wrong := np.flatnonzero(misses > _SUM_TOLERANCE)).size:
        total = totals[wrong[0]]
        raise TutorError(
            f"In {layout.row_words(wrong[0])}, the probabilities add up to {total:.9g}, not 1."
            + ("" if total else " List the state as terminal, or rule the action out with a reward of -inf.")
        )
    if misses.max() > 4 * np.finfo(float).eps:
        stack.data /= np.repeat(totals, np.diff(stack.indptr))
    return kept
