"""A domain compiled for exact planning."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tutor.model.codes import Codes, alike_values, rule_expressions
from tutor.model.distributions import Distributions
from tutor.model.domain import Domain
from tutor.model.expression import STEP, Expr
from tutor.model.pairs import Pairs
from tutor.model.payments import Payments, table_entries
from tutor.model.rules import Reward
from tutor.model.sums import OverBudgetError
from tutor.planning.exact.layouts import Ragged
from tutor.planning.exact.operators import Operator
from tutor.planning.exact.spaces import Space
from tutor.planning.exact.sparse import sparse_kernel


@dataclass(frozen=True, eq=False)
class Model:
    domain: Domain
    watched: Sequence[Expr] = ()  # conditions whose truth must not be lost by merging values

    @cached_property
    def payments(self) -> Payments:
        return Payments(self.domain)

    @cached_property
    def codes(self) -> Codes:
        """One code for all states that behave alike."""
        alike = alike_values(self.domain, [*self._expressions, *self.watched])
        return Codes(self.domain, self.payments.specialiser, alike)

    @cached_property
    def true_codes(self) -> Codes:
        return Codes(self.domain, self.payments.specialiser, {}) if self.codes.alike else self.codes

    @cached_property
    def is_timed(self) -> bool:
        """Whether the rules differ from step to step."""
        return any(STEP in expr.reads for expr in self._expressions)

    @cached_property
    def _expressions(self) -> list[Expr]:
        return rule_expressions(self.domain.rules)

    def blurs(self, condition: Expr) -> bool:
        """Whether the condition tells apart values that share a code."""
        merged = self.codes.alike if self.domain.tables is None else {}
        if merged.keys().isdisjoint(condition.indices("variable")):
            return False
        finer = alike_values(self.domain, [*self._expressions, *self.watched, condition])
        return any(at not in finer or (finer[at] != merged[at]).any() for at in merged)

    def reward(self, name: str) -> Reward:
        return next(reward for reward in self.domain.rules.rewards if reward.name == name)

    def transitions(self, pairs: Pairs, amounts: Sequence[Expr], most: float) -> Distributions:
        """Each way that each pair's step can go: the next state's true code, and then these amounts."""
        codes, tables = self.true_codes, self.domain.tables
        if tables is None:
            return (codes.next_with(*amounts) if amounts else codes.next_merged).distributions(pairs, most)
        counts, entries, each = table_entries(tables, pairs)
        if len(entries) > most:
            raise OverBudgetError(len(entries))
        paid = (each.evaluate(amount, entries) for amount in amounts)
        sums = np.vstack([codes.encode(tables.states[tables.targets[entries]]), *paid])
        return Distributions(counts, sums, tables.probabilities[entries])

    def at_horizon(self, space: Space) -> Operator:
        """The operator in which all of these states have stopped."""
        size, step = len(space), self.domain.horizon or 0
        paid = self.payments.on_stopping(space.states(np.arange(size), step))
        faulty, none = ~np.isfinite(paid), np.zeros(size, dtype=np.int32)
        paid[faulty] = 0
        kernel = sparse_kernel(none, none[:0], paid[:0], size)
        return Operator(
            self.domain, space, step, Ragged(none + 1, none), [()], paid, none == 0, faulty, kernel
        )
