"""`prefer`: what a wish is about, and which way it leans. None means that the label does not fit."""

from dataclasses import replace

from tutor.language.legacy import Aspect, Request
from tutor.language.understanding import quantities
from tutor.language.understanding.choices import settle
from tutor.language.understanding.english import cue, stem
from tutor.language.understanding.heard import Heard, unique
from tutor.language.understanding.mentions import actions_meant
from tutor.language.understanding.readings import ask_back
from tutor.language.understanding.subjects import has_subject
from tutor.language.understanding.suppositions import described, with_count
from tutor.model.frames import Topic
from tutor.model.preferences import rewards_reading

_FOR_NOW = "this (?:time|fall|spring|year)|(?<!from )now|today|yet|until next|(?:is|are) full"
_UNWANTED = "not want|avoid|never|^no|^(?:please )?do not|hate|afraid|scared"
_HANDLING = "touch|use|using|move|change|adjust|open|close|alone|(?:ban|rule out) (?:the )?VAR"
_OF_IT = (
    "(?:want|like|love|hate|prefer|dislike|avoid|ban|exclude|rule|on|do|doing|take|taking|use|suggest)"
    " (?:it|that|this|those|them)(?! to)"
)


def prefer(heard: Heard, aspect: Aspect) -> Request | None:
    clause = heard.clause
    if aspect == "preferences":
        return Request("prefer", aspect)
    if (settings := tuple(quantities.settings(heard))) and not clause.masked("course", "group"):
        return Request("set_state", facts=settings)
    if _is_of_a_state(heard):
        domain = heard.lexicon.domain
        aims = rewards_reading(domain, [domain.column_at[name] for name in heard.variables()])
        return ask_back((Request("prefer", "more", concepts=(each,)) for each in aims), heard.lexicon)
    request = _preferred(heard, Request("prefer", aspect, amount=quantities.factor(heard)))
    if not has_subject(request):
        return described(heard, Request("set_state"), leans=False) if with_count(heard, request) else None
    is_reward = any(topic.kind == "rewards" for topic in request.concepts) and not request.actions
    if is_reward:
        return replace(request, aspect=_reward_aspect(heard, request))
    if aspect == "ban" and _is_for_now(heard):
        return replace(request, aspect="skip")
    return replace(request, aspect="less" if aspect == "ignore" else aspect)


def _is_of_a_state(heard: Heard) -> bool:
    """Whether it is like "I don't want pests", which is no ban on the action that deals with them."""
    clause = heard.clause
    if clause.masked("action", "course", "group", "reward", "event") or heard.latent("reward"):
        return False
    return (
        bool(clause.masked("variable", "value"))
        and not clause.says(_HANDLING)
        and not clause.has("mattering")
    )


def _is_for_now(heard: Heard) -> bool:
    clause = heard.clause
    is_now = quantities.names_a_step(heard, "this") or clause.says(_FOR_NOW)
    return is_now and not clause.says(r"ever|never|any(?: \w+)? (?:other|later)")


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
    if not actions and not concepts and not clause.says(_HANDLING):
        concepts = unique(sense.topic for sense in heard.latent("reward", "group")) or _rewards_behind(heard)
    if not actions and not concepts:
        pointed = heard.clause.masked("thing", "variable").values()
        actions = [name for mention in pointed for name in actions_meant(mention, lexicon)]
        if not pointed and clause.says(_OF_IT):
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


def _shuns_a_gain(heard: Heard) -> bool:
    """Whether what is unwanted is the gain itself, and not "bad grades" or "standing still"."""
    is_direct = heard.clause.says("(?:want|avoid|no|hate)(?: to| an?| the| any)? (?:REWARD|EVENT)(?! late)")
    return is_direct and all(heard.links.is_gain(each.name, each.position) for each in heard.senses("event"))


def _reward_aspect(heard: Heard, request: Request) -> Aspect:
    clause, aspect = heard.clause, request.aspect
    reward = next(topic.name for topic in request.concepts if topic.kind == "rewards")
    is_cost = heard.links.is_cost(reward)
    if clause.says(_UNWANTED) and not clause.has("mattering") and (is_cost or not _shuns_a_gain(heard)):
        return "more"  # to shun a cost, or the lack of a gain, is to have it matter more
    if is_cost and clause.says("(?:is|are) (?:\\w+ )?(?:cheap|cheaper|free)"):
        return "less"
    if aspect in ("more", "insist"):
        return "more"
    if aspect == "ignore" or clause.has("mattering"):
        is_partly = aspect == "less" or clause.says("much|than|(?:as|so|that|very) important")
        return "less" if is_partly else "ignore"
    return "more" if is_cost else "less"
