"""Giving a student credit: each function takes a state and gives the state with one more fact in it."""

import re
from collections.abc import Iterable

from tutor.degree.audit import curriculum_of, has_passed
from tutor.degree.curriculum import Course, Needs
from tutor.degree.grades import LETTERS, UNGRADED_PASS, at_least
from tutor.degree.slots import is_free_slot
from tutor.model.domain import Domain
from tutor.model.variables import State

_MAJOR_SLOT = re.compile(
    r"\b(tech\w*|major|upper|ud|advanced|lab\w*|capstone|approved|composition|writing)\b", re.I
)


def _with_position(domain: Domain, state: State, name: str, position: int) -> State:
    at = domain.column_at[name]
    return (*state[:at], position, *state[at + 1 :])


def without_pass(domain: Domain, state: State, name: str) -> State:
    return _with_position(domain, state, name, 0)


def with_grade(domain: Domain, state: State, name: str, grade: str = "") -> State:
    """A letter below the passing grade leaves the course not passed. No letter is a plain pass."""
    curriculum = curriculum_of(domain)
    if grade and not at_least(grade, curriculum.passing_grade):
        return without_pass(domain, state, name)
    reached = sum(at_least(grade or UNGRADED_PASS, lowest) for lowest in curriculum.courses[name].grades)
    return _with_position(domain, state, name, max(reached, 1))


def with_waiver(domain: Domain, state: State, name: str) -> State:
    """Passed, and well enough for whatever builds on it."""
    return with_grade(domain, state, name, LETTERS[-1])


def with_implied(
    domain: Domain, state: State, names: Iterable[str] | None = None
) -> tuple[State, dict[str, str]]:
    """Takes the prerequisites of passed courses as met. Also gives each one, and what implies it."""
    courses = curriculum_of(domain).courses
    pending = [name for name in (courses if names is None else names) if has_passed(domain, state, name)]
    implied: dict[str, str] = {}

    def meet(needs: Needs, by: str) -> None:
        nonlocal state
        missing = needs.unmet(lambda leaf: has_passed(domain, state, leaf.course))
        if missing.course:
            state = with_waiver(domain, state, missing.course)
            implied[missing.course] = by
            pending.append(missing.course)
        elif missing.any_of:
            meet(
                max(missing.parts, key=lambda part: all(courses[x.course].required for x in part.leaves())),
                by,
            )
        else:
            for part in missing.parts:
                meet(part, by)

    for name in pending:
        earlier = [Needs(other) for other in courses[name].follows if courses[other].code]
        for needs in (courses[name].needs, *earlier):
            meet(needs, name)
    return state, implied


def open_slots(domain: Domain, state: State, kind: str = "") -> list[Course]:
    """The unfilled slots of one kind or, with none, those for general credit: free electives first."""
    courses = curriculum_of(domain).courses.values()
    slots = [course for course in courses if course.slot and not has_passed(domain, state, course.name)]
    if kind:
        return [course for course in slots if course.slot.casefold() == kind.casefold()]
    general = [c for c in slots if not (c.needs or c.corequisites or _MAJOR_SLOT.search(c.slot))]
    return sorted(general, key=lambda course: not is_free_slot(course))


def fill_slots(
    domain: Domain, state: State, credits: float, kind: str = ""
) -> tuple[State, list[Course], float]:
    """Spends credits on `open_slots`. Also gives the slots filled, and the credits left over."""
    filled = []
    for course in open_slots(domain, state, kind):
        if 0 < course.credits <= credits:
            state = with_grade(domain, state, course.name)
            credits -= course.credits
            filled.append(course)
    return state, filled, credits


def with_setting(domain: Domain, state: State, role: str, value: int) -> State:
    """Sets one of the numeric `Settings`, as nearly as its range allows, if the domain has it."""
    if not (name := getattr(curriculum_of(domain).settings, role)):
        return state
    variable = domain.columns[domain.column_at[name]]
    return domain.state({name: min(max(value, variable.low), variable.high)}, over=state)


def terms_worth(domain: Domain, credits: float) -> float:
    """How many terms of the usual plan so many credits stand for."""
    return credits / curriculum_of(domain).usual_load
