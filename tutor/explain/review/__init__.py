"""A report on a domain for its author, as plain data."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod

from tutor.errors import DomainError, TutorError, UnsolvableError
from tutor.explain.review.cases import faults
from tutor.explain.review.findings import Finding, findings
from tutor.explain.review.survey import starting_points, survey
from tutor.model.domain import Domain
from tutor.planning.automatic import automatic_planner, method_at, planner_for
from tutor.planning.exact.region import Method


@dataclass(frozen=True)
class Review:
    combinations: int  # of the variables' values and, with a horizon, the steps before it
    reachable: int  # how many of those were looked at
    has_all_states: bool
    method: Method | None  # how the start is solved; None if it is simulated
    errors: Sequence[TutorError]
    findings: Sequence[Finding]  # none while there are errors, which would distort them


def review(domain: Domain) -> Review:
    # Asked before anything is solved, this lists the same transitions as the solve then uses.
    is_exact = method_at(domain, domain.start) == "exact"
    method = automatic_planner(domain).exact.method(domain.start) if is_exact else None
    found = survey(domain)
    errors: dict[object, TutorError] = {}
    for error in [*faults(domain, found), *_unsolved(domain)]:
        errors.setdefault(_place(error), error)
    return Review(
        prod(len(variable.values) for variable in domain.variables) * (domain.horizon or 1),
        int((found.states[:, -1] < domain.horizon).sum()) if domain.horizon else len(found.states),
        found.has_all_states,
        method,
        sorted(errors.values(), key=lambda error: getattr(error, "line", 0) or 0),
        [] if errors else findings(domain, found),
    )


def _unsolved(domain: Domain) -> Iterator[TutorError]:
    for state in starting_points(domain):
        try:
            planner_for(domain).rank(state)
        except (DomainError, UnsolvableError) as error:
            yield error


def _place(error: TutorError) -> object:
    """The same for one fault, in whichever state and with whichever figures it is met."""
    if isinstance(error, DomainError):
        return error.line, re.sub(r"(?<!\w)-?\d\S*| This happens when .*", "", error.cause)
    return type(error)
