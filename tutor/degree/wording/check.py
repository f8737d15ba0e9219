"""What `check` says of a whole degree."""

from collections.abc import Iterator

from tutor.degree.explain.check import DegreeCheck
from tutor.degree.wording import phrases
from tutor.language.grammar import amount


def checked(found: DegreeCheck) -> Iterator[str]:
    curriculum, plan = found.curriculum, found.plan
    credits = phrases.credits(sum(term.credits for term in plan.terms))
    size = f"{amount(len(curriculum.courses), 'course')} and {amount(len(curriculum.requirements), 'requirement')}"
    yield f"Size: {size}."
    yield f"A new student's plan takes {credits} in {amount(len(plan.terms), 'term')}; on time is within {curriculum.terms}."
    if found.idle:
        yield f"\nOptional courses that count toward nothing and lead to nothing: {phrases.names(found.idle)}."
    if unchecked := [course for course in curriculum.courses.values() if course.unread]:
        yield "\nConditions in words, which are not checked:"
        yield from (f"  {course.label}: {course.unread}" for course in unchecked)
