"""Names that are only near in meaning to the domain's own: "SQL", "the writing class"."""

from collections.abc import Iterator, Sequence

from tutor.language.request import Request
from tutor.language.request.talk import Decline
from tutor.language.understanding.lexicon import Lexicon
from tutor.language.understanding.model import model
from tutor.language.understanding.senses import Mention
from tutor.language.understanding.tokens import Line, Token


def with_loose_name(line: Line, requests: Sequence[Request], lexicon: Lexicon) -> Line | None:
    """A line that was declined, in whole or in part, with the words that may have been meant as a name."""
    declines = [each for each in requests if isinstance(each, Decline)]
    for start, end in _candidates(line, declines, lexicon) if declines else ():
        words = " ".join(token.text for token in line[start:end])
        if sense := lexicon.vocabulary.loosely_named(words):
            name = Token(sense.mask, words, Mention(start, end, (sense,), whole=False), is_loose=True)
            return Line((*line[:start], name, *line[end:]))
    return None


def _candidates(line: Line, declines: Sequence[Decline], lexicon: Lexicon) -> Iterator[tuple[int, int]]:
    plain = [at for at, token in enumerate(line) if token.word.isalpha() and not token.is_mask]
    for words in (each.words.split() for each in declines if each.words):
        starts = (at for at in plain if [token.text for token in line[at : at + len(words)]] == words)
        yield from ((at, at + len(words)) for at in starts)
    if any(token.is_mask and token.mention for token in line):
        return
    nouns = lexicon.vocabulary.everyday_words
    yield from ((at, at + 1) for at in plain if line.word(at - 1) == "the" and line.word(at + 1) in nouns)
    strange = [at for at in plain if not model().is_answerable(line.word(at))]
    if len(strange) == 1 and not any(map(model().need_of, line.words)):
        yield strange[0], strange[0] + 1
