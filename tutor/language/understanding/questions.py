"""Requests that change nothing, from a question and its label. None means that the label does not fit."""

from dataclasses import replace

from tutor.language.request import Aspect, Fact, Request
from tutor.language.understanding import quantities
from tutor.language.understanding.choices import implied_actions, named_actions, sides
from tutor.language.understanding.english import cue, stem
from tutor.language.understanding.facts import outcome_facts, stated_facts
from tutor.language.understanding.heard import Heard, unique
from tutor.model.frames import Topic


def subjects(heard: Heard, request: Request) -> Request:
    """With whatever the question names."""
    actions = unique(name for names in named_actions(heard).values() for name in names if name)
    return replace(request, actions=actions, variables=heard.variables(), concepts=heard.concepts())


def has_subject(request: Request) -> bool:
    return bool(request.actions or request.variables or request.concepts or request.facts or request.without)


def _or_last(heard: Heard, request: Request) -> Request:
    """With the last subject, if this question has none."""
    if has_subject(request):
        return request
    actions = heard.last_actions()
    variables = () if actions else heard.last_variables()
    found = replace(request, actions=actions, variables=variables, concepts=heard.last.concepts)
    return replace(found, guessed=has_subject(found))


def why(heard: Heard, aspect: Aspect) -> Request | None:
    recommended = heard.context.recommended
    named = sides(heard, implied_actions(heard, recommended))
    if named.without and not named.actions:
        return why_not(heard, "")
    if named.rivals or not set(named.actions) <= set(recommended) or (named.nothing and recommended):
        return why_not(heard, "")
    return Request("why", aspect, named.actions, concepts=() if named.actions else _groups(heard))


def why_not(heard: Heard, _: Aspect) -> Request | None:
    clause, context = heard.clause, heard.context
    others = (
        () if clause.says("why(?! not)") else set(heard.lexicon.domain.action_at) - set(context.recommended)
    )
    named = sides(heard, implied_actions(heard, others))
    request = Request(
        "why_not", "nothing" if named.nothing else "", named.actions, named.rivals, named.without
    )
    if named or _groups(heard):
        return request if named else replace(request, concepts=_groups(heard))
    if clause.masked("variable", "value", "thing", "reward", "event", "situation"):
        return None
    if clause.has("pronoun", "skip"):
        meant = heard.last_actions() if heard.last.intent != "act" else ()
        if clause.has("skip") or clause.says("(?:if|can) i (?:do |did )?not"):
            return replace(request, without=meant or context.recommended, guessed=True)
        return replace(request, actions=meant, guessed=bool(meant))
    return request


def _groups(heard: Heard) -> tuple[Topic, ...]:
    return unique(sense.topic for sense in heard.senses("group"))


def relevance(heard: Heard, _: Aspect) -> Request | None:
    request, links = subjects(heard, Request("relevance")), heard.links
    if not has_subject(request) and heard.clause.says(r"(?:does|is|do|would|did) (?:it|that|this)"):
        request = _or_last(heard, request)
    owned = [name for topic in request.concepts for name in links.variables_of(topic)]
    changed = [name for action in request.actions for name in links.changes[action][:1]]
    latent = [sense.name for sense in heard.latent("variable")] if request.concepts or request.actions else []
    variables = unique((*request.variables, *(latent or changed)))
    if variables or len(owned) == 1:
        return replace(request, actions=(), variables=variables or tuple(owned), concepts=())
    return replace(request, actions=())


def what_if(heard: Heard, aspect: Aspect) -> Request | None:
    clause = heard.clause
    if situations := heard.senses("situation"):
        return Request("what_if", "situation", term=situations[0].name)
    discount, horizon = quantities.discount(heard), quantities.horizon(heard)
    settings = tuple(quantities.settings(heard))
    leans = not (discount is not None or horizon is not None or settings or clause.masked("action"))
    facts = stated_facts(heard) if leans or clause.masked("variable", "value", "course", "thing") else ()
    if not (facts or settings) and discount is None and horizon is None:
        return _supposed_action(heard)
    facts = unique((*settings, *(f for f in facts if all(f.variable != s.variable for s in settings))))
    aspect = standing(heard, facts) or ("outcome" if _is_outcome(heard, facts) else "")
    still = sides(heard, named_actions(heard.only("action"))).actions
    return Request("what_if", aspect, still, facts=facts, discount=discount, horizon=horizon)


def _supposed_action(heard: Heard) -> Request | None:
    clause = heard.clause
    if facts := outcome_facts(heard):
        return Request("what_if", "outcome", facts=facts, guessed=True)
    if clause.masked("action", "course", "group"):
        return why_not(heard, "")
    if counted := counted_courses(heard, Request("what_if")):
        return counted
    if situations := heard.latent("situation"):
        return Request("what_if", "situation", term=situations[0].name)
    request = subjects(heard, Request("what_if"))
    return (
        request
        if has_subject(request) or clause.has("failed", "discount") or clause.says("horizon")
        else None
    )


def counted_courses(heard: Heard, request: Request) -> Request | None:
    """With a number of credits or courses, and what they are of."""
    for quantity in quantities.quantities(heard):
        if quantity.unit == "credits" or quantity.unit == "courses":
            return replace(request, amount=quantity.amount, unit=quantity.unit, concepts=heard.concepts())
    return None


def standing(heard: Heard, facts: tuple[Fact, ...]) -> Aspect:
    """Whether the courses named are met without being passed, or are under way."""
    clause = heard.clause
    if not any(fact.variable in heard.links.course_action for fact in facts) or clause.has(
        "failed", "negation"
    ):
        return ""
    if clause.has("waived"):
        return "waived"
    return (
        "in_progress" if clause.has("in_progress") or clause.says(r"am (?:\w+ )?(?:taking|in COURSE)") else ""
    )


def _is_outcome(heard: Heard, facts: tuple[Fact, ...]) -> bool:
    links, context = heard.links, heard.context
    actions = [links.course_action.get(fact.variable, "") for fact in facts]
    if (
        not facts
        or "" in actions
        or heard.clause.says("had|already|have (?:passed|taken|done|COURSE)|were|was")
    ):
        return False
    return set(actions) <= {*context.recommended, *links.legal(actions, context.values)}


def when(heard: Heard, aspect: Aspect) -> Request | None:
    named = sides(heard, implied_actions(heard))
    request = Request("when", "nothing" if named.nothing else aspect, named.actions or named.without)
    if not named and heard.clause.says("(?:do|take|choose|pick|for|make|would|is) (?:it|that|this)"):
        request = replace(request, actions=heard.last_actions())
    variables = heard.variables()
    if variables and not heard.clause.masked("action", "course", "group") and aspect != "rules":
        request = replace(request, actions=())
    return replace(
        request,
        variables=() if request.actions and not heard.clause.masked("action") else variables,
        concepts=() if request.actions else _groups(heard),
    )


def plan(heard: Heard, aspect: Aspect) -> Request | None:
    actions = sides(heard, named_actions(heard)).actions
    count = quantities.steps(heard)
    return Request(
        "plan",
        aspect,
        actions,
        steps=None if heard.clause.says("next (?!NUM)[a-z]+$") and count == 1 else count,
    )


def chance(heard: Heard, aspect: Aspect) -> Request | None:
    """The event is in the main clause, and the choice made first is after "if"."""
    clause = heard.clause
    cut = next(
        (at for at, word in enumerate(clause.words) if word in ("if", "after", "given")), len(clause.words)
    )
    asked = next((at for at, word in enumerate(clause.words) if at > cut and word in ("how", "what")), 0)
    event = replace(heard, clause=clause.part(asked, len(clause.words)) if asked else clause.part(0, cut))
    first = replace(heard, clause=clause.part(cut, asked or len(clause.words)))
    names_something = event.clause.masked("variable", "value", "course", "thing")
    facts = stated_facts(event) if names_something or event.clause.says("fail(?:ing)?|pass(?:ing)?") else ()
    facts = facts or (outcome_facts(event) if not event.clause.masked("event", "reward") else ())
    chosen = sides(first, named_actions(first)) or sides(event, named_actions(event))
    spoken_of = {heard.links.course_action.get(fact.variable) for fact in facts}
    actions = tuple(name for name in chosen.actions if name not in spoken_of or first.clause.masked("course"))
    request = Request(
        "chance", aspect, actions, without=chosen.without, facts=facts, steps=quantities.steps(heard)
    )
    return request if facts else _with_event(event, request)


def _with_event(heard: Heard, request: Request) -> Request:
    found = heard.senses("event", "reward", "thing") or heard.latent("event", "reward")
    if not found:
        return replace(request, variables=heard.variables())
    rewards = {reward.name: reward for reward in heard.lexicon.domain.rules.rewards}
    sense = found[0]
    label = rewards[sense.name].payments[sense.position].label if sense.role == "event" else ""
    return replace(request, concepts=(sense.topic,), outcome_label=label)


def maths(heard: Heard, aspect: Aspect) -> Request | None:
    actions = sides(heard, named_actions(heard)).actions
    return Request("maths", aspect, actions, steps=quantities.steps(heard))


def define(heard: Heard, aspect: Aspect) -> Request | None:
    clause = heard.clause
    request = subjects(heard, Request("define", aspect))
    if aspect == "domain":
        return None if clause.masked("action", "course", "variable") else Request("define", aspect)
    if has_subject(request):
        return request
    if situations := heard.senses("situation"):
        return replace(request, term=situations[0].name)
    jargon = {stem(word): word for word in sorted(cue("jargon"))}
    terms = [jargon[stem(word)] for word in clause.words if stem(word) in jargon]
    if terms and not aspect:
        return replace(request, term=" ".join(terms))
    if plain := [m.senses[0] for m in clause.mentions.values() if m.whole and m.senses and not aspect]:
        return with_topic(heard, request, plain[0].topic)
    if not aspect and not clause.has("pronoun") and not clause.says("mean"):
        return None
    request = _or_last(heard, request)
    return request if has_subject(request) else replace(request, actions=heard.context.recommended)


def with_topic(heard: Heard, request: Request, topic: Topic) -> Request:
    domain = heard.lexicon.domain
    if topic.kind == "actions" and topic.name in domain.action_at:
        return replace(request, actions=(topic.name,))
    if topic.kind == "variables" and topic.name in domain.column_at:
        return replace(request, variables=(topic.name,))
    return replace(request, concepts=(topic,))


def fragment(heard: Heard, _: Aspect) -> Request | None:
    """A name alone, or after "and" or "what about", asks the last question again of something else."""
    clause, last = heard.clause, heard.last
    continues = clause.says("^(?:\\w+ )?(?:and|same|now|also)|about")
    if clause.masked("action", "course", "group"):
        if (
            last.intent == "what_if"
            and last.facts
            and clause.masked("course")
            and not clause.says("tak(?:e|ing)|instead")
        ):
            return _same_facts(heard)
        if last.intent == "relevance" and last.variables and clause.masked("course"):
            return relevance(heard, "")
        if last.intent == "chance" and last.facts and clause.masked("course"):
            return _same_facts(heard)
        if last.intent in ("define", "when", "chance", "maths") and (last.actions or last.intent == "chance"):
            return replace(last, actions=subjects(heard, last).actions, guessed=True)
        return why(heard, "") if last.intent == "why" else why_not(heard, "")
    supposed = what_if(heard, "")
    if supposed and (supposed.facts or supposed.term) and not _is_bare_switch(heard):
        return replace(last, facts=supposed.facts, guessed=True) if last.intent == "chance" else supposed
    return _same_question(heard, continues) or supposed


def _is_bare_switch(heard: Heard) -> bool:
    clause = heard.clause
    return heard.last.intent != "what_if" and clause.says("(?:^|and |about |the )VAR$")


def _same_facts(heard: Heard) -> Request | None:
    """What was last supposed of one course, of another."""
    links, last = heard.links, heard.last
    if stated := stated_facts(heard):
        return replace(last, facts=stated, guessed=True)
    old = last.facts[0]
    position = links.variable(old.variable).position(old.value)
    facts = []
    for action in subjects(heard, last).actions:
        if action in links.course_variable:
            values = links.variable(name := links.course_variable[action]).values
            facts.append(Fact(name, values[min(position, len(values) - 1)], old.negated))
    aspect: Aspect = (
        last.aspect if last.intent == "chance" else "outcome" if _is_outcome(heard, tuple(facts)) else ""
    )
    return replace(last, aspect=aspect, facts=tuple(facts), guessed=True) if facts else None


def _same_question(heard: Heard, continues: bool) -> Request | None:
    last = heard.last
    request = subjects(heard, Request("define", guessed=True))
    if last.intent == "chance" and (span := quantities.steps(heard)):
        return replace(last, steps=span, guessed=True)
    if not has_subject(request):
        return None
    if last.intent == "chance" and request.concepts:
        return chance(heard, last.aspect)
    if last.intent in ("define", "state") and has_subject(last):
        return replace(request, intent=last.intent)
    if last.intent == "relevance" or (continues and request.variables):
        return relevance(heard, "")
    return request


def named_courses(heard: Heard) -> tuple[str, ...]:
    """Those that are named without doubt."""
    senses = (mention.of("course") for mention in heard.clause.masked("course").values())
    return unique(found[0].name for found in senses if len(found) == 1)
