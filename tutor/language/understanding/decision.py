"""From the classifier's labels to one request: the likeliest that fits, or a question back."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import cast

from tutor.language.legacy import Aspect, Intent, Request
from tutor.language.understanding import changes, questions, wishes
from tutor.language.understanding.caution import in_mood, is_backwards, is_rash, lacks_its_word
from tutor.language.understanding.classifier import classifier
from tutor.language.understanding.clause import Clause
from tutor.language.understanding.forms import parse_label
from tutor.language.understanding.fragments import fragment
from tutor.language.understanding.heard import Ambiguous, Heard
from tutor.language.understanding.masking import general
from tutor.language.understanding.meanings import define
from tutor.language.understanding.plain import plain_label
from tutor.language.understanding.readings import MOST_READINGS, ask_back
from tutor.language.understanding.subjects import (
    named_courses,
    strange_code,
    with_subjects,
    with_sure_subjects,
)
from tutor.language.understanding.suppositions import what_if

CHANGING = frozenset({"act", "set_state", "prefer", "undo", "quit"})
# The share of the probability that a reading needs: to change the state, to be answered, to be offered.
_SURE, _LIKELY, _POSSIBLE = 0.85, 0.72, 0.08
# Being so many times as likely as any other reading does as well.
_LEAD_TO_CHANGE, _LEAD_TO_ANSWER = 9, 4
_MOST_LABELS, _LEAST_CHANCE = 6, 0.01
# What is kept of a label's probability if the question's mood changes it or it takes a name for chatter,
# and if it does not fit at all.
_SUSPECT, _MISFIT = 0.5, 0.2

Builder = Callable[[Heard, Aspect], Request | None]
_BUILDERS: dict[str, Builder] = {
    "why": questions.why,
    "why_not": questions.why_not,
    "relevance": questions.relevance,
    "what_if": what_if,
    "when": questions.when,
    "plan": questions.plan,
    "chance": questions.chance,
    "maths": questions.maths,
    "define": define,
    "state": lambda heard, aspect: with_subjects(heard, Request("state", aspect)),
    "fragment": fragment,
    "act": changes.act,
    "set_state": changes.set_state,
    "prefer": wishes.prefer,
    "undo": changes.undo,
    "aside": lambda _heard, _aspect: Request("smalltalk"),
}
_WITH_SUBJECTS = frozenset({"recommend", "more_detail", "options", "confidence"})


@dataclass(frozen=True)
class Reading:
    request: Request
    chance: float
    intent: str  # that of the request, or of the readings that it asks back about


def build(label: str, heard: Heard) -> Request | None:
    """The request that a question makes if it has this label. Raises Ambiguous."""
    kind, aspect = parse_label(label)
    if kind in _BUILDERS:
        return _BUILDERS[kind](heard, aspect)
    request = Request(cast("Intent", kind), aspect)
    with suppress(Ambiguous):  # these are answered much the same whatever they name
        return with_sure_subjects(heard, request) if kind in _WITH_SUBJECTS else request
    return request


def read_as(label: str, heard: Heard, chance: float = 1.0) -> Reading | None:
    ways = list(_ways(label, heard))
    if len(set(ways)) > 1:
        return Reading(ask_back(ways, heard.lexicon), chance, ways[0].intent)
    return Reading(ways[0], chance, ways[0].intent) if ways else None


def _ways(label: str, heard: Heard, most: int = MOST_READINGS) -> Iterator[Request]:
    try:
        if request := build(label, heard):
            yield request
    except Ambiguous as doubt:
        for way in doubt.ways[:most]:
            yield from _ways(label, way, 1)


def decide(heard: Heard) -> Reading:
    clause = heard.clause
    declined = Request("unknown", actions=named_courses(heard), term=strange_code(heard))
    if not all(mention.senses for mention in clause.masked("course").values()) and not clause.has("waived"):
        return Reading(declined, 1.0, "unknown")
    if heard.context.supposing and clause.says("^(?:ok )?(?:never mind|forget it)$"):
        return Reading(Request("undo", "leave"), 1.0, "undo")
    best = (readings := _ranked(heard))[0]
    offered = [r for r in readings if r.chance >= _POSSIBLE and r.intent not in ("smalltalk", "unknown")]
    is_clear = _is_clear(heard, *readings)
    if best.intent == "unknown" or (not is_clear and best not in offered):
        return Reading(declined, best.chance, "unknown")
    if not is_clear:
        return replace(best, request=ask_back([reading.request for reading in offered], heard.lexicon))
    guessed = best.request.guessed or clause.mended or best.chance < _SURE
    return replace(best, request=replace(best.request, guessed=guessed))


def _is_clear(heard: Heard, best: Reading, *others: Reading) -> bool:
    lead = best.chance / max((other.chance for other in others), default=_POSSIBLE)
    if changes_state(best.request):
        return (best.chance >= _SURE or lead >= _LEAD_TO_CHANGE) and not is_rash(heard, best.request)
    return best.chance >= _LIKELY or lead >= _LEAD_TO_ANSWER


def _ranked(heard: Heard) -> list[Reading]:
    """One reading for each intent that fits. What does not fit counts partly toward `unknown`."""
    plain = plain_label(heard.clause, heard.context)
    chances = [(plain, 1.0)] if plain else classifier().chances(general(heard.clause, heard.lexicon))
    by_intent: dict[str, Reading] = {}
    for label, chance in chances[:_MOST_LABELS]:
        if by_intent and chance < _LEAST_CHANCE:
            break
        fitting = in_mood(label, heard.clause)
        is_suspect = fitting != label or (label == "aside" and bool(heard.clause.masked("action", "course")))
        reading = read_as(fitting, heard, chance * _SUSPECT if is_suspect else chance)
        if reading is None or (not plain and _belies(heard.clause, reading)):
            reading = Reading(Request("unknown"), chance * _MISFIT, "unknown")
        first = by_intent.get(reading.intent, replace(reading, chance=0.0))
        by_intent[reading.intent] = replace(first, chance=first.chance + reading.chance)
    total = sum(reading.chance for reading in by_intent.values()) + sum(c for _, c in chances[_MOST_LABELS:])
    shares = (replace(reading, chance=reading.chance / total) for reading in by_intent.values())
    return sorted(shares, key=lambda reading: -reading.chance)


def _belies(clause: Clause, reading: Reading) -> bool:
    return lacks_its_word(clause, reading.intent) or is_backwards(clause, reading.request)


def changes_state(request: Request) -> bool:
    return request.intent in CHANGING and (request.intent, request.aspect) != ("prefer", "preferences")
