"""Students and small degrees for the scheduler's tests."""

from dataclasses import replace
from functools import cache

from tests.degree.planning.plan_checker import faults
from tutor import load
from tutor.degree.curriculum import Course, Curriculum, Rates
from tutor.degree.needs import Needs
from tutor.degree.planning.plan import Plan
from tutor.degree.planning.schedule import schedule
from tutor.degree.student import Student, dated
from tutor.degree.terms import Term


@cache
def bundled():
    return load("degree")


def course(name, credits=3, needs="", **more):
    """`needs` may be a course's name."""
    needs = Needs(needs) if isinstance(needs, str) else needs
    facts = {"code": name.upper(), "rates": Rates(0.9), "credits": credits, "needs": needs} | more
    return Course(name, f"take_{name}", **facts)


def degree(*courses, **settings):
    settings = {"terms": 2, "usual_load": 6, "max_load": 9} | settings
    return Curriculum({each.name: each for each in courses}, compiled=True, **settings)


def student(curriculum, *passed, number=1, **more):
    """One who started in Fall 2027. A passed course is a name, or a name and its grade."""
    first = Student(Term(2027, "fall"), 1, curriculum.terms, curriculum.max_load, 12, curriculum.seasons)
    grades = tuple(sorted((each, "") if isinstance(each, str) else each for each in passed))
    return replace(first, term=first.term_numbered(number), number=number, passed=grades, **more)


def term(number):
    return dated(Term(2027 + number // 2, "fall" if number % 2 else "spring"))


def checked(curriculum, who=None, *edits):
    who = who or student(curriculum)
    plan = schedule(curriculum, who, edits)
    assert isinstance(plan, Plan), plan
    assert faults(curriculum, who, edits, plan) == []
    return plan


def names(plan):
    return [set(each.courses) for each in plan.terms]


def loads(plan):
    return [each.credits for each in plan.terms]


def number_of(plan, name):
    return next(each.number for each in plan.terms if name in each.courses)
