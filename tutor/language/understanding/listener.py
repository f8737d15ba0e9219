"""The whole way from a line of text to its requests."""

from dataclasses import replace
from functools import cached_property

from tutor import limits
from tutor.language.request import Context, Request
from tutor.language.understanding.classifier import classifier
from tutor.language.understanding.clause import Clause, sentences
from tutor.language.understanding.decision import Reading, decide, read_as
from tutor.language.understanding.english import bare, split
from tutor.language.understanding.forms import named_form, setting_form, stock_request
from tutor.language.understanding.heard import Heard, unique
from tutor.language.understanding.lexicon import Lexicon
from tutor.language.understanding.links import Links
from tutor.language.understanding.masking import general, mask_names
from tutor.language.understanding.questions import has_subject
from tutor.language.understanding.readings import spoken
from tutor.language.understanding.spelling import Speller
from tutor.model.domain import Domain

_MOST_WORDS = 120
_MOST_REQUESTS = 3


class Listener:
    """Understands questions about one domain. Nothing is indexed or loaded until a question needs it."""

    def __init__(self, domain: Domain) -> None:
        self._lexicon = Lexicon(Links(domain))

    def understand(self, text: str, context: Context) -> list[Request]:
        """One request for each question in the line, and never none."""
        words = split(text[: limits.QUESTION_CHARACTERS])
        if not bare(words):
            return [Request("help" if "?" in words or not text.strip() else "unknown")]
        if len(words) > _MOST_WORDS:
            return [Request("unknown")]
        if request := stock_request(words) or self._by_form(words, context):
            return [request]
        line = mask_names(self._speller.mend(words), self._lexicon, context, classifier())
        return self._requests(line, context)

    def completions(self) -> list[str]:
        """The domain's names, as a user would type them."""
        lexicon = self._lexicon
        names = [spoken(topic, lexicon) for topic in lexicon.topics() if topic.kind != "defines"]
        if curriculum := lexicon.domain.curriculum:
            names += [course.title for course in curriculum.courses.values() if course.title]
        return list(unique(names))

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self._lexicon.words, classifier().uses)

    def _by_form(self, words: list[str], context: Context) -> Request | None:
        if form := named_form(words, self._lexicon, context):
            reading = read_as(*form)
            return reading.request if reading else None
        return setting_form(words, self._lexicon)

    def _read(self, clause: Clause, context: Context) -> Reading:
        chances = classifier().chances(general(clause, self._lexicon))
        return decide(Heard(clause, self._lexicon, context), chances)

    def _requests(self, line: Clause, context: Context) -> list[Request]:
        parts = sentences(line)
        if len(parts) < 2:
            return [self._read(line, context).request]
        readings: list[Reading] = []
        leaning = context
        for part in parts:
            readings.append(reading := self._read(part, leaning))
            if has_subject(reading.request):
                leaning = replace(leaning, last=reading.request)
        kept = [r for r in readings if r.intent not in ("smalltalk", "unknown") and r.chance >= 0.5]
        if not kept:
            return [self._read(line, context).request]
        return _combined([reading.request for reading in kept])[:_MOST_REQUESTS]


def _combined(requests: list[Request]) -> list[Request]:
    """Without the parts that only lead up to another, or that its answer covers."""
    kept: list[Request] = []
    for request in requests:
        before = kept[-1] if kept else None
        if (
            before
            and not has_subject(request)
            and (
                request.intent == before.intent
                or (
                    before.intent == "what_if"
                    and request.intent in ("recommend", "plan", "when", "relevance")
                )
            )
        ):
            continue
        if before and before.intent == request.intent and not has_subject(before):
            kept.pop()
        kept.append(request)
    doubts = [request for request in kept if request.intent == "clarify"]
    return doubts[:1] or list(unique(kept))
