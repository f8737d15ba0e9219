"""The limits on a set of actions, in a form that can be kept up as actions are added one by one."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from tutor.model.expression import FALSE, TRUE, Expr, Numbers, addends, build, const, leaf, substitute
from tutor.model.rules import Rules

_MIRRORED = {"ge": "le", "gt": "lt"}
_SMALL = 2**14
_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class Budget:
    """The weights of the actions taken, all above 0, add up to `bound` at most."""

    weights: Mapping[int, float]
    bound: Expr
    strict: bool = False

    def room(self, bound: Numbers, runs: int) -> Numbers:
        """What is left in each run before any action is taken."""
        if all(isinstance(weight, int) for weight in self.weights.values()):
            whole = np.ceil(bound) - 1 if self.strict else np.floor(bound)
            return np.full(runs, np.maximum(np.minimum(whole, np.int16(_SMALL)), -1), np.int16)
        return np.full(runs, bound + (-_ROUNDING if self.strict else _ROUNDING))


def split_caps(rules: Rules) -> tuple[list[Budget], list[Expr]]:
    """The budgets, and whatever else `choose.when` asks."""
    budgets = [Budget(dict.fromkeys(range(len(rules.actions)), 1), const(rules.most))]
    budgets += [Budget(dict.fromkeys(actions, 1), TRUE) for actions in rules.rivals if rules.most > 1]
    read = {condition: _budget(condition) for condition in _conjuncts(rules.cap)}
    return budgets + list(filter(None, read.values())), [other for other in read if read[other] is None]


def _conjuncts(condition: Expr) -> Iterator[Expr]:
    if condition.op in ("and", "define"):
        for arg in condition.args:
            yield from _conjuncts(arg)
    elif condition is not TRUE:
        yield condition


def _budget(condition: Expr) -> Budget | None:
    op = _MIRRORED.get(condition.op, condition.op)
    if op not in ("le", "lt"):
        return None
    left, right = reversed(condition.args) if condition.op in _MIRRORED else condition.args
    weights: dict[int, float] = defaultdict(float)
    bound = []
    for side, sign in ((left, 1), (right, -1)):
        for term in addends(side) if side.indices("action") else [side]:
            actions = term.indices("action")
            if actions:
                on, off = (substitute(term, {leaf("action", actions[0]): value}) for value in (TRUE, FALSE))
                if on.op != "const" or off is not FALSE or len(actions) > 1:
                    return None
                weights[actions[0]] += sign * on.tag
            else:
                bound.append(build("mul", const(-sign), term))
    if not weights or min(weights.values()) <= 0:
        return None
    if all(weight.is_integer() for weight in weights.values()) and sum(weights.values()) < _SMALL:
        weights = {action: int(weight) for action, weight in weights.items()}
    return Budget(dict(weights), build("add", FALSE, *bound), op == "lt")
