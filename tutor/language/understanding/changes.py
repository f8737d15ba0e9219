"""Requests that change the state. None means that the label does not fit."""

from dataclasses import replace

from tutor.language.request import Aspect, Request
from tutor.language.understanding import quantities
from tutor.language.understanding.choices import implied_actions, order_and_result, settle, sides
from tutor.language.understanding.english import cue, stem
from tutor.language.understanding.facts import stated_facts
from tutor.language.understanding.heard import Ambiguous, Heard, unique
from tutor.language.understanding.mentions import actions_meant
from tutor.language.understanding.readings import spoken
from tutor.language.understanding.subjects import has_subject, with_subjects
from tutor.language.understanding.suppositions import described, with_count
from tutor.model.frames import Topic

_WHICH_COURSES = "which courses have you passed?"
# Any other total may count courses that are on the record already.
_SPARE_CREDIT = "electives?|transfer|transferred|ap|ib|bring|brought|extra|more|COURSE|GROUP"
_FOR_NOW = "this (?:step|term|semester|quarter|time|fall|spring|turn|round|year)|for now|right now|today|yet"
_UNWANTED = "not want|avoid|never|^no|^(?:please )?do not|hate|afraid|scared"
_LACKING = "bad|poor|low|weak|late|lose|losing|miss|missing|fail|failing|without|hurt|ruin|risk"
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
    # "Take it instead" changes one part of the advice, and does not spend the whole step on it.
    is_a_swap = request.guessed or heard.clause.says("instead|rather than|in place of")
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


def prefer(heard: Heard, aspect: Aspect) -> Request | None:
    clause = heard.clause
    if aspect == "preferences":
        return Request("prefer", aspect)
    if (settings := tuple(quantities.settings(heard))) and not clause.masked("course", "group"):
        return Request("set_state", facts=settings)
    request = _preferred(heard, Request("prefer", aspect, amount=quantities.factor(heard)))
    if not has_subject(request):
        return described(heard, Request("set_state"), leans=False) if with_count(heard, request) else None
    is_reward = any(topic.kind == "rewards" for topic in request.concepts) and not request.actions
    if is_reward:
        return replace(request, aspect=_reward_aspect(heard, request))
    if aspect == "ban" and _is_for_now(heard):
        return replace(request, aspect="skip")
    return replace(request, aspect="less" if aspect == "ignore" else aspect)


def _is_for_now(heard: Heard) -> bool:
    clause = heard.clause
    names_the_step = any(
        word == "this" and quantities.unit_of(heard, clause.word(at + 1)) == "step"
        for at, word in enumerate(clause.words)
    )
    return (names_the_step or clause.says(_FOR_NOW)) and not clause.says(
        "ever|never|any(?: \\w+)? (?:other|later)"
    )


def _preferred(heard: Heard, request: Request) -> Request:
    """With what the preference is about. In "X over Y" that is X."""
    clause, lexicon = heard.clause, heard.lexicon
    rewards = (at for at, mention in clause.mentions.items() if mention.of("reward"))
    first = min((*clause.masked("action", "course", "group", "event"), *rewards), default=len(clause.words))
    contrasts = ["than", "over", "instead", "above", "before", "as", "but", "just", "only"]
    contrasts += ["to"] if clause.says("prefer") else []
    heard = heard.part(0, clause.find(contrasts, first))
    actions: list[str] = []
    for at, mention in heard.clause.masked("action", "course").items():
        names = actions_meant(mention, lexicon)
        is_all = mention.together or (
            request.aspect != "insist" and (not mention.whole or heard.links.are_alike(names))
        )
        actions += names if is_all else settle(heard, at, names)
    concepts = unique(sense.topic for sense in heard.senses("group", "reward", "event"))
    if not actions and not concepts:
        concepts = unique(sense.topic for sense in heard.latent("reward", "group")) or _rewards_behind(heard)
    if not actions and not concepts:
        pointed = heard.clause.masked("thing", "variable").values()
        actions = [name for mention in pointed for name in actions_meant(mention, lexicon)]
        if not pointed and clause.has("pronoun"):
            actions = list(heard.last_actions() or heard.context.recommended)
    cases = [heard.lexicon.case_label(sense) for sense in heard.senses("event")]
    return replace(
        request, actions=unique(filter(None, actions)), concepts=concepts, outcome_label="".join(cases[:1])
    )


def _rewards_behind(heard: Heard) -> tuple[Topic, ...]:
    """The rewards that have, in their names, a word of the question that was taken for something else."""
    lexicon = heard.lexicon
    stems = {stem(word) for text in heard.clause.typed.values() for word in text.split()} - cue("filler")
    if heard.clause.says("hurry|rush|fast|quickly|soon|sooner|asap|speed"):
        stems = {stem("time")}
    places = sorted({at for part in stems for at in lexicon.with_stem.get(part, ())})
    found = unique(s.topic for at in places for s in lexicon.names[at].senses if s.kind == "rewards")
    return found if len(found) == 1 else ()


def _reward_aspect(heard: Heard, request: Request) -> Aspect:
    clause, aspect = heard.clause, request.aspect
    reward = next(topic.name for topic in request.concepts if topic.kind == "rewards")
    is_cost = heard.links.is_cost(reward)
    if clause.says(_UNWANTED) and not clause.has("mattering") and (is_cost or clause.says(_LACKING)):
        return "more"  # to shun a cost, or the lack of a gain, is to have it matter more
    if is_cost and clause.says("(?:is|are) (?:\\w+ )?(?:cheap|cheaper|free)"):
        return "less"
    if aspect in ("more", "insist"):
        return "more"
    if aspect == "ignore" or clause.has("mattering"):
        is_partly = aspect == "less" or clause.says("much|than|(?:as|so|that|very) important")
        return "less" if is_partly else "ignore"
    return "more" if is_cost else "less"


def undo(heard: Heard, aspect: Aspect) -> Request | None:
    request = Request("undo", aspect)
    if aspect == "preferences":
        return replace(with_subjects(heard, request), variables=())
    return request
