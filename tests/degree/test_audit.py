import random
from dataclasses import replace

import pytest

from tests.curricula import MINOR, eligible, having, imported
from tutor.degree.assignment import assign
from tutor.degree.attempts import Attempt
from tutor.degree.earned import earned
from tutor.degree.states import attempts_at, with_earned


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    return imported(tmp_path_factory.mktemp("minor"), MINOR, requirements="Pick: 1 of CS 103, CS 104").domain


def test_the_audit_counts_what_is_done_and_left(domain):
    done = passing(domain, "CS 101", "MATH 101")
    found = assign(domain.extension.curriculum, done.credits)
    assert (done.total_credits, found.credits_left) == (7, 22)
    assert [course.code for course in found.left if course.code] == ["MATH 102", "CS 102"]
    assert (found.requirements[0].left, len(found.requirements[0].choices)) == (1, 2)


def test_an_option_is_not_eligible_once_its_requirement_is_met(domain):
    assert "CS 104" in eligible(domain, having(domain, "cs101"))
    assert "CS 104" not in eligible(domain, having(domain, "cs101", "cs103"))


def passing(domain, *codes):
    return earned(domain.extension.curriculum, [Attempt(code, grade="A") for code in codes])


def test_a_choice_of_prerequisites_implies_only_one(domain):
    assert passing(domain, "CS 103").implied == {"cs101": "cs103"}
    assert passing(domain, "CS 103", "MATH 101").implied == {}


def test_an_option_that_is_not_needed_is_a_free_elective(domain):
    found = passing(domain, "CS 101", "CS 102", "CS 103", "CS 104")
    assert {"cs103", "cs104", "free_elective"} <= set(found.passed) and found.total_credits == 12
    assert assign(domain.extension.curriculum, found.credits).credits_left == 29 - 12


LISTS = "Code,Title,Credits\n" + "".join(f"BI {n},Topic {n},3\n" for n in (111, 122, 133, 144))


def left_of(tmp_path, requirements, *codes, shares=False):
    curriculum = imported(tmp_path, LISTS, requirements=requirements).domain.extension.curriculum
    labels = tuple(each.label for each in curriculum.requirements) * shares
    rules = tuple(replace(each, shares=labels) for each in curriculum.requirements)
    found = assign(replace(curriculum, requirements=rules), dict.fromkeys(codes, 3))
    return [progress.left for progress in found.requirements], found.credits_left


def test_a_course_goes_where_it_leaves_least_to_take(tmp_path):
    lists = "Wide: 1 course from BI 111, BI 122, BI 133\nNarrow: 1 course from BI 111, BI 144"
    assert left_of(tmp_path, lists, "bi111", "bi122") == ([0, 0], 0)
    assert left_of(tmp_path, lists, "bi111") == ([0, 1], 3)
    assert left_of(tmp_path, lists, "bi111", shares=True) == ([0, 0], 0)


def test_attempts_always_come_to_the_state_that_they_are_found_at(domain):
    rng, courses = random.Random(3), list(domain.extension.curriculum.courses.values())
    for _ in range(100):
        attempts = [Attempt(c.label, grade=rng.choice("ACF")) for c in rng.sample(courses, 4)]
        state = having(domain, *(course.name for course in rng.sample(courses, 4)))
        found = earned(domain.extension.curriculum, attempts_at(domain, state, attempts))
        assert with_earned(domain, state, found) == state
