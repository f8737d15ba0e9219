"""Reading a chance that is written as `poisson(mean)` or `binomial(trials, chance)`."""

import re
from collections.abc import Sequence
from math import lgamma, prod

import numpy as np
from numpy.typing import NDArray

from tutor import limits
from tutor.model.document import Node
from tutor.model.expression import FALSE, STEP, TRUE, Expr, Scope, build, const
from tutor.model.faults import FaultMessage, checked, undefined
from tutor.model.reader.changes import certain_fault
from tutor.model.rules import Case, Draw, Outcome
from tutor.model.variables import Variable

Floats = NDArray[np.float64]

_CALL = re.compile(r"(poisson|binomial) ?\(.*\)")
_TAIL = 1e-12  # a Poisson draw is cut off where all higher counts together are less likely than this
_USAGE = {
    "poisson": "Write poisson(mean), or poisson(mean, most) to count anything higher as `most`.",
    "binomial": "Write binomial(trials, chance).",
}


def distribution_in(node: Node) -> str:
    """The name of the distribution that this chance is, if it is one."""
    call = _CALL.fullmatch(node.words()) if node.is_text else None
    return call[1] if call else ""


def read_distribution(name: str, node: Node, arguments: Sequence[Expr], columns: Sequence[Variable]) -> Draw:
    """Where the arguments read the state, the probabilities are listed for each value of what they read."""
    kind = distribution_in(node)
    if len(arguments) not in ((1, 2) if kind == "poisson" else (2,)):
        raise node.error(_USAGE[kind])
    if kind == "poisson":
        mean, most = (*arguments, const(limits.DRAW_OUTCOMES))[:2]
        wrong = build("or", build("lt", mean, FALSE), _not_a_count(most))
        cause = "A Poisson draw needs a mean of 0 or more, and its `most` must be a whole number from 0 up."
        arguments = (mean, most)
    else:
        trials, chance = arguments
        wrong = build("or", _not_a_count(trials), build("lt", chance, FALSE), build("gt", chance, TRUE))
        cause = "A binomial draw needs a whole number of trials from 0 up, and a chance from 0 to 1."
    wrong = build("or", *map(undefined, arguments), wrong)
    guard = checked(TRUE, wrong, FaultMessage(node.line, cause))
    certain_fault(guard, node)
    cell, scope, cells = _tabulation(wrong.reads.union(*(each.reads for each in arguments)), columns, node)
    first, second = (np.where(scope(wrong), 0.0, scope(each)) + np.zeros(cells) for each in arguments)
    table = _poisson(first, second, node) if kind == "poisson" else _binomial(first, second, node)
    outcomes = (
        Outcome(const(count), build("mul", guard, _looked_up(cell, chances)), str(count))
        for count, chances in enumerate(table)
        if chances.any()
    )
    return Draw(name, (Case(TRUE, tuple(outcomes), line=node.line),), distribution=kind)


def _not_a_count(expr: Expr) -> Expr:
    return build("or", build("lt", expr, FALSE), build("ne", build("mod", expr, TRUE), FALSE))


def _tabulation(reads: frozenset[Expr], columns: Sequence[Variable], node: Node) -> tuple[Expr, Scope, int]:
    """Numbers the combinations of the values read. Gives that number, a scope of them all, and how many."""
    at = {read: len(columns) - 1 if read is STEP else read.tag for read in reads}
    read = {each: columns[at[each]] for each in sorted(reads, key=at.__getitem__)}
    sizes = [len(variable.values) for variable in read.values()]
    _check_size(prod(sizes), 1, node)
    cell = FALSE
    for each, variable in read.items():
        cell = build("add", build("mul", cell, const(len(variable.values))), each, const(-variable.low))
    positions = np.indices(sizes).reshape(len(sizes), prod(sizes))
    values = {each: row + variable.low for (each, variable), row in zip(read.items(), positions, strict=True)}
    return build("define", cell), Scope(values.__getitem__), prod(sizes)


def _check_size(cells: int, outcomes: float, node: Node) -> None:
    if outcomes > limits.DRAW_OUTCOMES:
        raise node.error(f"This draw is over the limit of {limits.DRAW_OUTCOMES:,} outcomes.")
    if cells * outcomes > limits.DRAW_PROBABILITIES:
        raise node.error(
            f"This draw is over the limit of {limits.DRAW_PROBABILITIES:,} probabilities. "
            "Let it read fewer variables, or smaller ones."
        )


def _looked_up(cell: Expr, chances: Floats) -> Expr:
    if (chances == chances[0]).all():
        return const(chances[0])
    return build("table", cell, tag=tuple(chances.tolist()))


def _log_factorials(count: int) -> Floats:
    return np.array([lgamma(number + 1) for number in range(count)])


def _log_power(base: Floats, exponent: NDArray[np.int_]) -> Floats:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(exponent == 0, 0.0, exponent * np.log(base))


def _poisson(means: Floats, most: Floats, node: Node) -> Floats:
    """A row for each count, and a column for each mean."""

    def uncapped(means: Floats, size: int) -> Floats:
        counts = np.arange(size)[:, None]
        chances: Floats = np.exp(_log_power(means, counts) - means - _log_factorials(size)[:, None])
        return chances

    tails = 1 - uncapped(means.max(keepdims=True), limits.DRAW_OUTCOMES).cumsum()
    tops = np.minimum(most, np.count_nonzero(tails >= _TAIL)).astype(int)
    _check_size(len(means), size := int(tops.max()) + 1, node)
    table = np.where(np.arange(size)[:, None] < tops, uncapped(means, size), 0.0)
    table[tops, np.arange(len(tops))] = np.maximum(1 - table.sum(axis=0), 0)
    return table


def _binomial(trials: Floats, chances: Floats, node: Node) -> Floats:
    """A row for each count, and a column for each number of trials with its chance."""
    _check_size(len(trials), trials.max() + 1, node)
    whole = trials.astype(int)
    logs, counts = _log_factorials(whole.max() + 1), np.arange(whole.max() + 1)[:, None]
    misses = np.maximum(whole - counts, 0)
    ways = logs[whole] - logs[counts] - logs[misses]
    table = np.exp(ways + _log_power(chances, counts) + _log_power(1 - chances, misses)) * (counts <= whole)
    scaled: Floats = table / table.sum(axis=0)
    return scaled
