"""Requests that change the state. None means that the label does not fit."""

from dataclasses import replace

from tutor.language.legacy import Aspect, Request
from tutor.language.understanding.choices import implied_actions, order_and_result, settle, sides
from tutor.language.understanding.facts import stated_facts
from tutor.language.understanding.heard import Ambiguous, Heard
from tutor.language.understanding.mentions import actions_meant
from tutor.language.understanding.readings import spoken
from tutor.language.understanding.subjects import with_subjects
from tutor.language.understanding.suppositions import described
from tutor.model.frames import Topic

_WHICH_COURSES = "which courses have you passed?"
# Any other total may count courses that are on the record already.
_SPARE_CREDIT = "electives?|transfer|transferred|ap|ib|bring|brought|extra|more|COURSE|GROUP"
_YEAR_OF_STUDY = "sophomore|junior|senior|(?:second|third|fourth) year"


def act(heard: Heard, _: Aspect) -> Request | None:
    order, result = order_and_result(heard)
    named = implied_actions(order)
    if not named:
        for at, mention in order.clause.masked(
            "group", "thing", "variable", "event", "value", "reward"
        ).items():
            if not (names := actions_meant(mention, heard.lexicon)):
                return None
            named[at] = settle(order, at, names)
    chosen = sides(order, named)
    if chosen.without and not chosen.actions:
        return None
    if chosen.rivals and not order.clause.says("instead of|rather than|not|over"):
        raise Ambiguous([order.part(at, at + 1) for at in named])
    actions = chosen.actions
    if (
        not chosen
        and heard.last.intent in ("why_not", "define", "when")
        and heard.clause.says("that|anyway|anyways|instead|regardless|(?:take|try) it")
    ):
        actions = heard.last.actions
    # The result is that of this step, not of the one before.
    result = replace(result, context=replace(result.context, taken=actions or heard.context.recommended))
    facts = (
        stated_facts(result.about(Request("define", actions=actions)), sure=True)
        if result.clause.text
        else ()
    )
    aspect: Aspect = "nothing" if chosen.nothing and not actions else ""
    request = Request("act", aspect, actions, facts=facts, guessed=actions != chosen.actions)
    # "Take it instead" and "ok, I'll take it" are about one part of the advice, and keep the rest.
    is_a_swap = request.guessed or heard.clause.says("instead|rather than|in place of")
    is_a_swap |= set(actions) < set(heard.context.recommended) and heard.clause.says("i will|^ok|let us")
    if is_a_swap and 0 < len(actions) < len(heard.context.recommended) and not heard.clause.says("only|just"):
        return replace(request, aspect="swap", without=chosen.rivals)
    return request


def set_state(heard: Heard, _: Aspect) -> Request | None:
    request = described(heard, Request("set_state"))
    if request is None:
        return _lacking_value(heard)
    if (
        request.unit == "credits"
        and not (request.concepts or request.facts or request.aspect)
        and not heard.clause.says(_SPARE_CREDIT)
    ):
        return Request("clarify", term=_WHICH_COURSES)
    changed = {name for action in heard.context.taken for name in heard.links.changes[action]}
    is_outcome = request.facts and all(fact.variable in changed for fact in request.facts)
    if is_outcome and not request.aspect and not heard.clause.says("set|already"):
        return replace(request, aspect="outcome")
    return request


def _lacking_value(heard: Heard) -> Request | None:
    is_of_many = heard.clause.says(_YEAR_OF_STUDY) or (
        heard.clause.has("passed") and heard.clause.says("all|GROUP")
    )
    if heard.links.course_variable and is_of_many:
        return Request("clarify", term=_WHICH_COURSES)
    if not heard.clause.masked("variable") or not (names := heard.variables()[:1]):
        return None
    label = spoken(Topic("variables", names[0]), heard.lexicon)
    return Request("clarify", variables=names, term=f"what is the value of {label}?")


def undo(heard: Heard, aspect: Aspect) -> Request | None:
    request = Request("undo", aspect)
    if aspect == "preferences":
        return replace(with_subjects(heard, request), variables=())
    return request
