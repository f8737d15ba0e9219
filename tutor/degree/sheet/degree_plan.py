"""A plan in the CSV format of Curricular Analytics."""

import csv
import re
from io import StringIO

from tutor.degree.sheet.layout import links, numbered
from tutor.degree.standpoint import Standpoint
from tutor.files import as_text_cell

_HEADER = (
    *("Course ID", "Course Name", "Prefix", "Number", "Prerequisites", "Corequisites", "Strict-Corequisites"),
    *("Credit Hours", "Institution", "Canonical Name", "Term"),
)


def degree_plan(at: Standpoint) -> str:
    curriculum, outside = at.curriculum, {name: filler.course for name, filler in at.plan.filled}
    terms = {name: number for name, number in numbered(at).items() if number}
    ids, pairs = {name: str(number) for number, name in enumerate(terms, 1)}, links(at, terms)
    rows: list[tuple[str, ...]] = [
        ("Curriculum", curriculum.title or "Degree"),
        ("Degree Plan", f"From {at.student.term}"),
        ("System Type", "quarter" if len(curriculum.seasons) > 2 else "semester"),
        ("Courses",),
        _HEADER,
    ]
    for name, term in terms.items():
        course = curriculum.courses[name]
        soft = {*course.corequisites, *(leaf.course for leaf in course.needs.leaves() if leaf.concurrent)}
        by_kind: tuple[list[str], ...] = ([], [], [])
        for other in (other for other, later in pairs if later == name):
            is_strict = terms[other] == term and other in curriculum.together(name)
            if not (is_strict and int(ids[other]) > int(ids[name])):  # one side states a strict pair
                by_kind[2 if is_strict else int(other in soft or terms[other] == term)].append(ids[other])
        prefix, number = _split(outside.get(name, course.code))
        title = outside.get(name) or course.slot or course.title or course.label
        requisites = (";".join(each) for each in by_kind)
        rows.append((ids[name], title, prefix, number, *requisites, f"{course.credits:g}", "", "", str(term)))
    text = StringIO()
    csv.writer(text).writerows([*map(as_text_cell, row), *[""] * (len(_HEADER) - len(row))] for row in rows)
    return text.getvalue()


def _split(code: str) -> tuple[str, str]:
    found = re.fullmatch(r"(\D*)\s(\S*\d.*)", code) or re.fullmatch(r"(\D*?)-*(\d.*)", code)
    return (found[1], found[2]) if found else ("", "")
