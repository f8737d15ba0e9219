"""The rows of a student's record, or of many students' records: one attempt at one course each."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from tutor.degree.grades import Status, read_mark
from tutor.degree.terms import Term, read_terms
from tutor.errors import DomainError, TutorError
from tutor.importers.spreadsheet import Row, read_table

COURSE_COLUMNS = {
    "code": "course code,code,course,course id,class,module code,module",
    "prefix": "prefix,subject,course subject,course prefix,subject code,abbrev,department,dept,subj",
    "number": "number,course number,catalog number,catalogue number,catalog nbr,course no,num",
    "title": "course title,title,course name",
}
CREDIT_HEADINGS = ",".join(
    [
        "credit hours,credits,credit,units,hours,course credits,cr,hrs,ects,ch,sch,sh,crd,crds,cred",
        *(
            f"{kind} {unit}"
            for kind in ("credit", "cr", "crd", "cred", "semester", "sem", "quarter", "qtr")
            for unit in ("hours", "hour", "hrs", "hr", "units", "credits", "cr", "credit hours", "cr hrs")
        ),
        "credit points,credit value,ects credits,number of credits,no of credits",
    ]
)
_COLUMNS = {
    **COURSE_COLUMNS,
    "student": "student id,student,mcid,student number,student no,emplid,sid,uin,netid,id,student name,"
    "learner",
    "name": "name",
    "term": "term,semester,term course,term code,year term,quarter,term taken,academic term,session,date",
    "year": "year",
    "grade": "grade,final grade,letter grade,course grade,mark,result",
    "status": "status,outcome,source,credit type",
    "credits": f"{CREDIT_HEADINGS},hours course,credits attempted,hours attempted",
    "counts_as": "counts as,equivalent,equivalent to,substitutes for,slot",
    "credit_cap": "credit cap,max credits,credit limit",
    "course_cap": "course cap,max courses,course limit",
    "target": "target,target term",
    "season": "season,next season",
}
_HEADINGS = {"student": "Student", "grade": "Grade"}


@dataclass(frozen=True, slots=True)
class Attempt:
    row: Row
    student: str
    code: str  # blank on a row that only names a student or their settings
    title: str
    term: Term | None
    status: Status
    grade: str  # the letter, if there is one
    credits: float | None = None
    fault: DomainError | None = None  # kept, so that one bad row need not stop a whole cohort

    @property
    def order(self) -> Term:
        return self.term or Term(0)


def read_attempts(path: Path, needed: Collection[str] = ()) -> list[Attempt]:
    """`needed` are the columns that the file must have besides the course's."""

    def is_header(found: Collection[str]) -> bool:
        present = {
            *found,
            *(["student"] if "name" in found else []),
            *(["grade"] if "status" in found else []),
        }
        return bool({"code", "number", "title"} & present) and present >= set(needed)

    wanted = "columns headed " + ", ".join([*(_HEADINGS[column] for column in needed), "Course"])
    table = read_table(Path(path), _COLUMNS, is_header, wanted if needed else "a column headed Course")
    has_marks = "grade" in table.headings or "status" in table.headings
    # "Name" is the student's only where nothing else tells students apart.
    student_column = "name" if "student" in needed and "student" not in table.headings else "student"
    terms = read_terms(set(map(_term_text, table.rows)))
    attempts, student = [], ""
    for row in table.rows:
        if row.is_total or not (row.code or row["title"] or row[student_column]):
            continue
        student = row[student_column] or student  # merged cells leave it blank after the first row
        attempts.append(_attempt(row, student, terms[_term_text(row)], has_marks))
    if needed and not attempts:
        raise TutorError(f"{path} has a header, but no records under it.")
    return attempts


def _attempt(row: Row, student: str, term: Term | None, has_marks: bool) -> Attempt:
    code = row.code or row["title"]
    # Where the code is in two columns of its own, a column headed "Course" holds the title.
    title = row["title"] or (row["code"] if row["number"] and row["code"] != code else "")
    try:
        status, grade = _mark(row, has_marks) if code else ("audited", "")
        return Attempt(row, student, code, title, term, status, grade, row.amount("credits", "credits"))
    except DomainError as fault:
        return Attempt(row, student, code, title, term, "audited", "", fault=fault)


def _term_text(row: Row) -> str:
    has_own_year = re.search(r"\d{4}", row["term"])
    return row["term"] if has_own_year else f"{row['year']} {row['term']}".strip()


def _grade_decides(by_grade: Status, by_status: Status) -> bool:
    """A registrar may leave a status such as "Enrolled" or "Transfer" beside a withdrawal."""
    earns_nothing = by_grade in ("failed", "withdrawn", "audited")
    return by_status == "passed" or (earns_nothing and by_status in ("in_progress", "transfer"))


def _mark(row: Row, has_marks: bool) -> tuple[Status, str]:
    """A blank grade is a course in progress, unless the file gives no grades at all."""
    mark = read_mark(row["grade"])
    if row["grade"] and not mark:
        raise row.error(
            f"I don't know the grade '{row['grade']:.20}' for {row.code or row['title']}."
            " Use a letter, or P, W, IP (in progress), TR (transfer) or waived."
        )
    status = read_mark(row["status"])
    if status and not (mark and _grade_decides(mark[0], status[0])):
        return status[0], mark[1] if mark else status[1]
    if row["status"] and not mark:
        raise row.error(
            f"I don't know the status '{row['status']:.20}'. Use passed, failed, in progress or waived."
        )
    if "transfer" in row["term"].lower() and (not mark or mark[0] == "passed"):
        return "transfer", mark[1] if mark else ""
    return mark or ("in_progress" if has_marks and not row["counts_as"] else "passed", "")
