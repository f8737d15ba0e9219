"""Reports, suppositions and going back, which on a whole degree are told by what they do to the plan."""

from collections.abc import Callable

from tutor.degree.answers.common import standpoint
from tutor.degree.answers.plan import grade_in, is_a_failure
from tutor.degree.answers.preferences import held
from tutor.degree.explain.change import plan_change
from tutor.degree.explain.editing import Shifted
from tutor.degree.requests.plan import LoadLimit
from tutor.degree.requests.record import ReportResult
from tutor.degree.standpoint import Standpoint
from tutor.degree.wording import refusals
from tutor.degree.wording import shifts as wording
from tutor.dialogue.answers import set_state as general
from tutor.dialogue.answers import undo
from tutor.dialogue.answers.common.where import place_at, supposing
from tutor.dialogue.answers.exchange import RECOMMEND, CannotAnswerError, Exchange, Found
from tutor.explain.standing import Returned
from tutor.language.request import Request
from tutor.language.request.changes import LeaveSupposition, Restart, SetState, Undo
from tutor.language.request.decision import WhyNot
from tutor.language.request.outlook import WhatIf
from tutor.language.request.parts import HERE, Facts, Where
from tutor.language.wording import standing


def set_state(request: SetState, exchange: Exchange) -> Found[Shifted] | Request:
    at = standpoint(exchange, exchange.position.where.real)
    if not request.situation and (other := _as_a_statement(at, request.facts, is_supposed=False)):
        return other
    found = general.set_state(request, exchange)
    if isinstance(found, Request):
        return found
    assert found.position is not None
    change = plan_change(at, standpoint(exchange, found.position.where.place))
    return Found(
        Shifted(wording.noted(exchange.words, found.finding), change),
        found.position,
        RECOMMEND,
        fields=change.fields,
    )


def _as_a_statement(at: Standpoint, facts: Facts, is_supposed: bool) -> Request | None:
    """A cap is an edit, and results that are all alike go on the record."""
    settings, courses = at.curriculum.settings, at.curriculum.courses
    if (
        len(facts) == 1
        and facts[0].variable in (settings.credit_cap, settings.course_cap)
        and not (facts[0].negated or facts[0].bound)
    ):
        return LoadLimit(
            float(facts[0].value),
            "credits" if facts[0].variable == settings.credit_cap else "courses",
            supposed=is_supposed,
        )
    if not facts or any(fact.variable not in courses for fact in facts):
        return None
    (is_failed, grade), *others = {(is_a_failure(at, fact), grade_in(at, fact)) for fact in facts}
    actions = tuple(courses[fact.variable].action for fact in facts)
    return (
        None
        if others
        else ReportResult(actions, "failed" if is_failed else "passed", grade, supposed=is_supposed)
    )


def what_if(request: WhatIf, exchange: Exchange) -> Found[Shifted] | Request:
    at, where = standpoint(exchange), request.where
    if where.overrides:
        raise CannotAnswerError(refusals.NO_OVERRIDES)
    if where == HERE or set(request.variables) - {fact.variable for fact in where.facts}:
        return request
    other = _as_a_statement(at, where.facts, is_supposed=True) if where == Where(where.facts) else None
    advised = {course.action for course in at.coming} | set(getattr(other, "actions", ()))
    if not advised.issuperset(request.actions):
        return WhyNot(request.actions, where=where)
    if other:
        return other
    place, described = place_at(exchange, where)
    what = standing.premise(exchange.scenes.words, described, ())
    change = plan_change(at, standpoint(exchange, place))
    lead = standing.with_premise(what, standing.assumptions(exchange.words, described))
    position = None if place == exchange.place else supposing(exchange.position, place, what)
    return Found(Shifted(lead, change, would=True), position, RECOMMEND, fields=change.fields)


def go_back(request: Undo | LeaveSupposition | Restart, exchange: Exchange) -> Found[Shifted] | Request:
    answerers: dict[type, Callable[..., Found[Returned]]] = {
        Undo: undo.undo,
        LeaveSupposition: undo.leave_supposition,
        Restart: undo.restart,
    }
    found = answerers[type(request)](request, exchange)
    if found.position is None:
        return request
    place = found.position.where.place
    at = standpoint(exchange, place)
    dropped = [each for each in held(exchange, exchange.place) if each not in held(exchange, place)]
    lead = wording.returned(found.finding.what, at.curriculum, dropped)
    change = plan_change(at, at)
    return Found(Shifted(lead, change, is_a_return=True), found.position, RECOMMEND, fields=change.fields)
