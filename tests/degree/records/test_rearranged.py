"""However a record is rearranged, it reads the same or gets a message, and no failure becomes a pass."""

import csv
import random

import pytest
from openpyxl import Workbook

from tests.curricula import MINOR, imported
from tutor.degree.earned import earned
from tutor.degree.records.reading import read_record
from tutor.errors import TutorError

COURSES = ("MATH 101", "MATH 102", "CS 101", "CS 102", "CS 103", "CS 104", "ART 5")
TERMS = ("Fall 2024", "Spring 2025", "Fall 2025")
GRADES = ("A", "B+", "C", "D", "P", "F", "F", "F", "W", "NP")
HEADINGS = ("Awarded", "Final", "Value", "Col 3", "X", "Remarks", "Grade Points", "Level", "Info", "")


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("minor"), MINOR).domain


def random_rows(rng):
    tries = rng.sample([(term, course) for term in TERMS for course in COURSES], rng.randint(2, 9))
    return [
        {"Student": "s1", "Term": term, "Course": course, "Grade": rng.choice(GRADES), "Credits": "3"}
        | {"Status": "Enrolled"}
        for term, course in tries
    ]


def saved(folder, columns, renamed, sheets):
    grids = [
        [[renamed.get(c, c) for c in columns], *([row[c] for c in columns] for row in rows)]
        for rows in sheets
    ]
    if len(grids) == 1:
        with (folder / "record.csv").open("w", newline="") as file:
            csv.writer(file).writerows(grids[0])
        return folder / "record.csv"
    book = Workbook()
    for grid in grids:
        sheet = book.create_sheet()
        for line in grid:
            sheet.append(line)
    book.save(folder / "record.xlsx")
    return folder / "record.xlsx"


def test_a_rearranged_record(domain, tmp_path):
    rng, outcomes = random.Random(14), set()
    for _ in range(150):
        rows = random_rows(rng)
        columns = list(rows[0])[: rng.choice((5, 6))]
        expected = read_record(domain, saved(tmp_path, columns, {}, [rows]))
        failed = earned(domain.extension.curriculum, expected.attempts).unpassed.keys()
        rng.shuffle(rows)
        rng.shuffle(columns)
        renamed = {rng.choice(columns): rng.choice(HEADINGS)} if rng.random() < 0.6 else {}
        cut = rng.randrange(1, len(rows))
        sheets = [rows[:cut], rows[cut:]] if rng.random() < 0.15 else [rows]
        try:
            record = read_record(domain, saved(tmp_path, columns, renamed, sheets))
        except TutorError:
            assert renamed
            outcomes.add("refused")
            continue
        assert failed.isdisjoint(earned(domain.extension.curriculum, record.attempts).passed)
        is_same = record.state == expected.state
        assert is_same or (renamed and "Columns not used" in " ".join(record.notes))
        outcomes.add("same" if is_same else "named")
    assert outcomes == {"refused", "same", "named"}
