"""Expressions compiled for the inner loop of simulation.

They give what `Scope` gives, but faster: a quantity that is the same in every run stays a plain number, so
that whole branches are skipped (most actions are out of the question at most steps), and whole numbers stay
in the narrowest type that holds them. Call them with NumPy's warnings off, as branches that do not apply
may divide by zero.
"""

import operator
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
from numpy import ndarray

from tutor.model.expression import COMPARISONS, OPERATORS, Expr, Numbers, build, const, first_match, listed

# The leaves' values, and what has been worked out from them so far.
Known = dict[Expr, Numbers]
Compiled = Callable[[Known], Numbers]
# The lowest and highest of what is surely a whole number.
Span = tuple[int, int]

_TRUTHS = ("and", "or", "not", *COMPARISONS)
_ARITHMETIC: dict[str, tuple[Callable[[Any, Any], Any], np.ufunc]] = {
    "add": (operator.add, np.add),
    "mul": (operator.mul, np.multiply),
    "min": (min, np.minimum),
    "max": (max, np.maximum),
}


def narrowest(span: Span | None) -> type[np.generic]:
    if span is not None:
        for kind in (np.int8, np.int16, np.int32):
            if max(-span[0], span[1]) < 2 ** (8 * kind().itemsize - 1):
                return kind
    return np.float64


def anywhere(mask: Numbers) -> bool:
    return bool(np.count_nonzero(mask) if type(mask) is ndarray else mask)


def narrowed(known: Known, rows: ndarray) -> Known:
    return {expr: held.take(rows) if type(held) is ndarray else held for expr, held in known.items()}


def matching(conditions: Sequence[Expr]) -> list[Expr]:
    """For each condition, that it is the first to hold."""
    first = build("define", first_match(((each, const(at)) for at, each in enumerate(conditions)), const(-1)))
    return [*conditions[:1], *(build("eq", first, const(at)) for at in range(1, len(conditions)))]


def _select(mask: ndarray, then: Numbers, otherwise: Numbers, kind: type[np.generic]) -> Numbers:
    # `where` takes ten times as long as these.
    mask = mask.astype(bool, copy=False)
    if kind is np.bool_:
        return _either(_both(mask, then), _both(~mask, otherwise))
    if kind is np.float64:
        return np.where(mask, kind(then), otherwise)
    change = np.subtract(then, otherwise, dtype=kind)
    return np.add(otherwise, change * mask.view(np.int8), dtype=kind)


def _both(mask: ndarray, other: Numbers) -> Numbers:
    return np.logical_and(mask, other) if type(other) is ndarray else mask if other else False


def _either(one: Numbers, other: Numbers) -> Numbers:
    return other if one is False else one if other is False else one | other


class Compiler:
    """`spans` covers the leaves that are given; `meanings` stand in for the other leaves."""

    def __init__(self, spans: Mapping[Expr, Span], meanings: Mapping[Expr, Expr]) -> None:
        self._spans: dict[Expr, Span | None] = dict(spans)
        self._meanings = meanings
        self._compiled: dict[Expr, Compiled] = {}

    def __call__(self, expr: Expr) -> Compiled:
        if expr not in self._compiled:
            self._compiled[expr] = self._compile(expr)
        return self._compiled[expr]

    def span(self, expr: Expr) -> Span | None:
        if expr not in self._spans:
            self._spans[expr] = self._find_span(expr)
        return self._spans[expr]

    def _find_span(self, expr: Expr) -> Span | None:
        op, args = expr.op, expr.args
        if op == "const":
            return (int(expr.tag), int(expr.tag)) if expr.tag.is_integer() else None
        if op in _TRUTHS:
            return 0, 1
        if op in ("define", "check") or expr in self._meanings:
            return self.span(self._meanings.get(expr) or args[0])
        operands = (*args[1::2], args[-1]) if op == "cases" else args
        spans = [span for span in map(self.span, operands) if span]
        if op not in ("cases", "neg", *_ARITHMETIC) or len(spans) < len(operands):
            return None
        # Wide enough for the operands and for each partial result too.
        lows, highs = [min(low, 0) for low, _ in spans], [max(high, 0) for _, high in spans]
        if op == "add":
            return sum(lows), sum(highs)
        if op == "mul":
            highs = lows = [*lows, *highs, *(one * other for one, other in product(*spans))]
        return (-max(highs), -min(lows)) if op == "neg" else (min(lows), max(highs))

    def _compile(self, expr: Expr) -> Compiled:
        op, args = expr.op, expr.args
        if op == "const":
            number = int(expr.tag) if expr.tag.is_integer() and abs(expr.tag) < 2**53 else expr.tag
            return lambda _: number
        if op == "define" or expr in self._meanings:
            return _remembered(expr, self(self._meanings.get(expr) or args[0]))
        if not args:
            return operator.itemgetter(expr)
        if op == "check":
            return self(args[0])
        parts = [self(arg) for arg in args]
        if op in COMPARISONS:
            return _comparison(getattr(operator, op), *parts)
        if op in ("and", "or"):
            return _connective(op == "or", parts)
        if op == "not":
            return _negation(parts[0])
        span = self.span(expr)
        if op == "cases":
            return _cases(parts, np.bool_ if span == (0, 1) else narrowest(span))
        if op == "neg":
            return _arithmetic("mul", [lambda _: -1, *parts], narrowest(span))
        return _arithmetic(op, parts, narrowest(span)) if op in _ARITHMETIC else _in_floats(expr, parts)


def _remembered(expr: Expr, body: Compiled) -> Compiled:
    def evaluate(known: Known) -> Numbers:
        value = known.get(expr)
        if value is None:
            value = known[expr] = body(known)
        return value

    return evaluate


def _comparison(compare: Callable[[Any, Any], Any], left: Compiled, right: Compiled) -> Compiled:
    def evaluate(known: Known) -> Numbers:
        one = left(known)
        # Booleans would be widened to 64 bits to meet a number.
        return compare(one.view(np.int8) if type(one) is ndarray and one.dtype == bool else one, right(known))

    return evaluate


def _connective(deciding: bool, parts: list[Compiled]) -> Compiled:
    join = np.logical_or if deciding else np.logical_and

    def evaluate(known: Known) -> Numbers:
        result = None
        for part in parts:
            value = part(known)
            if type(value) is ndarray:
                result = value if result is None else join(result, value)
            elif value == deciding:
                return deciding
        return not deciding if result is None else result

    return evaluate


def _negation(part: Compiled) -> Compiled:
    def evaluate(known: Known) -> Numbers:
        value = part(known)
        return np.logical_not(value) if type(value) is ndarray else not value

    return evaluate


def _arithmetic(op: str, parts: list[Compiled], kind: type[np.generic]) -> Compiled:
    on_numbers, on_arrays = _ARITHMETIC[op]
    first, rest, is_sum = parts[0], parts[1:], op == "add"

    def evaluate(known: Known) -> Numbers:
        result = first(known)
        for part in rest:
            value = part(known)
            if type(value) is not ndarray:
                if type(result) is not ndarray:
                    result = on_numbers(result, value)
                    continue
                if is_sum and not value:
                    continue
            result = on_arrays(result, value, dtype=kind)
        return result

    return evaluate


def _cases(parts: list[Compiled], kind: type[np.generic]) -> Compiled:
    branches, last = list(zip(parts[:-1:2], parts[1::2], strict=True)), parts[-1]

    def evaluate(known: Known) -> Numbers:
        mixed, otherwise = [], last
        for condition, then in branches:
            mask = condition(known)
            if type(mask) is ndarray:
                mixed.append((mask, then(known)))
            elif mask:
                otherwise = then
                break
        result = otherwise(known)
        for mask, value in reversed(mixed):
            result = _select(mask, value, result, kind)
        return result

    return evaluate


def _in_floats(expr: Expr, parts: list[Compiled]) -> Compiled:
    table = listed(expr) if expr.op == "table" else None

    def evaluate(known: Known) -> Numbers:
        operands = [part(known) for part in parts]
        if table is None:
            result = OPERATORS[expr.op](*operands)
        else:
            result = table.take(np.asarray(operands[0], np.intp), mode="clip")
        return result if type(result) is ndarray else float(result)

    return evaluate
