"""Errors that depend on the state, such as a next value out of range.

The reader plants them in expressions as `check` nodes. They count only where evaluation would reach
them, so `1 / x if x > 0 else 0` has no fault.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from tutor.model.expression import FALSE, TRUE, Expr, Scope, build


@dataclass(frozen=True)
class Complaint:
    line: int
    cause: str  # "{}" stands for the offending quantity

    def words(self, quantity: float) -> str:
        return self.cause.replace("{}", f"{quantity:.9g}")


def checked(value: Expr, is_wrong: Expr, complaint: Complaint, quantity: Expr = FALSE) -> Expr:
    return build("check", value, is_wrong, quantity, tag=complaint)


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
    known: dict[Expr, Expr] = {}

    def visit(node: Expr) -> Expr:
        if node not in known:
            inner = [build("and", guard, visit(arg)) for guard, arg in _reached(node)]
            known[node] = build("define", build("or", *inner, node.args[1] if node.op == "check" else FALSE))
        return known[node]

    return visit(expr) if expr.checked else FALSE


def diagnose(expr: Expr, scope: Scope) -> tuple[int, str] | None:
    """The line and cause of the first fault that `expr` meets in a scope of single values."""
    for guard, arg in _reached(expr):
        if scope(guard) and scope(undefined(arg)):
            return diagnose(arg, scope)
    if expr.op == "check" and scope(expr.args[1]):
        return expr.tag.line, expr.tag.words(float(scope(expr.args[2])))
    return None
