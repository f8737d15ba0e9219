"""Mixed-radix codes for states. The next state's code is this one's plus each variable's change.

A code is one or more words of up to 52 bits, held as floats since that is what expressions give. The step
count is not part of it. Values that no rule tells apart can share a code, which shrinks what must be solved.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property, partial

import numpy as np

from tutor.model.domain import Domain
from tutor.model.expression import FALSE, TRUE, Expr, build, const, leaf
from tutor.model.factors import Floats
from tutor.model.faults import undefined
from tutor.model.pairs import Indices, empty_states, grid
from tutor.model.rules import Change, Outcome, Rules, flatten
from tutor.model.sums import Addend, Sum, split
from tutor.model.transitions import Specialiser, changes_by_variable, expressions
from tutor.model.variables import Choice, States

_WORD = 2**52
_MOST_COMPARED = 1_000


class Codes:
    def __init__(self, domain: Domain, specialiser: Specialiser, alike: Mapping[int, Indices]) -> None:
        """`alike` maps some variables' positions to the positions that stand for them."""
        self._domain, self._specialiser, self.alike = domain, specialiser, alike
        self._places: list[tuple[int, int]] = []  # each variable's word and stride
        word, stride = 0, 1
        for variable in domain.variables:
            if stride * len(variable.values) > _WORD:
                word, stride = word + 1, 1
            self._places.append((word, stride))
            stride *= len(variable.values)
        self.words = word + 1

    def encode(self, states: States) -> Floats:
        codes = np.zeros((self.words, len(states)))
        for at, (word, stride) in enumerate(self._places):
            codes[word] += float(stride) * (
                self.alike[at][states[:, at]] if at in self.alike else states[:, at]
            )
        return codes

    def decode(self, codes: Floats, step: int = 0) -> States:
        states = empty_states(self._domain, codes.shape[1])
        states[:, len(self._places) :] = step
        rest = list(codes.astype(np.int64))
        for at, (word, _) in enumerate(self._places):
            size = len(self._domain.variables[at].values)
            higher = rest[word] // size
            states[:, at] = rest[word] - higher * size
            rest[word] = higher
        return states

    @cached_property
    def next(self) -> Sum:
        """The code after a step, from a state that `decode` gave."""
        return Sum(self._domain.rules, *self._parts)

    @cached_property
    def next_merged(self) -> Sum:
        """The same, with fewer ways where a variable's draws often give the same value."""
        return Sum(self._domain.rules, *self._parts, merging=self.words == 1)

    def next_with(self, *amounts: Expr) -> Sum:
        """The same with more columns: what rewards pay in that step."""
        plain, terms = self._parts
        for column, amount in enumerate(amounts, self.words):
            also_plain, also_terms = split(amount, self._specialiser, column)
            plain, terms = [*plain, also_plain], [*terms, *also_terms]
        return Sum(self._domain.rules, plain, terms)

    @cached_property
    def _parts(self) -> tuple[list[Expr], list[Addend]]:
        plain: list[list[Expr]] = [[FALSE] for _ in range(self.words)]
        terms = []
        changes = changes_by_variable(self._domain.rules)
        for at, (word, stride) in enumerate(self._places):
            now = leaf("variable", at)
            position = build("add", now, const(-self._domain.variables[at].low))
            plain[word].append(build("mul", position, const(stride)))
            if at not in changes:
                continue
            reads = frozenset().union(
                *(e.reads for change in changes[at].values() for e in expressions(change))
            )
            draws = frozenset(read.tag for read in reads if read.op == "draw")
            actions = [read.tag for read in reads if read.op == "action"]
            actions += [action for action in changes[at] if action is not None]
            if not draws and (certain := _certain(changes[at], now)):
                plain[word].append(self._shift(at, certain))
            else:
                terms.append(Addend(word, partial(self._shifts, at), frozenset(actions), draws))
        return [build("add", *parts) for parts in plain], terms

    def _shifts(self, at: int, choice: Choice) -> tuple[Outcome, ...]:
        outcomes = self._specialiser.change(at, choice)
        return tuple(Outcome(self._shift(at, outcome.value), outcome.probability) for outcome in outcomes)

    def _shift(self, at: int, value: Expr) -> Expr:
        now, low = leaf("variable", at), self._domain.variables[at].low
        if value is now:
            return FALSE
        if at in self.alike:
            value = build(
                "table", build("add", value, const(-low)), tag=tuple((self.alike[at] + low).tolist())
            )
        return build("mul", build("add", value, build("neg", now)), const(self._places[at][1]))


def _certain(changes: Mapping[int | None, Change], now: Expr) -> Expr | None:
    """The next value, if the dynamics alone decide it and leave nothing to chance."""
    if changes.keys() != {None}:
        return None
    outcome, *others = flatten(changes[None], now)
    return outcome.value if outcome.probability is TRUE and not others else None


def rule_expressions(rules: Rules) -> list[Expr]:
    """Everything that decides what happens, but for outcomes that just keep a variable's value."""
    exprs = [rules.end, rules.cap, *(a.when for a in rules.actions), *(r.amount for r in rules.rewards)]
    exprs += [expr for draw in rules.draws for expr in expressions(draw.change)]
    for at, changes in changes_by_variable(rules).items():
        cases = [case for change in changes.values() for case in change]
        outcomes = [outcome for case in cases for outcome in case.outcomes]
        exprs += [case.condition for case in cases] + [outcome.probability for outcome in outcomes]
        exprs += [outcome.value for outcome in outcomes if outcome.value is not leaf("variable", at)]
    return exprs


def alike_values(domain: Domain, exprs: Iterable[Expr]) -> dict[int, Indices]:
    """For variables with values that these expressions can't tell apart, the first value like each."""
    sizes = {at: len(variable.values) for at, variable in enumerate(domain.variables)}
    candidates = frozenset(leaf("variable", at) for at, size in sizes.items() if 2 < size <= _MOST_COMPARED)
    views = _views(exprs, candidates)
    found = {}
    for at in sorted(read.tag for read in candidates):
        scope = domain.scope(grid(domain, [at]))
        seen = [
            np.broadcast_to(scope(part), sizes[at]) for view in views[at] for part in (view, undefined(view))
        ]
        first: dict[bytes, int] = {}
        rows = np.reshape(seen, (-1, sizes[at])).T
        standing = [first.setdefault(row.tobytes(), position) for position, row in enumerate(rows)]
        if len(first) < sizes[at]:
            found[at] = np.array(standing)
    return found


def _views(exprs: Iterable[Expr], variables: frozenset[Expr]) -> dict[int, list[Expr]]:
    """For each variable, the largest parts of the expressions that read nothing else."""
    views = defaultdict(list)
    seen, waiting = set(), list(exprs)
    while waiting:
        expr = waiting.pop()
        if expr not in seen and not variables.isdisjoint(expr.reads):
            seen.add(expr)
            if len(expr.reads) == 1:
                views[expr.indices("variable")[0]].append(expr)
            else:
                waiting += expr.args
    return views
