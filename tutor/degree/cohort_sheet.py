"""A cohort's advice as a spreadsheet."""

import csv
import io
from collections.abc import Sequence

from tutor.degree.cohort import UNMATCHED, Advice
from tutor.language.plain_text import printable

_HEADER = (
    *("Student", "Next courses", "Main reason", "Expected terms left", "Chance on time"),
    *("Terms to target", "Courses matched", "Courses in record", "Notes"),
)


def advice_csv(cohort: Sequence[Advice]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([_HEADER, *([_as_text(cell) for cell in _row(advice)] for advice in cohort)])
    text = out.getvalue()
    return text if text.isascii() else f"\ufeff{text}"  # without the mark, Excel misreads UTF-8


def _row(advice: Advice) -> tuple[str, ...]:
    record = (str(advice.matched), str(advice.courses)) if advice.courses or advice.summary else ("", "")
    if not (found := advice.summary):
        return (
            advice.student,
            "",
            f"No advice. {advice.problem}",
            "",
            "",
            "",
            *record,
            " ".join(advice.notes),
        )
    outlook = ("; ".join(found.courses), found.reason, f"{found.terms_left:.1f}", f"{found.on_time:.3f}")
    allowed = "" if advice.terms_allowed is None else str(max(advice.terms_allowed, 0))
    return (advice.student, *outlook, allowed, *record, " ".join(advice.notes))


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    text = printable(cell).strip()
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text


def tally(cohort: Sequence[Advice]) -> list[str]:
    """How it went, in a few sentences."""
    advised = sum(advice.summary is not None for advice in cohort)
    matched, courses = sum(advice.matched for advice in cohort), sum(advice.courses for advice in cohort)
    lines = [
        f"Advised {advised:,} of {len(cohort):,} students.",
        f"{matched:,} of the {courses:,} courses in their records match the curriculum.",
    ]
    if advised < len(cohort):
        lines.append("Those without advice come last in the file, each with the reason.")
    if any(advice.problem == UNMATCHED for advice in cohort):
        lines.append("If the records are for this degree, --map can say what their other courses count as.")
    if advised:
        lines.append("The figures rest on course averages, and not on any one student's ability or load.")
    return lines
