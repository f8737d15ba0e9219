"""Reading a state of a domain whose actions are courses."""

from tutor.degree.assignment import assign
from tutor.degree.curriculum import Course, Curriculum
from tutor.degree.plugin import Degree
from tutor.dialogue.plugin import no_courses
from tutor.model.domain import Domain
from tutor.model.variables import State, Value


def curriculum_of(domain: Domain) -> Curriculum:
    if not isinstance(domain.extension, Degree):
        raise no_courses(domain)
    return domain.extension.curriculum


def setting(domain: Domain, state: State, role: str) -> Value | None:
    """The value of one of `Settings`, if the domain has it."""
    name = getattr(curriculum_of(domain).settings, role)
    return domain.values(state)[name] if name else None


def eligible(domain: Domain, state: State) -> list[Course]:
    """The courses that are open this term and still of use, a passed one for a better grade."""
    if domain.ended(state):
        return []
    curriculum, evaluate = curriculum_of(domain), domain.scope(state)
    passed = {
        name: each.credits for name, each in curriculum.courses.items() if state[domain.column_at[name]]
    }
    unmet = (each.requirement for each in assign(curriculum, passed).requirements if not each.met)
    useful = {*passed, *(name for requirement in unmet for name in requirement.courses)}
    return [
        course
        for name, course in curriculum.courses.items()
        if (course.required or name in useful)
        and evaluate(domain.rules.actions[domain.action_at[course.action]].when)
    ]
