"""Conditions as noun phrases that can follow "with" or "needs": "stock above 0"."""

from collections.abc import Sequence

import numpy as np

from tutor.explain.prospects import looks_up
from tutor.language.grammar import listing
from tutor.language.wording.figures import number
from tutor.language.words import Words, spaced
from tutor.model.expression import COMPARISONS, FALSE, STEP, Expr, Scope, build, substitute
from tutor.model.frames import Topic

UNSPEAKABLE = "a condition of the model that is too long to quote"
VARYING = "an amount that depends on the situation"
_LONGEST = 160
_MOST_VALUES_LISTED = 10_000
_RELATIONS = {
    "eq": "equal to",
    "ne": "other than",
    "lt": "below",
    "le": "at most",
    "gt": "above",
    "ge": "at least",
}
_OPPOSITES = {"eq": "ne", "ne": "eq", "lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}
_SIGNS = {"add": "+", "mul": "×", "div": "/", "floordiv": "//", "mod": "mod"}


def describe(words: Words, condition: Expr, holds: bool = True) -> str:
    chosen = [part for part in condition.args if part.op == "action"] if condition.op == "and" else []
    if holds and chosen and words.domain.rules.most == 1:
        # With one action a step, choosing one says that no other is chosen.
        others = (leaf for leaf in condition.reads if leaf.op == "action" and leaf is not chosen[0])
        condition = substitute(condition, dict.fromkeys(others, FALSE))
    text = UNSPEAKABLE if looks_up(condition) else _condition(words, condition, holds, nested=False)
    return text if len(text) <= _LONGEST else UNSPEAKABLE


def values(words: Words, column: int, positions: Sequence[int]) -> str:
    """A variable having any of some values, given in rising order."""
    size, label = len(words.domain.columns[column].values), words.column(column)
    first, last = positions[0], positions[-1]
    names = [words.value(column, at) for at in positions[:8]]
    if words.is_step(column):
        unbroken = last - first >= 2 and last - first + 1 == len(positions)
        return f"{words.step} " + (f"{first + 1} to {last + 1}" if unbroken else listing(names, "or", most=6))
    if len(positions) == 1:
        return words.fact(column, first)
    if last - first + 1 == len(positions) and (first == 0) != (last == size - 1):
        bound, edge = ("at most", last) if first == 0 else ("at least", first)
        if first == 1 and words.domain.columns[column].kind == "range":
            return f"{label} above {words.value(column, 0)}"
        phrase = words.own_phrase(column, edge)
        return f"{bound} {phrase}" if phrase else f"{label} {bound} {words.value(column, edge)}"
    if last - first + 1 == len(positions) > 2:
        return f"{label} from {words.value(column, first)} to {words.value(column, last)}"
    if len(positions) == size - 1 > 2:
        (missing,) = set(range(size)) - set(positions)
        return f"{label} other than {words.value(column, missing)}"
    return f"{label} {listing(names, 'or', most=6)}"


def _condition(words: Words, expr: Expr, holds: bool, nested: bool) -> str:
    if expr.op == "define" and expr.tag:
        return _define(words, expr, holds, nested)
    if expr.op in ("define", "check", "not"):
        return _condition(words, expr.args[0], holds != (expr.op == "not"), nested)
    if expr.op == "action":
        negated = "choosing something other than" if words.domain.rules.most == 1 else "not choosing"
        return f"{'choosing' if holds else negated} “{words.label(words.action_topic(expr.tag))}”"
    if expr.op == "draw":
        return words.truth(quantity(words, expr), holds)
    if text := _by_its_values(words, expr, holds):
        return text
    if expr.op in ("and", "or"):
        parts = [_condition(words, part, holds, nested=True) for part in _gathered(expr)]
        text = listing(parts, "and" if (expr.op == "and") == holds else "or")
        return f"({text})" if nested and len(parts) > 1 else text
    if expr.op in COMPARISONS:
        left, right = expr.args
        relation = _RELATIONS[expr.op if holds else _OPPOSITES[expr.op]]
        if left.op == "draw" and right.op == "const" and (names := words.domain.rules.draws[left.tag].names):
            return f"{quantity(words, left)} {relation} {spaced(names[int(right.tag)])}"
        return f"{quantity(words, left)} {relation} {quantity(words, right)}"
    return UNSPEAKABLE


def _define(words: Words, expr: Expr, holds: bool, nested: bool) -> str:
    if label := words.domain.frames[Topic("defines", expr.tag)].label:
        return label if holds else f"the lack of {label}"
    spelt_out = _condition(words, expr.args[0], holds, nested)
    if expr.reads == {STEP} and holds:
        return f"{spaced(expr.tag)} ({spelt_out})"
    return spelt_out if len(spelt_out) <= _LONGEST // 2 else f"“{spaced(expr.tag)}” {str(holds).lower()}"


def _gathered(expr: Expr) -> list[Expr]:
    """The operands of "and" or "or", with those on the same lone variable made one."""
    groups: dict[object, list[Expr]] = {}
    for part in expr.args:
        groups.setdefault(part.reads if len(part.reads) == 1 else part, []).append(part)
    return [build(expr.op, *group) for group in groups.values()] if len(groups) > 1 else list(expr.args)


def _by_its_values(words: Words, expr: Expr, holds: bool) -> str:
    """For a condition on a single variable, whatever its form, the values that meet it."""
    if len(expr.reads) != 1:
        return ""
    (only,) = expr.reads
    if only.op not in ("variable", "step"):
        return ""
    column = len(words.domain.variables) if only is STEP else only.tag
    variable = words.domain.columns[column]
    size = len(variable.values) - (only is STEP)
    if size > _MOST_VALUES_LISTED:
        return ""
    met = Scope(lambda _: np.arange(size) + variable.low)(expr)
    positions = np.flatnonzero(np.broadcast_to(np.not_equal(met, 0), size) == holds).tolist()
    return values(words, column, positions) if 0 < len(positions) < size else ""


def quantity(words: Words, expr: Expr, nested: bool = False) -> str:
    """A number, as a formula in the domain's words."""
    match expr.op:
        case "const":
            return number(expr.tag, 6)
        case "variable":
            return words.column(expr.tag)
        case "step":
            return f"the number of {words.steps} so far"
        case "draw":
            return spaced(words.domain.rules.draws[expr.tag].name)
        case "define" if expr.tag:
            return words.named("defines", expr.tag)
        case "define" | "check" | "table":
            return quantity(words, expr.args[0], nested)
        case "neg":
            return f"-{quantity(words, expr.args[0], nested=True)}"
        case "min" | "max" | "abs":
            name = {"min": "the least of", "max": "the greatest of", "abs": "the size of"}[expr.op]
            return f"{name} ({', '.join(quantity(words, arg) for arg in expr.args)})"
        case "cases":
            return VARYING
        case op if op in _SIGNS:
            text = f" {_SIGNS[op]} ".join(quantity(words, arg, nested=True) for arg in expr.args)
            return (f"({text})" if nested else text).replace("+ -", "- ")
    return f"(1 with {_condition(words, expr, holds=True, nested=False)})"
