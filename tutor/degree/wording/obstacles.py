"""What the general answers say of courses at a state: where the student stands, and what is in the way."""

from tutor.degree.curriculum import Course, total_credits
from tutor.degree.eligibility import hindrances
from tutor.degree.explain.query import Query
from tutor.degree.requests.parts import Courses
from tutor.degree.standpoint import Standpoint, standpoint_at
from tutor.degree.wording import conflicts
from tutor.degree.wording.phrases import credits, names
from tutor.dialogue.position import Place
from tutor.explain.obstacles import Obstacle
from tutor.language.grammar import counted, listing
from tutor.language.words import Words
from tutor.model.variables import State


def _at(words: Words, state: State) -> Standpoint:
    columns = zip(words.domain.columns, state, strict=True)
    return standpoint_at(words.domain, Place(tuple((each.name, each.values[at]) for each, at in columns)))


def standing(words: Words, state: State) -> str:
    """As in "term 3 (fall), with 31 of 120 credits done"."""
    at = _at(words, state)
    student, settings, done = at.student, at.curriculum.settings, at.earned.total_credits
    term = (
        f"{words.step} {student.number} ({student.term.season})" if settings.term else words.progress(state)
    )
    if settings.credit_cap:
        record = f"with {done:g} of {credits(done + at.assignment.credits_left)} done"
    else:
        passed = names((each for name, each in at.curriculum.courses.items() if student.has_passed(name)), 10)
        record = f"with {passed} passed" if passed else "with no course passed yet"
    return ", ".join(filter(None, [term, record]))


def refusal(words: Words, state: State, obstacle: Obstacle) -> str:
    """Nothing where the obstacle is not one of a course's own."""
    at = _at(words, state)
    courses = at.courses(tuple(words.domain.names(obstacle.actions)))
    if not courses or obstacle.kind not in ("cap", "precondition"):
        return ""
    if obstacle.kind == "cap":
        cause = _over_a_limit(at, courses)
    else:
        cause = listing(conflicts.rules(at.curriculum, at.student, hindrances(at, courses)))
    return f"You can't take {names(courses)} this {words.step}: {cause}." if cause else ""


def _over_a_limit(at: Standpoint, courses: list[Course]) -> str:
    student, load = at.student, total_credits(courses)
    if at.curriculum.settings.credit_cap and load > student.credit_cap:
        return f"that is {credits(load)}, and your limit is {student.credit_cap:g}"
    if at.curriculum.settings.course_cap and student.course_cap and len(courses) > student.course_cap:
        return f"your limit is {counted(student.course_cap, 'course')}"
    useful = Query(at, dict).matching(Courses(status="left"))
    spare = names(each for each in courses if each not in useful)
    return f"{spare} would count toward nothing that you still lack" if spare else ""
