"""Requests that change nothing, from a question and its label. None means that the label does not fit."""

from dataclasses import replace

from tutor.language.legacy import Aspect, Request
from tutor.language.understanding import quantities
from tutor.language.understanding.choices import implied_actions, named_actions, sides
from tutor.language.understanding.classifier import is_known
from tutor.language.understanding.english import is_code
from tutor.language.understanding.facts import stated_facts
from tutor.language.understanding.heard import Heard, unique
from tutor.language.understanding.leaning import outcome_facts
from tutor.language.understanding.subjects import (
    groups,
    or_last_subject,
    strange_code,
    with_subjects,
)


def why(heard: Heard, aspect: Aspect = "") -> Request | None:
    if heard.last.intent == "act" and heard.clause.says(
        "(?:did|has) (?:it|that|this) (?:happen|turn out|go)"
    ):
        return Request("unknown")  # asks about the luck of the last step, not about the advice
    recommended = heard.context.recommended
    named = sides(heard, _spoken_for(heard, implied_actions(heard, recommended)))
    if named:
        is_advice = set(named.actions) <= set(recommended) and not (named.nothing and recommended)
        is_advice = is_advice and not named.rivals and bool(named.actions or not named.without)
    else:
        under = {name for group in groups(heard) for name in heard.links.actions_of(group)}
        is_advice = not under or not under.isdisjoint(recommended)
    if not is_advice:
        return why_not(heard)
    return Request("why", aspect, named.actions, concepts=() if named.actions else groups(heard))


def _spoken_for(heard: Heard, found: dict[int, list[str]]) -> dict[int, list[str]]:
    """Without other actions that a stray word hints at, as in "why is that good for the drum?"."""
    clause, advised = heard.clause, set(heard.context.recommended)
    if not advised or clause.has("versus", "negation", "skip"):
        return found
    named = clause.masked("action", "course", "group")
    names_advice = any(advised.issuperset(names) for names in found.values())

    def is_meant(at: int) -> bool:
        if at not in named:
            return not (names_advice or clause.has("pronoun")) and clause.find(("why",)) + 3 >= at
        return named[at].whole or is_code(clause.typed[at]) or not names_advice

    return {at: names for at, names in found.items() if advised.issuperset(names) or is_meant(at)}


def why_not(heard: Heard, _: Aspect = "") -> Request | None:
    clause, recommended = heard.clause, heard.context.recommended
    others = () if clause.says("why(?! not)") else heard.lexicon.domain.action_at.keys() - set(recommended)
    named = sides(heard, implied_actions(heard, others))
    if not named:
        return Request("why_not", concepts=groups(heard)) if groups(heard) else _why_not_unnamed(heard)
    if (
        not any(named[1:])
        and clause.says("only (?:take )?(?:ACT|COURSE)|nothing else")
        and heard.lexicon.domain.rules.most > 1
    ):
        return Request("why_not", "alone", named.actions)
    if not any(named[1:]) and set(named.actions) <= set(recommended):
        if len(named.actions) < len(recommended) and clause.says("just|only|alone|by itself|on its own"):
            return Request("why_not", "alone", named.actions)
        if not clause.says("why not|about|instead|what if|(?:can|could|should) (?:not )?(?:i|we)"):
            return Request("why", actions=named.actions)
    return Request("why_not", "nothing" if named.nothing else "", named.actions, named.rivals, named.without)


def _why_not_unnamed(heard: Heard) -> Request | None:
    """Of what was last spoken of, of a number of courses, or of the runner-up."""
    clause, request = heard.clause, Request("why_not")
    if clause.says("(?:a|per|each|every) (?:term|semester|quarter)") and (
        caps := tuple(quantities.settings(heard))
    ):
        return Request("what_if", facts=caps)
    for quantity in quantities.quantities(heard):
        if quantity.unit == "credits" or quantity.unit == "courses":
            return replace(request, aspect="limit", amount=quantity.amount, unit=quantity.unit)
    is_strange = strange_code(heard) or not all(map(is_known, clause.words))
    if is_strange or clause.masked("variable", "value", "thing", "reward", "event"):
        return None
    meant = heard.last_actions() if heard.last.intent != "act" else ()
    if clause.has("skip") or clause.says("(?:if|can) (?:i|we) (?:do |did )?not"):
        return replace(request, without=meant or heard.context.recommended, guessed=True)
    if meant and (clause.has("pronoun") or clause.says("idea|(?:can|should|could) (?:i|we)$")):
        return replace(request, actions=meant, guessed=True)
    return (
        request
        if (clause.has("pronoun") and not clause.has("supposing"))
        or clause.says("not$|others?|another|else|runner|second|next|alternative")
        else None
    )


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
    if not named and clause.says(
        "(?:do|take|choose|pick|for|make|would|is) (?:it|that|this)(?! to change| change| take| flip)"
    ):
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
    event, complement = _affirmed(event)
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
    steps = quantities.steps(heard) or (1 if quantities.names_a_step(event, "next", "this") else None)
    request = Request("chance", aspect, chosen.actions, without=chosen.without, facts=facts, steps=steps)
    return replace(request if facts else _with_event(event, request), complement=complement)


def _event_and_condition(heard: Heard) -> tuple[Heard, Heard]:
    """The two halves of "how likely is X if I do Y?" or of "if I do Y, how likely is X?"."""
    end = len(heard.clause.words)
    cut = heard.clause.find(("if", "after", "given"))
    asked = heard.clause.find(("how", "what", "will"), start=cut)
    return heard.part(*((asked, end) if asked < end else (0, cut))), heard.part(cut, asked)


def _affirmed(heard: Heard) -> tuple[Heard, bool]:
    """The event without its "not", and whether it had one. "Not passing" is an event as it stands."""
    clause = heard.clause
    at = clause.find(("not", "never", "no", "avoid", "avoiding"))
    if at == len(clause.words) or clause.says("pass|passing|COURSE|no VAR"):
        return heard, False
    return replace(
        heard, clause=replace(clause, words=(*clause.words[:at], "ever", *clause.words[at + 1 :]))
    ), True


def _with_event(heard: Heard, request: Request) -> Request:
    # "Graduate early" may name the cost of a term, but is not asking how soon that is paid.
    unmasked = heard.latent("event") if request.aspect == "duration" else heard.latent("event", "reward")
    if request.steps and heard.clause.says("finish|graduate|done"):
        unmasked = []  # nor is the "term" of "finish by term 8"
    found = heard.senses("event", "reward", "thing") or unmasked
    if not found:
        return replace(request, variables=heard.variables())
    return replace(request, concepts=(found[0].topic,), outcome_label=heard.lexicon.case_label(found[0]))


def maths(heard: Heard, aspect: Aspect) -> Request | None:
    return Request("maths", aspect, sides(heard, named_actions(heard)).actions, steps=quantities.steps(heard))
