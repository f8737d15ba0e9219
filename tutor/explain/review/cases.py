"""Every case in a domain, with the condition under which it is tried; and the faults met in them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from tutor.errors import DomainError
from tutor.explain.review.survey import Survey, Witness, each_alone, witnesses
from tutor.model.choices import is_legal
from tutor.model.diagnosis import fault_at, located
from tutor.model.domain import Domain
from tutor.model.expression import FALSE, TRUE, Expr, build, first_match, leaf
from tutor.model.faults import diagnose, undefined
from tutor.model.pairs import Pairs
from tutor.model.rules import Case, Payment

_MOST_CONFIRMED = 30


@dataclass(frozen=True)
class Clause:
    section: str  # the file's key
    owner: str  # the action, variable, chance or reward that it is listed under
    line: int | None
    tried: Expr
    condition: Expr
    results: tuple[Expr, ...]

    @property
    def matches(self) -> Expr:
        return build("and", self.tried, self.condition)

    def occasions(self, found: Survey) -> Pairs:
        return found.endings if self.section == "final_rewards" else found.decisions


def clauses(domain: Domain) -> Iterator[Clause]:
    rules = domain.rules
    overrides: dict[int, list[Expr]] = {variable: [] for variable in rules.dynamics}
    for at, action in enumerate(rules.actions):
        for variable, change in action.effects.items():
            yield from _in_turn("actions", action.name, change, leaf("action", at))
            applies = build("or", *(case.condition for case in change))
            overrides.get(variable, []).append(build("and", leaf("action", at), applies))
    for variable, change in rules.dynamics.items():
        left_alone = build("define", build("not", build("or", *overrides[variable])))
        yield from _in_turn("dynamics", domain.variables[variable].name, change, left_alone)
    for draw in rules.draws:
        yield from _in_turn("chance", draw.name, draw.change, TRUE)
    for reward in rules.rewards:
        yield from _in_turn(
            "final_rewards" if reward.final else "rewards", reward.name, reward.payments, TRUE
        )


def _in_turn(section: str, owner: str, cases: Sequence[Case | Payment], tried: Expr) -> Iterator[Clause]:
    unmatched = [tried]
    for case in cases:
        if isinstance(case, Payment):
            results: tuple[Expr, ...] = (case.amount,)
        else:
            results = (*(o.probability for o in case.outcomes), *(o.value for o in case.outcomes))
        yield Clause(section, owner, case.line, build("and", *unmatched), case.condition, results)
        unmatched.append(build("not", case.condition))


def faults(domain: Domain, found: Survey) -> Iterator[DomainError]:
    """One example of each fault that depends on the state."""
    live = each_alone(domain, found.decisions.states)
    on_states = [(each_alone(domain, found.states), domain.rules.end)]
    for pairs, expr in (*on_states, *((live, action.when) for action in domain.rules.actions)):
        for witness in islice(witnesses(pairs, undefined(expr), expr), 1):
            yield from _diagnosed(domain, witness, has_choice=False)
    for state in found.stuck[:_MOST_CONFIRMED].tolist():
        yield from filter(None, [fault_at(domain, tuple(state))])
    for clause in clauses(domain):
        guarded = [(clause.tried, clause.condition), *((clause.matches, result) for result in clause.results)]
        for guard, expr in (pair for pair in guarded if pair[1].checked):
            # An earlier condition's own fault is that clause's to report.
            wrong = first_match([(guard, undefined(expr))], FALSE)
            suspects = islice(witnesses(clause.occasions(found), wrong, expr), _MOST_CONFIRMED)
            yield from islice((error for one in suspects for error in _confirmed(domain, clause, one)), 1)


def _confirmed(domain: Domain, clause: Clause, witness: Witness) -> Iterator[DomainError]:
    if clause.section == "final_rewards":
        yield from _diagnosed(domain, witness, has_choice=False)
    elif is_legal(domain, witness.state, witness.choice):
        if clause.section == "chance":
            # It counts only where something reads the draw.
            yield from filter(None, [fault_at(domain, witness.state, witness.choice)])
        else:
            yield from _diagnosed(domain, witness, has_choice=True)


def _diagnosed(domain: Domain, witness: Witness, has_choice: bool) -> Iterator[DomainError]:
    if fault := diagnose(witness.subject, domain.scope(witness.state, witness.choice)):
        yield located(domain, fault, witness.state, witness.choice if has_choice else None)
