"""A set of states that nothing can lead out of, found without a search: freeze what can no longer change."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tutor.model.domain import Domain
from tutor.model.expression import Expr
from tutor.model.pairs import grid, size
from tutor.model.variables import States


@dataclass(frozen=True, eq=False)
class Box:
    """The seeds, with every combination of values for the variables that may still change."""

    domain: Domain
    seeds: States

    @cached_property
    def size(self) -> float:
        return float(min(len(self._corners) * size(self.domain, self._moving), 10**30))

    def states(self) -> States:
        inside = grid(self.domain, self._moving, (0,) * len(self.domain.columns))
        return np.concatenate([inside + corner.astype(inside.dtype) for corner in self._corners])

    @cached_property
    def _corners(self) -> States:
        frozen = self.seeds.copy()
        frozen[:, self._moving] = 0
        return np.unique(frozen, axis=0)

    @cached_property
    def _moving(self) -> list[int]:
        """An action stays illegal while a false part of its precondition reads only frozen variables."""
        scope, rules = self.domain.scope(self.seeds), self.domain.rules
        bars = [[part for part in _conjuncts(a.when) if not np.any(scope(part))] for a in rules.actions]
        moving, waiting = set(rules.dynamics), set(range(len(rules.actions)))

        def may_lift(bar: Expr) -> bool:
            return any(leaf.op == "step" or leaf.tag in moving for leaf in bar.reads)

        while freed := {at for at in waiting if all(map(may_lift, bars[at]))}:
            waiting -= freed
            moving.update(*(rules.actions[at].effects for at in freed))
        return sorted(moving)


def _conjuncts(condition: Expr) -> list[Expr]:
    if condition.op in ("and", "define"):
        return list(dict.fromkeys(part for arg in condition.args for part in _conjuncts(arg)))
    return [condition]
