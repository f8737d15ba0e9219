"""What `check` says of a whole degree."""

from collections.abc import Iterator

from tutor.degree.explain.check import DegreeCheck
from tutor.degree.wording import phrases
from tutor.language.grammar import amount


def checked(found: DegreeCheck) -> Iterator[str]:
    curriculum, plan = found.curriculum, found.plan
    credits = phrases.credits(sum(term.credits for term in plan.terms))
    courses, choices = amount(len(curriculum.courses), "course"), len(curriculum.requirements)
    yield f"Size: {courses} and {amount(choices, 'requirement')}."
    terms = amount(len(plan.terms), "term")
    yield f"A new student's plan takes {credits} in {terms}; on time is within {curriculum.terms}."
    if found.idle:
        yield f"\nOptional courses of no use to the degree: {phrases.names(found.idle)}."
    if unchecked := [course for course in curriculum.courses.values() if course.unread]:
        yield "\nConditions in words, which are not checked:"
        yield from (f"  {course.label}: {course.unread}" for course in unchecked)
