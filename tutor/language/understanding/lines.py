"""Lines of several sentences: which are questions of their own, and which only frame another."""

from collections.abc import Iterator
from dataclasses import replace

from tutor.language.request import Request
from tutor.language.understanding.clause import Clause, sentences
from tutor.language.understanding.decision import Reading, changes_state, decide
from tutor.language.understanding.heard import Heard, unique
from tutor.language.understanding.subjects import has_subject, named_courses

_MOST_SENTENCES, _MOST_REQUESTS = 8, 3
# A sentence less certain than this is taken for chatter if another is more so.
_CLEAR = 0.6
# Turns the facts stated in the same line into a supposition.
_SUPPOSES_ALL = (
    "^hypothetically$|what then|then what|in that case|what would (?:happen|change)|would (?:it|that) change"
)
# What the answer to a question covers already, if it is asked next to it with no subject of its own.
_COVERS = {
    "what_if": ("recommend", "plan", "when", "relevance", "why_not", "more_detail", "define", "state"),
    "why_not": ("recommend", "options", "why", "more_detail", "what_if", "when"),
    "why": ("more_detail", "why_not"),
    "relevance": ("when", "what_if"),
    "when": ("what_if",),
    "chance": ("what_if",),
    "define": ("more_detail", "level"),
    "recommend": ("help", "state"),
}


def line_requests(line: Heard) -> list[Request]:
    parts = sentences(line.clause)
    if not 1 < len(parts) <= _MOST_SENTENCES:
        return [_alone(line) if len(parts) < 2 else Request("unknown")]
    read = list(_read_in_turn(line, parts))
    kept = [(part, reading) for part, reading in read if _counts(part, reading)]
    # "I got a C in it, does that matter?" states what is known already, only to ask about it.
    kept = [(part, reading) for part, reading in kept if not _is_known(line, reading.request)] or kept
    if not kept or any(_loses_subject(part, reading, kept) for part, reading in read):
        return [_alone(line)]
    requests = _combined([reading.request for _, reading in kept])
    if all(request.intent == "unknown" for request in requests):
        return requests[:1]
    # A state is changed only if the whole line is clear.
    doubts = [request for request in requests if request.intent == "clarify"]
    return doubts[:1] or requests[:_MOST_REQUESTS]


def _alone(line: Heard) -> Request:
    return decide(line).request


def _read_in_turn(line: Heard, parts: list[Clause]) -> Iterator[tuple[Clause, Reading]]:
    """Each sentence may lean on the one before."""
    supposing = any(part.says(_SUPPOSES_ALL) for part in parts)
    for part in parts:
        heard = replace(line, clause=part)
        reading = decide(heard)
        if supposing and reading.request.intent == "set_state":
            reading = replace(reading, request=replace(reading.request, intent="what_if"), intent="what_if")
        supposing |= part.has("supposing") and not part.is_question
        if has_subject(reading.request):
            line = line.about(reading.request)
        elif named := named_courses(heard):
            line = line.about(Request("why_not", actions=named))
        yield part, reading


def _counts(part: Clause, reading: Reading) -> bool:
    if reading.intent == "unknown":
        return part.is_question and reading.chance > 0.9 and len(part.words) > 2
    # A word that can also be an interjection, as "wait" can, is no order when more follows.
    is_interjection = (
        reading.intent == "act" and len(part.typed.get(0, "").split()) == len(part.text.split()) == 1
    )
    return reading.intent != "smalltalk" and reading.chance >= _CLEAR and not is_interjection


def _is_known(line: Heard, request: Request) -> bool:
    values = line.context.values
    holds = [(values.get(fact.variable) == fact.value) != fact.negated for fact in request.facts]
    return request.intent == "set_state" and bool(holds) and all(holds)


def _loses_subject(part: Clause, reading: Reading, kept: list[tuple[Clause, Reading]]) -> bool:
    """Whether an unclear sentence holds the line's only names, so that the line is better read as one."""
    is_unclear = reading.chance < _CLEAR and reading.intent not in ("smalltalk", "unknown")
    names_something = bool(part.masked("action", "course", "variable"))
    return is_unclear and names_something and not any(has_subject(other.request) for _, other in kept)


def _combined(requests: list[Request]) -> list[Request]:
    kept = requests[:1]
    for request in requests[1:]:
        before = kept[-1]
        if _adds_facts(before, request):
            kept[-1] = replace(request, facts=unique(before.facts + request.facts))
        elif _covers(before, request):
            continue
        elif before.intent != "recommend" and _covers(request, before):
            kept[-1] = request
        else:
            kept.append(request)
    return list(unique(kept))


def _adds_facts(before: Request, request: Request) -> bool:
    is_alike = (request.intent, request.aspect) == (before.intent, before.aspect)
    return is_alike and request.intent in ("what_if", "set_state") and bool(request.facts and before.facts)


def _covers(request: Request, other: Request) -> bool:
    if (has_subject(other) and not other.guessed) or changes_state(other):
        return False
    is_repeat = other.intent == request.intent and other.aspect in ("", request.aspect)
    return is_repeat or other.intent in _COVERS.get(request.intent, ())
