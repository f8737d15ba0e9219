"""Edits to the plan and amendments to the catalogue, stated or supposed."""

from dataclasses import replace

from tutor.degree.amendments import Amendment, seasons_after
from tutor.degree.answers.common import standpoint
from tutor.degree.answers.courses import named_courses
from tutor.degree.answers.wishes import everywhere, stated, with_wish, with_wishes, without_rivals
from tutor.degree.entries import Wish, wishes_among
from tutor.degree.explain.change import plan_change, plan_fields
from tutor.degree.explain.editing import Edited, Impossible, TermsAway
from tutor.degree.matching import matcher_for
from tutor.degree.planning.alternatives import load_to_finish, nearest, terms_away
from tutor.degree.planning.edits import Asked, Edit, as_edit
from tutor.degree.planning.plan import Conflict, Rule
from tutor.degree.requests.desk import ChangeOffering, DropPrerequisite
from tutor.degree.requests.parts import ANY_TIME, When
from tutor.degree.requests.plan import (
    BestTermAway,
    FillElective,
    FinishBy,
    LoadLimit,
    PairCourses,
    PlaceCourse,
    ReshapePlan,
    TermAway,
)
from tutor.degree.standpoint import Standpoint
from tutor.degree.student import dated
from tutor.degree.wording import edits as wording
from tutor.degree.wording import refusals
from tutor.dialogue.answers.common.where import supposing
from tutor.dialogue.answers.exchange import RECOMMEND, CannotAnswerError, Exchange, Found
from tutor.dialogue.position import Place
from tutor.language.request import Request

_ONE_COURSE_LESS = 3  # credits


def edit(request: Asked, exchange: Exchange) -> Found[Edited | Impossible] | Request:
    at = standpoint(exchange)
    if other := _in_other_words(request, at):
        return other
    wish = as_edit(request, at.student, at.plan.final)
    if isinstance(wish, ReshapePlan) and wish.goal == "lighter" and wish in at.edits:
        load = max(
            (each.credits for each in at.plan.terms if each.term in at.student.terms(wish.when)), default=0
        )
        wish = LoadLimit(max(load - _ONE_COURSE_LESS, 0), when=wish.when)
    where = exchange.position.where
    for place in [where.place] if request.supposed or not where.supposed else [where.real, where.place]:
        base = standpoint(
            exchange, with_wishes(exchange, place, without_rivals(wishes_among(place.entries), wish))
        )
        if isinstance(conflict := _tried(base, wish), Conflict):
            return impossible(at, base, wish, conflict, request.supposed)
    return _made(exchange, wish, request.supposed)


def _in_other_words(request: Asked, at: Standpoint) -> Request | None:
    """Raises if it names too little to be an edit."""
    if isinstance(request, PlaceCourse | PairCourses):
        if len(named_courses(at, request.actions)) < 2 and isinstance(request, PairCourses):
            raise CannotAnswerError(refusals.WHICH_OTHER)
    elif (
        isinstance(request, LoadLimit)
        and request.amount == 0
        and request.bound != "at_least"
        and request.when != ANY_TIME
        and request.when.season != "summer"
    ):
        return TermAway(request.when, supposed=request.supposed)
    elif isinstance(request, FillElective):
        own = [each for each in matcher_for(at.curriculum).named(request.course) if each.code]
        if own and (
            own[0].required or any(own[0].name in each.courses for each in at.curriculum.requirements)
        ):
            return PlaceCourse((own[0].action,), request.when, supposed=request.supposed)
    return None


def _tried(at: Standpoint, wish: Asked) -> Standpoint | Conflict:
    season = getattr(wish, "when", ANY_TIME).season
    if season not in ("", "summer", *at.student.seasons) and not isinstance(wish, FinishBy):
        return Conflict((wish,), (Rule("past"),))
    return at.trying(wish)


def impossible(
    at: Standpoint, base: Standpoint, wish: Edit, conflict: Conflict, is_supposed: bool
) -> Found[Impossible]:
    """`base` is `at` without whatever the wish would have replaced."""
    instead = _nearest(base, wish)
    after = base.trying(*instead)
    change = plan_change(at, after) if instead and isinstance(after, Standpoint) else None
    offer = [stated(each, is_supposed) for each in instead if change and isinstance(each, Asked)]
    found = Impossible(at, (wish,), conflict, instead if change else (), change, is_supposed)
    return Found(found, subject=RECOMMEND, fields=lambda: plan_fields(at) | {"yes": False}, offer=offer)


def _nearest(at: Standpoint, wish: Edit) -> tuple[Edit, ...]:
    if isinstance(wish, FinishBy) and (terms := at.student.terms(wish.when)):
        if load := load_to_finish(at.curriculum, at.student, at.edits, terms[-1]):
            return LoadLimit(float(load)), wish
    found = nearest(at.curriculum, at.student, at.edits, wish)
    return (found,) if found else ()


def _made(exchange: Exchange, wish: Wish, is_supposed: bool) -> Found[Edited]:
    position, where, before = exchange.position, exchange.position.where, standpoint(exchange)

    def edited(place: Place) -> Place:
        return place if wish in place.entries else with_wish(exchange, place, wish)

    if is_supposed:
        position = supposing(position, edited(where.place), wording.phrase(before.curriculum, wish))
    else:
        position = everywhere(position, edited(where.real), where.supposed and edited(where.supposed))
    is_new = wish not in (where.place if is_supposed else where.real).entries
    if where.supposed and position.where.supposed is None:
        before = standpoint(exchange, where.real)
    change = plan_change(before, standpoint(exchange, position.where.place))
    return Found(
        Edited(change, (wish,), is_supposed=is_supposed, is_new=is_new),
        position if is_new else None,
        RECOMMEND,
        fields=lambda: change.fields() | ({"yes": True} if is_supposed else {}),
    )


def amend(request: Amendment, exchange: Exchange) -> Found[Edited] | Request:
    at = standpoint(exchange)
    courses, wish = named_courses(at, request.actions), stated(request)
    if isinstance(request, ChangeOffering):
        when = request.when
        is_one_term = bool(when.year or when.number or when.relative in ("this", "next"))
        if request.how == "not" and is_one_term:
            return PlaceCourse(request.actions, when, "not_in", request.supposed)
        season = when.season or (at.student.absolute(when).season if is_one_term else "")
        if season not in (*at.student.seasons, "summer"):
            raise CannotAnswerError(refusals.which_season(at.curriculum))
        wish = ChangeOffering(request.actions, When(season=season), request.how)
        if never := [each for each in courses if not seasons_after(at.curriculum, each, wish)]:
            raise CannotAnswerError(refusals.never_offered(never))
    if isinstance(request, DropPrerequisite):
        for course in courses:
            needed = {*course.before, *course.corequisites, *(leaf.course for leaf in course.needs.leaves())}
            others = [each for each in at.courses(request.prerequisites) if each.name not in needed]
            if others or not needed:
                raise CannotAnswerError(refusals.not_a_prerequisite(at.curriculum, course, others))
    return _made(exchange, wish, request.supposed)


def best_term_away(request: BestTermAway, exchange: Exchange) -> Found[TermsAway]:
    place = exchange.place
    others = [
        each
        for each in wishes_among(place.entries)
        if not (isinstance(each, TermAway) and each.reason == request.reason)
    ]
    at = standpoint(exchange, with_wishes(exchange, place, others))
    found = terms_away(at.curriculum, at.student, at.edits, request.reason)
    edits = [TermAway(dated(each.term), request.reason) for each in found]
    if not edits:
        raise CannotAnswerError(refusals.NO_TERM_AWAY)
    options = tuple(
        (each.term, plan_change(at, replace(at, asked=(*at.edits, edit))))
        for each, edit in zip(found, edits, strict=True)
    )
    is_first = len(others) == len(wishes_among(place.entries))
    return Found(
        TermsAway(at, request.reason, options, is_first),
        fields=options[0][1].fields,
        offer=edits[:1] * is_first,
    )
