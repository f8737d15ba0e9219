"""How the pairs of a state and a choice are laid out in one array. Every state has at least one pair."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from tutor.model.choices import Flags
from tutor.model.pairs import Indices, concatenated_ranges, run_starts
from tutor.planning.interface import Floats

Number = TypeVar("Number", bound=np.generic)


@dataclass(frozen=True, eq=False)
class Ragged:
    """State by state, with only the legal choices."""

    counts: Indices  # of each state's pairs
    chosen: Indices  # the number of each pair's choice

    @cached_property
    def _starts(self) -> Indices:
        return run_starts(self.counts)

    def best(self, numbers: NDArray[Number]) -> NDArray[Number]:
        return np.maximum.reduceat(numbers, self._starts)

    def at_least(self, numbers: Floats, limits: Floats) -> Flags:
        """Whether each pair's number reaches its state's limit."""
        return numbers >= np.repeat(limits, self.counts)

    def first(self, flags: Flags) -> Indices:
        """Each state's first flagged pair. It must have one."""
        flagged = np.flatnonzero(flags)
        return flagged[np.searchsorted(flagged, self._starts)]

    def of(self, rows: Indices) -> Indices:
        return concatenated_ranges(self._starts[rows], self.counts[rows])

    @cached_property
    def owners(self) -> Indices:
        return np.repeat(np.arange(len(self.counts), dtype=np.int32), self.counts)

    def picks(self, pairs: Indices) -> Indices:
        return self.chosen[pairs]


@dataclass(frozen=True, eq=False)
class Uniform:
    """Choice by choice, with every choice in every state."""

    choices: int
    size: int

    def best(self, numbers: NDArray[Number]) -> NDArray[Number]:
        best: NDArray[Number] = numbers.reshape(self.choices, -1).max(axis=0)
        return best

    def at_least(self, numbers: Floats, limits: Floats) -> Flags:
        return (numbers.reshape(self.choices, -1) >= limits).ravel()

    def first(self, flags: Flags) -> Indices:
        # `argmax` along the slow axis would copy the array and call a loop for each state.
        countdown = np.arange(self.choices, 0, -1, dtype=np.min_scalar_type(self.choices))
        left = (flags.reshape(self.choices, -1) * countdown[:, None]).max(axis=0)
        pairs: Indices = np.multiply(self.choices - left, self.size, dtype=np.intp)
        pairs += np.arange(self.size)
        return pairs

    def of(self, rows: Indices) -> Indices:
        return np.add.outer(np.arange(self.choices) * self.size, rows).ravel()

    @cached_property
    def owners(self) -> Indices:
        return np.tile(np.arange(self.size, dtype=np.int32), self.choices)

    def picks(self, pairs: Indices) -> Indices:
        return pairs // self.size


Layout = Ragged | Uniform
