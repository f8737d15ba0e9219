"""Lines of several sentences: which are questions of their own, and which only frame another."""

from collections.abc import Iterator
from dataclasses import replace

from tutor.language.legacy import Request
from tutor.language.understanding.clause import MASKS, Clause, sentences
from tutor.language.understanding.decision import Reading, changes_state, decide, read_as
from tutor.language.understanding.heard import Heard, unique
from tutor.language.understanding.subjects import has_subject, named_courses

_MOST_SENTENCES, _MOST_REQUESTS = 8, 3
# A sentence less certain than this is taken for chatter if another is more so.
_CLEAR, _CERTAIN = 0.6, 0.85
_ADVICE = ("recommend", "plan", "options", "chance", "state")
_VALUE_OF_A_STATE = "(?:q|v|q value|value of|utility of)(?: VAR| state)? (?:VAL|[0-9]+)(?: ACT)?$"
_UNSETTLED = ("clarify", "smalltalk")
_OF_NAMES = ("what_if", "why", "why_not", "relevance", "chance", "when")
# Turns the facts stated in the same line into a supposition.
_SUPPOSES_ALL = (
    "^(?:hypothetically|then)$|what then|then what|in that case"
    "|what would (?:happen|change)|would (?:it|that) change"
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
    if line.last.intent == "set_state" and line.clause.says("i meant (?:the )?(?:COURSE|VAR)$"):
        return [Request("clarify", readings=("undo",))]  # the wrong fact must go first
    line = _corrected(line)
    parts = sentences(line.clause)
    if not 1 < len(parts) <= _MOST_SENTENCES:
        return _at_its_state(line, decide(line).request) if len(parts) < 2 else [Request("unknown")]
    read = list(_read_in_turn(line, parts))
    asked = [reading for part, reading in read if _is_a_question(part, reading)]
    kept = [r for part, r in read if r in asked or _is_a_request(replace(line, clause=part), r, asked, parts)]
    covered = {intent for r in kept if has_subject(r.request) for intent in _COVERS.get(r.intent, ())}
    kept = [r for r in kept if r.request.intent != "clarify" or r.intent not in covered]
    whole = decide(line)
    if (
        whole.chance > _CERTAIN
        and whole.request.intent not in _UNSETTLED
        and not changes_state(whole.request)
    ):
        kept = _beside(whole, read, kept)
    if not kept or _reads_better_whole(whole, read, kept):
        return [whole.request]
    requests = _combined([reading.request for reading in kept])
    # A state is changed only if the whole line is clear.
    doubts = [request for request in requests if request.intent == "clarify"]
    return doubts[:1] or requests[:_MOST_REQUESTS]


def _at_its_state(line: Heard, request: Request) -> list[Request]:
    """The question of "what is Q(old, cut)?" is asked of another state, so that is supposed first."""
    if (
        line.clause.says(_VALUE_OF_A_STATE)
        and (supposed := read_as("what_if", line))
        and supposed.request.facts
    ):
        there = Request("what_if", facts=supposed.request.facts)
        calculation = read_as("maths backup", line)
        return [there, calculation.request] if calculation else [there]
    return [request]


def _corrected(line: Heard) -> Heard:
    """Of "not 411, I meant 412", only the last name counts."""
    clause = line.clause
    if not clause.says("i meant? (?:the )?[A-Z]+$"):
        return line
    at = max(clause.mentions)
    named = clause.part(at, at + 1)
    return replace(line, clause=replace(named, words=(*named.words, "?")))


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


def _is_a_question(part: Clause, reading: Reading) -> bool:
    """As against a remark, or a tag such as "right?"."""
    if not part.is_question or reading.intent == "smalltalk":
        return False
    if reading.intent == "unknown":
        return reading.chance > _CERTAIN and len(part.text.split()) > 2
    return reading.chance >= _CLEAR or len(part.text.split()) > 3


def _is_a_request(remark: Heard, reading: Reading, asked: list[Reading], parts: list[Clause]) -> bool:
    """Whether a remark asks for something itself. Beside a question, most only say why it is asked."""
    request, clause = reading.request, remark.clause
    if reading.intent in ("smalltalk", "unknown") or reading.chance < _CLEAR or _is_interjection(clause):
        return False
    if asked and clause.text in MASKS.values():  # "421, what is that?"
        return False
    if request.intent in ("prefer", "act") and any(part.is_question for part in parts):
        return bool(asked) and all(question.intent in _ADVICE for question in asked)
    if not asked or request.intent == "what_if":
        return True
    if changes_state(request) or request.intent == "level":
        return reading.chance > _CERTAIN and not _is_known(remark, request)
    if any(has_subject(question.request) and not question.request.guessed for question in asked):
        return False
    if request.intent == "clarify":
        return reading.intent == "set_state" and bool(clause.masked("course"))
    return has_subject(request) and reading.chance > _CERTAIN


def _beside(whole: Reading, read: list[tuple[Clause, Reading]], kept: list[Reading]) -> list[Reading]:
    """What still counts when the line as a whole plainly asks one thing; nothing, to read it whole."""
    if any(_is_interjection(part) for part, _ in read):
        return kept
    own = [reading for reading in kept if reading.request.intent == whole.intent]
    found = [r for part, r in read if r in own or (r in kept and _stands_alone(part, r, whole.intent))]
    is_pointed = any(r.intent == "why" and r.request.actions and whole.intent == "why_not" for r in found)
    return found if own or is_pointed or len(found) > 1 else []


def _stands_alone(part: Clause, reading: Reading, asked: str) -> bool:
    intent = reading.request.intent
    if intent == "set_state":
        is_stray = part.masked("value") and not part.masked("variable", "course", "thing")
        return asked not in ("what_if", "unknown") and (not is_stray or part.says("(?:is|are) (?:\\w+ )?VAL"))
    if intent in ("prefer", "act", "what_if"):
        return asked in (*_ADVICE, "why", "why_not") and (intent != "prefer" or part.states_a_wish)
    if intent == "level":
        return reading.chance > _CERTAIN and asked != "recommend"
    if intent == "clarify":
        return reading.intent == "set_state" and asked in _ADVICE
    is_sure = reading.chance > _CERTAIN and not changes_state(reading.request) and asked != "what_if"
    return is_sure and part.is_question and part.text not in MASKS.values()


def _is_known(line: Heard, request: Request) -> bool:
    values = line.context.values
    holds = [(values.get(fact.variable) == fact.value) != fact.negated for fact in request.facts]
    return request.intent == "set_state" and bool(holds) and all(holds)


def _is_interjection(part: Clause) -> bool:
    """Whether it is a one-word name by itself, which may be no name at all: "wait, why?"."""
    return part.text == "ACT" and len(part.typed.get(part.find(("ACT",)), "").split()) == 1


def _reads_better_whole(whole: Reading, read: list[tuple[Clause, Reading]], kept: list[Reading]) -> bool:
    """Whether what was dropped has the line's only names, or its one question needs the rest for meaning."""
    request = whole.request
    if changes_state(request) or request.intent in ("clarify", "unknown", "smalltalk"):
        return False
    if any(reading.request.facts or changes_state(reading.request) for reading in kept):
        return False
    dropped = (part for part, reading in read if reading not in kept and not _is_interjection(part))
    has_subjects = any(has_subject(reading.request) for reading in kept)
    if any(part.masked("action", "course", "variable") for part in dropped):
        return not has_subjects and not request.guessed and request.intent in _OF_NAMES
    is_doubtful = len(kept) == 1 and kept[0].chance < _CERTAIN
    is_doubtful |= any(reading.request.intent == "clarify" for reading in kept)
    return is_doubtful and whole.chance > _CERTAIN and not any(_is_interjection(part) for part, _ in read)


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
