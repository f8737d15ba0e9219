"""The whole way from a line of text to its requests."""

from dataclasses import replace
from functools import cached_property

from tutor import limits
from tutor.language.legacy import Context, Request
from tutor.language.understanding.classifier import classifier
from tutor.language.understanding.decision import read_as
from tutor.language.understanding.english import bare, split
from tutor.language.understanding.forms import named_form, setting_form, stock_request
from tutor.language.understanding.heard import Heard, unique
from tutor.language.understanding.lexicon import Lexicon
from tutor.language.understanding.lines import line_requests
from tutor.language.understanding.links import Links
from tutor.language.understanding.masking import mask_names
from tutor.language.understanding.readings import is_shown, spoken, wording
from tutor.language.understanding.spelling import Speller
from tutor.model.domain import Domain

_MOST_WORDS, _SHORT = 120, 5
_UNSETTLED = ("clarify", "unknown")
_ABOUT_PHRASES = ("chance", "define", "prefer")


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
        return self._freely(self._speller.mend(words), context)

    def unshown_reading(self, request: Request, answer: str, context: Context) -> str:
        """A guess, as a plain question. Blank if the answer shows it, or no fixed form says just the same."""
        if not request.guessed or is_shown(request, answer, self._lexicon):
            return ""
        text = wording(request, self._lexicon)
        heard = [replace(each, guessed=True) for each in self.understand(text, context)]
        return text if heard == [request] else ""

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

    def _freely(self, spelt: list[tuple[str, bool]], context: Context) -> list[Request]:
        line = mask_names(spelt, self._lexicon, context)
        requests = line_requests(Heard(line, self._lexicon, context))
        if requests[0].intent in _UNSETTLED and len(line.text.split()) <= _SHORT:
            # "Grades matter more" is plain English, but says more once "grades" is seen as a name.
            eager = mask_names(spelt, self._lexicon, context, eager=True)
            others = (
                line_requests(Heard(eager, self._lexicon, context)) if eager.words != line.words else requests
            )
            if others[0].intent not in (*_UNSETTLED, "act"):  # a forced name is too weak to take a step on
                return others
        has_phrase = any(mention.is_phrase for mention in line.mentions.values())
        if has_phrase and not any(
            r.concepts and r.intent in _ABOUT_PHRASES and not (r.guessed and r.intent == "define")
            for r in requests
        ):
            # "A strong grade in systems" may label a reward, and still be a fact about a course.
            line = mask_names(spelt, self._lexicon, context, phrases=False)
            others = line_requests(Heard(line, self._lexicon, context))
            if any(r.facts or r.actions or r.variables or r.unit or r.readings for r in others):
                return others
        return requests
