"""Transitions given as arrays, in place of effects and dynamics.

Everything else about such a domain is in its Rules as usual, as expressions that look figures up by
state (`by_state`), by state and action (`by_row`) or by the transition that happens (`by_entry`).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tutor.model.expression import ENTRY, FALSE, Expr, Lookup, build, const, leaf
from tutor.model.variables import States, Variable

Integers = NDArray[np.integer[Any]]


@dataclass(frozen=True, eq=False)
class Tables:
    """The A matrices of S×S probabilities, stacked, in compressed sparse rows: row a·S + s is action a in s.

    A row may list a successor twice, say with different rewards. Its probabilities are above 0 and add up
    to 1; it may be empty only where the action is illegal or the state has ended.
    """

    variables: Sequence[Variable]
    states: States  # the values' positions for each of the S states; they need not cover the whole grid
    starts: Integers  # where each of the A·S rows begins among the entries, and where the last ends
    targets: Integers  # each entry's next state
    probabilities: NDArray[np.float64]
    is_full: bool = False  # every row lists every state, in order

    @cached_property
    def number(self) -> Expr:
        """Which of the S states the variables describe, or -1 if none."""
        sizes = [len(variable.values) for variable in self.variables]
        terms = [
            build(
                "mul",
                build("add", leaf("variable", at), const(-variable.low)),
                const(prod(sizes[at + 1 :])),
            )
            for at, variable in enumerate(self.variables)
        ]
        cell = build("add", *terms)
        numbers = np.full(prod(sizes), -1)
        numbers[np.ravel_multi_index(tuple(self.states.T), sizes)] = np.arange(len(self.states))
        if not np.array_equal(numbers, np.arange(len(numbers))):
            cell = build("table", cell, tag=Lookup(numbers))
        return build("define", cell)

    @property
    def exists(self) -> Expr:
        """The condition that the variables describe one of the S states."""
        return build("ge", self.number, FALSE)

    def by_state(self, numbers: NDArray[Any]) -> Expr:
        """The expression for a number or truth value given for each of the S states."""
        return _look_up(self.number, numbers)

    def by_row(self, numbers: NDArray[Any]) -> Expr:
        """The expression for a number given for each of the A·S rows."""
        firsts = range(0, len(numbers), len(self.states))
        first = build("add", *(build("mul", leaf("action", at), const(row)) for at, row in enumerate(firsts)))
        return _look_up(build("add", first, self.number), numbers)

    def by_entry(self, numbers: NDArray[Any]) -> Expr:
        """The expression for a number given for each entry. Only the amounts of rewards may read it."""
        return _look_up(ENTRY, numbers)


def _look_up(index: Expr, numbers: NDArray[Any]) -> Expr:
    if (numbers == numbers[0]).all():
        return const(numbers[0])
    return build("table", index, tag=Lookup(numbers))
