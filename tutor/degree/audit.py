"""Where a student stands in a curriculum: what is done, what is left, and what is in the way."""

from dataclasses import dataclass

from tutor.degree.assignment import Progress, assign
from tutor.degree.curriculum import Course, Curriculum, Needs, total_credits
from tutor.degree.grades import at_least
from tutor.dialogue.plugin import no_courses
from tutor.model.domain import Domain
from tutor.model.variables import State, Value


@dataclass(frozen=True)
class Audit:
    passed: tuple[Course, ...]
    left: tuple[Course, ...]  # required, and not passed
    eligible: tuple[Course, ...]  # open this term, and still of use
    credits_done: float
    credits_left: float  # with the smallest options for each requirement
    requirements: tuple[Progress, ...]


@dataclass(frozen=True)
class Obstacles:
    """Why a course can't be taken this term. It is false if nothing is in the way."""

    passed: bool
    needs: Needs  # the unmet part of its prerequisites
    follows: tuple[Course, ...]  # not passed, and inferred to come first
    standing: str  # the define that does not hold yet
    offered: tuple[str, ...]  # its seasons, if this is not one of them
    corequisites: tuple[Course, ...]  # neither passed nor open this term
    credits: float  # its load together with its corequisites, if that is over the cap

    def __bool__(self) -> bool:
        return any(vars(self).values())


def curriculum_of(domain: Domain) -> Curriculum:
    if domain.curriculum is None:
        raise no_courses(domain)
    return domain.curriculum


def setting(domain: Domain, state: State, role: str) -> Value | None:
    """The value of one of `Settings`, if the domain has it."""
    name = getattr(curriculum_of(domain).settings, role)
    return domain.values(state)[name] if name else None


def has_passed(domain: Domain, state: State, name: str, grade: str = "") -> bool:
    position = state[domain.column_at[name]]
    grades = curriculum_of(domain).courses[name].grades
    return position > 0 and (not grade or not grades or at_least(grades[position - 1], grade))


def passed_courses(domain: Domain, state: State) -> dict[str, Course]:
    courses = curriculum_of(domain).courses
    return {name: course for name, course in courses.items() if has_passed(domain, state, name)}


def audit(domain: Domain, state: State) -> Audit:
    curriculum = curriculum_of(domain)
    passed = passed_courses(domain, state)
    left = tuple(
        course for name, course in curriculum.courses.items() if course.required and name not in passed
    )
    assigned = assign(curriculum, {name: course.credits for name, course in passed.items()})
    return Audit(
        passed=tuple(passed.values()),
        left=left,
        eligible=_eligible(domain, state, assigned.requirements),
        credits_done=total_credits(passed.values()),
        credits_left=assigned.credits_left,
        requirements=assigned.requirements,
    )


def _eligible(domain: Domain, state: State, progress: tuple[Progress, ...]) -> tuple[Course, ...]:
    if domain.ended(state):
        return ()
    curriculum, evaluate = curriculum_of(domain), domain.scope(state)
    counting = {name for each in progress if not each.met for name in each.requirement.courses}
    found = []
    for course in curriculum.courses.values():
        action = domain.rules.actions[domain.action_at[course.action]]
        is_wanted = has_passed(domain, state, course.name)  # and open again, for a better grade
        if evaluate(action.when) and (course.required or course.name in counting or is_wanted):
            found.append(course)
    return tuple(found)


def _is_open(domain: Domain, state: State, course: Course) -> bool:
    return bool(domain.holds(domain.rules.actions[domain.action_at[course.action]].when, state))


def _unpassed(domain: Domain, state: State, names: tuple[str, ...]) -> tuple[Course, ...]:
    courses = curriculum_of(domain).courses
    return tuple(courses[name] for name in names if not has_passed(domain, state, name))


def _own_obstacles(domain: Domain, state: State, course: Course) -> Obstacles:
    season = setting(domain, state, "season")
    lacks_standing = course.standing_define and not domain.holds(
        domain.rules.defines[course.standing_define], state
    )
    return Obstacles(
        passed=has_passed(domain, state, course.name) and not _is_open(domain, state, course),
        needs=course.needs.unmet(lambda leaf: has_passed(domain, state, leaf.course, leaf.grade)),
        follows=_unpassed(domain, state, course.follows),
        standing=course.standing_define if lacks_standing else "",
        offered=course.offered if season is not None and season not in course.offered else (),
        corequisites=(),
        credits=0,
    )


def obstacles(domain: Domain, state: State, name: str) -> Obstacles:
    course = curriculum_of(domain).courses[name]
    own = _own_obstacles(domain, state, course)
    if own.passed:
        return Obstacles(True, Needs(), (), "", (), (), 0)
    partners = _unpassed(domain, state, course.corequisites)
    blocked = tuple(partner for partner in partners if _own_obstacles(domain, state, partner))
    load = course.credits + total_credits(partners)
    cap = setting(domain, state, "credit_cap")
    over = load if cap is not None and load > float(cap) else 0
    # Where the domain keeps no season variable, the action's own condition is all there is to go by.
    is_unexplained = not (own or blocked or _is_open(domain, state, course))
    offered = course.offered if is_unexplained else own.offered
    return Obstacles(False, own.needs, own.follows, own.standing, offered, blocked, over)
