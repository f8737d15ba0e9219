"""A student's calendar and pace."""

import pytest

from tests.degree.planning.degrees import bundled, student
from tutor.degree.attempts import Attempt
from tutor.degree.requests.parts import When
from tutor.degree.student import student_of
from tutor.degree.terms import Term

DOMAIN = bundled()


@pytest.mark.parametrize(
    ("when", "terms"),
    [
        (When(relative="next"), ["Fall 2028"]),
        (When(number=6), ["Spring 2030"]),
        (When(season="spring"), ["Spring 2029"]),
        (When(season="summer"), ["Summer 2029"]),
        (When(study_year=3), ["Fall 2029", "Spring 2030"]),
        (When(study_year=3, season="summer"), ["Summer 2030"]),
        (When(year=2030), ["Spring 2030", "Fall 2030"]),
        (When(relative="final", offset=-1), ["Fall 2030"]),
        (When(relative="previous"), ["Spring 2028"]),
    ],
)
def test_what_a_sophomore_means(when, terms):
    sophomore = student(DOMAIN.extension.curriculum, number=3)
    assert list(map(str, sophomore.terms(when))) == terms
    later = student(DOMAIN.extension.curriculum, number=5)
    assert list(map(str, later.terms(sophomore.absolute(when)))) == terms


def test_a_record_of_light_terms_sets_a_pace():
    def pace(*terms):
        codes = ["CS 125", "MATH 220", "CS 173", "MATH 231"]
        attempts = [Attempt(code, term=term) for code, term in zip(codes, terms, strict=False)]
        return student_of(DOMAIN, DOMAIN.start, attempts).pace

    fall, spring = Term(2026, "fall"), Term(2027, "spring")
    assert pace(fall, fall, spring, spring) == 9
    assert pace(fall, fall) is None
    assert pace(fall, fall, fall, spring) is None
