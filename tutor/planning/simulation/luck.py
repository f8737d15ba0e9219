"""Chance as a function of luck, so that different plans can be tried on the same luck.

Each random variable or draw is a source, with a stream of 32-bit numbers in each run. A stream moves on only
when it is used, so a course that is put off for a term is still passed or failed at the same attempt.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate
from math import ceil

import numpy as np
from numpy.typing import NDArray

from tutor.model.domain import Domain
from tutor.model.expression import FALSE, TRUE, Expr, Numbers, build, const, first_match, leaf
from tutor.model.rules import Case, Change
from tutor.model.transitions import changes_by_variable

LUCK_RANGE = 2**32
# For a rule that chooses at random.
WHIM = leaf("luck", -1)
# A full-period congruential generator, from Numerical Recipes. Only the leading bits matter here.
_MULTIPLIER, _INCREMENT = np.uint32(1664525), np.uint32(1013904223)


@dataclass(frozen=True, eq=False)
class Source:
    """How one variable changes, whatever is chosen, or how one chance is drawn."""

    name: str
    target: Expr  # the variable's or the draw's leaf
    luck: Expr
    change: Change  # an effect's conditions include its action
    origins: tuple[tuple[int | None, Case], ...]  # each case's action, and the case as the domain has it
    used: Expr = FALSE  # when its luck is spent

    @cached_property
    def value(self) -> Expr:
        otherwise = self.target if self.target.op == "variable" else FALSE
        return first_match(((case.condition, self._outcome(case)) for case in self.change), otherwise)

    def _outcome(self, case: Case) -> Expr:
        values = [outcome.value for outcome in case.outcomes]
        return first_match(zip(self.thresholds(case), values[:-1], strict=True), values[-1])

    def thresholds(self, case: Case) -> Iterator[Expr]:
        """For each outcome but the last, the condition that it or an earlier one happens."""
        chances = (outcome.probability for outcome in case.outcomes[:-1])
        for total in accumulate(chances, lambda one, other: build("define", build("add", one, other))):
            limit = build("mul", total, const(LUCK_RANGE))
            yield build("lt", self.luck, const(ceil(limit.tag)) if limit.op == "const" else limit)


def sources(domain: Domain) -> tuple[list[Source], list[Source]]:
    """The draws, and the variables that can change."""
    rules = domain.rules
    changes = changes_by_variable(rules)
    variables = [_of_variable(domain, at, changes[at]) for at in sorted(changes)]
    readers = [reward.amount for reward in rules.rewards] + [source.value for source in variables]
    uses = _uses(readers)
    draws = [
        Source(
            draw.name,
            leaf("draw", at),
            leaf("luck", len(domain.variables) + at),
            draw.change,
            tuple((None, case) for case in draw.change),
            build("or", *uses[at]),
        )
        for at, draw in enumerate(rules.draws)
    ]
    return draws, variables


def _of_variable(domain: Domain, at: int, changes: Mapping[int | None, Change]) -> Source:
    effects_first = sorted(changes, key=lambda action: action is None)
    origins = [(action, case) for action in effects_first for case in changes[action]]
    guards = [TRUE if action is None else leaf("action", action) for action, _ in origins]
    change = tuple(
        replace(case, condition=build("and", guard, case.condition))
        for guard, (_, case) in zip(guards, origins, strict=True)
    )
    used = build("or", *(guard for guard, case in zip(guards, change, strict=True) if len(case.outcomes) > 1))
    name = domain.variables[at].name
    return Source(name, leaf("variable", at), leaf("luck", at), change, tuple(origins), used)


def _uses(readers: Iterable[Expr]) -> dict[int, list[Expr]]:
    """For each draw, the actions of which one must be taken for it to matter; TRUE if it always may."""
    found: dict[int, list[Expr]] = defaultdict(list)
    pending = [(reader, TRUE) for reader in readers]
    seen = set()
    while pending:
        node, guard = visit = pending.pop()
        if visit in seen or not any(read.op == "draw" for read in node.reads):
            continue
        seen.add(visit)
        if node.op == "draw":
            found[node.tag].append(guard)
        for at, arg in enumerate(node.args):
            is_result = node.op == "cases" and at % 2 == 1
            pending.append((arg, _needed_action(node.args[at - 1] if is_result else node) or guard))
    return found


def _needed_action(expr: Expr) -> Expr | None:
    """An action without which `expr` is 0."""
    if expr.op in ("and", "mul"):
        return next(filter(None, map(_needed_action, expr.args)), None)
    return expr if expr.op == "action" else None


@lru_cache(maxsize=8)
def first_luck(streams: int, runs: int, seed: int) -> NDArray[np.uint32]:
    """A row for each stream, spread evenly over the runs (a Latin hypercube).

    Estimates then err by less than with independent runs, so the usual margins are on the safe side.
    """
    random = np.random.default_rng(seed)
    strata = random.permuted(np.tile(np.arange(runs), (streams, 1)), axis=1)
    return np.asarray(
        (strata * LUCK_RANGE + random.integers(LUCK_RANGE, size=strata.shape)) // runs, np.uint32
    )


def moved_on(luck: Numbers, used: Numbers) -> Numbers:
    if type(used) is np.ndarray:
        return luck + (luck * (_MULTIPLIER - 1) + _INCREMENT) * used.astype(bool, copy=False)
    return luck * _MULTIPLIER + _INCREMENT if used else luck
