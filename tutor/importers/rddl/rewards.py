"""RDDL has one reward. Explanations need its terms apart, each with a name."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from tutor.importers.rddl.formulas import Formula, Ground, is_bool, is_constant, make, operands, scaled, text
from tutor.importers.rddl.grounding import Bound, Grounder, snake_case


def named_rewards(grounder: Grounder) -> dict[str, list[dict[str, str]]]:
    parts: dict[Any, list[Ground]] = {}
    for expr, sign, bound in _addends(grounder.model.reward, 1, {}, grounder):
        parts.setdefault(expr, []).append(make("*", sign, grounder.ground(expr, bound)))
    candidates = {expr: _candidate_names(expr, grounder.model) for expr in parts}
    uses = Counter(name for names in candidates.values() for name in names)
    totals: dict[str, Ground] = {}
    for expr, terms in parts.items():
        name = snake_case(min(candidates[expr], key=uses.__getitem__, default="reward"))
        totals[name] = make("+", totals.get(name, 0), *terms)
    return {name: _cases(total) for name, total in totals.items() if total != 0}


def _addends(expr: Any, sign: int, bound: Bound, grounder: Grounder) -> Iterator[tuple[Any, int, Bound]]:
    """The terms that are added up, through +, - and sum, once for each binding of their variables."""
    if expr.etype in (("arithmetic", "+"), ("arithmetic", "-")):
        for at, part in enumerate(expr.args, start=1):
            is_subtracted = expr.etype[1] == "-" and at == len(expr.args)
            yield from _addends(part, -sign if is_subtracted else sign, bound, grounder)
    elif expr.etype == ("aggregation", "sum"):
        for inner in grounder.expansions(expr.args[:-1], bound):
            yield from _addends(expr.args[-1], sign, inner, grounder)
    else:
        yield expr, sign, bound


def _candidate_names(expr: Any, model: Any) -> list[str]:
    """The fluents in a term. Its numeric constant, such as REBOOT-PENALTY, usually names it best."""
    mentioned = {name.partition("/")[0] for name in expr.scope}
    return sorted(
        (name for name in model.variable_types if name in mentioned),
        key=lambda name: (name not in model.non_fluents, model.variable_ranges[name] == "bool"),
    )


def _cases(total: Ground) -> list[dict[str, str]]:
    scales, rests = zip(*map(scaled, operands(total, "+")), strict=True)
    scale, rest = (scales[0], make("+", *rests)) if len(set(scales)) == 1 else (1, total)
    if is_bool(rest) and not is_constant(rest):
        return [{"if": text(rest), "reward": text(scale)}]
    cases = []
    while isinstance(rest, Formula) and rest.op == "if":
        test, then, rest = rest.args
        cases.append({"if": text(test), "reward": text(make("*", scale, then))})
    return cases + [{"reward": text(make("*", scale, rest))}] * (rest != 0)
