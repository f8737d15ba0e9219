"""Builds a set of actions in many runs at once, without breaking a constraint that already holds."""

from collections import defaultdict
from collections.abc import Mapping

import numpy as np

from tutor.model.expression import Numbers
from tutor.planning.simulation.caps import split_caps
from tutor.planning.simulation.evaluation import Known, anywhere
from tutor.planning.simulation.simulator import Mask, Simulator, Taken


class Constraints:
    """What makes a choice legal, compiled."""

    def __init__(self, simulator: Simulator) -> None:
        self.simulator, self.rules = simulator, simulator.domain.rules
        self.whens = [simulator.compile(action.when) for action in self.rules.actions]
        self.budgets, conditions = split_caps(self.rules)
        self.bounds = [simulator.compile(budget.bound) for budget in self.budgets]
        self.costs: list[list[tuple[int, float]]] = [[] for _ in self.whens]
        for at, budget in enumerate(self.budgets):
            for action, weight in budget.weights.items():
                self.costs[action].append((at, weight))
        self.conditions = [simulator.compile(condition) for condition in conditions]
        self.read_by = [frozenset(condition.indices("action")) for condition in conditions]


class ActionSetBuilder:
    def __init__(
        self, constraints: Constraints, known: Known, active: Mask, banned: Mapping[int, Mask]
    ) -> None:
        self._constraints, self._known, self._banned = constraints, known, banned
        self.taken: Taken = {}
        self.legal: Taken = {}
        for action, when in enumerate(constraints.whens):
            holds = when(known)
            if type(holds) is not np.ndarray:
                if holds:
                    self.legal[action] = active
            elif anywhere(holds := np.logical_and(holds, active)):
                self.legal[action] = holds
        bounds = zip(constraints.budgets, constraints.bounds, strict=True)
        self._room = [budget.room(bound(known), len(active)) for budget, bound in bounds]
        self._places = self._room[0].copy()
        self._count = len(active)
        self.holding = [self._holds(at, {}) for at in range(len(constraints.conditions))]

    def _holds(self, condition: int, taken: Taken) -> Mask:
        holds = self._constraints.conditions[condition](
            self._constraints.simulator.with_taken(self._known, taken)
        )
        return np.full(self._count, holds, bool)

    @property
    def size(self) -> Numbers:
        return self._places - self._room[0]

    def is_legal(self) -> Mask:
        checks = [
            self.size >= self._constraints.rules.fewest,
            *self.holding,
            *(room >= 0 for room in self._room),
        ]
        return np.asarray(np.logical_and.reduce(checks))

    def fitting(self, action: int, runs: Mask) -> Mask:
        """Those of the runs that may take the action, have not yet, and have room for it alone."""
        for budget, weight in self._constraints.costs[action]:
            runs = runs & (self._room[budget] >= weight)
        for out in (self.taken, self._banned):
            if action in out:
                runs = runs & ~out[action]
        return runs

    def offer(self, action: int, runs: Mask) -> None:
        """Add the action and its companions wherever they fit, among runs in which it is legal."""
        runs = self.fitting(action, runs)
        if not anywhere(runs):
            return
        group = self._group(action, runs)
        if len(group) > 1:
            runs = self._fitting_together(group, runs)
        affected = [at for at, read in enumerate(self._constraints.read_by) if not read.isdisjoint(group)]
        after = {at: self._holds(at, self._with(group)) for at in affected}
        for at, holds in after.items():
            runs = runs & (holds | ~self.holding[at])
        for at, holds in after.items():
            self.holding[at] = self.holding[at] | (holds & runs)
        if len(group) > 1 or affected:
            group = {member: where for member in group if anywhere(where := group[member] & runs)}
        self.taken = self._with(group)
        for member, where in group.items():
            for budget, weight in self._constraints.costs[member]:
                room = self._room[budget]
                room -= where if weight == 1 else where * room.dtype.type(weight)

    def _with(self, group: Taken) -> Taken:
        taken = self.taken
        return taken | {at: taken[at] | runs if at in taken else runs for at, runs in group.items()}

    def _group(self, action: int, runs: Mask) -> Taken:
        """The action, and in each run the companions that must now be added with it."""
        group, pending = {action: runs}, [action]
        while pending:
            member = pending.pop()
            for other in self._constraints.rules.actions[member].companions:
                if other in self.legal:
                    new = group[member] & self.legal[other]
                    for present in (self.taken, group):
                        new = new & ~present[other] if other in present else new
                    if anywhere(new):
                        group[other] = group[other] | new if other in group else new
                        pending.append(other)
        return group

    def _fitting_together(self, group: Taken, runs: Mask) -> Mask:
        costs: dict[int, Numbers] = defaultdict(int)
        for member, where in group.items():
            for budget, weight in self._constraints.costs[member]:
                costs[budget] = costs[budget] + where * self._room[budget].dtype.type(weight)
            if member in self._banned:
                runs = runs & ~(where & self._banned[member])
        for budget, cost in costs.items():
            runs = runs & (self._room[budget] >= cost)
        return runs
