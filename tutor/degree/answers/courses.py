"""Questions about courses: one fact, a query, or whether some can be taken."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tutor.degree.answers.common import standpoint
from tutor.degree.curriculum import Course, total_credits
from tutor.degree.eligibility import hindrances, unmet, with_corequisites
from tutor.degree.explain.change import code_of, plan_change
from tutor.degree.explain.course_facts import Admission, Facts, is_needed, is_open_ended, with_attribute
from tutor.degree.explain.query import CoursesFound, Query, builds_on, measured, runs_in
from tutor.degree.planning.plan import Conflict, Rule
from tutor.degree.requests.courses import CanTake, CourseFact, FindCourses
from tutor.degree.requests.parts import ANY_TIME
from tutor.degree.requests.plan import PlaceCourse
from tutor.degree.standpoint import Standpoint
from tutor.degree.student import dated
from tutor.degree.terms import Term
from tutor.degree.topics import column_named
from tutor.degree.wording import course_lists, refusals
from tutor.dialogue.answers.exchange import CannotAnswerError, Exchange, Found
from tutor.language.request import Request
from tutor.language.request.decision import WhenToAct
from tutor.language.request.workings import Define

_TERMS_SEARCHED = 12
_ASPECTS: dict[str, Any] = {"": "about", "needs": "prerequisites", "opens": "opens"}


def define(request: Define, exchange: Exchange) -> Request:
    """A course has both an action and a variable. Anything else is defined as in any domain."""
    curriculum = standpoint(exchange).curriculum
    others = [name for name in request.variables if name not in curriculum.courses]
    others += [name for name in request.actions if name not in curriculum.by_action]
    if others or request.concepts or request.situation or not (request.actions or request.variables):
        return request
    actions = (*request.actions, *(curriculum.courses[name].action for name in request.variables))
    return CourseFact(actions, _ASPECTS[request.aspect])


def course_fact(request: CourseFact, exchange: Exchange) -> Found[Facts] | Request:
    at, request = standpoint(exchange), with_attribute(request)
    courses = named_courses(at, request.actions)
    if request.attribute == "column" and not column_named(
        list(at.curriculum.courses.values()), request.column
    ):
        raise CannotAnswerError(refusals.no_column(at.curriculum, request.column))
    facts = Facts(at, request, tuple(courses), lambda: _planned(at, exchange))
    if request.attribute == "planned" and at.curriculum.compiled and not facts.is_yes_or_no:
        return WhenToAct(request.actions)
    return Found(facts, fields=lambda: _fact_fields(facts))


def named_courses(at: Standpoint, actions: tuple[str, ...]) -> list[Course]:
    if not (courses := at.courses(actions)):
        raise CannotAnswerError(refusals.WHICH_COURSE)
    return courses


def _fact_fields(facts: Facts) -> dict[str, Any]:
    at, attribute, courses = facts.at, facts.request.attribute, facts.courses
    related = {
        "prerequisites": [leaf.course for course in courses for leaf in course.needs.leaves()],
        "corequisites": [name for course in courses for name in course.corequisites],
        "opens": [name for course in courses for name in at.curriculum.opens[course.name]],
    }
    listed = at.named(tuple(dict.fromkeys(related[attribute]))) if attribute in related else courses
    fields: dict[str, Any] = {"courses": [code_of(course) for course in listed]}
    if attribute == "credits":
        fields["figure"] = total_credits(courses)
    if attribute == "pass_rate" and len(courses) == 1:
        fields["figure"] = courses[0].pass_rate
    return fields | ({"yes": facts.yes} if facts.is_yes_or_no else {})


def _planned(at: Standpoint, exchange: Exchange) -> Mapping[str, Term]:
    if at.curriculum.compiled:
        return at.plan.term_of
    scene, student = exchange.scene, at.student
    legs = [] if scene.ended else list(enumerate(scene.path().legs, student.number))
    return {
        course.name: student.term_numbered(number)
        for number, leg in reversed(legs)
        for course in at.courses(tuple(scene.domain.names(leg.choice)))
    }


def find_courses(request: FindCourses, exchange: Exchange) -> Found[CoursesFound]:
    at, wanted = standpoint(exchange), request.courses
    if wanted.column and not column_named(list(at.curriculum.courses.values()), wanted.column):
        raise CannotAnswerError(refusals.no_column(at.curriculum, wanted.column))
    found = Query(at, lambda: _planned(at, exchange)).find(request)
    if (wanted.difficulty or found.request.by == "difficulty") and not measured(at.curriculum):
        raise CannotAnswerError(refusals.NO_GRADES)
    shown = course_lists.shown(found)
    fields: dict[str, Any] = {"courses": [code_of(course) for course in shown]}
    if is_open_ended(at, wanted.requirement) and not wanted.status:
        fields["courses"] = []
    return Found(
        found,
        listed=[exchange.scene.domain.choice([course.action]) for course in shown],
        fields=lambda: fields | _verdict_fields(found),
    )


def _verdict_fields(found: CoursesFound) -> dict[str, Any]:
    form, courses = found.request.form, found.courses
    if form in ("any", "all"):
        yes = bool(courses) and not found.exceptions
        return {"yes": None if found.unsure and not courses else yes}
    if form == "average" and courses:
        mean = sum(found.figures.values()) / len(courses)
        return {"figure": 1 - mean if found.request.by == "difficulty" else mean}
    return {"count": {"figure": len(courses)}, "credits": {"figure": total_credits(courses)}}.get(form, {})


def can_take(request: CanTake, exchange: Exchange) -> Found[Admission]:
    at = standpoint(exchange)
    courses, student = tuple(named_courses(at, request.actions)), at.student
    final = at.plan.final if at.curriculum.compiled and request.when.relative == "final" else None
    terms = (
        (student.term,)
        if request.when == ANY_TIME
        else student.terms(request.when, final)[: len(student.seasons)]
    )
    found = _without(at, courses, request) if request.without else None
    if found is None:
        tried = (admission(at, courses, term) for term in terms or (student.term,))
        first = next(tried)
        found = first if not first.conflict else next((each for each in tried if not each.conflict), first)
        found = replace(found, without=tuple(at.courses(request.without)))
        if found.conflict and not any(rule.kind == "passed" for rule in found.conflict.rules):
            found = replace(found, earliest=earliest_term(at, courses))
    yes = False if found.conflict else True if found.is_known_to_run else None
    return Found(found, fields=lambda: {"yes": yes, "courses": [code_of(course) for course in courses]})


def _without(at: Standpoint, courses: tuple[Course, ...], request: CanTake) -> Admission | None:
    """The answer, if it does not hang on the term."""
    others = tuple(at.courses(request.without))
    rules = tuple(
        Rule(
            "follows"
            if other.name in course.follows
            else "corequisite"
            if other.name in course.corequisites
            else "needs",
            course.name,
            (other.name,),
            part=-1,
        )
        for course in courses
        for other in others
        if is_needed(at, course, other) or other.name in (*course.corequisites, *course.follows)
    )
    return Admission(at, courses, at.student.term, Conflict((), rules), others) if rules else None


def admission(at: Standpoint, courses: tuple[Course, ...], term: Term) -> Admission:
    found = Admission(at, courses, term)
    after = _placed(at, courses, term)
    if isinstance(after, Conflict):
        return replace(found, conflict=after)
    needed = {leaf.course for course in courses for leaf in unmet(at, course.needs).leaves()}
    planned = after.plan.term_of if after else {}
    before = [
        each for each in at.named(tuple(sorted(needed))) if not after or planned.get(each.name, term) < term
    ]
    partners = with_corequisites(at, courses)[len(courses) :]
    partners += [
        each
        for each in at.named(tuple(sorted(needed)))
        if planned.get(each.name) == term and each not in (*courses, *partners)
    ]
    is_moved = at.curriculum.compiled and any(at.plan.term_of.get(course.name) != term for course in courses)
    return replace(
        found,
        first=tuple(before) if term > at.student.term else (),
        alongside=tuple(partners),
        is_known_to_run=all(runs_in(at.curriculum, course, term.season) for course in courses),
        change=plan_change(at, after) if after and is_moved else None,
    )


def _placed(at: Standpoint, courses: tuple[Course, ...], term: Term) -> Standpoint | Conflict | None:
    """None if they can be taken under hand-written rules, which have no plan to edit."""
    student, horizon = at.student, at.domain.horizon
    if term == student.term and (rules := hindrances(at, courses)):
        return Conflict((), tuple(rules))
    edit = PlaceCourse(tuple(course.action for course in courses), dated(term))
    if at.curriculum.compiled:
        return at.trying(edit)
    number = student.number_of(term)
    if number is None or number < student.number or (horizon and number > horizon):
        return Conflict((), (Rule("past"),))
    if student.course_cap and len(courses) > student.course_cap:
        return Conflict((), (Rule("course_cap", amount=student.course_cap),))
    found = None if term == student.term else at.trying(edit)
    return replace(found, edits=()) if isinstance(found, Conflict) else None


def earliest_term(at: Standpoint, courses: tuple[Course, ...]) -> Term | None:
    """The first regular term in which the courses can be taken together."""
    student = at.student
    if at.curriculum.compiled and all(course.name in at.plan.term_of for course in courses):
        known = {at.plan.term_of[course.name] for course in courses}
    else:
        known = set()
    for number in range(student.number + _depth(at, courses), student.number + _TERMS_SEARCHED):
        term = student.term_numbered(number)
        if known == {term} or not isinstance(_placed(at, courses, term), Conflict):
            return term
    return None


def _depth(at: Standpoint, courses: tuple[Course, ...]) -> int:
    """The terms that prerequisites alone must take."""
    reached = {name for name, _ in at.student.passed}
    waiting = at.named(tuple({name for course in courses for name in builds_on(at.curriculum, course)}))

    def is_open(course: Course) -> bool:
        return not course.needs.unmet(lambda leaf: leaf.concurrent or leaf.course in reached, lambda _: True)

    depth = 0
    while depth < _TERMS_SEARCHED and not all(map(is_open, courses)):
        reached |= {course.name for course in waiting if is_open(course)}
        depth += 1
    return depth
