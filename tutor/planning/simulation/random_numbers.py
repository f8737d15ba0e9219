"""Common random numbers: every plan is tried on the same random outcomes, so that plans compare closely.

Each random variable or draw is a source. In each run it holds a uniform 32-bit number, which picks its
outcome by inverse transform and is replaced only once it has been used. So an action that is put off still
has the same outcome when it is first taken.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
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
from tutor.planning.simulation.evaluation import Known, anywhere, narrowed

UNIFORM_RANGE = 2**32
_POOL = 2**20
# For a rule that chooses at random.
POLICY_UNIFORM = leaf("uniform", -1)


@dataclass(frozen=True, eq=False)
class Source:
    """How one variable changes, whatever is chosen, or how one chance is drawn."""

    name: str
    target: Expr  # the variable's or the draw's leaf
    uniform: Expr
    change: Change  # an effect's conditions include its action
    origins: tuple[tuple[int | None, Case], ...]  # each case's action, and the case as the domain has it
    used: Expr = FALSE  # when its number is used up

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
            limit = build("mul", total, const(UNIFORM_RANGE))
            yield build("lt", self.uniform, const(ceil(limit.tag)) if limit.op == "const" else limit)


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
            leaf("uniform", len(domain.variables) + at),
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
    return Source(name, leaf("variable", at), leaf("uniform", at), change, tuple(origins), used)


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


class Streams:
    """The present number of each stream in each run. Runs that are `period` apart get the same ones."""

    def __init__(self, names: Collection[Expr], runs: int, period: int, seed: int) -> None:
        first = np.tile(_latin_hypercube(len(names), period, seed), runs // period)
        self.numbers: Known = dict(zip(names, first, strict=True))
        # Later numbers are read in turn from a shared pool, from a place that the first one picks.
        self._pool, self._places = _pool(seed), dict(self.numbers)

    def advance(self, name: Expr, used: Numbers) -> None:
        if anywhere(used):
            places = self._places[name] = self._places[name] + np.asarray(used, bool)
            fresh = self._pool.take(places & (_POOL - 1))
            self.numbers[name] = np.where(used, fresh, self.numbers[name]) if np.ndim(used) else fresh

    def keep(self, runs: NDArray[np.intp]) -> None:
        self.numbers, self._places = narrowed(self.numbers, runs), narrowed(self._places, runs)


@lru_cache(maxsize=4)
def _pool(seed: int) -> NDArray[np.uint32]:
    return np.random.default_rng([seed, 1]).integers(UNIFORM_RANGE, size=_POOL, dtype=np.uint32)


@lru_cache(maxsize=8)
def _latin_hypercube(streams: int, runs: int, seed: int) -> NDArray[np.uint32]:
    """A row for each stream. Estimates err less than with independent runs, so the margins are safe."""
    random = np.random.default_rng(seed)
    strata = random.permuted(np.tile(np.arange(runs), (streams, 1)), axis=1)
    return np.asarray(
        (strata * UNIFORM_RANGE + random.integers(UNIFORM_RANGE, size=strata.shape)) // runs, np.uint32
    )
