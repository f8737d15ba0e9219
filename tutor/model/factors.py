"""Factors: random addends that depend on each other through shared draws, and their joint distribution."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod

import numpy as np
from numpy.typing import NDArray

from tutor.model.choices import Flags
from tutor.model.expression import FALSE, Expr, Numbers, Scope, build, leaf
from tutor.model.faults import undefined
from tutor.model.rules import Outcome

Floats = NDArray[np.float64]

# Comparing outcomes two by two pays only for short lists. Repeats that are left do no harm.
_MOST_MERGED = 12


@dataclass(frozen=True, eq=False)
class JointOutcomes:
    """A factor's outcomes and their probabilities. The last axis is the states, or 1 if they all agree."""

    sums: Floats  # columns × ways × states
    probabilities: Floats  # ways × states
    faulty: Flags


@dataclass(frozen=True, eq=False)
class Factor:
    """Terms that read no action. Each adds to one column, independently of the others given the draws."""

    terms: Sequence[tuple[int, tuple[Outcome, ...]]]
    draws: dict[int, tuple[Outcome, ...]]
    columns: int

    @cached_property
    def width(self) -> int:
        """How many ways it has, at most."""
        return prod(map(len, self.draws.values())) * prod(len(outcomes) for _, outcomes in self.terms)

    @cached_property
    def reads(self) -> frozenset[Expr]:
        changes = [*self.draws.values(), *(outcomes for _, outcomes in self.terms)]
        return frozenset().union(*(o.value.reads | o.probability.reads for each in changes for o in each))

    @cached_property
    def _faults(self) -> tuple[Expr, Expr]:
        """When the draws are undefined, and when the terms are."""

        def any_in(changes: Sequence[tuple[Outcome, ...]]) -> Expr:
            parts = (part for change in changes for o in change for part in (o.probability, o.value))
            return build("or", *map(undefined, parts))

        return any_in(list(self.draws.values())), any_in([outcomes for _, outcomes in self.terms])

    def means(self, scope: Scope) -> Numbers:
        """The expected total of the terms in each state, or nan where there is a fault."""
        fallen, chances, faulty = self._draw(scope)
        with np.errstate(all="ignore"):
            total = sum(
                fallen(o.value) * fallen(o.probability) for _, outcomes in self.terms for o in outcomes
            )
            mean = np.where(chances > 0, chances * total, 0).sum(axis=0)
        return np.where(faulty, np.nan, mean)

    def ways(self, scope: Scope) -> JointOutcomes:
        """At a faulty state, no way has any probability."""
        fallen, chances, faulty = self._draw(scope)
        probabilities = chances[None]
        sums = [np.zeros((1, 1, 1))] * self.columns
        with np.errstate(all="ignore"):
            for column, outcomes in self.terms:
                values = [fallen(outcome.value) for outcome in outcomes]
                probabilities = _stacked([probabilities * fallen(o.probability) for o in outcomes])
                sums = [
                    _stacked([total + (value if at == column else 0) for value in values])
                    for at, total in enumerate(sums)
                ]
        probabilities = np.where(faulty | ~(probabilities > 0), 0, probabilities)
        shape = np.broadcast_shapes(probabilities.shape, *(total.shape for total in sums))
        every = np.empty((1 + self.columns, *shape))
        for row, numbers in zip(every, [probabilities, *sums], strict=True):
            row[:] = numbers
        every = every.reshape(len(every), -1, shape[-1])
        _merge_repeats(every[1:], every[0])
        return JointOutcomes(every[1:], every[0], faulty)

    def _draw(self, scope: Scope) -> tuple[Scope, Floats, Flags]:
        """A scope with a row for each way that the draws can fall, their chances, and the faulty states."""
        chances = np.ones((1, 1))
        values: dict[Expr, Floats] = {}
        for at, outcomes in self.draws.items():
            values = {read: np.tile(rows, (len(outcomes), 1)) for read, rows in values.items()}
            drawn = _rows(scope, [outcome.value for outcome in outcomes])
            values[leaf("draw", at)] = np.repeat(drawn, len(chances), axis=0)
            with np.errstate(all="ignore"):
                joint = _rows(scope, [outcome.probability for outcome in outcomes])[:, None] * chances
            chances = joint.reshape(len(outcomes) * len(chances), -1)
        fallen = scope.given(values)
        in_draws, in_terms = self._faults
        faulty = np.atleast_1d(scope(in_draws)) != 0
        if in_terms is not FALSE:
            faulty = faulty | np.logical_and(chances > 0, fallen(in_terms)).any(axis=0)
        return fallen, chances, faulty


def _rows(scope: Scope, exprs: Sequence[Expr]) -> Floats:
    """A row for each expression, with one column if none depends on the state."""
    if all(expr.op == "const" for expr in exprs):
        return np.array([[expr.tag] for expr in exprs])
    return _stacked([np.reshape(scope(expr), (1, -1)) for expr in exprs])


def _stacked(parts: list[Floats]) -> Floats:
    if len({part.shape for part in parts}) > 1:
        parts = list(np.broadcast_arrays(*parts))
    return np.concatenate(parts) if len(parts) > 1 else parts[0]


def _merge_repeats(sums: Floats, probabilities: Floats) -> None:
    for way in range(1, len(probabilities) if len(probabilities) <= _MOST_MERGED else 0):
        # The last of the equal ways collects their probability.
        same = (sums[:, :way] == sums[:, way, None]).all(axis=0)
        if same.any():
            probabilities[way] += (probabilities[:way] * same).sum(axis=0)
            probabilities[:way] *= ~same
