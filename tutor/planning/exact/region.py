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
from tutor.planning.exact.spaces import FoundSpace
from tutor.planning.exact.stage import Stage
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
class Course:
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
        if not operators[0].flow.is_stored:
            return Method("factored", states, choices, None)
        return Method("sparse", states, choices, sum(op.flow.size - len(op.rewards) for op in operators))

    def find(self, states: States, step: int) -> Indices:
        """The row of each state in the operator of this step, or -1."""
        at = step - self.first
        if not 0 <= at < len(self.operators):
            return np.full(len(states), -1)
        rows = self.operators[at].space.find(states)
        return rows if self.known is None else np.where(rows < self.known[at], rows, -1)


@dataclass(frozen=True, eq=False)
class Place:
    """A state in a solved region."""

    stages: Sequence[Stage]  # its own, then those of the later steps if there is a horizon
    step: int
    row: int

    @property
    def stage(self) -> Stage:
        return self.stages[0]

    @property
    def domain(self) -> Domain:
        return self.stage.operator.domain


@dataclass(frozen=True, eq=False)
class Region:
    course: Course
    stages: Sequence[Stage]

    @property
    def size(self) -> int:
        return self.course.held_values + sum(op.flow.size for op in self.course.distinct if op.flow.is_stored)

    def place(self, row: int, step: int) -> Place:
        return Place(self.stages[step - self.course.first :], step, row)


def solve(course: Course) -> Region:
    operator = course.operators[0]
    domain = operator.domain
    if domain.horizon is not None:
        return Region(course, solve_finite(course.operators, domain.discount))
    if domain.discount == 1:
        return Region(course, [solve_undiscounted(operator)])
    # Found regions overlap, and must agree on what is tied.
    is_fine = len(operator.space) <= _SMALL or isinstance(operator.space, FoundSpace)
    return Region(course, [solve_discounted(operator, domain.discount, _FINE if is_fine else _COARSE)])
