"""Seeded random curricula, and random damage to every kind of file."""

import random
from contextlib import suppress

import pytest

from tests.curricula import MINOR, advised, imported, next_term, write
from tutor.degree import credit
from tutor.degree.audit import audit, has_passed, obstacles
from tutor.degree.records.reading import read_record
from tutor.errors import TutorError


def random_curriculum(chance):
    codes = [f"AB {100 * (1 + at // 4) + at}" for at in range(14)]
    rows = ["Code,Title,Credits,Prerequisites,Corequisites,Offered,Earliest term,Standing"]
    for at, code in enumerate(codes):
        a, b, c = (chance.choice(codes[:at]) if at else "" for _ in range(3))
        needs = (
            chance.choice(["", a, f"{a} or {b}", f"{a} (C or better)", f"({a} or {b} (B)) and {c}"])
            if at
            else ""
        )
        partner = chance.choice(["", "", "", b])
        offered, earliest = chance.choice(["", "", "fall", "spring"]), chance.choice(["", "", "", "3"])
        standing = "" if earliest else chance.choice(["", "", "", "junior"])
        rows.append(f"{code},,{chance.randint(1, 4)},{needs},{partner},{offered},{earliest},{standing}")
    some = chance.sample(codes, 9)
    requirements = [
        f"One: 2 courses from {', '.join(some[:4])}",
        f"Two: 3 credits from {', '.join(some[3:6])}",
        f"Three: either {some[6]} + {some[7]} or {some[8]}",
    ]
    return "\n".join([*rows, ",Elective,9"]), "\n".join(chance.sample(requirements, chance.randint(0, 3)))


def check_term(domain, state, courses):
    values, names = domain.values(state), {course.name for course in courses}
    assert sum(course.credits for course in courses) <= values["credit_cap"]
    for course in courses:
        assert not course.needs.unmet(lambda leaf: has_passed(domain, state, leaf.course, leaf.grade))
        assert all(other in names or has_passed(domain, state, other) for other in course.corequisites)
        assert values["season"] in (course.offered or [values["season"]])
        assert not course.standing or domain.holds(domain.rules.defines[course.standing], state)
        assert not obstacles(domain, state, course.name)


@pytest.mark.parametrize("seed", [0, 1, 2, 4, 5, 32])
def test_advice_keeps_every_rule_and_leads_to_graduation(tmp_path, seed):
    chance = random.Random(seed)
    catalog, requirements = random_curriculum(chance)
    domain = imported(tmp_path, catalog, requirements=requirements or "Required: Elective").domain
    state = domain.start
    for _ in range(60):
        if domain.ended(state):
            break
        courses = advised(domain, state)
        check_term(domain, state, courses)
        for course in courses:
            if (grade := chance.choice("AAAABCDF")) != "F":
                state = credit.with_grade(domain, state, course.name, grade)
        state = next_term(domain, state)
    found = audit(domain, state)
    assert domain.ended(state) and not found.left and all(progress.met for progress in found.requirements)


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
            else:
                imported(tmp_path, **{"catalog": MINOR, kind: text})
            results += 1
    assert 0 < results < rounds
