import csv

import pytest

from tests.curricula import MINOR, write
from tutor.bundled import BUNDLED
from tutor.degree import cohort

RECORDS = """\
Student,Term,Course,Grade,Credit cap
ahead,Fall 2024,CS 101,A,
ahead,Fall 2024,MATH 101,A,
ahead,Fall 2024,HIST 110,A,
ahead,Fall 2024,HIST 120,A,
=behind,Fall 2024,CS 101,F,
elsewhere,Fall 2024,BIO 1005,A,
typo,Fall 2024,CS 101,Z,
capped,Fall 2024,CS 101,A,3
new,,,,
""" + "".join(
    f"done,Fall 2024,{course},A,\n"
    for course in ("MATH 102", "CS 102", "CS 103", "CS 104", *["Humanities", "Free elective"] * 2)
)


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row["Student"]: row for row in csv.DictReader(file)}


@pytest.fixture
def advise(command, tmp_path):
    def run(*options, output="advice.csv"):
        files = write(tmp_path, "minor.csv", MINOR), write(tmp_path, "records.csv", RECORDS)
        return command("advise", *files, "-o", tmp_path / output, *options)

    return run


def test_every_student_gets_advice_or_a_reason_most_at_risk_first(advise, tmp_path):
    result = advise("--map", write(tmp_path, "map.csv", "Course,Counts as\nHIST 1xx,Humanities\n"))
    advice = rows(tmp_path / "advice.csv")
    assert result.status == 0 and "Advised 4 of 7 students" in result.out
    assert next(iter(advice)) == "'=behind" and list(advice)[3:] == ["done", "elsewhere", "typo", "capped"]
    assert advice["done"]["Main reason"] == "Every requirement is met."
    assert "CS 101" in advice["'=behind"]["Next courses"]
    assert "Humanities" not in advice["ahead"]["Next courses"] and advice["ahead"]["Courses matched"] == "4"
    for student, reason in (("elsewhere", "does not match"), ("typo", "line 8"), ("capped", "credit cap")):
        assert reason in advice[student]["Main reason"] and not advice[student]["Chance on time"]


def test_the_records_are_never_overwritten(advise, tmp_path):
    assert advise(output="records.csv").status == 2
    assert (tmp_path / "records.csv").read_text() == RECORDS


def test_several_processes_give_the_same_advice_as_one(advise, tmp_path, monkeypatch):
    advise(output="one.csv")
    monkeypatch.setattr(cohort, "_STATES_PER_PROCESS", 1)
    advise(output="several.csv")
    assert rows(tmp_path / "several.csv") == rows(tmp_path / "one.csv")


def test_the_synthetic_cohort_matches_the_bundled_degree(command, tmp_path):
    lines = (BUNDLED / "degree" / "synthetic-cohort.csv").read_text().splitlines()
    assert "not real students" in lines[0]
    result = command(
        "advise", "degree", write(tmp_path, "a.csv", "\n".join(lines[:60])), "-o", tmp_path / "b.csv"
    )
    advice = rows(tmp_path / "b.csv").values()
    assert result.status == 0 and all(row["Courses matched"] == row["Courses in record"] for row in advice)
    assert all(row["Next courses"] and row["Main reason"] for row in advice)
