"""Parts of a domain that play no part: no error, but often the sign of a slip."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import prod
from typing import Literal

import numpy as np

from tutor.explain.review.cases import clauses
from tutor.explain.review.survey import Survey, tries_every_fall, witnesses
from tutor.model.domain import Domain
from tutor.model.expression import ENTRY, FALSE, TRUE, Expr, build, leaf
from tutor.model.faults import undefined
from tutor.model.frames import Topic
from tutor.model.pairs import Pairs, grid
from tutor.model.transitions import expressions
from tutor.planning.automatic import method_at, planner_for

Kind = Literal[
    "never_legal",
    "never_best",
    "never_paid",
    "never_reached",
    "never_matches",
    "never_matters",
    "no_frame",
    "stray_frame",
]

_LARGEST_GRID = 50_000


@dataclass(frozen=True)
class Finding:
    kind: Kind
    name: str
    is_certain: bool = True  # if not, it rests on a sample
    line: int | None = None
    positions: tuple[int, ...] = ()  # of the values that are reached, if others are not


def findings(domain: Domain, found: Survey) -> list[Finding]:
    idle = [*_actions(domain, found), *_rewards(domain, found)]
    return [
        *idle,
        *_values(domain, found),
        *_cases(domain, found, idle),
        *_variables(domain),
        *_frames(domain),
    ]


def _actions(domain: Domain, found: Survey) -> Iterator[Finding]:
    decisions = found.decisions
    legal = {at for pick in np.unique(decisions.picks) for at in decisions.choices[pick]}
    best = {at for choice in set(planner_for(domain).best(decisions.states)) for at in choice or ()}
    for at, action in enumerate(domain.rules.actions):
        if at not in best:
            is_certain = found.has_all_decisions or action.when is FALSE
            yield Finding("never_best" if at in legal else "never_legal", action.name, is_certain)


def _is_ever(condition: Expr, pairs: Pairs) -> bool:
    # Arrays keep no figure for a transition that can't happen.
    return ENTRY in condition.reads or any(witnesses(pairs, condition))


def _is_sure(condition: Expr, domain: Domain, found: Survey) -> bool:
    return condition is FALSE or (
        found.has_all_decisions and tries_every_fall(domain, condition.indices("draw"))
    )


def _rewards(domain: Domain, found: Survey) -> Iterator[Finding]:
    for reward in domain.rules.rewards:
        pays = build("ne", reward.amount, FALSE)
        if not _is_ever(pays, found.endings if reward.final else found.decisions):
            yield Finding("never_paid", reward.name, _is_sure(pays, domain, found))


def _values(domain: Domain, found: Survey) -> Iterator[Finding]:
    for at, variable in enumerate(domain.variables):
        reached = np.unique(found.states[:, at]).tolist()
        is_setting = domain.frames.inherited(Topic("variables", variable.name), "setting")
        if len(reached) < len(variable.values) and not is_setting:
            yield Finding("never_reached", variable.name, found.has_all_states, positions=tuple(reached))


def _cases(domain: Domain, found: Survey, idle: list[Finding]) -> Iterator[Finding]:
    never_taken = {finding.name for finding in idle if finding.kind == "never_legal"}
    for clause in clauses(domain):
        is_implicit = any(
            undefined(result) is TRUE for result in clause.results
        )  # a chance's "no case matches"
        if is_implicit or (clause.section == "actions" and clause.owner in never_taken):
            continue
        if not _is_ever(clause.matches, clause.occasions(found)):
            yield Finding("never_matches", clause.owner, _is_sure(clause.matches, domain, found), clause.line)


def _variables(domain: Domain) -> Iterator[Finding]:
    mattering = _influential(domain)
    sizes = [len(column.values) for column in domain.columns]
    if prod(sizes) <= _LARGEST_GRID and method_at(domain, domain.start) == "exact":
        states, planner = grid(domain, range(len(sizes))), planner_for(domain)
        values = planner.values(states).reshape(sizes)
        best = np.array([hash(choice) for choice in planner.best(states)]).reshape(sizes)
        mattering = {
            at
            for at in mattering
            if np.diff(best, axis=at).any()
            or not np.allclose(values, values.take([0], axis=at), 1e-9, 0, True)
        }
    yield from (
        Finding("never_matters", v.name) for at, v in enumerate(domain.variables) if at not in mattering
    )


def _influential(domain: Domain) -> set[int]:
    """The variables that a reward, a rule on choices or the end reads, and those that bear on these."""
    rules = domain.rules
    if domain.tables:
        return set(range(len(domain.variables)))
    causes = {leaf("draw", at): expressions(draw.change) for at, draw in enumerate(rules.draws)}
    for changes in (rules.dynamics, *(action.effects for action in rules.actions)):
        for at, change in changes.items():
            causes.setdefault(leaf("variable", at), []).extend(expressions(change))
    waiting = [rules.end, rules.cap, *(a.when for a in rules.actions), *(r.amount for r in rules.rewards)]
    read: set[Expr] = set()
    while waiting:
        new = waiting.pop().reads - read
        read |= new
        waiting += (expr for each in new for expr in causes.get(each, ()))
    return {each.tag for each in read if each.op == "variable"}


def _frames(domain: Domain) -> Iterator[Finding]:
    frames, rules = domain.frames, domain.rules
    needing = [Topic("actions", action.name) for action in rules.actions]
    needing += [Topic("variables", variable.name) for variable in domain.variables]
    yield from (Finding("no_frame", topic.name) for topic in needing if topic not in frames.by_topic)
    things = [*needing, Topic("variables", "step"), *(Topic("defines", name) for name in rules.defines)]
    things += [Topic("defines", draw.name) for draw in rules.draws]
    things += [Topic("rewards", reward.name) for reward in rules.rewards]
    used = {above for topic in things for above in frames.lineage(topic)}
    # A component may stand alone, as something to ask about.
    strays = (topic for topic in frames.by_topic if topic not in used and topic.kind != "components")
    yield from (Finding("stray_frame", f"{topic.kind}.{topic.name}") for topic in strays)
