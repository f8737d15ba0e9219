"""Saying what is wrong at a state where the model is undefined."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from tutor.errors import DomainError
from tutor.model.choices import choices_at
from tutor.model.domain import Domain
from tutor.model.expression import TRUE, Scope, addends, leaf
from tutor.model.faults import diagnose
from tutor.model.rules import Outcome
from tutor.model.transitions import Specialiser, draw_outcomes
from tutor.model.variables import Choice, State

_MOST_NAMED = 12

Fault = tuple[int | None, str]  # the line and the cause


def describe(domain: Domain, state: State) -> str:
    """The state as `--state` takes it. Of a long one, only what differs from the start."""
    named = list(zip(domain.columns, state, domain.start, strict=True))
    if len(named) <= _MOST_NAMED:
        return ", ".join(f"{column.name}={column.text(at)}" for column, at, _ in named)
    changed = [f"{column.name}={column.text(at)}" for column, at, start in named if at != start]
    return ", ".join([*changed, "the rest as at the start"]) if changed else "that of the start"


def fault_at(domain: Domain, state: State, choice: Choice | None = None) -> DomainError | None:
    """The first fault at this state itself, under one choice or else under any legal one."""
    return next((located(domain, fault, state, by) for fault, by in _faults(domain, state, choice)), None)


def located(domain: Domain, fault: Fault, state: State, choice: Choice | None) -> DomainError:
    """The error for a fault, saying where it is met."""
    (line, cause), where = fault, f"the state is {describe(domain, state)}"
    if choice is not None:
        where += f" and the choice is {' + '.join(domain.names(choice)) or 'to do nothing'}"
    return DomainError(domain.source, line, f"{cause} This happens when {where}.")


def _faults(domain: Domain, state: State, only: Choice | None) -> Iterator[tuple[Fault, Choice | None]]:
    rules, ended = domain.rules, domain.ended(state)
    on_state = [r.amount for r in rules.rewards if r.final] if ended else [a.when for a in rules.actions]
    for expr in (rules.end, *on_state):
        if fault := diagnose(expr, domain.scope(state)):
            yield fault, None
    if ended:
        return
    choices = [only] if only is not None else _uncapped(domain, state)
    specialiser, any_legal = Specialiser(rules), False
    for choice in choices:
        scope = domain.scope(state, choice)
        if fault := diagnose(rules.cap, scope):
            yield fault, choice
        if scope(rules.cap):
            any_legal = True
            for outcomes in _consequences(domain, specialiser, choice):
                yield from ((fault, choice) for fault in _in_outcomes(domain, scope, outcomes))
    if only is None and not any_legal:
        cause = "No choice is legal, yet the episode has not ended: add an action for this, or extend 'end'."
        yield (rules.actions_line, cause), None


def _uncapped(domain: Domain, state: State) -> list[Choice]:
    """The legal choices, and those that `choose.when` rules out if it may itself be at fault."""
    if domain.rules.cap.checked:
        domain = replace(domain, rules=replace(domain.rules, cap=TRUE))
    return choices_at(domain, state)


def _consequences(domain: Domain, specialiser: Specialiser, choice: Choice) -> Iterator[tuple[Outcome, ...]]:
    yield from specialiser.changes(choice).values()
    for reward in domain.rules.rewards:
        if not reward.final:
            yield from (
                (Outcome(term, TRUE),) for term in addends(specialiser.expression(reward.amount, choice))
            )


def _in_outcomes(domain: Domain, scope: Scope, outcomes: tuple[Outcome, ...]) -> Iterator[Fault]:
    """Faults in these outcomes, or in the draws that they read, for each way that the draws can fall."""
    parts = [outcome.probability for outcome in outcomes] + [outcome.value for outcome in outcomes]
    read = sorted({at for part in parts for at in part.indices("draw")})
    draws = {leaf("draw", at): draw_outcomes(domain.rules.draws[at]) for at in read}
    for drawn in draws.values():
        yield from _in_outcomes(domain, scope, drawn)
    if not any(part.checked for part in parts):
        return
    possible = [[scope(o.value) for o in drawn if scope(o.probability) > 0] for drawn in draws.values()]
    for values in product(*possible):
        fallen = scope.given(dict(zip(draws, values, strict=True)))
        yield from filter(None, (diagnose(part, fallen) for part in parts))
