"""Reading a change: an expression, a mapping of outcomes to probabilities, or a list of cases."""

from collections.abc import Callable

from tutor.errors import DomainError
from tutor.model.document import Node
from tutor.model.expression import FALSE, TRUE, Expr, Scope, build, const
from tutor.model.faults import FaultMessage, checked, diagnose, undefined
from tutor.model.rules import Case, Change, Outcome

_SUM_TOLERANCE = const(1e-6)
# What is left of 1 - 0.7 - 0.3 must not become a way for things to turn out.
_ROUNDING = 1e-14

Reader = Callable[[Node], Expr]


def certain_fault(expr: Expr, node: Node) -> None:
    """Report now a fault that does not depend on the state."""
    if undefined(expr) is TRUE and (fault := diagnose(expr, Scope(lambda _: 0))):
        raise DomainError(node.file, *fault)


def _cases(node: Node) -> list[dict[str, Node]]:
    if node.is_list:
        return [case.fields("if", "observed", required=["then"]) for case in node.list()]
    if not node.is_text and "then" in dict(node.items()):
        raise node.error("Cases go in a list: start each one with '- '.")
    return [{"then": node}]


def outcome_nodes(node: Node) -> list[Node]:
    results = [case["then"] for case in _cases(node)]
    return [key for then in results for key in ([then] if then.is_text else dict(then.entries()))]


def read_change(node: Node, condition: Reader, probability: Reader, value: Reader) -> Change:
    cases = []
    for case in _cases(node):
        when = TRUE
        with node.noting():
            when = condition(case["if"]) if "if" in case else TRUE
        with node.noting():
            observed = case["observed"].whole(least=0) if "observed" in case else None
            cases.append(Case(when, _outcomes(case["then"], probability, value), observed, case["then"].line))
    return tuple(cases)


def _outcomes(node: Node, probability: Reader, value: Reader) -> tuple[Outcome, ...]:
    chances = {node: TRUE} if node.is_text else _probabilities(node, probability)
    rests = [] if node.is_text else _rests(node)
    outcomes = []
    for key, chance in chances.items():
        result = value(key)
        if result.checked:
            # An outcome that can't happen has no fault.
            result = build("cases", build("gt", chance, FALSE), result, FALSE)
        certain_fault(result, key)
        outcomes.append(Outcome(result, chance, key.words().strip("'\""), key in rests))
    return tuple(outcomes)


def _without_rounding(amount: Expr, message: FaultMessage, least: float, shown: Expr | None = None) -> Expr:
    amount = build("define", amount)
    tidy = build("cases", build("lt", amount, const(_ROUNDING)), FALSE, amount)
    return build("define", checked(tidy, build("lt", amount, const(least)), message, shown or amount))


def _rests(node: Node) -> list[Node]:
    return [key for key, chance in node.entries() if chance.content == "rest"]


def _probabilities(node: Node, probability: Reader) -> dict[Node, Expr]:
    rests = _rests(node)
    if len(rests) > 1:
        raise rests[1].error("Only one probability may be 'rest'.")
    negative = "This probability is negative: {}."
    given = {
        key: _without_rounding(probability(chance), FaultMessage(chance.line, negative), -_ROUNDING)
        for key, chance in node.entries()
        if key not in rests
    }
    for key, chance in given.items():
        certain_fault(chance, key)
    total = build("define", build("add", FALSE, *given.values()))
    shortfall = build("add", TRUE, build("neg", total))
    if rests:
        too_much = FaultMessage(
            node.line, "The probabilities besides 'rest' add up to {}, which is more than 1."
        )
        given[rests[0]] = verdict = _without_rounding(shortfall, too_much, -_SUM_TOLERANCE.tag, total)
        scale = build("define", build("max", total, TRUE))
    else:
        cause = "The probabilities add up to {}, not 1. Write thirds as 1/3, or let one of them be 'rest'."
        is_off = build("gt", build("abs", shortfall), const(_SUM_TOLERANCE.tag + _ROUNDING))
        scale = verdict = build("define", checked(total, is_off, FaultMessage(node.line, cause), total))
    certain_fault(verdict, node)
    return {key: build("define", build("div", given[key], scale)) for key, _ in node.entries()}
