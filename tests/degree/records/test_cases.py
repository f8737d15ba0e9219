"""Records as registrars save them, each with its right reading. The files are synthetic."""

import zipfile
from functools import cache
from pathlib import Path

import pytest
from openpyxl import Workbook

from tests.curricula import write
from tutor.degree.assignment import assign
from tutor.degree.catalog import Options, import_catalog
from tutor.degree.earned import earned
from tutor.degree.gpa import grade_average
from tutor.degree.records.reading import read_record
from tutor.degree.records.sheet import Layout, read_records
from tutor.errors import TutorError

CASES = Path(__file__).parent / "cases"


@cache
def domain_in(folder):
    courses, requirements = folder / "courses.csv", folder / "requirements.txt"
    options = Options(requirements=requirements if requirements.exists() else None)
    return import_catalog(courses if courses.exists() else CASES / "minor.csv", options).domain


class Read:
    def __init__(self, path, **layout):
        domain = domain_in(path.parent if path.is_relative_to(CASES) else CASES)
        record = read_record(domain, path, layout=Layout(**layout))
        self.attempts, self.notes = record.attempts, " ".join(record.notes)
        self.earned = earned(domain.extension.curriculum, record.attempts)
        self.passed, self.credits = set(self.earned.passed), self.earned.total_credits
        self.audit = assign(domain.extension.curriculum, self.earned.credits)
        self.gpa = grade_average(domain.extension.curriculum, record.attempts).gpa
        self.term = domain.values(record.state)["term"]


@pytest.fixture
def read(tmp_path):
    return lambda text, **layout: Read(write(tmp_path, "record.csv", text), **layout)


def workbook(folder, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.strip("_"))
        for row in rows:
            sheet.append(row)
    book.save(folder / "record.xlsx")
    return folder / "record.xlsx"


@pytest.mark.parametrize("name", ["grade-earned.csv", "f-enrolled.csv"])
def test_a_failure_is_one(name):
    found = Read(CASES / name)
    assert not found.passed and found.earned.unpassed["cs101"].grade == "F"


@pytest.mark.parametrize(
    ("name", "term"),
    [("dates-us.csv", 4), ("dates-iso-may.csv", 5), ("terms-s1.csv", 5), ("exam-credit/record.csv", 2)],
)
def test_the_coming_term(name, term):
    assert Read(CASES / name).term == term


@pytest.mark.parametrize(
    ("name", "credits"),
    [
        ("retake-twice.csv", 7),
        ("one-credit.csv", 7),
        ("repeatable/record.csv", 9),
        ("generic-transfer/record.csv", 15),
    ],
)
def test_the_credits_earned(name, credits):
    assert Read(CASES / name).credits == credits


@pytest.mark.parametrize(
    ("name", "left"),
    [
        ("two-lists/record.csv", [0, 2]),
        ("variable-credit/record.csv", [0]),
        ("variable-credit/record-short.csv", [2]),
    ],
)
def test_what_is_left_of_each_requirement(name, left):
    assert [progress.left for progress in Read(CASES / name).audit.requirements] == left


def test_a_course_with_another_code_and_the_same_title_is_asked_about():
    found = Read(CASES / "renamed/record.csv")
    assert found.passed == {"cs101"} and "Is MA 110 the same course as MA 201?" in found.notes


def test_a_portals_text_is_read_and_shown():
    found = Read(CASES / "renamed/transcript.txt")
    assert found.passed == {"cs101", "ma201"} and found.gpa == pytest.approx(3.35)
    assert "Fall 2025: MA 201 (B, 4 cr), CS 101 (A-, 4 cr)" in found.notes


def students(path):
    return [record.student for record in read_records(path, Layout(), "D-", needed=("student",)).students]


def test_ids_are_text_compared_exactly(tmp_path):
    assert students(CASES / "student-na.csv") == ["Lee", "Na"]
    ids = ["007", "7", "7.0", "ab", "AB", "null", "-", "Total"]
    rows = "".join(f"{each},CS 101,A\n,CS 102,B\n" for each in ids)
    assert students(write(tmp_path, "a.csv", f"Student,Course,Grade\n{rows}")) == ids


def test_rounded_ids_are_refused(tmp_path):
    for path in (
        CASES / "student-sci.csv",
        workbook(tmp_path, A=[["ID", "Course"], [12345678901234567, "CS 101"]]),
    ):
        with pytest.raises(TutorError, match="rounded the student id"):
            students(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Course,Note\nCS 101,F\n", '--column "grade=Note"'),
        ("Course,Ergebnis\nCS 101,nicht bestanden\n", '--column "grade=Ergebnis"'),
        ("Course,Mid-term Grade,Final\nCS 101,B,F\n", '--column "grade=Final"'),
        ("Course,Grade,Comment\nCS 101,,failed the final\n", "'Comment' may hold grades"),
        ("Course,Score\nCS 101,31\n", '--column "grade=Score"'),
        ("Course,\nCS 101,F\n", "'column B' may hold grades"),
        ("Course,Status,Awarded\nCS 101,Enrolled,F\n", "'Awarded' may hold grades"),
        ("Course,Grade,Awarded\nCS 101,,F\n", '--column "grade=Grade"'),
        ("Course,Grade,Grade\nCS 101,A,F\n", "'Grade' may hold grades"),
        ("Course,Grade,Registration\nCS 101,IP,Dropped\n", "'Registration' may hold grades"),
        ("Pupil,Course,Grade\na,CS 101,F\nb,CS 101,A\n", "several students"),
        ("Who,Term,Course,Grade\na,1,CS 101,F\nb,1,CS 101,A\n", "several students"),
        ("Name,Course,Grade\nLee,CS 101,F\nNa,CS 101,A\n", "2 students"),
        ("Student,Course,Grade\n,CS 101,F\na,CS 101,A\n", "names no student"),
        ("CS 101,F\nCourse,Grade\nCS 102,A\n", "above its header"),
        ("Course,Grade\nCS 101,A\n,F\n", "but no course"),
        ("Course,Grade\nCS 101,#REF!\n", "Cell B2 holds the error"),
        ("Course,Grade\nCS 101,31\n", "--pass-mark"),
        ("Course,Grade\nCS 101,0.85\n", "--pass-mark"),
        ("Date,Course\n5/10/2025,CS 101\n", "its day or its month first"),
    ],
)
def test_what_might_hide_a_failure_is_refused(read, text, message):
    with pytest.raises(TutorError, match=message):
        read(text)


def test_the_option_that_a_refusal_gives_settles_it(read):
    text = "Course,Note\nCS 101,F\nMATH 101,B\n"
    assert read(text, columns={"grade": "note"}).passed == {"math101"}
    assert read(text, columns={"grade": "none"}).passed == {"math101", "cs101"}
    with pytest.raises(TutorError, match="Did you mean 'Note'"):
        read(text, columns={"grade": "Notes"})


@pytest.mark.parametrize(
    "text",
    [
        "Term,Course,Grade\nFall 2024,CS 101,\nFall 2025,MATH 101,B\n",
        "Course,Grade Obtained\nCS 101,F\nMATH 101,B\n",
        "Course,Grade\nCS 101,#N/A\nMATH 101,B\n",
        "Course,Attempted,Earned\nCS 101,4,0\nMATH 101,4,4\n",
        "Course,Grade,Status\nCS 101,F,Completed\nMATH 101,B,Enrolled\n",
        "Course,Grade\nCS 101,0.0\nMATH 101,0.7\n",
        "Course,Grade,Credits\nCS 101,E,?\nMATH 101,B,TBD\n",
        "Course,Grade\nFall 2025,\nCS 101,F\nMATH 101,B\nTerm GPA,1.5\n",
    ],
)
def test_only_the_pass_is_passed(read, text):
    assert read(text).passed == {"math101"}


def test_grade_points_and_scores(read):
    points = read('Course,Grade\nCS 101,"3,7"\nMATH 101,2.5\n')
    assert points.earned.passed == {"cs101": "A-", "math101": "C+"} and points.gpa == pytest.approx(3.1)
    scores = read("Course,Grade\nCS 101,59.5%\nMATH 101,60\nMATH 102,83\n", pass_mark=60)
    assert scores.earned.passed == {"math101": "D-", "math102": "B"} and scores.gpa is None
    assert scores.earned.unpassed["cs101"].result == "59.5%"


@pytest.mark.parametrize(
    "written",
    [
        "15/12/2024|10/05/2025",
        "15.12.2024|10.05.2025",
        "15-Dec-24|10-May-25",
        "December 15 2024|May 10 2025",
        "Dec-24|May-25",
        "12/2024|05/2025",
        "2024-12|2025-05",
        "20241215|20250510",
        "45641|45787",
        "2025-01-20T09:00:00|2025-06-14T09:00:00",
        "2024-08-26|2025-01-13",
        "F24|S25",
        "Fall 2024/25|Spring 2024/25",
    ],
)
def test_terms_in_the_usual_spellings(read, written):
    found = read("Term,Course\n" + "".join(f"{each},CS 101\n" for each in written.split("|")))
    assert [str(attempt.term) for attempt in found.attempts] == ["Fall 2024", "Spring 2025"]


@pytest.mark.parametrize(
    "written", ["S2 2024|S1 2025", "2024/25 S1|2024/25 S2", "Y1S2|Y2S1", "Semester 2 2024|Semester 1 2025"]
)
def test_numbered_semesters_are_in_order(read, written):
    found = read("Term,Course\n" + "".join(f"{each},CS 101\n" for each in written.split("|")))
    assert found.attempts[0].term < found.attempts[1].term and found.term == 3


def test_every_sheet_is_read_or_named(tmp_path):
    first = [["Term", "Course", "Grade", "Credits"], ["Fall 2024", "CS 101", "A", 4]]
    second = [["Term", "Course", "Grade"], ["Fall 2025", "MATH 101", "A"]]
    found = Read(workbook(tmp_path, _2024=first, _2025=second, Remarks=[["See me"]]))
    assert found.passed == {"cs101", "math101"} and "Sheets not read: Remarks." in found.notes
    with pytest.raises(TutorError, match="several sheets that fit: Lee, Na"):
        Read(workbook(tmp_path, Lee=first, Na=second))


def test_a_formula_counts_by_its_saved_value_and_is_refused_without_one(tmp_path):
    path = workbook(tmp_path, A=[["Course", "Score", "Grade"], ["CS 101", 31, '=IF(B2>=60,"P","F")']])
    with pytest.raises(TutorError, match="Cell C2 is a formula with no saved value"):
        Read(path)
    with zipfile.ZipFile(path) as unsaved, zipfile.ZipFile(tmp_path / "saved.xlsx", "w") as saved:
        for name in unsaved.namelist():
            content = unsaved.read(name).replace(b'<c r="C2">', b'<c r="C2" t="str">')
            saved.writestr(name, content.replace(b"<v />", b"<v>F</v>").replace(b"<v></v>", b"<v>F</v>"))
    assert Read(tmp_path / "saved.xlsx").earned.unpassed["cs101"].grade == "F"
