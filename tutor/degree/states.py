"""Between a student's attempts and the values of a domain's course variables."""

from collections.abc import Iterable

from tutor.degree.attempts import Attempt, attempts_among
from tutor.degree.audit import curriculum_of
from tutor.degree.curriculum import Course
from tutor.degree.earned import Earned, earned
from tutor.degree.grades import LETTERS, at_least
from tutor.model.domain import Domain
from tutor.model.variables import State


def _position(course: Course, grade: str | None) -> int:
    """Of the value that a course's variable has after a pass with this letter."""
    return max(sum(at_least(grade, lowest) for lowest in course.grades), 1) if grade else 0


def with_earned(domain: Domain, state: State, found: Earned) -> State:
    """The state with every course's variable set by what was earned."""
    positions = list(state)
    for name, course in curriculum_of(domain).courses.items():
        positions[domain.column_at[name]] = _position(course, found.passed.get(name))
    return tuple(positions)


def attempts_at(domain: Domain, state: State, entries: Iterable[object] = ()) -> tuple[Attempt, ...]:
    """The attempts among a place's entries, and one more wherever the state says otherwise than they do.

    A situation, `--state` and a step taken all set variables without an attempt. What the result earns is
    exactly what the state has passed.
    """
    curriculum = curriculum_of(domain)
    courses = curriculum.courses

    def differs(name: str, grade: str | None) -> bool:
        return name not in courses or _position(courses[name], grade) != state[domain.column_at[name]]

    attempts = tuple(a for a in attempts_among(entries) if not (a.overrides and differs(a.course, a.grade)))
    while True:  # an override may free a slot, or take an implied pass away
        passed = earned(curriculum, attempts).passed
        if not (names := [name for name in courses if differs(name, passed.get(name))]):
            return attempts
        attempts += tuple(_as_in_state(courses[name], state[domain.column_at[name]]) for name in names)


def _as_in_state(course: Course, position: int) -> Attempt:
    if not position:
        return Attempt(course.name, "not_taken", source="state")
    return Attempt(course.name, grade=(course.grades or LETTERS[-1:])[position - 1], source="state")


def earned_at(domain: Domain, state: State, entries: Iterable[object] = ()) -> Earned:
    return earned(curriculum_of(domain), attempts_at(domain, state, entries))
