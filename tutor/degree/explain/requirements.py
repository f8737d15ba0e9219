"""A student's progress in each part of the degree."""

from dataclasses import dataclass
from itertools import groupby

from tutor.degree.curriculum import Course, total_credits
from tutor.degree.standpoint import Standpoint


@dataclass(frozen=True)
class Part:
    label: str  # blank for the required courses
    unit: str
    done: float
    need: float
    passed: tuple[Course, ...]
    planned: tuple[Course, ...]


def parts(at: Standpoint) -> list[Part]:
    """The required courses, each requirement that leaves a choice, and each kind of slot."""
    planned, required = at.plan.term_of, [each for each in at.curriculum.courses.values() if each.required]

    def of_all(label: str, courses: list[Course]) -> Part:
        passed = tuple(each for each in courses if at.student.has_passed(each.name))
        left = tuple(each for each in courses if each.name in planned)
        return Part(label, "credits", total_credits(passed), total_credits(courses), passed, left)

    found = [of_all("", [each for each in required if not each.slot])]
    for each in at.assignment.requirements:
        rule, chosen = each.requirement, tuple(course for course in each.choices if course.name in planned)
        found.append(Part(rule.label, rule.unit, min(each.done, rule.need), rule.need, each.counted, chosen))
    slots = sorted((each for each in required if each.slot), key=lambda each: each.slot)
    found += [of_all(slot, list(courses)) for slot, courses in groupby(slots, lambda each: each.slot)]
    return [part for part in found if part.need]
