"""Refusals of a record in which something unread could turn a failure into a pass."""

import re
from collections.abc import Collection, Iterator, Sequence

from tutor.degree.grades import letter, read_mark
from tutor.degree.records.marks import is_failing, number_in
from tutor.errors import DomainError, TutorError
from tutor.importers.spreadsheet import Row, Table

_NO_GRADES = re.compile(
    r"(student |first |last |full |course )?name|surname|e-?mail( address)?|phone|instructor|teacher"
    r"|professor|advis[eo]r|campus|institution|college|school|major|program(me)?|crn|section|room",
    re.I,
)
_OF_RESULTS = re.compile(r"grade|mark|result|score|final|status|outcome|pass|fail", re.I)
_PROVISIONAL = re.compile(r"mid|interim|expect|predict|target|min|required|previous|old|basis|mode", re.I)
_OF_PEOPLE = re.compile(
    r"student|pupil|learner|person|candidate|matric|e-?mail|(first|last|sur|full) ?name", re.I
)
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d\d", re.I)
_COURSE_CODE = re.compile(r"[A-Z]{2,}[ -]?\d{2,4}[A-Z]?", re.I)


def _option(meaning: str, heading: str) -> str:
    return f'--column "{meaning}={heading}"'


def check_for_unread_grades(table: Table, rows: Sequence[Row], ungraded: Collection[int]) -> None:
    """`ungraded` are the places among `rows` of those that have no grade."""
    found: dict[str, Row] = {}
    for at, row in enumerate(rows):
        for heading, cell in row.others.items():
            if heading not in found and _may_be_a_result(row, heading, cell, at in ungraded):
                found[heading] = row
    if not found:
        return
    heading = max(found, key=lambda name: _likeness(name, {row.others.get(name, "") for row in rows}))
    row, own = found[heading], table.headings.get("grade")
    use = "give it the heading Grade" if heading.startswith("column ") else f"add {_option('grade', heading)}"
    otherwise = (
        f"If the grades are those under {own}, add {_option('grade', own)}."
        if own
        else f"If the file has none, add {_option('grade', 'none')}."
    )
    raise row.error(
        f"'{heading:.60}' may hold grades, such as '{row.others[heading]:.20}' here, and I have not read it."
        f" If it does, {use}. {otherwise}"
    )


def _likeness(heading: str, cells: Collection[str]) -> tuple[bool, ...]:
    """To a column of grades. One of S for "standard" must not be offered before one with Fs."""
    return any(map(letter, cells)), any(map(read_mark, cells)), _sounds(heading)


def _sounds(heading: str) -> bool:
    return bool(_OF_RESULTS.search(heading) and not _PROVISIONAL.search(heading))


def plain_grade_column(table: Table) -> str | None:
    """The one unread column, if there is one, that is headed as grades and holds nothing else."""
    named = [each for each in table.unused if re.search("grade", each, re.I) and _sounds(each)]
    if len(named) != 1 or "grade" in table.headings:
        return None
    cells = [row.others[named[0]] for row in table.rows if named[0] in row.others]
    return named[0] if any(map(letter, cells)) and all(map(read_mark, cells)) else None


def _may_be_a_result(row: Row, heading: str, cell: str, is_ungraded: bool) -> bool:
    is_worded_failure = len(cell) > 5 and is_failing(cell)  # "Dropped", but not "No" or section F
    if "grade" not in row.headings and "status" not in row.headings:
        return is_failing(cell) or not _NO_GRADES.fullmatch(heading)
    if not is_ungraded:
        is_second = heading.casefold() == row.headings.get("grade", "").casefold() and cell != row["grade"]
        return is_second or (is_worded_failure and not is_failing(row["grade"]))
    is_mark = (
        letter(cell)
        or re.search(r"\b(fail|withdr|dropped)", cell, re.I)
        or (is_failing(cell) and cell.upper() not in ("N", "NO", "FALSE"))
    )
    return bool(is_mark and not _NO_GRADES.fullmatch(heading)) or (_sounds(heading) and bool(number_in(cell)))


def check_for_rows_above(table: Table) -> None:
    for cells in table.above:
        if len(cells) > 1 and any(map(_COURSE_CODE.fullmatch, cells)) and any(map(read_mark, cells)):
            raise TutorError(
                f"{table.file} has a course above its header: {', '.join(cells):.80}."
                " Move the header to the top."
            )


def check_for_one_student(rows: Sequence[Row]) -> None:
    """For a file with no column of students that is known."""
    for heading in _varying(rows):
        if _OF_PEOPLE.search(heading) or _parts_results(rows, heading):
            raise TutorError(
                f"{rows[0].file} may hold several students' records, told apart by '{heading:.60}'."
                f" Keep one student's rows or, if they are one student's, add {_option('student', 'none')}."
            )


def _varying(rows: Sequence[Row]) -> Iterator[str]:
    values: dict[str, set[str]] = {}
    for row in rows:
        for heading, cell in row.others.items():
            values.setdefault(heading, set()).add(cell)
    return (heading for heading, cells in values.items() if len(cells) > 1)


def _parts_results(rows: Sequence[Row], heading: str) -> bool:
    """Whether a course is both passed and failed in one term, under different values of the column."""
    seen: dict[tuple[str, str], Row] = {}
    for row in rows:
        other = seen.setdefault((row.code, f"{row['year']} {row['term']}"), row)
        if other.others.get(heading) != row.others.get(heading) and (
            is_failing(other["grade"]) != is_failing(row["grade"])
        ):
            return "term" in row.headings
    return False


def rounded_id(row: Row, student: str) -> DomainError | None:
    if not _ROUNDED.fullmatch(student):
        return None
    return row.error(
        f"A spreadsheet has rounded the student id {student}, so students can't be told apart."
        " Export the records again, with the ids as text."
    )
