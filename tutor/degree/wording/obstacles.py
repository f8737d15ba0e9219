"""Why some courses can't be taken this term."""

from tutor.degree import audit
from tutor.degree.wording import courses, graduating
from tutor.explain.obstacles import Obstacle
from tutor.language.grammar import counted
from tutor.language.words import Words
from tutor.model.variables import State


def refusal(words: Words, state: State, obstacle: Obstacle) -> str:
    """Nothing where the obstacle is not one of a course's own."""
    if obstacle.kind == "cap":
        return _over_a_limit(words, state, obstacle)
    for course in words.courses(obstacle.actions) if obstacle.kind == "precondition" else ():
        if found := audit.obstacles(words.domain, state, course.name):
            if found.passed and (again := graduating.retake(words, state, course)):
                return f"{again}. But you can't take it again this {words.step}."
            return courses.blocked(words, state, course, found)
    return ""


def _over_a_limit(words: Words, state: State, obstacle: Obstacle) -> str:
    """For a student's own limits on a term."""
    domain = words.domain
    if not (taken := words.courses(obstacle.actions)):
        return ""
    load, what = sum(course.credits for course in taken), courses.names(taken)
    cap, most = (audit.setting(domain, state, role) for role in ("credit_cap", "course_cap"))
    if cap is not None and load > float(cap):
        return (
            f"You can't take {what} this {words.step}: that is {courses.credits(load)}, "
            f"and your limit is {cap}."
        )
    if most is not None and len(taken) > int(most):
        return f"You can't take {what} together: your limit is {counted(int(most), 'course')} a {words.step}."
    if spare := [course for course in taken if course not in audit.audit(domain, state).eligible]:
        return f"You don't need {courses.names(spare)}: it would count toward nothing that you still lack."
    return ""
