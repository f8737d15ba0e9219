"""What stops a student from taking some courses together in the coming term."""

from collections.abc import Collection, Iterator, Sequence

from tutor.degree.amendments import seasons_of
from tutor.degree.curriculum import Course, reached
from tutor.degree.needs import Needs, Standing
from tutor.degree.planning.plan import Rule, is_inferred
from tutor.degree.standpoint import Standpoint


def hindrances(at: Standpoint, courses: Sequence[Course]) -> list[Rule]:
    """An open corequisite is no hindrance, nor is the load. Inferred rules are given only if no other is."""
    group = with_corequisites(at, courses)
    names = {course.name for course in group}
    own = [rule for course in courses for rule in _own_hindrances(at, course, names)]
    stated = [rule for rule in own if not is_inferred(at.curriculum, rule)]
    return (
        stated
        or own
        or [
            rule
            for partner in group[len(courses) :]
            for hindrance in _own_hindrances(at, partner, names)
            for rule in (_corequisite_rule(group, partner), hindrance)
        ]
    )


def with_corequisites(at: Standpoint, courses: Sequence[Course]) -> list[Course]:
    """The courses, and then those that must go with them."""

    def partners(name: str) -> list[str]:
        return [each for each in at.curriculum.courses[name].corequisites if not at.student.has_passed(each)]

    return at.named(reached((course.name for course in courses), partners))


def needs_retaking(at: Standpoint, course: Course) -> tuple[Course, str] | None:
    """A course still to take that asks for a better grade than this one was passed with, and that grade."""
    if not at.student.has_passed(course.name):
        return None
    for later in at.named(at.curriculum.opens[course.name]):
        for leaf in () if at.student.has_passed(later.name) else unmet(at, later.needs).leaves():
            if leaf.course == course.name:
                return later, leaf.grade
    return None


def unmet(at: Standpoint, needs: Needs, alongside: Collection[str] = ()) -> Needs:
    def is_met(leaf: Needs) -> bool:
        return at.student.has_passed(leaf.course, leaf.grade) or (
            leaf.concurrent and leaf.course in alongside
        )

    return needs.unmet(is_met, lambda standing: _stands(at, standing))


def _stands(at: Standpoint, standing: Standing) -> bool:
    return standing.holds(at.earned.total_credits, at.student.number)


def _corequisite_rule(group: Sequence[Course], partner: Course) -> Rule:
    return Rule(
        "corequisite", next(each.name for each in group if partner.name in each.corequisites), (partner.name,)
    )


def _open_alongside(at: Standpoint, needs: Needs, taken: Collection[str]) -> Iterator[str]:
    """The prerequisites that may be met in the same term, and can be taken in this one."""
    for course in at.named(
        leaf.course for leaf in needs.leaves() if leaf.concurrent and leaf.course not in taken
    ):
        if not any(_own_hindrances(at, course, {*taken, course.name})):
            yield course.name


def _own_hindrances(at: Standpoint, course: Course, alongside: Collection[str]) -> Iterator[Rule]:
    name, student, domain = course.name, at.student, at.domain
    if student.has_passed(name) and not needs_retaking(at, course):
        yield Rule("passed", name)
        return
    for part, needs in enumerate(course.needs.conjuncts):
        if unmet(at, needs, {*alongside, *_open_alongside(at, needs, alongside)}):
            yield Rule("needs", name, tuple(leaf.course for leaf in needs.leaves()), part=part)
    if earlier := tuple(each for each in course.follows if not student.has_passed(each)):
        yield Rule("follows", name, earlier)
    if course.standing and not _stands(at, course.standing):
        yield Rule("standing", name)
    if course.standing_define and not domain.holds(domain.rules.defines[course.standing_define], at.state):
        yield Rule("standing", name, label=course.standing_define.replace("_", " "))
    is_offered = student.term.season in (course.offered or seasons_of(at.curriculum, course))
    if not (is_offered or name in dict(student.begun)):
        yield Rule("offered", name)
    yield from (
        Rule("excludes", name, (each,))
        for each in course.excludes
        if student.has_passed(each) or (each in alongside and each > name)
    )
    yield from (
        Rule("not_with", name, (each,)) for each in course.not_with if each in alongside and each > name
    )
