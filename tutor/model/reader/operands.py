"""Expressions with a type (number, boolean or named value), and the conversions between types."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from tutor.errors import did_you_mean
from tutor.model.document import Node
from tutor.model.expression import FALSE, Expr, build, const, first_match, leaf
from tutor.model.faults import FaultMessage, checked
from tutor.model.variables import TRUTHS, Variable

_NO_SUCH_VALUE = -1
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)")


class Order(IntEnum):
    """Where a list of names comes from. When two lists meet, the higher one decides the order."""

    LITERAL = 0
    CHANCE = 1
    VARIABLE = 2


@dataclass(frozen=True)
class Operand:
    """An expression and its type."""

    expr: Expr
    names: tuple[str, ...] = ()  # if it is a named value, `expr` is a position in these
    order: Order = Order.LITERAL
    owner: str = ""  # the variable or chance whose values it takes
    is_bool: bool = False
    span: tuple[int, int] | None = None  # if it is surely a whole number, its lowest and highest


def boolean(expr: Expr) -> Operand:
    return Operand(expr, is_bool=True, span=(0, 1))


def number(value: float) -> Operand:
    return Operand(const(value), span=(int(value), int(value)) if float(value).is_integer() else None)


def literal(name: str) -> Operand:
    return Operand(FALSE, (name,))


def of_variable(variable: Variable, at: int) -> Operand:
    names = tuple(map(str, variable.values)) if variable.kind == "named" else ()
    span = (variable.low, variable.high)
    return Operand(leaf("variable", at), names, Order.VARIABLE, variable.name, variable.kind == "bool", span)


def arithmetic(operand: Operand, node: Node) -> Expr:
    if operand.names:
        what = (
            f"'{operand.owner}' has named values"
            if operand.owner
            else f"'{operand.names[0]}' is a value's name"
        )
        raise node.error(f"{what}, so it is neither a number nor a condition. Compare it, with == or <.")
    return operand.expr


def condition(operand: Operand, node: Node) -> Expr:
    operand = as_truth(operand)
    return operand.expr if operand.is_bool else build("ne", arithmetic(operand, node), FALSE)


def _constant_name(operand: Operand, value: float, names: Sequence[str]) -> str:
    """The name that a constant stands for. Names may look like numbers or booleans: [1, 2, many]."""
    if operand.names:
        return operand.names[int(value)]
    if operand.is_bool:
        return next(
            (name for name in names if name.lower() == str(bool(value)).lower()), str(bool(value)).lower()
        )
    return next((name for name in names if NUMBER.fullmatch(name) and float(name) == value), f"{value:.15g}")


def positions(operand: Operand, target: Operand, node: Node, *, assigning: bool = False) -> Expr:
    """The operand as a position in the target's names. A value that the target lacks equals none of them."""
    if operand.names == target.names[: len(operand.names)] and operand.names:
        return operand.expr
    owner = target.owner or "what it is compared with"

    @cache
    def convert(expr: Expr) -> Expr:
        if expr.op == "define" and operand.order == Order.LITERAL:
            return build("define", convert(expr.args[0]))
        if expr.op == "cases":
            branches = zip(expr.args[:-1:2], map(convert, expr.args[1::2]), strict=True)
            return first_match(branches, convert(expr.args[-1]))
        if expr.op == "const":
            name = _constant_name(operand, expr.tag, target.names)
            if name in target.names:
                return const(target.names.index(name))
            if assigning or operand.order == Order.LITERAL:
                raise node.error(f"'{name}' is not a value of {owner}.{did_you_mean(name, target.names)}")
            return const(_NO_SUCH_VALUE)
        if not set(operand.names) & set(target.names):
            raise node.error(f"This is never a value of {owner}.{did_you_mean('', target.names)}")
        table = tuple(target.names.index(n) if n in target.names else _NO_SUCH_VALUE for n in operand.names)
        converted = build("table", expr, tag=table)
        for at, name in enumerate(operand.names):
            if assigning and name not in target.names:
                cause = f"'{name}' is not a value of {owner}.{did_you_mean(name, target.names)}"
                converted = checked(converted, build("eq", expr, const(at)), FaultMessage(node.line, cause))
        return converted

    return convert(operand.expr)


def leader(operands: Sequence[Operand]) -> Operand | None:
    """The named operand whose list the others are read against, if any is named."""
    named = [operand for operand in operands if operand.names]
    return max(named, key=lambda operand: (operand.order, len(operand.names)), default=None)


def united(operands: Sequence[Operand], node: Node) -> tuple[Operand, list[Expr]]:
    """A type that can hold any of the operands (with no expression yet), and each of them in that type."""
    first = leader(operands)
    if first is None:
        spans = [operand.span for operand in operands if operand.span]
        span = (min(spans)[0], max(high for _, high in spans)) if len(spans) == len(operands) else None
        kind = Operand(FALSE, is_bool=all(operand.is_bool for operand in operands), span=span)
        return kind, [operand.expr for operand in operands]
    if first.order == Order.LITERAL:
        # As in `1 if small else many`: the variable that they are meant for is not known yet.
        operands = [
            literal(_constant_name(operand, operand.expr.tag, ()))
            if operand.expr.op == "const" and not operand.names
            else operand
            for operand in operands
        ]
    names = tuple(dict.fromkeys(name for operand in (first, *operands) for name in operand.names))
    kind = Operand(FALSE, names, first.order, first.owner, span=(0, len(names) - 1))
    return kind, [positions(operand, kind, node) for operand in operands]


def as_truth(operand: Operand) -> Operand:
    """Read `yes`, `off` and the like as booleans where one is wanted."""
    if not operand.names or any(name.lower() not in TRUTHS for name in operand.names):
        return operand
    truths = (at for at, name in enumerate(operand.names) if TRUTHS[name.lower()])
    return boolean(build("or", *(build("eq", operand.expr, const(at)) for at in truths)))


def compared(op: str, left: Operand, right: Operand, node: Node, context: Operand | None) -> Expr:
    """`context` leads the whole chain, so that both ends of `low < x < high` are read against x."""
    if left.is_bool or right.is_bool:
        left, right = as_truth(left), as_truth(right)
    first = leader([left, right])
    if first is None:
        return build(op, left.expr, right.expr)
    if first.order == Order.LITERAL and context and context.order > Order.LITERAL:
        first = context
    if op not in ("eq", "ne"):
        if first.order == Order.LITERAL:
            raise node.error("Names are ordered only as the values of a variable, and none is compared here.")
        for operand in (left, right):
            if operand.order > Order.LITERAL and not set(operand.names) <= set(first.names):
                raise node.error(
                    f"'{operand.owner}' and '{first.owner}' have different values, so have no order."
                )
    return build(op, positions(left, first, node), positions(right, first, node))


def assigned(operand: Operand, target: Operand, node: Node) -> Expr:
    """The operand as the next value of a variable, with a check wherever it could fall outside the range."""
    if target.names:
        return positions(operand, target, node, assigning=True)
    operand = as_truth(operand) if target.is_bool else operand
    assert target.span
    low, high = target.span
    allowed = "true or false" if target.is_bool else f"a whole number from {low} to {high}"
    if operand.names:
        raise node.error(f"{target.owner} must be {allowed}, not '{operand.owner or operand.names[0]}'.")
    if operand.span and low <= operand.span[0] and operand.span[1] <= high:
        return operand.expr
    value = build("define", operand.expr)
    wrong = build(
        "or", build("lt", value, const(low)), build("gt", value, const(high)), fractional(operand, value)
    )
    cause = f"The next value of {target.owner} would be {{}}, outside its range: it must be {allowed}."
    return checked(value, wrong, FaultMessage(node.line, cause), value)


def fractional(operand: Operand, value: Expr) -> Expr:
    return FALSE if operand.span else build("ne", build("mod", value, const(1)), FALSE)
