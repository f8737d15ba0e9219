"""Between a student's attempts and the values of a domain's course variables."""

from collections.abc import Iterable, Mapping, Sequence

from tutor.degree.attempts import Attempt, attempts_among
from tutor.degree.audit import curriculum_of, setting
from tutor.degree.curriculum import Course
from tutor.degree.earned import Earned, earned
from tutor.degree.grades import LETTERS, at_least
from tutor.degree.progression import coming_term
from tutor.model.domain import Domain
from tutor.model.variables import State, Value


def position_after(course: Course, grade: str | None) -> int:
    """Of the value that a course's variable has after a pass with this letter."""
    return max(sum(at_least(grade, lowest) for lowest in course.grades), 1) if grade else 0


def with_earned(domain: Domain, state: State, found: Earned) -> State:
    """The state with every course's variable set by what was earned."""
    positions = list(state)
    for name, course in curriculum_of(domain).courses.items():
        positions[domain.column_at[name]] = position_after(course, found.passed.get(name))
    return tuple(positions)


def with_setting(domain: Domain, state: State, role: str, value: int | str) -> State:
    """Sets one of `Settings`, a number as nearly as its range allows, if the domain has it."""
    if not (name := getattr(curriculum_of(domain).settings, role)):
        return state
    variable = domain.columns[domain.column_at[name]]
    if isinstance(value, int):
        value = min(max(value, variable.low), variable.high)
    elif value not in (str(each).lower() for each in variable.values):
        return state
    return domain.state({name: value}, over=state)


def laid_over(domain: Domain, state: State, attempts: Sequence[Attempt]) -> State:
    """The state with the courses that a record speaks of, and at the term that follows it."""
    curriculum = curriculum_of(domain)
    found, positions = earned(curriculum, attempts), list(state)
    for name in (*found.passed, *found.unpassed):
        course, column = curriculum.courses[name], domain.column_at[name]
        if not (state[column] and (course.slot or name in found.implied)):
            positions[column] = position_after(course, found.passed.get(name))
    state = tuple(positions)
    if coming := coming_term(curriculum, attempts, found):
        return with_setting(
            domain, with_setting(domain, state, "term", coming.number), "season", coming.season
        )
    if not found.counted:
        return state
    reached = 1 + round(found.total_credits / curriculum.usual_load)
    return with_setting(domain, state, "term", max(int(setting(domain, state, "term") or 1), reached))


def attempts_at(domain: Domain, state: State, entries: Iterable[object] = ()) -> tuple[Attempt, ...]:
    """The attempts among a place's entries, and one more wherever the state says otherwise than they do.

    A situation, `--state` and a step taken all set variables without an attempt. What the result earns is
    exactly what the state has passed.
    """
    curriculum = curriculum_of(domain)
    courses = curriculum.courses

    def differs(name: str, grade: str | None) -> bool:
        return name not in courses or position_after(courses[name], grade) != state[domain.column_at[name]]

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


def regraded(domain: Domain, values: Mapping[str, Value], entries: Iterable[object]) -> dict[str, Value]:
    """Values from an earlier edition of the domain, whose bands of grades may have been others."""
    curriculum = curriculum_of(domain)
    found = earned(curriculum, attempts_among(entries))
    graded = {name for name, attempt in found.unpassed.items() if attempt.grade not in ("", "F")}
    now = domain.values(with_earned(domain, domain.start, found))
    return {**values, **{name: now[name] for name in {*found.passed, *graded} - found.overridden}}
