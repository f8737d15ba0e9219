"""What a question is about, whatever it asks."""

from dataclasses import replace

from tutor.language.legacy import Request
from tutor.language.understanding.choices import named_actions
from tutor.language.understanding.english import is_code
from tutor.language.understanding.heard import Heard, unique
from tutor.model.frames import Topic


def with_subjects(heard: Heard, request: Request) -> Request:
    actions = unique(name for names in named_actions(heard).values() for name in names if name)
    return replace(request, actions=actions, variables=heard.variables(), concepts=heard.concepts())


def with_sure_subjects(heard: Heard, request: Request) -> Request:
    """The "help" of "how can I help?" is no part of "call for help"."""
    request = with_subjects(heard, request)
    whole = {sense.name for m in heard.clause.mentions.values() if m.whole for sense in m.senses}
    sure = {*whole, *named_courses(heard)}
    return replace(request, actions=tuple(name for name in request.actions if name in sure))


def has_subject(request: Request) -> bool:
    return bool(request.actions or request.variables or request.concepts or request.facts or request.without)


def or_last_subject(heard: Heard, request: Request) -> Request:
    if has_subject(request):
        return request
    actions = heard.last_actions()
    variables = () if actions else heard.last_variables()
    found = replace(request, actions=actions, variables=variables, concepts=heard.last.concepts)
    return replace(found, guessed=has_subject(found))


def with_topic(heard: Heard, request: Request, topic: Topic) -> Request:
    domain = heard.lexicon.domain
    if topic.kind == "actions" and topic.name in domain.action_at:
        return replace(request, actions=(topic.name,))
    if topic.kind == "variables" and topic.name in domain.column_at:
        return replace(request, variables=(topic.name,))
    return replace(request, concepts=(topic,))


def groups(heard: Heard) -> tuple[Topic, ...]:
    """The frames of actions that are named."""
    return unique(sense.topic for sense in heard.senses("group"))


def named_courses(heard: Heard) -> tuple[str, ...]:
    """Those that are named without doubt."""
    clause = heard.clause
    named = clause.masked("course")
    senses = (m.of("course") for at, m in named.items() if m.whole or is_code(clause.typed[at]))
    return unique(found[0].name for found in senses if len(found) == 1)


def strange_code(heard: Heard) -> str:
    """What looks like a course's code, but is none of the domain's."""
    clause = heard.clause
    codes = [
        clause.typed[at].upper() for at, mention in clause.masked("course").items() if not mention.senses
    ]
    numbers = [word for word in clause.words if heard.lexicon.subjects and is_code(word)]
    return next(iter(codes + numbers), "")
