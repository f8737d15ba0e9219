"""The links between courses: completing them, and finding those that no student could satisfy."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

from tutor import limits
from tutor.degree.curriculum import Course, Requirement, reached
from tutor.degree.grades import at_least
from tutor.degree.needs import Needs, Standing, joined
from tutor.errors import TutorError

_Course = TypeVar("_Course", bound=Course)


class RuleError(TutorError):
    """A fault in a degree's rules. Whoever read them knows the line of the course or requirement."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(cause)
        self.name, self.cause = name, cause


def with_needs(course: _Course, needs: Needs, passing_grade: str) -> _Course:
    """Drops grades that any pass meets, and makes corequisites of courses that may be taken concurrently."""
    needs = needs.mapped(
        lambda x: replace(x, grade="") if x.grade and at_least(passing_grade, x.grade) else x
    )
    partners = [part.course for part in needs.conjuncts if part.concurrent and not part.grade]
    # A course that is listed as both prerequisite and corequisite is "before or with".
    parts = [replace(x, concurrent=True) if x.course in partners else x for x in needs.conjuncts]
    rest = joined(part for part in parts if part.grade or part.course not in partners)
    return replace(course, needs=rest, corequisites=(*course.corequisites, *partners))


def as_stated(courses: Mapping[str, _Course], strict: Collection[tuple[str, str]]) -> dict[str, _Course]:
    """Notes the corequisites as stated, then completes the links. A strict pair starts with its lister."""
    kept = {
        name: replace(
            course,
            stated_corequisites=tuple((x, (name, x) in strict) for x in sorted(set(course.corequisites))),
        )
        for name, course in courses.items()
    }
    return linked(kept, strict)


def linked(courses: Mapping[str, _Course], strict: Iterable[tuple[str, str]] = ()) -> dict[str, _Course]:
    """With strict pairs and exclusions on both sides, and with the corequisites of corequisites."""
    partners = {name: list(course.corequisites) for name, course in courses.items()}
    excludes = {name: set(course.excludes) for name, course in courses.items()}
    not_with = {name: set(course.not_with) for name, course in courses.items()}
    for first, second in strict:
        partners[first].append(second)
        partners[second].append(first)
    for name, course in courses.items():
        for other in course.excludes:
            excludes[other].add(name)
        for other in course.not_with:
            not_with[other].add(name)
    return {
        name: replace(
            course,
            corequisites=tuple(sorted(reached([name], partners.__getitem__)[1:])),
            excludes=tuple(sorted(excludes[name])),
            not_with=tuple(sorted(not_with[name])),
        )
        if partners[name] or excludes[name] or not_with[name]
        else course
        for name, course in courses.items()
    }


def with_sharing(
    requirements: Iterable[Requirement], groups: Collection[Collection[str]]
) -> list[Requirement]:
    """The requirements in each group may count the same course."""

    def sharers(each: Requirement) -> tuple[str, ...]:
        together = {label for group in groups if each.label in group for label in group}
        return tuple(sorted(together.union(each.shares) - {each.label}))

    return [replace(each, shares=sharers(each)) for each in requirements]


def with_enough_credits(
    courses: Mapping[str, _Course], requirement: Requirement, have: Collection[str] = ()
) -> dict[str, _Course]:
    """With variable-credit courses raised as far as the requirement needs, but for those in `have`."""
    raised = dict(courses)
    for name in sorted(set(requirement.courses) - set(have)) if requirement.unit == "credits" else ():
        course, short = raised[name], requirement.need - requirement.done(raised, raised)
        if course.most_credits and short > 0:
            credits = min(course.credits + short, course.most_credits)
            raised[name] = replace(
                course,
                credits=credits,
                most_credits=course.most_credits if credits < course.most_credits else None,
            )
    return raised


def standing_of_term(term: int, usual_load: float, max_load: int) -> Standing:
    """Credits stand in for an earliest term only where they can't have been earned any sooner."""
    return Standing(int(max((term - 1) * usual_load, (term - 2) * max_load + 1)), term=term)


def bundle(courses: Mapping[str, _Course], name: str) -> list[_Course]:
    """A course and its strict corequisites, by name."""
    tied = [other for other in courses[name].corequisites if name in courses[other].corequisites]
    return [courses[other] for other in sorted([name, *tied])]


def unavoidable(course: Course) -> list[str]:
    """The courses that it can't be taken without."""
    return [*(part.course for part in course.needs.conjuncts if part.course), *course.corequisites]


def _waits_for(course: Course, passed: Collection[str], now: Collection[str]) -> list[Needs]:
    """The courses that hold it up, when some are passed and others are taken in the same term."""

    def is_met(leaf: Needs) -> bool:
        return leaf.course in passed or (leaf.concurrent and leaf.course in now)

    others = [*map(Needs, course.follows), *(Needs(name, concurrent=True) for name in course.corequisites)]
    missing = course.needs.unmet(is_met, lambda _: True)
    return [*missing.leaves(), *(leaf for leaf in others if not is_met(leaf))]


def depths(courses: Mapping[str, Course]) -> dict[str, int]:
    """The first term in which requisites alone allow each course. Names a cycle, if there is one."""
    depth: dict[str, int] = {}
    term = 0
    while waiting := courses.keys() - depth.keys():
        term += 1
        now = waiting
        while len(ready := {name for name in now if not _waits_for(courses[name], depth, now)}) < len(now):
            now = ready
        if not now:
            raise _cycle(courses, waiting)
        if term >= limits.TERMS:
            last = courses[min(now)]
            raise RuleError(last.name, f"{last.label} ends a chain of {term} prerequisites, over the limit.")
        depth |= dict.fromkeys(sorted(now), term)
    return depth


def _cycle(courses: Mapping[str, Course], stuck: set[str]) -> RuleError:
    """A shortest loop through some prerequisite, with every course on it."""
    passed = courses.keys() - stuck
    links = {name: _waits_for(courses[name], passed, ()) for name in sorted(stuck)}
    for name, leaves in links.items():
        for first in (leaf.course for leaf in leaves if not leaf.concurrent):
            paths = {first: [name, first]}
            for step in reached([first], lambda other: (leaf.course for leaf in links[other])):
                for leaf in links[step]:
                    paths.setdefault(leaf.course, [*paths[step], leaf.course])
            if name in paths:
                steps = ", which ".join(
                    f"{'needs' if after in courses[one].before else 'is taken with'} {courses[after].label}"
                    for one, after in pairwise(paths[name])
                )
                return RuleError(name, f"The prerequisites form a cycle: {courses[name].label} {steps}.")
    raise AssertionError("Courses can only be stuck behind a cycle.")
