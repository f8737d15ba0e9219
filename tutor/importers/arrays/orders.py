"""The ways in which other libraries arrange P and R, turned into ours: one S×S matrix for each action."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

from tutor import limits
from tutor.errors import TooLargeError, TutorError
from tutor.importers.arrays.matrices import Floats, Stack, floats, holds_sparse, shape_words
from tutor.model.tables import Integers

Rewards = Mapping[str, Any]

_READINGS = {"ass": "P[action, state, next state]", "sas": "P[state, action, next state]"}


def by_action(P: Any, rewards: Rewards, axes: str, s_indices: Any, a_indices: Any) -> tuple[Any, Rewards]:
    if axes not in tuple(_READINGS):
        choices = " or ".join(f"'{name}' for {reading}" for name, reading in _READINGS.items())
        raise TutorError(f"axes must be {choices}, not {axes!r}.")
    P, rewards = _unboxed(P), {name: _unboxed(given) for name, given in rewards.items()}
    if s_indices is not None or a_indices is not None:
        return _from_pairs(P, rewards, _indices(s_indices, "s_indices"), _indices(a_indices, "a_indices"))
    if axes == "ass":
        return P, rewards
    if sparse.issparse(P) or holds_sparse(P):
        raise TutorError("With axes='sas', P must be dense. Give a sparse one with s_indices and a_indices.")
    P = floats(P, "P")
    if P.ndim != 3 or P.shape[0] != P.shape[2]:
        raise TutorError(f"With axes='sas', P must be an S×A×S array, but it is {shape_words(P.shape)}.")
    return P.swapaxes(0, 1), {name: _swapped(name, given, P.shape) for name, given in rewards.items()}


def reading_note(P: Any, rewards: Rewards, axes: str) -> str:
    """With as many actions as states, either order is a valid model. If they differ, say which was read."""
    if not _is_cube(P) or all(
        np.array_equal(cube, np.swapaxes(cube, 0, 1)) for cube in filter(_is_cube, (P, *rewards.values()))
    ):
        return ""
    other = "sas" if axes == "ass" else "ass"
    return (
        f"There are as many actions as states, so the arrays fit two orders. "
        f"I read them as {_READINGS[axes]}. "
        f'If they are {_READINGS[other]}, pass axes="{other}".'
    )


def _is_cube(given: Any) -> bool:
    if sparse.issparse(given) or holds_sparse(given):
        return False
    shape = np.shape(given)
    return len(shape) == 3 and len(set(shape)) == 1


def _unboxed(given: Any) -> Any:
    """pymdptoolbox keeps its matrices in an array of objects."""
    return given.tolist() if isinstance(given, np.ndarray) and given.dtype == object else given


def _swapped(name: str, given: Any, shape: tuple[int, ...]) -> Any:
    if sparse.issparse(given):
        return given
    amounts = floats(given, f"The reward '{name}'")
    if amounts.ndim == 3 and amounts.shape != shape:
        raise TutorError(
            f"With axes='sas', the reward '{name}' must have the shape S, S×A or S×A×S "
            f"({shape_words(shape)}), but it is {shape_words(amounts.shape)}."
        )
    return amounts.swapaxes(0, 1) if amounts.ndim == 3 else amounts


def _indices(given: Any, what: str) -> Integers:
    numbers = floats([] if given is None else given, what)
    if (
        numbers.ndim != 1
        or not numbers.size
        or not (np.isfinite(numbers) & (numbers >= 0)).all()
        or (numbers % 1).any()
    ):
        raise TutorError(
            f"For state-action pairs, {what} must list a whole number from 0 up for each row of P."
        )
    return np.minimum(numbers, limits.VALUES).astype(np.intp)


def _from_pairs(P: Any, rewards: Rewards, states: Integers, actions: Integers) -> tuple[Any, Rewards]:
    """QuantEcon's form: a row of P and a reward for each pair that is allowed."""
    P = P if sparse.issparse(P) else floats(P, "P")
    if P.ndim != 2 or not P.shape[0] == len(states) == len(actions):
        raise TutorError(
            f"For state-action pairs, P must have a row for each pair and a column for each state. It is "
            f"{shape_words(P.shape)}, with {len(states):,} s_indices and {len(actions):,} a_indices."
        )
    size, count = P.shape[1], int(actions.max()) + 1
    if states.max() >= size:
        raise TutorError(f"s_indices has the state {states.max()}, but P's states run from 0 to {size - 1}.")
    if count > limits.ACTIONS:
        raise TooLargeError(f"a_indices is over the limit of {limits.ACTIONS:,} actions.")
    if size * count > limits.EXACT_VALUES:
        raise TooLargeError(f"The states times the actions are over the limit of {limits.EXACT_VALUES:,}.")
    rows = actions * size + states
    if (repeated := np.flatnonzero(np.bincount(rows)[rows] > 1)).size:
        raise TutorError(f"State {states[repeated[0]]}, action {actions[repeated[0]]} is listed twice.")
    placing = Stack((np.ones(len(rows)), (rows, np.arange(len(rows)))), shape=(count * size, len(rows)))
    stack = Stack(placing @ Stack(P, dtype=np.float64))

    def table(name: str, given: Any) -> Floats:
        amounts = floats(given, f"The reward '{name}'")
        if amounts.shape != rows.shape:
            raise TutorError(
                f"The reward '{name}' must have a figure for each of the {len(rows):,} pairs, "
                f"but it is {shape_words(amounts.shape)}."
            )
        found = np.full((size, count), -np.inf)
        found[states, actions] = amounts
        return found

    matrices = [stack[first : first + size] for first in range(0, count * size, size)]
    return matrices, {name: table(name, given) for name, given in rewards.items()}
