"""Random damage to every kind of file."""

import random
from contextlib import suppress

import pytest

import tutor
from tests.curricula import MINOR, imported, write
from tests.degree.catalog.test_degree_file import DEGREE
from tutor.degree.records.reading import read_record
from tutor.errors import TutorError

SCRAPS = [
    *',;"()\n\t-/:#*{}[]\\\x00é²',
    " or ",
    " and ",
    "0",
    "999",
    "1e9",
    "xx",
    "CS 101",
    "fall",
    "",
    "true",
    "٣",
]
FILES = {
    "catalog": MINOR,
    "requirements": "Some: 1 course from CS 103, CS 104\nOther: either MATH 101 + MATH 102 or Humanities\n",
    "degree": DEGREE,
    "grades": "Course,Title,A,B,F,W\nCS 101,Programming,30,20,5,1\nCS 102,,9,9,1,0\n",
    "history": "Student,Term,Course,Grade\na,Fall 2023,CS 101,A\na,Spring 2024,CS 102,F\n",
    "record": "Term,Course,Grade,Credits,Counts as,Credit cap\nFall 2023,CS 101,B,3,,9\n"
    "20233,ART 1,TR,6,Humanities,\n",
}


def damaged(text, chance):
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(SCRAPS) + text[at + chance.choice([0, 0, 1, 5]) :]
    return text


@pytest.mark.parametrize("kind", FILES)
def test_any_file_gives_a_result_or_a_tutor_error(tmp_path, kind, rounds=40):
    chance, domain, results = random.Random(kind), imported(tmp_path, MINOR).domain, 0
    for _ in range(rounds):
        text = damaged(FILES[kind], chance)
        with suppress(TutorError):
            if kind == "record":
                read_record(domain, write(tmp_path, "record.csv", text))
            elif kind == "degree":
                tutor.load(write(tmp_path, "degree.yaml", text))
            else:
                imported(tmp_path, **{"catalog": MINOR, kind: text})
            results += 1
    assert 0 < results < rounds
