"""A closed part of the model: first its operators, then their solution."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tutor.model.domain import Domain
from tutor.model.pairs import Indices
from tutor.model.variables import States
from tutor.planning.exact.discounted import solve_discounted
from tutor.planning.exact.finite import solve_finite
from tutor.planning.exact.operators import Operator
from tutor.planning.exact.solution import StepSolution
from tutor.planning.exact.spaces import FoundSpace
from tutor.planning.exact.undiscounted import solve_undiscounted

_SMALL = 2_000
_FINE, _COARSE = 1e-11, 1e-6


@dataclass(frozen=True)
class Method:
    name: str  # "sparse" or "factored"
    states: int
    choices: int
    transitions: int | None  # None where they are never listed

    def __str__(self) -> str:
        listed = "" if self.transitions is None else f" and {self.transitions:,} transitions"
        return f"exact, {self.name}, over {self.states:,} states{listed}"


@dataclass(frozen=True, eq=False)
class Submodel:
    """One operator if there is no horizon. Else one for each step from `first`, until all have stopped."""

    first: int
    operators: Sequence[Operator]
    # Where the search was cut off at the horizon: how many of the states are covered at each step.
    known: Sequence[int] | None = None

    @property
    def distinct(self) -> list[Operator]:
        return list(dict.fromkeys(self.operators))

    @property
    def held_values(self) -> int:
        return sum(len(operator.space) for operator in self.operators)

    @property
    def method(self) -> Method:
        operators = self.distinct
        states = sum(map(len, {id(operator.space): operator.space for operator in operators}.values()))
        choices = len(set().union(*(operator.legal_choices for operator in operators)))
        if not operators[0].kernel.is_stored:
            return Method("factored", states, choices, None)
        return Method("sparse", states, choices, sum(op.kernel.size - len(op.rewards) for op in operators))

    def find(self, states: States, step: int) -> Indices:
        """The row of each state in the operator of this step, or -1."""
        at = step - self.first
        if not 0 <= at < len(self.operators):
            return np.full(len(states), -1)
        rows = self.operators[at].space.find(states)
        return rows if self.known is None else np.where(rows < self.known[at], rows, -1)


@dataclass(frozen=True, eq=False)
class SolvedState:
    """A state in a solved region."""

    solutions: Sequence[StepSolution]  # its own, then those of the later steps if there is a horizon
    step: int
    row: int

    @property
    def solution(self) -> StepSolution:
        return self.solutions[0]

    @property
    def domain(self) -> Domain:
        return self.solution.operator.domain


@dataclass(frozen=True, eq=False)
class Region:
    submodel: Submodel
    solutions: Sequence[StepSolution]

    @property
    def size(self) -> int:
        return self.submodel.held_values + sum(
            op.kernel.size for op in self.submodel.distinct if op.kernel.is_stored
        )

    def solved(self, row: int, step: int) -> SolvedState:
        return SolvedState(self.solutions[step - self.submodel.first :], step, row)


def solve(submodel: Submodel) -> Region:
    operator = submodel.operators[0]
    domain = operator.domain
    if domain.horizon is not None:
        return Region(submodel, solve_finite(submodel.operators, domain.discount))
    if domain.discount == 1:
        return Region(submodel, [solve_undiscounted(operator)])
    # Found regions overlap, and must agree on what is tied.
    is_fine = len(operator.space) <= _SMALL or isinstance(operator.space, FoundSpace)
    return Region(submodel, [solve_discounted(operator, domain.discount, _FINE if is_fine else _COARSE)])
