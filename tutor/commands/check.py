"""`mdp-tutor check`: a domain's errors, its size, and the parts of it that play no part."""

import math
from argparse import Namespace
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from tutor.commands.common import add_domain_argument
from tutor.errors import DomainError, TutorError
from tutor.language.plain_text import printable
from tutor.loading import load

if TYPE_CHECKING:
    from tutor.explain.review import Review
    from tutor.explain.review.findings import Finding
    from tutor.model.domain import Domain

_HEADINGS = {
    "never_legal": "Actions that are never legal",
    "never_best": "Actions that are never best (or only tie with an earlier one)",
    "never_paid": "Rewards that are never paid",
    "never_reached": "Values that are never reached",
    "never_matches": "Cases that never match",
    "never_matters": "Variables that never matter",
    "no_frame": "Actions and variables with no frame",
    "stray_frame": "Frames that describe nothing",
}
_MOST_LISTED = 40


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser(
        "check",
        help="validate a domain and report on it",
        description="List a domain's errors or, if it has none, its size and what goes unused in it.",
    )
    add_domain_argument(parser)
    parser.set_defaults(run=run)


def run(arguments: Namespace) -> int:
    try:
        domain = load(arguments.domain)
    except DomainError as error:
        raise _all_of(sorted([error, *error.others], key=lambda each: each.line or 0)) from error
    print(printable("\n".join([f"{domain.title or arguments.domain}: no errors found.", *_report(domain)])))
    return 0


def _report(domain: "Domain") -> list[str]:
    from tutor.degree.plugin import Degree

    if isinstance(domain.extension, Degree) and domain.extension.curriculum.compiled:
        from tutor.degree.explain.check import check_degree
        from tutor.degree.wording.check import checked

        return list(checked(check_degree(domain, domain.extension.curriculum)))
    from tutor.explain.review import review

    report = review(domain)
    if report.errors:
        raise _all_of(report.errors)
    return [*_size(domain, report), *_notes(domain, report)]


def _all_of(errors: Sequence[TutorError]) -> TutorError:
    return TutorError("\n".join([f"{_count(len(errors), 'error')} found.", *map(str, errors)]))


def _figure(number: int) -> str:
    return f"{number:,}" if number < 10**15 else f"about 10^{math.log10(number):.0f}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _size(domain: "Domain", report: "Review") -> Iterator[str]:
    counts = {"variable": domain.variables, "action": domain.rules.actions, "reward": domain.rules.rewards}
    yield f"Size: {', '.join(_count(len(parts), noun) for noun, parts in counts.items())}."
    reached, origin = (
        f"{report.reachable:,}",
        "the start or a situation" if domain.situations else "the start",
    )
    reach = (
        f"{reached} can be reached from {origin}"
        if report.has_all_states
        else f"a sample of {reached} was checked"
    )
    yield f"States: {_figure(report.combinations)} in all; {reach}."
    yield f"Planner: {report.method or 'simulated, until what is left is small enough to solve exactly'}."


def _notes(domain: "Domain", report: "Review") -> Iterator[str]:
    for kind, heading in _HEADINGS.items():
        for is_certain in (True, False):
            found = (each for each in report.findings if (each.kind, each.is_certain) == (kind, is_certain))
            if names := list(dict.fromkeys(_named(finding, domain) for finding in found)):
                yield f"\n{heading}{'' if is_certain else ', as far as the sample shows'}:"
                yield from (f"  {name}" for name in names[:_MOST_LISTED])
                if len(names) > _MOST_LISTED:
                    yield f"  and {len(names) - _MOST_LISTED:,} more"


def _named(finding: "Finding", domain: "Domain") -> str:
    if finding.kind != "never_reached":
        return finding.name if finding.line is None else f"{finding.name}, line {finding.line}"
    variable = domain.variables[domain.column_at[finding.name]]
    missing: list[str] = []
    for before, after in pairwise([-1, *finding.positions, len(variable.values)]):
        gap = range(before + 1, after)
        is_long = variable.kind == "range" and len(gap) > 2
        missing += (
            [f"{variable.text(gap[0])} to {variable.text(gap[-1])}"] if is_long else map(variable.text, gap)
        )
    return f"{finding.name}: {', '.join(missing[:_MOST_LISTED])}{', …' * (len(missing) > _MOST_LISTED)}"
