"""Rewards given as arrays: one figure for each state, for each state and action, or for each transition."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse

from tutor.errors import TutorError
from tutor.importers.arrays.layout import Layout
from tutor.importers.arrays.matrices import (
    Flags,
    Floats,
    Stack,
    entry_rows,
    floats,
    holds_sparse,
    row_of,
    rows_with,
    shape_words,
    stacked,
)
from tutor.model.expression import TRUE, Expr, build, const
from tutor.model.rules import Payment, Reward
from tutor.model.tables import Tables


@dataclass(frozen=True, eq=False)
class Payoff:
    name: str
    amounts: Floats  # for each row of the stack, or for each of its entries
    by_entry: bool

    def rows_where(self, stack: Stack, flags: Flags) -> Flags:
        """From a flag for each amount to a flag for each row."""
        return rows_with(stack, flags & (stack.data != 0)) if self.by_entry else flags

    def keeping(self, entries: Flags) -> "Payoff":
        return replace(self, amounts=self.amounts[entries]) if self.by_entry else self


def read_payoff(name: str, given: Any, stack: Stack) -> Payoff:
    size = stack.shape[1]
    count = stack.shape[0] // size
    what = f"The reward '{name}'"
    is_sparse = bool(sparse.issparse(given))
    if holds_sparse(given) or (is_sparse and given.ndim == 3):
        matrices = stacked(given, what)
        if matrices.shape == stack.shape:
            return Payoff(name, _at_entries(matrices, stack), by_entry=True)
        shape: tuple[int, ...] = (matrices.shape[0] // matrices.shape[1], *matrices.shape[1:] * 2)
    else:
        given = given if is_sparse else floats(given, what)
        shape = given.shape
        if shape == (count, size, size):
            return Payoff(name, given.reshape(-1, size)[entry_rows(stack), stack.indices], by_entry=True)
        if shape in ((size,), (size, 1), (size, count)):
            table = floats(given.toarray() if is_sparse else given, what).reshape(size, -1)
            return Payoff(name, np.broadcast_to(table, (size, count)).T.flatten(), by_entry=False)
    raise TutorError(
        f"{what} must have the shape S ({size}), S×A ({size}×{count}) or A×S×S ({count}×{size}×{size}), "
        f"but it is {shape_words(shape)}." + (" Transpose it." if shape == (count, size) else "")
    )


def _at_entries(matrices: Stack, stack: Stack) -> Floats:
    # Matched one to one, a successor that is listed twice can pay differently each time.
    if np.array_equal(matrices.indptr, stack.indptr) and np.array_equal(matrices.indices, stack.indices):
        return floats(matrices.data, "R")
    matrices.sum_duplicates()
    return floats(matrices[entry_rows(stack), stack.indices], "R")


def step_reward(
    payoff: Payoff, stack: Stack, used: Flags, tables: Tables, layout: Layout, labels: Mapping[float, str]
) -> Reward:
    counted = np.ones(len(payoff.amounts), dtype=bool) if payoff.by_entry else used
    if (wrong := np.flatnonzero(counted & ~np.isfinite(payoff.amounts))).size:
        row = row_of(stack, wrong[0]) if payoff.by_entry else wrong[0]
        raise TutorError(f"In {layout.row_words(row)}, '{payoff.name}' pays {payoff.amounts[wrong[0]]}.")
    amounts = _as_paid(payoff.amounts, counted)
    if payoff.by_entry:
        amount = tables.by_entry(amounts)
    else:
        amount = _by_action(amounts.reshape(len(layout.actions), -1), tables)
    return Reward(payoff.name, _payments(amount, amounts, labels))


def final_reward(
    name: str, amounts: Floats, stops: Flags, tables: Tables, labels: Mapping[float, str]
) -> Reward:
    paid = _as_paid(amounts, stops)
    return Reward(name, _payments(tables.by_state(paid), paid, labels), final=True)


def read_final_amounts(name: str, given: Any, layout: Layout) -> Floats:
    """A figure for each state, from an array or from a mapping of some states to theirs."""
    what, size = f"The final reward '{name}'", len(layout.states)
    if isinstance(given, Mapping):
        amounts = np.zeros(size)
        amounts[[layout.number(state) for state in given]] = floats(list(given.values()), what)
    else:
        amounts = floats(given, what)
    if amounts.shape != (size,):
        raise TutorError(f"{what} must have the shape S ({size}), but it is {shape_words(amounts.shape)}.")
    if (wrong := np.flatnonzero(~np.isfinite(amounts))).size:
        raise TutorError(f"In {layout.state_words(wrong[0])}, '{name}' pays {amounts[wrong[0]]}.")
    return amounts


def _as_paid(amounts: Floats, counted: Flags) -> Floats:
    """With figures that are never paid replaced by one that is, so that they make no floor or scenario."""
    return (
        np.where(counted, amounts, amounts[counted.argmax()])
        if counted.any()
        else np.zeros(len(amounts) or 1)
    )


def _by_action(amounts: Floats, tables: Tables) -> Expr:
    if (amounts == amounts[0]).all():
        return tables.by_state(amounts[0].copy())
    return tables.by_row(amounts.ravel())


def _payments(amount: Expr, paid: Floats, labels: Mapping[float, str]) -> tuple[Payment, ...]:
    """A case for each labelled figure, and one for all the others unless they are 0."""
    shared = build("define", amount) if labels else amount
    cases = [
        Payment(build("eq", shared, const(value)), const(value), label)
        for value, label in labels.items()
        if value in paid
    ]
    is_covered = cases and np.isin(paid, [0, *labels]).all()
    return (*cases, *([] if is_covered else [Payment(TRUE, shared)]))
