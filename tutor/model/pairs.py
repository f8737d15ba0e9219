"""Batches of state-choice pairs, on which rewards and transitions are evaluated as arrays."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tutor import limits
from tutor.errors import TooLargeError
from tutor.model.choices import Flags, LegalChoices, menu, taken
from tutor.model.domain import Domain
from tutor.model.expression import Expr, Numbers, Scope
from tutor.model.variables import Choice, State, States

Indices = NDArray[np.integer[Any]]


@dataclass(frozen=True, eq=False)
class Pairs:
    """Pair i is choice `choices[picks[i]]` in state `states[rows[i]]`. `rows` never falls."""

    domain: Domain
    states: States
    choices: Sequence[Choice]
    rows: Indices
    picks: Indices

    @classmethod
    def at(cls, domain: Domain, state: State, choices: Sequence[Choice]) -> "Pairs":
        picks = np.arange(len(choices))
        return cls(domain, np.array([state]), choices, np.zeros_like(picks), picks)

    @classmethod
    def legal(cls, domain: Domain, states: States, offered: LegalChoices) -> "Pairs":
        rows, picks = np.divmod(np.flatnonzero(offered.legal.T), max(len(offered.choices), 1))
        return cls(domain, states, offered.choices, rows, picks)

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def by_state(self) -> Scope:
        return self.domain.scope(self.states)

    @cached_property
    def by_choice(self) -> Scope:
        return taken(self.choices)

    def evaluate(self, expr: Expr, entries: Indices | None = None) -> Numbers:
        """An expression that reads no draw, at each pair. `entries` are what the leaf `entry` reads."""
        return np.broadcast_to(_PairScope(self, entries)(expr), len(self))

    def halves(self) -> tuple["Pairs", "Pairs"]:
        middle = len(self.states) // 2
        cut = np.searchsorted(self.rows, middle)
        return (
            Pairs(self.domain, self.states[:middle], self.choices, self.rows[:cut], self.picks[:cut]),
            Pairs(
                self.domain, self.states[middle:], self.choices, self.rows[cut:] - middle, self.picks[cut:]
            ),
        )


class _PairScope(Scope):
    """Works out what reads only the state, or only the choice, once for each and not for each pair."""

    def __init__(self, pairs: Pairs, entries: Indices | None) -> None:
        super().__init__(lambda _: entries)
        self._pairs = pairs

    def _evaluate(self, expr: Expr) -> Numbers:
        kinds = {leaf.op for leaf in expr.reads}
        if kinds == {"action"}:
            return self._pairs.by_choice(expr)[self._pairs.picks]
        if kinds and kinds <= {"variable", "step"}:
            return self._pairs.by_state(expr)[self._pairs.rows]
        return super()._evaluate(expr)


def legal_pairs(domain: Domain, states: States, most: int = limits.CHOICES) -> Iterator[tuple[Pairs, Flags]]:
    """Every legal pair, in as many runs of states as memory needs, with the states that have a fault."""
    try:
        offered = menu(domain, states, most)
    except TooLargeError:
        if len(states) == 1:
            raise
        for half in np.array_split(states, 2):
            yield from legal_pairs(domain, half, most)
    else:
        yield Pairs.legal(domain, states, offered), offered.faulty


def size(domain: Domain, columns: Iterable[int] | None = None) -> int:
    """How many combinations of values these columns have; by default, all the variables."""
    chosen = domain.variables if columns is None else [domain.columns[at] for at in columns]
    return prod(len(column.values) for column in chosen)


def grid(domain: Domain, columns: Sequence[int], over: State | None = None) -> States:
    """Every combination of these columns' values, the last changing fastest, laid over a state."""
    states = empty_states(domain, size(domain, columns))
    states[:] = domain.start if over is None else over
    inner = len(states)
    for at in columns:
        count = size(domain, [at])
        inner //= count
        states[:, at].reshape(-1, count, inner)[:] = np.arange(count)[:, None]
    return states


def empty_states(domain: Domain, count: int) -> States:
    """An uninitialised array of states, in the narrowest integers and in column-major order."""
    widest = max(len(column.values) for column in domain.columns)
    return np.empty((count, len(domain.columns)), dtype=np.min_scalar_type(-widest - 1), order="F")


def run_starts(counts: Indices) -> Indices:
    """Where each run begins, when runs of these lengths stand one after another."""
    starts: Indices = counts.cumsum() - counts
    return starts


def concatenated_ranges(starts: Indices, counts: Indices) -> Indices:
    """The numbers from each start onwards, as many as its count, one run after another."""
    found: Indices = (starts + counts - counts.cumsum()).repeat(counts)
    found += np.arange(len(found))
    return found
