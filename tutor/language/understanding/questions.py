"""Requests that change nothing, from a question and its label. None means that the label does not fit."""

from dataclasses import replace

from tutor.language.request import Aspect, Request
from tutor.language.understanding import quantities
from tutor.language.understanding.choices import implied_actions, named_actions, sides
from tutor.language.understanding.classifier import is_known
from tutor.language.understanding.english import cue, stem
from tutor.language.understanding.facts import outcome_facts, stated_facts
from tutor.language.understanding.heard import Heard, unique
from tutor.language.understanding.subjects import (
    groups,
    has_subject,
    or_last_subject,
    with_subjects,
    with_topic,
)


def why(heard: Heard, aspect: Aspect = "") -> Request | None:
    recommended = heard.context.recommended
    named = sides(heard, implied_actions(heard, recommended))
    is_other = not set(named.actions) <= set(recommended) or (named.nothing and recommended)
    if is_other or named.rivals or (named.without and not named.actions):
        return why_not(heard)
    return Request("why", aspect, named.actions, concepts=() if named.actions else groups(heard))


def why_not(heard: Heard, _: Aspect = "") -> Request | None:
    clause, recommended = heard.clause, heard.context.recommended
    others = () if clause.says("why(?! not)") else heard.lexicon.domain.action_at.keys() - set(recommended)
    named = sides(heard, implied_actions(heard, others))
    request = Request(
        "why_not", "nothing" if named.nothing else "", named.actions, named.rivals, named.without
    )
    is_advice = named.actions and not any(named[1:]) and set(named.actions) <= set(recommended)
    if is_advice and not clause.says("why not|about|instead|if|(?:can|could|should) (?:not )?(?:i|we)"):
        return Request("why", actions=named.actions)
    if named or groups(heard):
        return request if named else replace(request, concepts=groups(heard))
    if clause.masked("variable", "value", "thing", "reward", "event") or not all(map(is_known, clause.words)):
        return None
    meant = heard.last_actions() if heard.last.intent != "act" else ()
    if clause.has("skip") or clause.says("(?:if|can) (?:i|we) (?:do |did )?not"):
        return replace(request, without=meant or recommended, guessed=True)
    return replace(request, actions=meant, guessed=True) if meant and clause.has("pronoun") else request


def relevance(heard: Heard, _: Aspect = "") -> Request | None:
    request, links = with_subjects(heard, Request("relevance")), heard.links
    if heard.clause.says("(?:does|is|do|would|did|will) (?:it|that|this)"):
        request = or_last_subject(heard, request)
    owned = [name for topic in request.concepts for name in links.variables_of(topic)]
    changed = [name for action in request.actions for name in links.changes[action][:1]]
    latent = [sense.name for sense in heard.latent("variable")] if request.concepts or request.actions else []
    variables = unique((*request.variables, *(latent or changed))) or tuple(owned if len(owned) == 1 else ())
    return replace(request, actions=(), variables=variables, concepts=() if variables else request.concepts)


def when(heard: Heard, aspect: Aspect) -> Request | None:
    clause = heard.clause
    is_direct = clause.masked("action", "course", "group") or aspect == "rules"
    named = sides(heard, implied_actions(heard) if is_direct else {})
    actions = named.actions or named.without
    if not named and clause.says("(?:do|take|choose|pick|for|make) (?:it|that|this)(?! to change| change)"):
        actions = heard.last_actions()
    variables = heard.variables() if clause.masked("action", "course") or not actions else ()
    concepts = () if actions else groups(heard)
    return Request(
        "when", "nothing" if named.nothing else aspect, actions, variables=variables, concepts=concepts
    )


def plan(heard: Heard, aspect: Aspect) -> Request | None:
    is_first = not heard.clause.says("(?:when|where) (?:will|would|do|does)")
    actions = sides(heard, named_actions(heard)).actions if is_first else ()
    return Request("plan", aspect, actions, steps=quantities.steps(heard))


def chance(heard: Heard, aspect: Aspect) -> Request | None:
    event, condition = _event_and_condition(heard)
    clause = event.clause
    names_a_fact = clause.masked("variable", "value", "course", "thing") or clause.says(
        "(?:fail|pass)(?:ing)?"
    )
    facts = stated_facts(event) if names_a_fact else ()
    if not facts and not clause.masked("event", "reward") and not clause.says("work out"):
        facts = outcome_facts(event) if clause.masked("action") else ()
    chosen = sides(condition, named_actions(condition))
    if not chosen:
        chosen = sides(event, named_actions(event))
        spoken_of = {heard.links.course_action.get(fact.variable) for fact in facts}
        chosen = chosen._replace(actions=tuple(name for name in chosen.actions if name not in spoken_of))
    steps = quantities.steps(heard) or (1 if quantities.is_next_step(event) else None)
    request = Request("chance", aspect, chosen.actions, without=chosen.without, facts=facts, steps=steps)
    return request if facts else _with_event(event, request)


def _event_and_condition(heard: Heard) -> tuple[Heard, Heard]:
    """The two halves of "how likely is X if I do Y?" or of "if I do Y, how likely is X?"."""
    end = len(heard.clause.words)
    cut = heard.clause.find(("if", "after", "given"))
    asked = heard.clause.find(("how", "what", "will"), start=cut)
    return heard.part(*((asked, end) if asked < end else (0, cut))), heard.part(cut, asked)


def _with_event(heard: Heard, request: Request) -> Request:
    found = heard.senses("event", "reward", "thing") or heard.latent("event", "reward")
    if not found:
        return replace(request, variables=heard.variables())
    rewards = {reward.name: reward for reward in heard.lexicon.domain.rules.rewards}
    sense = found[0]
    label = rewards[sense.name].payments[sense.position].label if sense.role == "event" else ""
    return replace(request, concepts=(sense.topic,), outcome_label=label)


def maths(heard: Heard, aspect: Aspect) -> Request | None:
    return Request("maths", aspect, sides(heard, named_actions(heard)).actions, steps=quantities.steps(heard))


def define(heard: Heard, aspect: Aspect) -> Request | None:
    clause = heard.clause
    if aspect == "domain":
        return None if clause.masked("action", "course", "variable") else Request("define", aspect)
    request = with_subjects(heard, Request("define", aspect))
    if framed := [s.topic for m in clause.masked("value").values() for s in m.of("group", "thing")]:
        # A value can share its name with a frame, which has more to say.
        named = heard.variables() if clause.masked("variable") else ()
        return replace(request, variables=named, concepts=unique((*request.concepts, *framed)))
    if aspect:
        is_possible = heard.links.course_variable or aspect in ("prerequisites", "opens")
        return _define_course(heard, request) if is_possible else None
    return request if has_subject(request) else _define_word(heard, request)


def _define_course(heard: Heard, request: Request) -> Request | None:
    clause = heard.clause
    if not request.actions and (
        has_subject(request) or not (clause.says("it|its|that|they") or len(clause.words) < 6)
    ):
        return None
    request = or_last_subject(heard, replace(request, variables=(), concepts=()))
    actions = request.actions or heard.context.recommended
    # "Is CS 225 needed for CS 374?" asks about the second.
    return replace(
        request, actions=actions[-1:] if clause.says("COURSE .*(?:for|before) COURSE") else actions
    )


def _define_word(heard: Heard, request: Request) -> Request | None:
    clause = heard.clause
    if situations := heard.senses("situation"):
        return replace(request, term=situations[0].name)
    jargon = {stem(word): word for word in sorted(cue("jargon"))}
    if terms := [jargon[stem(word)] for word in clause.words if stem(word) in jargon]:
        return replace(request, term=" ".join(terms))
    if plain := [m.senses[0] for m in clause.mentions.values() if m.whole and m.senses]:
        return with_topic(heard, request, plain[0].topic)
    if not clause.says("(?:is|does|are|do|by|about) (?:it|that|this|those|they)") or not all(
        map(is_known, clause.words)
    ):
        return None
    request = or_last_subject(heard, request)
    return request if has_subject(request) else replace(request, actions=heard.context.recommended)
