"""Partial evaluation of the rules: their expressions with a given choice put in."""

from dataclasses import replace
from functools import lru_cache

from tutor.model.expression import FALSE, TRUE, Expr, build, leaf
from tutor.model.rules import Change, Draw, Outcome, Rules, flatten
from tutor.model.variables import Choice


@lru_cache(64)
def draw_outcomes(draw: Draw) -> tuple[Outcome, ...]:
    return flatten(draw.change, FALSE)


def expressions(change: Change) -> list[Expr]:
    """Every condition, value and probability in a change."""
    outcomes = [outcome for case in change for outcome in case.outcomes]
    return [case.condition for case in change] + [part for o in outcomes for part in (o.value, o.probability)]


def changes_by_variable(rules: Rules) -> dict[int, dict[int | None, Change]]:
    """For each variable that can change, its change under each action, and under None its dynamics."""
    found: dict[int, dict[int | None, Change]] = {at: {None: change} for at, change in rules.dynamics.items()}
    for number, action in enumerate(rules.actions):
        for at, change in action.effects.items():
            found.setdefault(at, {})[number] = change
    return found


class Specialiser:
    """Folds a choice into expressions. What is left reads only the state and the draws that still matter."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._known: dict[tuple[Expr, frozenset[Expr]], Expr] = {}

    def expression(self, expr: Expr, choice: Choice) -> Expr:
        return self._fold(expr, frozenset(leaf("action", at) for at in choice))

    def change(self, variable: int, choice: Choice) -> tuple[Outcome, ...]:
        """The variable's next value: by the chosen action's cases, then the dynamics, else as it is."""
        sources = [*(self._rules.actions[at].effects for at in choice), self._rules.dynamics]
        cases = tuple(
            replace(case, condition=condition)
            for source in sources
            for case in source.get(variable, ())
            if (condition := self.expression(case.condition, choice)) is not FALSE
        )
        return tuple(
            Outcome(self.expression(outcome.value, choice), probability)
            for outcome in flatten(cases, leaf("variable", variable))
            if (probability := self.expression(outcome.probability, choice)) is not FALSE
        )

    def changes(self, choice: Choice) -> dict[int, tuple[Outcome, ...]]:
        """The next value of each variable that may change."""
        variables = set(self._rules.dynamics).union(*(self._rules.actions[at].effects for at in choice))
        found = {variable: self.change(variable, choice) for variable in sorted(variables)}
        return {
            at: change for at, change in found.items() if change != (Outcome(leaf("variable", at), TRUE),)
        }

    def _fold(self, expr: Expr, chosen: frozenset[Expr]) -> Expr:
        if not expr.args:
            return expr if expr.op != "action" else TRUE if expr in chosen else FALSE
        # Choices that differ only in actions which a part doesn't read share that part's result.
        key = expr, chosen & expr.reads
        if key not in self._known:
            args = tuple(self._fold(arg, key[1]) for arg in expr.args)
            self._known[key] = expr if args == expr.args else build(expr.op, *args, tag=expr.tag)
        return self._known[key]
