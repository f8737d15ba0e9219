"""Errors that depend on the state, such as a next value out of range.

The reader plants them in expressions as `check` nodes. They count only where evaluation would reach
them, so `1 / x if x > 0 else 0` has no fault.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from tutor.model.expression import FALSE, TRUE, Expr, Scope, build

# Domains that differ in a few numbers share most of their expressions, and so these conditions.
_undefined: WeakKeyDictionary[Expr, Expr] = WeakKeyDictionary()


@dataclass(frozen=True)
class FaultMessage:
    """The error message of a `check` node."""

    line: int
    cause: str  # "{}" stands for the offending quantity

    def words(self, quantity: float) -> str:
        return self.cause.replace("{}", f"{quantity:.9g}")


def checked(value: Expr, is_wrong: Expr, message: FaultMessage, quantity: Expr = FALSE) -> Expr:
    return build("check", value, is_wrong, quantity, tag=message)


def _reached(expr: Expr) -> Iterator[tuple[Expr, Expr]]:
    """Each operand that holds a check, with the condition under which it is evaluated."""
    passed: list[Expr] = []
    for at, arg in enumerate(expr.args):
        is_result = expr.op == "cases" and at % 2 == 1
        if arg.checked:
            yield build("and", *passed, expr.args[at - 1] if is_result else TRUE), arg
        if expr.op == "and":
            passed.append(arg)
        elif expr.op == "or":
            passed.append(build("not", arg))
        elif is_result:
            passed.append(build("not", expr.args[at - 1]))


def undefined(expr: Expr) -> Expr:
    """The condition under which evaluating `expr` meets a fault: FALSE for most expressions."""
    if not expr.checked:
        return FALSE
    if expr not in _undefined:
        inner = [build("and", guard, undefined(arg)) for guard, arg in _reached(expr)]
        _undefined[expr] = build("define", build("or", *inner, expr.args[1] if expr.op == "check" else FALSE))
    return _undefined[expr]


def diagnose(expr: Expr, scope: Scope) -> tuple[int, str] | None:
    """The line and cause of the first fault that `expr` meets in a scope of single values."""
    for guard, arg in _reached(expr):
        if scope(guard) and scope(undefined(arg)):
            return diagnose(arg, scope)
    if expr.op == "check" and scope(expr.args[1]):
        return expr.tag.line, expr.tag.words(float(scope(expr.args[2])))
    return None
