"""Typed expressions: numbers, booleans and named values, and the conversions between them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache

from tutor.errors import did_you_mean
from tutor.model.document import Node
from tutor.model.expression import FALSE, Expr, build, const, first_match, leaf
from tutor.model.faults import Complaint, checked
from tutor.model.variables import TRUTHS, Variable

_NO_SUCH_VALUE = -1
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)")


class Order(IntEnum):
    """Where a list of names comes from. When two lists meet, the higher one decides the order."""

    LITERAL = 0
    CHANCE = 1
    VARIABLE = 2


@dataclass(frozen=True)
class Term:
    expr: Expr
    names: tuple[str, ...] = ()  # if it is a named value, `expr` is a position in these
    order: Order = Order.LITERAL
    owner: str = ""  # the variable or chance whose values it takes
    is_bool: bool = False
    span: tuple[int, int] | None = None  # if it is surely a whole number, its lowest and highest


def boolean(expr: Expr) -> Term:
    return Term(expr, is_bool=True, span=(0, 1))


def number(value: float) -> Term:
    return Term(const(value), span=(int(value), int(value)) if float(value).is_integer() else None)


def literal(name: str) -> Term:
    return Term(FALSE, (name,))


def of_variable(variable: Variable, at: int) -> Term:
    names = tuple(map(str, variable.values)) if variable.kind == "named" else ()
    span = (variable.low, variable.high)
    return Term(leaf("variable", at), names, Order.VARIABLE, variable.name, variable.kind == "bool", span)


def arithmetic(term: Term, node: Node) -> Expr:
    if term.names:
        what = f"'{term.owner}' has named values" if term.owner else f"'{term.names[0]}' is a value's name"
        raise node.error(f"{what}, so it is neither a number nor a condition. Compare it, with == or <.")
    return term.expr


def condition(term: Term, node: Node) -> Expr:
    term = as_truth(term)
    return term.expr if term.is_bool else build("ne", arithmetic(term, node), FALSE)


def _constant_name(term: Term, value: float, names: Sequence[str]) -> str:
    """The name that a constant stands for. Names may look like numbers or booleans: [1, 2, many]."""
    if term.names:
        return term.names[int(value)]
    if term.is_bool:
        return next(
            (name for name in names if name.lower() == str(bool(value)).lower()), str(bool(value)).lower()
        )
    return next((name for name in names if NUMBER.fullmatch(name) and float(name) == value), f"{value:.15g}")


def positions(term: Term, target: Term, node: Node, *, assigning: bool = False) -> Expr:
    """The term as a position in the target's names. A value that the target lacks equals none of them."""
    if term.names == target.names[: len(term.names)] and term.names:
        return term.expr
    owner = target.owner or "what it is compared with"

    @cache
    def convert(expr: Expr) -> Expr:
        if expr.op == "define" and term.order == Order.LITERAL:
            return build("define", convert(expr.args[0]))
        if expr.op == "cases":
            branches = zip(expr.args[:-1:2], map(convert, expr.args[1::2]), strict=True)
            return first_match(branches, convert(expr.args[-1]))
        if expr.op == "const":
            name = _constant_name(term, expr.tag, target.names)
            if name in target.names:
                return const(target.names.index(name))
            if assigning or term.order == Order.LITERAL:
                raise node.error(f"'{name}' is not a value of {owner}.{did_you_mean(name, target.names)}")
            return const(_NO_SUCH_VALUE)
        if not set(term.names) & set(target.names):
            raise node.error(f"This is never a value of {owner}.{did_you_mean('', target.names)}")
        table = tuple(target.names.index(n) if n in target.names else _NO_SUCH_VALUE for n in term.names)
        converted = build("table", expr, tag=table)
        for at, name in enumerate(term.names):
            if assigning and name not in target.names:
                cause = f"'{name}' is not a value of {owner}.{did_you_mean(name, target.names)}"
                converted = checked(converted, build("eq", expr, const(at)), Complaint(node.line, cause))
        return converted

    return convert(term.expr)


def leader(terms: Sequence[Term]) -> Term | None:
    """The named term whose list the others are read against, if any is named."""
    named = [term for term in terms if term.names]
    return max(named, key=lambda term: (term.order, len(term.names)), default=None)


def united(terms: Sequence[Term], node: Node) -> tuple[Term, list[Expr]]:
    """A type that can hold any of the terms (with no expression yet), and each of them in that type."""
    first = leader(terms)
    if first is None:
        spans = [term.span for term in terms if term.span]
        span = (min(spans)[0], max(high for _, high in spans)) if len(spans) == len(terms) else None
        kind = Term(FALSE, is_bool=all(term.is_bool for term in terms), span=span)
        return kind, [term.expr for term in terms]
    if first.order == Order.LITERAL:
        # As in `1 if small else many`: the variable that they are meant for is not known yet.
        terms = [
            literal(_constant_name(term, term.expr.tag, ()))
            if term.expr.op == "const" and not term.names
            else term
            for term in terms
        ]
    names = tuple(dict.fromkeys(name for term in (first, *terms) for name in term.names))
    kind = Term(FALSE, names, first.order, first.owner, span=(0, len(names) - 1))
    return kind, [positions(term, kind, node) for term in terms]


def as_truth(term: Term) -> Term:
    """Read `yes`, `off` and the like as booleans where one is wanted."""
    if not term.names or any(name.lower() not in TRUTHS for name in term.names):
        return term
    truths = (at for at, name in enumerate(term.names) if TRUTHS[name.lower()])
    return boolean(build("or", *(build("eq", term.expr, const(at)) for at in truths)))


def compared(op: str, left: Term, right: Term, node: Node, context: Term | None) -> Expr:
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
        for term in (left, right):
            if term.order > Order.LITERAL and not set(term.names) <= set(first.names):
                raise node.error(
                    f"'{term.owner}' and '{first.owner}' have different values, so have no order."
                )
    return build(op, positions(left, first, node), positions(right, first, node))


def assigned(term: Term, target: Term, node: Node) -> Expr:
    """The term as the next value of a variable, with a check wherever it could fall outside the range."""
    if target.names:
        return positions(term, target, node, assigning=True)
    term = as_truth(term) if target.is_bool else term
    assert target.span
    low, high = target.span
    allowed = "true or false" if target.is_bool else f"a whole number from {low} to {high}"
    if term.names:
        raise node.error(f"{target.owner} must be {allowed}, not '{term.owner or term.names[0]}'.")
    if term.span and low <= term.span[0] and term.span[1] <= high:
        return term.expr
    value = build("define", term.expr)
    wrong = build(
        "or", build("lt", value, const(low)), build("gt", value, const(high)), fractional(term, value)
    )
    cause = f"The next value of {target.owner} would be {{}}, outside its range: it must be {allowed}."
    return checked(value, wrong, Complaint(node.line, cause), value)


def fractional(term: Term, value: Expr) -> Expr:
    return FALSE if term.span else build("ne", build("mod", value, const(1)), FALSE)
