"""Interval arithmetic: cheap bounds on an expression, never too tight and often too wide."""

from collections.abc import Callable
from functools import reduce

import numpy as np

from tutor.model.domain import Domain
from tutor.model.expression import OPERATORS, Expr, Numbers, listed

Interval = tuple[Numbers, Numbers]


class Intervals:
    """Bounds expressions, given bounds on the leaves. Arrays of bounds broadcast."""

    def __init__(self, read: Callable[[Expr], Interval]) -> None:
        self._read = read
        self._known: dict[Expr, Interval] = {}

    def __call__(self, expr: Expr) -> Interval:
        with np.errstate(all="ignore"):
            return self._bound(expr)

    def _bound(self, expr: Expr) -> Interval:
        if expr not in self._known:
            self._known[expr] = self._compute(expr)
        return self._known[expr]

    def _compute(self, expr: Expr) -> Interval:
        if expr.op == "const":
            return expr.tag, expr.tag
        if expr.op == "table":
            return float(listed(expr).min()), float(listed(expr).max())
        if expr.op in ("define", "check"):
            return self._bound(expr.args[0])
        if not expr.args:
            return self._read(expr)
        low, high = _apply(expr.op, [self._bound(arg) for arg in expr.args])
        # Infinity less infinity could be anything.
        return np.fmax(low, -np.inf), np.fmin(high, np.inf)


def _apply(op: str, operands: list[Interval]) -> Interval:
    if op == "cases":
        return _cases(operands)
    if op in ("and", "or"):
        operands = [_truth(operand) for operand in operands]
    if op in ("add", "min", "max", "and", "or"):
        lows, highs = zip(*operands, strict=True)
        return reduce(OPERATORS[op], lows) * 1.0, reduce(OPERATORS[op], highs) * 1.0
    return _unary(op, operands[0]) if len(operands) == 1 else _binary(op, *operands)


def _truth(operand: Interval) -> Interval:
    """Whether it is surely true, and whether it may be."""
    low, high = operand
    return np.greater(low, 0) | np.less(high, 0), np.not_equal(low, 0) | np.not_equal(high, 0)


def _cases(operands: list[Interval]) -> Interval:
    low, high = operands[-1]
    for at in range(len(operands) - 3, -1, -2):
        (surely, maybe), (least, most) = _truth(operands[at]), operands[at + 1]
        low = np.where(surely, least, np.where(maybe, np.minimum(low, least), low))
        high = np.where(surely, most, np.where(maybe, np.maximum(high, most), high))
    return low, high


def _unary(op: str, operand: Interval) -> Interval:
    low, high = operand
    if op == "neg":
        return -high, -low
    if op == "abs":
        return np.maximum(np.maximum(low, -high), 0), np.maximum(-low, high)
    surely, maybe = _truth(operand)
    return 1.0 - maybe, 1.0 - surely


def _binary(op: str, left: Interval, right: Interval) -> Interval:
    (a, b), (c, d) = left, right
    if op in ("eq", "ne"):
        equal = (np.equal(a, d) & np.equal(b, c)) * 1.0, (np.less_equal(a, d) & np.less_equal(c, b)) * 1.0
        return equal if op == "eq" else _unary("not", equal)
    if op == "mod":
        known = np.equal(a, b) & np.equal(c, d)
        return np.where(known, np.mod(a, c), np.minimum(c, 0)), np.where(
            known, np.mod(a, c), np.maximum(d, 0)
        )
    corners = [OPERATORS[op](x, y) * 1.0 for x in left for y in right]
    low, high = reduce(np.fmin, corners), reduce(np.fmax, corners)
    if op in ("div", "floordiv"):
        through_zero = np.less_equal(c, 0) & np.greater_equal(d, 0)
        return np.where(through_zero, -np.inf, low), np.where(through_zero, np.inf, high)
    return low, high


def bounds(expr: Expr, domain: Domain) -> tuple[float, float]:
    """No state, choice or draw takes `expr` outside these."""

    def read(leaf: Expr) -> Interval:
        if leaf.op == "action":
            return 0.0, 1.0
        if leaf.op == "draw":
            change = domain.rules.draws[leaf.tag].change
            spans = [intervals(outcome.value) for case in change for outcome in case.outcomes]
            return min(low for low, _ in spans), max(high for _, high in spans)
        column = domain.columns[-1 if leaf.op == "step" else leaf.tag]
        return float(column.low), float(column.high)

    intervals = Intervals(read)
    low, high = intervals(expr)
    return float(low), float(high)
