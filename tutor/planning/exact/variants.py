"""The rules as the factored operator needs them: independent units of variables, under each choice."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod

from tutor import limits
from tutor.model.choices import choices_at
from tutor.model.domain import Domain
from tutor.model.expression import FALSE, TRUE, Expr, build, leaf, substitute
from tutor.model.faults import undefined
from tutor.model.pairs import size
from tutor.model.rules import Change, Outcome
from tutor.model.sums import linked
from tutor.model.transitions import changes_by_variable, draw_outcomes, expressions
from tutor.model.variables import Choice
from tutor.planning.exact.model import Model

MOST_VARIANTS = 2_000
# Variables that share a draw are summed out together up to this size. Beyond it, the draw is split on.
_LARGEST_UNIT = 64

Changes = tuple[tuple[Outcome, ...], ...]  # one for each of some variables


@dataclass(frozen=True)
class Unit:
    """Variables whose next values depend on each other."""

    variables: tuple[int, ...]
    parents: frozenset[int]


@dataclass(frozen=True)
class Variant:
    """A choice, with the draws that are split on fallen one way."""

    choice: int
    weight: Expr
    changes: Changes  # of every variable

    def of(self, unit: Unit) -> Changes:
        return tuple(self.changes[at] for at in unit.variables)


def variants(
    model: Model, choices: Sequence[Choice], split: frozenset[int], kept: Expr = TRUE
) -> list[Variant] | None:
    """Only the ways in which `kept` holds count. None if there are too many."""
    domain, specialiser = model.domain, model.payments.specialiser
    found: list[Variant] = []
    most = min(MOST_VARIANTS, limits.EXACT_VALUES // 2 // size(domain))
    idle = [specialiser.change(at, ()) for at in range(len(domain.variables))]
    touching = [{read.tag for read in each if read.op == "action"} for each in _reads(domain)]
    for number, choice in enumerate(choices):
        changes = [
            same if touching[at].isdisjoint(choice) else specialiser.change(at, choice)
            for at, same in enumerate(idle)
        ]
        condition = specialiser.expression(kept, choice)
        read = draws_in(changes) & split if split else set()
        draws = {
            leaf("draw", at): draw_outcomes(domain.rules.draws[at])
            for at in sorted(read.union(condition.indices("draw")))
        }
        if len(found) + prod(map(len, draws.values())) > most:
            return None
        found += [
            _fallen(number, condition, changes, dict(zip(draws, way, strict=True)))
            for way in product(*draws.values())
        ]
    return found


def _fallen(
    choice: int, condition: Expr, changes: list[tuple[Outcome, ...]], way: dict[Expr, Outcome]
) -> Variant:
    values = {draw: outcome.value for draw, outcome in way.items()}
    weight = substitute(condition, values)
    for outcome in way.values():
        # A fault shows as missing probability.
        fault = build("or", undefined(outcome.probability), undefined(outcome.value))
        weight = build("mul", weight, build("cases", fault, FALSE, outcome.probability))
    if way:
        changes = [
            tuple(Outcome(substitute(o.value, values), substitute(o.probability, values)) for o in c)
            for c in changes
        ]
    return Variant(choice, weight, tuple(changes))


def possible_choices(domain: Domain) -> list[Choice]:
    """Every choice that some state might allow."""
    rules = domain.rules
    actions = tuple(replace(action, when=TRUE, companions=()) for action in rules.actions)
    cap = TRUE if any(read.op != "action" for read in rules.cap.reads) else rules.cap
    unhindered = replace(domain, rules=replace(rules, actions=actions, cap=cap, end=FALSE))
    return choices_at(unhindered, (0,) * len(domain.columns))


def branching(domain: Domain) -> int:
    """At least as many as the next states of any one step."""
    rules = domain.rules

    def widest(changes: Iterable[Change]) -> int:
        return max((len(case.outcomes) for change in changes for case in change), default=1)

    ways = prod(widest([change]) for change in [*rules.dynamics.values(), *(d.change for d in rules.draws)])
    effects = sorted(prod(widest([change]) for change in action.effects.values()) for action in rules.actions)
    return ways * prod(effects[-rules.most :])


def units(domain: Domain) -> tuple[list[Unit], frozenset[int]]:
    """The units, and the draws that must be split on to keep them small: those that most variables read."""
    reads = _reads(domain)
    draws = [{read.tag for read in each if read.op == "draw"} for each in reads]
    split: set[int] = set()
    while True:
        groups = linked(range(len(reads)), lambda at: draws[at] - split)
        large = [
            at for group in groups if len(group) > 1 and size(domain, group) > _LARGEST_UNIT for at in group
        ]
        if not large:
            break
        split.add(Counter(draw for at in large for draw in sorted(draws[at] - split)).most_common(1)[0][0])

    def parents(at: int) -> set[int]:
        drawn = [e.reads for draw in draws[at] for e in expressions(domain.rules.draws[draw].change)]
        return {at} | {read.tag for read in reads[at].union(*drawn) if read.op == "variable"}

    return [Unit(tuple(group), frozenset().union(*map(parents, group))) for group in groups], frozenset(split)


def _reads(domain: Domain) -> list[frozenset[Expr]]:
    """For each variable, the leaves on which its next value depends, the actions that change it included."""
    found: list[frozenset[Expr]] = [frozenset()] * len(domain.variables)
    for at, changes in changes_by_variable(domain.rules).items():
        actions = frozenset(leaf("action", action) for action in changes if action is not None)
        found[at] = actions.union(
            *(expr.reads for change in changes.values() for expr in expressions(change))
        )
    return found


def ways(domain: Domain, unit: Unit, changes: Changes) -> int:
    """How many outcomes must be listed to fill in a unit's table."""
    draws = [draw_outcomes(domain.rules.draws[at]) for at in draws_in(changes)]
    return size(domain, unit.parents) * prod(map(len, [*draws, *changes]))


def draws_in(changes: Iterable[tuple[Outcome, ...]]) -> set[int]:
    exprs = (
        expr for change in changes for outcome in change for expr in (outcome.value, outcome.probability)
    )
    return {at for expr in exprs for at in expr.indices("draw")}
