"""`what_if`, and the part of it that `set_state` shares: a state of affairs, described in words."""

from dataclasses import replace

from tutor.language.legacy import Aspect, Fact, Request
from tutor.language.understanding import quantities
from tutor.language.understanding.choices import named_actions, sides
from tutor.language.understanding.facts import stated_facts
from tutor.language.understanding.heard import Heard, unique
from tutor.language.understanding.leaning import outcome_facts
from tutor.language.understanding.questions import why_not
from tutor.language.understanding.subjects import groups, has_subject, with_subjects
from tutor.model.frames import Topic

_COUNTERFACTUAL = "had|already|have (?:passed|taken|done|COURSE)|were|was"
_LIMITS = (
    "only|most|max|maximum|cap|limit|limited|per|a (?:term|semester)|each|than|under|part time"
    "|^i want [0-9]+|take|handle|manage|do|load|with|VAR"
)
_EARNED = "(?:have|has|had)(?! to)|got|earned|transferred|completed|finished|did|done|took|passed|bring"
_DEADLINE = "(?:graduate|finish|done|REWARD|THING) (?:by|in|before) (?:the )?(?:VAL|spring|fall)"
_COURSE_SIZE = r"COURSE (?:is|are|has|was|were) (?:\w+ ){1,3}(?:credits?|hours?|units?)"
_WHICH_TERM = "in how many terms or years do you want to graduate?"


def what_if(heard: Heard, _: Aspect = "") -> Request | None:
    clause = heard.clause
    discount, horizon = quantities.discount(heard), quantities.horizon(heard)
    if discount is not None or horizon is not None:
        return Request("what_if", discount=discount, horizon=horizon, facts=_named_facts(heard))
    request = described(heard, Request("what_if"), leans=not clause.masked("action"))
    if request and request.facts and not request.aspect:
        if clause.says("if (?:i|we) (?:\\w+ )?(?:ACT|COURSE) (?:\\w+ )?(?:and|but)"):
            return replace(request, aspect="outcome", actions=sides(heard, named_actions(heard)).actions)
        return replace(request, aspect="outcome" if is_outcome(heard, request.facts) else "")
    return request or _supposed_action(heard)


def _named_facts(heard: Heard, sure: bool = False) -> tuple[Fact, ...]:
    """Those that lean on nothing said before."""
    return stated_facts(heard, sure) if heard.clause.masked("variable", "value", "course", "thing") else ()


def _supposed_action(heard: Heard) -> Request | None:
    clause = heard.clause
    if facts := outcome_facts(heard):
        actions = sides(heard, named_actions(heard)).actions
        return Request("what_if", "outcome", actions, facts=facts, guessed=True)
    if clause.masked("action", "course", "group"):
        request = why_not(heard)
        # What is supposed of the advised action was not understood, so ask.
        return Request("what_if") if request and request.intent == "why" else request
    request = with_subjects(heard, Request("what_if"))
    return request if has_subject(request) or clause.has("discount") or clause.says("horizon|fail") else None


def described(heard: Heard, request: Request, leans: bool = True) -> Request | None:
    """With the situation, credits, settings or facts that the words give; None if they give none."""
    clause, sure = heard.clause, request.intent == "set_state"
    if situations := heard.latent("situation"):
        return replace(request, aspect="situation", term=situations[0].name)
    if clause.says(_COURSE_SIZE) and not clause.has("waived", "passed"):
        return None
    if clause.says(_DEADLINE) and heard.lexicon.domain.curriculum:
        target = quantities.dated_target(heard)
        return replace(request, facts=(target,)) if target else Request("clarify", term=_WHICH_TERM)
    if counted := with_count(heard, request):
        is_limit = clause.says(_LIMITS) and not clause.says("at least|minimum|(?:a|per) week")
        if not is_limit or counted.concepts:
            return counted if clause.says(_EARNED) else None
    settings = {fact.variable: fact for fact in quantities.settings(heard)}
    facts = stated_facts(heard, sure) if leans and not (settings or counted) else _named_facts(heard, sure)
    if facts := tuple(({fact.variable: fact for fact in facts} | settings).values()):
        aspect = _standing(heard, facts)
        is_substitute = aspect == "waived" and clause.says("counts?|counted|equivalent|substitutes?|as")
        return replace(request, aspect=aspect, facts=facts[-1:] if is_substitute else facts)
    return replace(counted, aspect="limit") if counted else None


def with_count(heard: Heard, request: Request) -> Request | None:
    """With a number of credits or courses, and the kind of course that they are of."""
    for quantity in quantities.quantities(heard):
        if quantity.unit == "credits" or quantity.unit == "courses":
            after = heard.part(quantity.at, quantity.at + 5)
            return replace(request, amount=quantity.amount, unit=quantity.unit, concepts=_kinds(after))
    return None


def _kinds(heard: Heard) -> tuple[Topic, ...]:
    """The frame named, or else the one above the placeholders that are."""
    frames = heard.lexicon.domain.frames
    several = (m.of("course") for m in heard.clause.masked("course").values() if len(m.senses) > 1)
    above = (Topic("actions", name) for senses in several for s in senses if (name := frames[s.topic].is_a))
    components = (sense.topic for sense in heard.senses("thing") if sense.kind == "components")
    kinds = groups(heard) or unique(components) or unique(above)
    return kinds if len(kinds) == 1 else ()


def _standing(heard: Heard, facts: tuple[Fact, ...]) -> Aspect:
    """Whether the courses named are met without being passed, or are under way."""
    clause = heard.clause
    is_of_courses = any(fact.variable in heard.links.course_action for fact in facts)
    if not is_of_courses or clause.has("failed") or clause.says("not|never"):
        return ""
    if clause.has("waived"):
        return "waived"
    is_under_way = clause.has("in_progress") or clause.says(r"(?:am|is) (?:\w+ )?(?:taking|doing|in COURSE)")
    return "in_progress" if is_under_way else ""


def is_outcome(heard: Heard, facts: tuple[Fact, ...]) -> bool:
    """Whether the facts are the results of courses that could be taken now."""
    links, context = heard.links, heard.context
    actions = [links.course_action.get(fact.variable, "") for fact in facts]
    if "" in actions or heard.clause.says(_COUNTERFACTUAL):
        return False
    return set(actions) <= {*context.recommended, *links.legal(actions, context.values)}
