"""Every course of a student's degree, passed or planned, in the term to which it belongs."""

from tutor.degree.standpoint import Standpoint


def numbered(at: Standpoint) -> dict[str, int]:
    """By name. Summers are numbered like other terms, and credit from before the first term has 0."""
    student, courses = at.student, at.curriculum.courses
    found: dict[str, int] = {}

    def past(name: str) -> int:
        if name not in found:
            terms = [each.term for each in at.earned.tries.get(name, ()) if each.term and each.term.is_dated]
            taken = terms and (
                student.number_of(max(terms)) or student.number_of(max(terms).previous(student.seasons))
            )
            after = max((past(each) for each in courses[name].before if student.has_passed(each)), default=0)
            found[name] = min(max(taken or after + 1, 1), student.number - 1)
        return found[name]

    for name in student.grades:
        past(name)
    for number, term in reversed(list(enumerate(at.plan.terms, student.number))):
        found |= dict.fromkeys(term.courses, number)
    return dict(sorted(found.items(), key=lambda pair: pair[1]))


def links(at: Standpoint, terms: dict[str, int]) -> list[tuple[str, str]]:
    """Each course with one that it needs no later. Of a choice of prerequisites, only those taken count."""
    pairs = (
        (other, name)
        for name in terms
        for course in [at.curriculum.courses[name]]
        for other in (*(leaf.course for leaf in course.needs.leaves()), *course.corequisites)
    )
    return [
        (other, name)
        for other, name in dict.fromkeys(pairs)
        if other in terms and terms[other] <= terms[name]
    ]
