"""What to tell a student about how their record was read."""

from collections.abc import Iterable

from tutor.degree.audit import curriculum_of, setting
from tutor.degree.curriculum import code_key, code_keys
from tutor.degree.grades import UNGRADED_PASS
from tutor.degree.records.placement import Placement
from tutor.model.domain import Domain

_MOST_LISTED = 8


def _listed(names: Iterable[str]) -> str:
    unique = list(dict.fromkeys(names))
    more = len(unique) - _MOST_LISTED
    return ", ".join(unique) if more < 2 else f"{', '.join(unique[:_MOST_LISTED])} and {more} more"


def assumptions(domain: Domain, placement: Placement) -> list[str]:
    """What an adviser should know or check."""
    courses = curriculum_of(domain).courses
    counted = placement.counted
    spare = [
        attempt
        for attempt in placement.unmatched + placement.surplus
        if attempt not in placement.as_electives
    ]
    lists = {
        "Not matched, as the titles disagree": (
            f"{a.code} ('{a.title}' in the record, '{c.title}' in the curriculum)"
            for a, c in placement.mistitled
        ),
        "Not passed yet": (f"{c.label} ({a.grade or a.status})" for a, c in placement.unpassed),
        "In progress, and taken as passed": (c.label for a, c in counted if a.status == "in_progress"),
        "Taken as met, since a later course needs it": (
            f"{courses[name].label} (by {courses[by].label})" for name, by in placement.implied.items()
        ),
        "Taken as met against the record, so ask whether it must be retaken": (
            f"{c.label} ({a.grade or a.status})" for a, c in placement.overridden
        ),
        "Taken as full terms from the start of a year, with no summer (write 'Fall 2025' to be exact)": (
            placement.term_codes
        ),
        "Counted as free electives": (attempt.code for attempt in placement.as_electives),
        "Not counted toward this degree": (
            f"{a.code} ({a.title})" if a.title not in ("", a.code) else a.code for a in spare
        ),
    }
    return [f"{what}: {listed}." for what, names in lists.items() if (listed := _listed(names))]


def student_notes(domain: Domain, placement: Placement) -> tuple[str, ...]:
    counted = placement.counted
    summary = f"{placement.matched} of the {placement.courses} courses in your record match this curriculum."
    if not placement.courses:
        summary = "Your record lists no courses."
    elif not placement.is_trusted:
        summary = f"Only {summary} It may be for another degree, so don't rely on this advice."
    lists = {
        "Transfer credit": (course.label for attempt, course in counted if attempt.status == "transfer"),
        "Waived": (course.label for attempt, course in counted if attempt.status == "waived"),
        "Substitutions": (
            f"{attempt.code} counts as {course.label}"
            for attempt, course in counted
            if code_key(attempt.code) not in map(code_key, (course.label, course.title, course.name))
            and set(code_keys(attempt.code)).isdisjoint(code_keys(course.code))
        ),
        "Passed on a retake": (course.label for course in placement.repeated),
        f"Passed with no letter, so taken as a {UNGRADED_PASS}": (
            c.label for a, c in counted if c.grades and not a.grade and a.status in ("passed", "transfer")
        ),
    }
    notes = [f"{what}: {listed}." for what, names in lists.items() if (listed := _listed(names))]
    term, season = setting(domain, placement.state, "term"), setting(domain, placement.state, "season")
    coming = [f"I take your coming term to be {season}, term {term}."] if term and season else []
    return (summary, *notes, *assumptions(domain, placement), *coming)
