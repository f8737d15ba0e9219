"""Checking a whole degree. Its rules are compiled, so the only fault left is that no plan keeps them."""

from dataclasses import dataclass

from tutor.degree.curriculum import Course, Curriculum, reached
from tutor.degree.planning.plan import Conflict, Plan
from tutor.degree.planning.schedule import schedule
from tutor.degree.student import student_of
from tutor.degree.wording.conflicts import no_plan
from tutor.errors import DomainError
from tutor.model.domain import Domain


@dataclass(frozen=True)
class DegreeCheck:
    curriculum: Curriculum
    plan: Plan  # of a new student
    idle: list[Course]  # optional, and of use to no requirement or other course


def check_degree(domain: Domain, curriculum: Curriculum) -> DegreeCheck:
    student, courses = student_of(domain, domain.start), curriculum.courses
    plan = schedule(curriculum, student)
    if isinstance(plan, Conflict):
        raise DomainError(domain.source, None, no_plan(curriculum, student, plan))
    listed = [name for requirement in curriculum.requirements for name in requirement.courses]
    useful = reached(
        [*listed, *(name for name, course in courses.items() if course.required)],
        lambda name: [
            *(x.course for x in courses[name].needs.leaves()),
            *courses[name].follows,
            *courses[name].corequisites,
        ],
    )
    return DegreeCheck(curriculum, plan, [courses[name] for name in courses if name not in useful])
