"""Expressions as interned trees, evaluated on arrays.

Equal expressions are the same object, so they are cheap dictionary keys. Every value is a number: a
boolean is 0 or 1, and a named value is its position in its list. Build nodes with `build`, which folds
constants.

    leaves    const (tag: the number), variable, action, draw (tag: the index), step,
              entry (which transition of a domain given as arrays happens: see tables.py)
    define    (body)  evaluated once in a scope; the tag is its name, or None if it is only shared
    cases     (if, then, if, then, ..., otherwise)  the first match applies
    table     (index)  looks the index up in the tag: a tuple of numbers, or a Lookup
    check     (value, is_wrong, quantity)  is `value`; the tag is a FaultMessage (see faults.py)
    n-ary     add, and, or, min, max
    binary    mul, div, floordiv, mod, eq, ne, lt, le, gt, ge
    unary     neg, abs, not
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import partial, reduce
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

# A scalar or an array; operands broadcast against each other.
Numbers = Any

COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
LEAVES = ("variable", "action", "draw", "step", "entry")
# Defines that each use the last one twice would double the addends at every level.
_DEEPEST_SUM = 16


class Lookup:
    """A large array as the tag of a `table`: equal only to itself, so never hashed or copied."""

    def __init__(self, numbers: np.ndarray) -> None:
        self.numbers = numbers


class Expr:
    __slots__ = ("__weakref__", "args", "checked", "depth", "op", "reads", "tag")

    def __init__(self, op: str, args: tuple["Expr", ...], tag: Any) -> None:
        self.op, self.args, self.tag = op, args, tag
        self.reads: frozenset[Expr] = (
            frozenset([self]) if op in LEAVES else frozenset().union(*(arg.reads for arg in args))
        )
        self.depth: int = 1 + max((arg.depth for arg in args), default=0)
        self.checked: bool = op == "check" or any(arg.checked for arg in args)

    def indices(self, op: str) -> list[int]:
        """The variables, actions or draws that this reads, in order."""
        return sorted(leaf.tag for leaf in self.reads if leaf.op == op)

    def __reduce__(self) -> tuple[Any, ...]:
        return _node, (self.op, self.args, self.tag)

    def __repr__(self) -> str:
        parts = ([] if self.tag is None else [self.tag]) + list(self.args)
        return f"{self.op}({', '.join(map(repr, parts))})"


_nodes: WeakValueDictionary[Hashable, Expr] = WeakValueDictionary()


def _node(op: str, args: tuple[Expr, ...] = (), tag: Hashable = None) -> Expr:
    key = (op, args, tag)
    return _nodes.get(key) or _nodes.setdefault(key, Expr(op, args, tag))


def const(number: float) -> Expr:
    return _node("const", tag=float(number) + 0.0)


def leaf(op: str, index: int | None = None) -> Expr:
    return _node(op, tag=index)


FALSE, TRUE, STEP, ENTRY = const(0), const(1), leaf("step"), leaf("entry")


def listed(table: Expr) -> np.ndarray:
    """The numbers in which a `table` node looks its index up."""
    return table.tag.numbers if isinstance(table.tag, Lookup) else np.asarray(table.tag)


def _in_floats(function: np.ufunc) -> Callable[..., Numbers]:
    # Booleans would add as "or", and small integers would overflow.
    return partial(function, dtype=np.float64)


OPERATORS: dict[str, Callable[..., Numbers]] = {
    "add": _in_floats(np.add),
    "mul": _in_floats(np.multiply),
    "div": _in_floats(np.divide),
    "floordiv": _in_floats(np.floor_divide),
    "mod": _in_floats(np.mod),
    "neg": _in_floats(np.negative),
    "abs": _in_floats(np.absolute),
    "min": _in_floats(np.minimum),
    "max": _in_floats(np.maximum),
    "and": np.logical_and,
    "or": np.logical_or,
    "not": np.logical_not,
    "eq": np.equal,
    "ne": np.not_equal,
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
}


class Scope:
    """Evaluates expressions on whatever arrays `read` gives for the leaves."""

    def __init__(self, read: Callable[[Expr], Numbers]) -> None:
        self._read = read
        self._known: dict[Expr, Numbers] = {}

    def __call__(self, expr: Expr) -> Numbers:
        # Branches that do not apply are computed too, and may divide by zero.
        with np.errstate(all="ignore"):
            return self._evaluate(expr)

    def given(self, leaves: Mapping[Expr, Numbers]) -> "Scope":
        """A scope in which these leaves have these values. It shares this one's work on the rest."""
        return _Given(self, leaves) if leaves else self

    def _evaluate(self, expr: Expr) -> Numbers:
        op, args = expr.op, expr.args
        if op == "const":
            # Whole numbers compare with small integer arrays without widening them.
            return int(expr.tag) if expr.tag.is_integer() and abs(expr.tag) < 128 else expr.tag
        if operator := OPERATORS.get(op):
            operands = map(self._evaluate, args)
            return operator(next(operands)) if len(args) == 1 else reduce(operator, operands)
        if op == "cases":
            result = self._evaluate(args[-1])
            for at in range(len(args) - 3, -1, -2):
                result = np.where(self._evaluate(args[at]), self._evaluate(args[at + 1]), result)
            return result
        if op == "check":
            return self._evaluate(args[0])
        if op == "table":
            return listed(expr).take(np.asarray(self._evaluate(args[0]), dtype=np.intp), mode="clip")
        if expr not in self._known:
            self._known[expr] = self._evaluate(args[0]) if op == "define" else self._read(expr)
        return self._known[expr]


class _Given(Scope):
    def __init__(self, outer: Scope, leaves: Mapping[Expr, Numbers]) -> None:
        super().__init__(leaves.__getitem__)
        self._outer, self._leaves = outer, frozenset(leaves)

    def _evaluate(self, expr: Expr) -> Numbers:
        if self._leaves.isdisjoint(expr.reads):
            return self._outer._evaluate(expr)
        return super()._evaluate(expr)


_CONSTANTS = Scope(lambda _: None)


def build(op: str, *args: Expr, tag: Hashable = None) -> Expr:
    """The node for `op`, simplified where constants allow. Operands of "and" and "or" must be 0 or 1."""
    if op == "check":
        return args[0] if args[1] is FALSE else _node(op, args, tag)
    if op == "define":
        return (
            args[0] if args[0].op == "const" or (tag is None and not args[0].args) else _node(op, args, tag)
        )
    if op == "cases":
        return _cases(args)
    if op in ("and", "or"):
        neutral, deciding = (TRUE, FALSE) if op == "and" else (FALSE, TRUE)
        kept = tuple(dict.fromkeys(arg for arg in args if arg is not neutral))
        return deciding if deciding in kept else _gather(op, kept, neutral)
    if op in ("add", "min", "max") and len(args) == 1:
        return args[0]
    if args and all(arg.op == "const" for arg in args):
        return const(_CONSTANTS(_node(op, args, tag)))
    if op == "add":
        return _gather(op, tuple(arg for arg in args if arg is not FALSE), FALSE)
    if op == "mul":
        return FALSE if FALSE in args else _gather(op, tuple(arg for arg in args if arg is not TRUE), TRUE)
    if op == "div" and args[1] is TRUE:
        return args[0]
    return _node(op, args, tag)


def _gather(op: str, args: tuple[Expr, ...], neutral: Expr) -> Expr:
    return _node(op, args) if len(args) > 1 else args[0] if args else neutral


def _cases(args: tuple[Expr, ...]) -> Expr:
    kept: list[Expr] = []
    otherwise = args[-1]
    for condition, result in zip(args[:-1:2], args[1::2], strict=True):
        if condition.op != "const":
            kept += (condition, result)
        elif condition is not FALSE:
            otherwise = result
            break
    while kept and kept[-1] is otherwise and not kept[-2].checked:
        del kept[-2:]
    return _node("cases", (*kept, otherwise)) if kept else otherwise


def first_match(branches: Iterable[tuple[Expr, Expr]], otherwise: Expr) -> Expr:
    return build("cases", *(part for branch in branches for part in branch), otherwise)


def addends(expr: Expr) -> list[Expr]:
    """Expressions that add up to `expr`, as many as its sums and constant factors allow."""
    op, args = expr.op, expr.args
    if op == "add" or (op == "define" and expr.depth < _DEEPEST_SUM):
        return [term for arg in args for term in addends(arg)]
    if op == "neg":
        return [build("neg", term) for term in addends(args[0])]
    if op in ("mul", "div") and args[1].op == "const":
        return [build(op, term, args[1]) for term in addends(args[0])]
    if op == "mul" and args[0].op == "const":
        return [build(op, args[0], term) for term in addends(args[1])]
    return [] if expr is FALSE else [expr]


def substitute(expr: Expr, bindings: Mapping[Expr, Expr]) -> Expr:
    """`expr` with some leaves replaced, and folded again."""
    bound = frozenset(bindings)
    done = dict(bindings)

    def visit(node: Expr) -> Expr:
        if node not in done:
            untouched = node.reads.isdisjoint(bound)
            done[node] = node if untouched else build(node.op, *map(visit, node.args), tag=node.tag)
        return done[node]

    return visit(expr)
