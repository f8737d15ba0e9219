"""Ground expressions: folded as they are built, and written out in the domain file's syntax."""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from math import prod
from typing import Any

from tutor.importers.domain_text import scalar_text


@dataclass(frozen=True)
class Formula:
    """An operator on its operands, `if` on (test, then, else), or `random` on (outcome, probability, ...)."""

    op: str
    args: tuple[Any, ...]


@dataclass(frozen=True)
class Name:
    text: str
    is_bool: bool = True


# A ground expression. Text stands for an object, or a value of an enumerated type.
Ground = Formula | Name | bool | int | float | str

_FOLDS: dict[str, Callable[..., Any]] = {
    "+": lambda *parts: sum(parts),
    "*": lambda *parts: prod(parts),
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "not": operator.not_,
    "abs": abs,
    "min": lambda *parts: min(parts),
    "max": lambda *parts: max(parts),
}
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_BINDING = {"if": 0, "or": 1, "and": 2, "not": 3, **dict.fromkeys(_COMPARISONS, 4), "+": 5}
_BINDING |= dict.fromkeys(("*", "/", "//", "%"), 6)
_MOST_VALUES = 64


def is_constant(term: Ground) -> bool:
    return not isinstance(term, Formula | Name)


def operands(term: Ground, op: str) -> tuple[Any, ...]:
    """The term's operands if it is an `op`, or else the term alone."""
    return term.args if isinstance(term, Formula) and term.op == op else (term,)


def is_bool(term: Ground) -> bool:
    if isinstance(term, Formula):
        results = {"if": term.args[1:], "random": term.args[::2]}.get(term.op)
        return all(map(is_bool, results)) if results else term.op in ("and", "or", "not", *_COMPARISONS)
    return term.is_bool if isinstance(term, Name) else isinstance(term, bool)


def make(op: str, *args: Any) -> Ground:
    if op in ("and", "or"):
        return _logic(op, args)
    if op == "if":
        return _conditional(*args)
    if op in _FOLDS and all(map(is_constant, args)) and not (op in ("/", "//", "%") and args[1] == 0):
        folded: Ground = _FOLDS[op](*args)
        return folded
    if op in ("+", "*"):
        return _gathered(op, args)
    first: Ground = args[0]
    if op == "not" and isinstance(first, Formula) and first.op == "not":
        return make("and", *first.args)
    if (op == "/" and args[1] == 1) or (op in ("min", "max") and len(args) == 1):
        return first
    return Formula(op, args)


def _logic(op: str, args: tuple[Ground, ...]) -> Ground:
    deciding = op == "or"
    parts = [part for arg in args for part in operands(arg, op)]
    if any(is_constant(part) and bool(part) == deciding for part in parts):
        return deciding
    kept = tuple(dict.fromkeys(part for part in parts if not is_constant(part)))
    return Formula(op, kept) if len(kept) > 1 else kept[0] if kept else not deciding


def _conditional(test: Ground, then: Ground, otherwise: Ground) -> Ground:
    if is_constant(test):
        return then if test else otherwise
    if isinstance(otherwise, Formula) and otherwise.op == "if" and otherwise.args[0] == test:
        otherwise = otherwise.args[2]
    if then is True and otherwise is False:
        return test
    return then if then == otherwise else Formula("if", (test, then, otherwise))


def _gathered(op: str, args: tuple[Ground, ...]) -> Ground:
    """A sum or a product, with its constants as one at the front."""
    parts = [part for arg in args for part in operands(arg, op)]
    constant = _FOLDS[op](*filter(is_constant, parts))
    if op == "*" and constant == 0:
        return 0
    kept = [constant] * (constant != _FOLDS[op]()) + [part for part in parts if not is_constant(part)]
    return Formula(op, tuple(kept)) if len(kept) > 1 else kept[0]


def scaled(term: Ground) -> tuple[float, Ground]:
    """The term as a constant times the rest."""
    first, *rest = operands(term, "*")
    return (first, make("*", *rest)) if is_constant(first) else (1, term)


def substitute(term: Ground, values: Mapping[Name, Ground]) -> Ground:
    if isinstance(term, Formula):
        return make(term.op, *(substitute(arg, values) for arg in term.args))
    return values.get(term, term) if isinstance(term, Name) else term


def names_in(term: Ground) -> Iterator[Name]:
    if isinstance(term, Name):
        yield term
    for arg in term.args if isinstance(term, Formula) else ():
        yield from names_in(arg)


def possible_values(term: Ground, defines: Mapping[Name, Ground]) -> set[Any] | None:
    """Every number that the term could be, and perhaps more; None if they are many or unknown."""
    if is_constant(term):
        return {term}
    if is_bool(term):
        return {0, 1}
    if isinstance(term, Name) and defines.get(term, term) != term:
        return possible_values(defines[term], defines)
    if not isinstance(term, Formula) or term.op not in ("+", "*"):
        return None
    found = {_FOLDS[term.op]()}
    for arg in term.args:
        values = possible_values(arg, defines) or ()
        found = {_FOLDS[term.op](sofar, value) for sofar in found for value in values}
        if not 0 < len(found) <= _MOST_VALUES:
            return None
    return found


def text(term: Ground, binding: int = 0) -> str:
    """`binding` is how tightly the surrounding operator binds."""
    if not isinstance(term, Formula):
        return term.text if isinstance(term, Name) else scalar_text(term)
    if term.op not in _BINDING:
        return f"{term.op}({', '.join(map(text, term.args))})"
    own = _BINDING[term.op]
    if term.op == "if":
        written = f"{text(term.args[1], 1)} if {text(term.args[0], 1)} else {text(term.args[2])}"
    elif term.op == "not":
        written = f"not {text(term.args[0], _BINDING['+'])}"
    elif term.op == "+":
        written = text(term.args[0], own) + "".join(map(_signed, term.args[1:]))
    elif term.op == "*" and term.args[0] == -1:
        written = f"-{text(scaled(term)[1], own + 1)}"
    else:
        first = text(term.args[0], own + (term.op in _COMPARISONS))
        written = f" {term.op} ".join([first, *(text(arg, own + 1) for arg in term.args[1:])])
    return f"({written})" if own < binding else written


def _signed(term: Ground) -> str:
    is_negative = scaled(term)[0] < 0
    return (
        f" {'-' if is_negative else '+'} {text(make('*', -1, term) if is_negative else term, _BINDING['*'])}"
    )
