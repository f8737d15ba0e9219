"""A spreadsheet of records, one student's or many, with one attempt on each row."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from msgspec import structs

from tutor.degree.attempts import Attempt
from tutor.degree.grades import letter, read_mark
from tutor.degree.records import safeguards
from tutor.degree.records.columns import NAMEABLE, RECORD_COLUMNS, SETTINGS
from tutor.degree.records.dates import AmbiguousDateError, Terms, read_terms
from tutor.degree.records.marks import NO_GRADE, Mark, Scale, mark_of
from tutor.degree.terms import read_term, season_named
from tutor.degree.wording import reading
from tutor.errors import DomainError, TutorError, did_you_mean
from tutor.importers.spreadsheet import Row, Table, read_table
from tutor.importers.spreadsheet.cells import as_meant
from tutor.progress import checkpoint

_SUMMARY = re.compile(r"(\w+ ){0,2}(gpa|g\.p\.a\.|average|standing|totals?)\b.*|dean'?s list", re.I)


@dataclass(frozen=True)
class Layout:
    """What the user has said of a file of records."""

    columns: Mapping[str, str] = field(default_factory=dict)  # heading, or "none", by a key of NAMEABLE
    pass_mark: float | None = None


@dataclass
class StudentRecord:
    student: str = ""
    attempts: list[Attempt] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)  # of each attempt, if it came from a spreadsheet
    settings: dict[str, Row] = field(default_factory=dict)  # the last row that gives each of SETTINGS
    details: dict[str, set[str]] = field(default_factory=dict)  # the cells of the other columns, by heading
    fault: DomainError | None = None  # the first; kept, so that one bad row need not stop a whole cohort


@dataclass(frozen=True)
class Records:
    students: Sequence[StudentRecord]
    notes: Sequence[str] = ()  # on how the file was read
    other_headings: Sequence[str] = ()


def read_records(path: Path, layout: Layout, lowest_pass: str, needed: Collection[str] = ()) -> Records:
    """`needed` are the columns that the file must have besides the course's."""
    table = _table(path, layout, needed)
    if "grade" not in layout.columns and (heading := safeguards.plain_grade_column(table)):
        table = _table(path, replace(layout, columns={**layout.columns, "grade": heading}), needed)
    rows = _with_terms([row for row in table.rows if not _is_summary(row)])
    column = _student_column(table, rows, "student" in needed, layout)
    rows = [row for row in rows if row.code or row["title"] or row[column] or _is_nameless(row)]
    if needed and not rows:
        raise TutorError(f"{path} has a header, but no records under it.")
    safeguards.check_for_rows_above(table)
    if not column and "student" not in layout.columns:
        safeguards.check_for_one_student(rows)
    if "grade" not in layout.columns:
        ungraded = {at for at, row in enumerate(rows) if not as_meant(row["grade"])}
        safeguards.check_for_unread_grades(table, rows, ungraded)
    terms = _terms(table, rows)
    scale = Scale.of({row["grade"] for row in rows}, layout.pass_mark, lowest_pass)
    students = _students(rows, column, terms, scale)
    name = [heading for meaning, heading in table.headings.items() if meaning == "name" != column]
    others = [*name, *table.unused]
    strange = {row["status"] for row in rows if row["status"] and not read_mark(row["status"])}
    has_grades = {"grade", "status", "earned"} & set(table.headings)
    return Records(
        students, (*table.notes, *reading.file_notes(terms, scale, strange, bool(has_grades))), others
    )


def _table(path: Path, layout: Layout, needed: Collection[str]) -> Table:
    def is_header(found: Collection[str]) -> bool:
        present = {*found, *["student"] * ("name" in found), *["grade"] * ("status" in found)}
        return bool({"code", "number", "title"} & present) and present >= set(needed)

    def is_part(sheet: str, found: Collection[str]) -> bool:
        """Sheets named otherwise may be different students'."""
        is_period = re.search(r"\b(19|20)\d\d\b|^(year|term|semester) ?\d+$|transfer", sheet, re.I)
        return "student" in found or bool(is_period) or any(map(season_named, sheet.split()))

    for meaning in layout.columns:
        if meaning not in NAMEABLE:
            raise TutorError(f"--column has no '{meaning}'.{did_you_mean(meaning, NAMEABLE)}")
    named = {NAMEABLE[meaning]: heading for meaning, heading in layout.columns.items()}
    headed = ", ".join(layout.columns.get(column, column.title()) for column in (*needed, "course"))
    wanted = f"{'columns' if needed else 'a column'} headed {headed}, or another named with --column"
    verbatim = ("student", "name", "grade")
    table = read_table(
        path, RECORD_COLUMNS, is_header, wanted, named=named, verbatim=verbatim, is_part=is_part
    )
    for meaning, heading in named.items():
        if meaning not in table.headings and heading.casefold() != "none":
            hint = did_you_mean(heading, [*table.unused, *table.headings.values()])
            raise TutorError(f"{path} has no column headed '{heading}'.{hint}")
    return table


def _is_summary(row: Row) -> bool:
    """A line of totals or a GPA. A student may have any name."""
    is_labelled = row.is_total or bool(_SUMMARY.fullmatch(row.first))
    return is_labelled and not (re.search(r"\d\d", row.code) and row.code != row.first)


def _is_nameless(row: Row) -> bool:
    return bool(as_meant(row["grade"]) or any(row[role] for role in SETTINGS))


def _with_terms(rows: list[Row]) -> list[Row]:
    """A term may head its rows, be the name of their sheet, or be written on the first of them alone."""
    written = Counter((row["student"], row["year"], row["term"]) for row in rows if row["term"])
    is_written_once = max(written.values(), default=0) == 1 and len(written) * 3 <= len(rows) * 2
    kept, above, sheet = [], "", None
    for row in rows:
        if row.sheet != sheet:
            sheet, above = row.sheet, row.sheet if is_term_heading(row.sheet) else ""
        if len(row.cells) + len(row.others) == 1 and is_term_heading(row.first):
            above = row.first
        elif row["term"] or not above:
            above = row["term"] if is_written_once else above
            kept.append(row)
        else:
            kept.append(replace(row, cells={**row.cells, "term": above}))
    return kept


def is_term_heading(text: str) -> bool:
    """As "Fall 2025" is, but not the course SP 2025."""
    names_a_season = re.search(r"\b(fall|autumn|winter|spring|summer)\b", text, re.I)
    return bool(names_a_season and len(text) < 50 and (term := read_term(text)) and term.is_dated)


def _student_column(table: Table, rows: Sequence[Row], is_needed: bool, layout: Layout) -> str:
    """Where nothing else tells students apart, "Name" does, unless it is each course's own."""
    if "student" in table.headings:
        return "student"
    if "name" not in table.headings or "student" in layout.columns:
        return ""
    return "name" if is_needed or not _are_titles(rows) else ""


def _are_titles(rows: Sequence[Row]) -> bool:
    """Whether each cell under "Name" goes with one course."""
    pairs = {(row["name"], row.code) for row in rows if row["name"]}
    return len(pairs) == len({name for name, _ in pairs}) == len({code for _, code in pairs})


def _term_text(row: Row) -> str:
    has_own_year = re.search(r"\d{4}|\d[-/.]\d+[-/.]\d", row["term"])
    return row["term"] if has_own_year else f"{row['year']} {row['term']}".strip()


def _terms(table: Table, rows: Sequence[Row]) -> Terms:
    try:
        return read_terms(set(map(_term_text, rows)), table.headings.get("term", ""))
    except AmbiguousDateError as error:
        raise next(row for row in rows if _term_text(row) == str(error)).error(
            f"The date {error} may have its day or its month first, and they fall in different terms."
            " Write the year first, as in 2025-05-10, or name the term, as in Spring 2025."
        ) from error


def _students(rows: Sequence[Row], column: str, terms: Terms, scale: Scale) -> list[StudentRecord]:
    """An id is text, compared exactly. Only an empty cell repeats the one above."""
    students: dict[str, StudentRecord] = {}
    student, sheet, has_ids = "", "", any(row[column] for row in rows)
    name, is_of_people = "", not _are_titles(rows)
    for at, row in enumerate(rows):
        if at % 5000 == 0:
            checkpoint("Reading records", at / len(rows))
        student, sheet = row[column] or (student if row.sheet == sheet else ""), row.sheet
        if has_ids and not student:
            raise row.error("This row names no student, and there is none above it.")
        name = row["name"] if row[column] else name
        if has_ids and name and row["name"] not in ("", name) and column == "student" and is_of_people:
            raise row.error(f"This row has no id, and is for {row['name']:.40}, unlike the one above it.")
        if student not in students and (rounded := safeguards.rounded_id(row, student)):
            raise rounded
        record = students.setdefault(student, StudentRecord(student))
        record.settings |= {role: row for role in SETTINGS if row[role]}
        named = {row.headings["name"]: row["name"]} if row["name"] and column != "name" else {}
        for heading, cell in (named | dict(row.others)).items():
            record.details.setdefault(heading, set()).add(cell)
        try:
            if attempt := _attempt(row, terms, scale):
                record.attempts.append(attempt)
                record.rows.append(row)
        except DomainError as fault:
            record.fault = record.fault or fault
    for record in students.values():
        record.attempts = with_blanks_settled(record.attempts)
    return list(students.values())


def _attempt(row: Row, terms: Terms, scale: Scale) -> Attempt | None:
    if not (code := row.code or row["title"]):
        if as_meant(row["grade"]):
            raise row.error(f"This row has the grade '{row['grade']:.20}', but no course.")
        return None
    if not row["grade"] and "grade" in row.headings and letter(row["title"]):
        raise row.error(
            f"The title of {code} is '{row['title']}', and it has no grade. A cell may be missing."
        )
    credits, earned = row.amount("credits", "credits"), row.amount("earned", "credits earned")
    mark = mark_of(row, scale)
    if mark is None and "grade" not in row.headings and "status" not in row.headings:
        is_unearned = "earned" in row.headings and not earned and credits != 0
        mark = Mark("withdrawn", said="no credit earned") if is_unearned else Mark("passed")
    elif mark and mark.status == "passed" and not mark.is_failure and earned == 0 and credits:
        mark = Mark("failed", mark.grade, f"{mark.said or mark.grade}, but no credit earned")
    status, grade, said = mark or Mark("in_progress", said=NO_GRADE)
    # Where the code is in two columns of its own, a column headed "Course" holds the title.
    title = row["title"] or (row["code"] if row["number"] and row["code"] != code else "")
    counts_as = (row["counts_as"],) if row["counts_as"] else ()
    credits = earned or None if credits is None else credits
    return Attempt(code, status, grade, terms.of[_term_text(row)], credits, title, counts_as, said)


def with_blanks_settled(attempts: Sequence[Attempt]) -> list[Attempt]:
    """A blank grade is a course in progress, unless a later term is graded already."""
    latest = max((a.term for a in attempts if a.term and a.status in ("passed", "failed")), default=None)

    def settled(attempt: Attempt) -> Attempt:
        is_over = bool(attempt.term and latest and attempt.term < latest)
        if attempt.counts_as and (is_over or not attempt.term):  # credit that an adviser has granted
            return structs.replace(attempt, status="passed", mark="")
        return structs.replace(attempt, status="withdrawn") if is_over else structs.replace(attempt, mark="")

    return [settled(a) if (a.status, a.mark) == ("in_progress", NO_GRADE) else a for a in attempts]
