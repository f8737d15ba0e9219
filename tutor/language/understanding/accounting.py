"""Which parts of a line a request leaves out: names, numbers, dates, negations and conditions."""

from collections.abc import Iterator

from tutor.language.understanding.draft import Draft
from tutor.language.understanding.english import PUNCTUATION, word_class
from tutor.language.understanding.features import sightings
from tutor.language.understanding.model import model

# These often only say what a question is about, which the kind of request has said already.
_INCIDENTAL = frozenset({"THING", "REWARD", "EVENT", "VAR", "VAL"})
_NEGATION_REACH = 3


def _is_usual(draft: Draft, at: int, label: str) -> list[bool]:
    """Whether examples have this token, unused, after the word before it and before the word after it."""
    words = model().known(draft.line.words)
    return model().has_seen(sightings(words, at, label, draft.lexicon.vocabulary.wider))


def idle_masks(draft: Draft) -> list[int]:
    return [at for at, token in enumerate(draft.line) if token.is_mask and at not in draft.used]


def casts_doubt(draft: Draft) -> bool:
    """Whether a change should be confirmed, although nothing that matters is left out."""
    line = draft.line
    is_asked = (line.has(["?"]) and not line.has(("you", "please"))) or line.words[-2:] == [".", "."]
    is_misspelt = any(token.is_guess and token.word == "ACT" for token in line)
    has_idle_action = any(line[at].of("action") and at not in draft.background for at in idle_masks(draft))
    is_hedged = line.has(word_class("hedge")) and draft.label != "leave_supposition"
    return (
        draft.is_doubtful or bool(draft.unfamiliar) or is_asked or is_misspelt or has_idle_action or is_hedged
    )


def left_out(draft: Draft, flags: bool) -> list[range]:
    """A negation in a change is usual only where it sets a flag, or where examples with no flag have it too."""
    spans = [range(at, at + 1) for at in idle_masks(draft) if _matters(draft, at)]
    return sorted([*spans, *_negations(draft, flags), *_conditions(draft)], key=lambda each: each.start)


def _matters(draft: Draft, at: int) -> bool:
    line, token = draft.line, draft.line[at]
    is_partial = token.mention is not None and not token.mention.whole and not token.text[-1].isdecimal()
    is_incidental = token.word in _INCIDENTAL | draft.lexicon.vocabulary.incidental_masks or is_partial
    if is_incidental and not (token.word == "VAL" and _is_news(draft, at)):
        return False
    if at in draft.background:
        return draft.is_change and not any(_is_usual(draft, at, draft.label))
    return (
        at in draft.slots
        or line.word(at - 1) in word_class("negation")
        or not all(_is_usual(draft, at, draft.label))
    )


def _is_news(draft: Draft, at: int) -> bool:
    """Whether a value is given to a variable beside it that has another now."""
    near = {s.name for token in draft.line.part(max(at - 3, 0), at + 2) for s in token.of("variable")}
    own = [sense for sense in draft.line[at].of("value") if sense.name in near]
    is_other = any(draft.links.present(sense.name, draft.context.values) != sense.position for sense in own)
    return is_other and draft.label not in (
        "state",
        "define",
        "relevance",
        "turning_points",
        "when_to_act",
        "influence",
    )


def _negations(draft: Draft, flags: bool) -> Iterator[range]:
    line = draft.line
    for at, word in enumerate(line.words):
        if word not in word_class("negation") or at in draft.used or line.word(at + 1) in ("", *PUNCTUATION):
            continue
        negated = [place for place in range(at + 1, at + 1 + _NEGATION_REACH) if place in draft.used]
        if draft.is_change:
            if not _is_usual(draft, at, draft.label if flags else f"{draft.label} ")[1]:
                yield range(at, min(at + 2, len(line)))
        elif negated and not _is_usual(draft, at, draft.label)[1] and not draft.label.startswith("why"):
            yield range(at, negated[0] + 1)


def _conditions(draft: Draft) -> Iterator[range]:
    line = draft.line
    for at, word in enumerate(line.words):
        if word in word_class("condition"):
            end = next((p for p in range(at + 1, len(line)) if line.word(p) in PUNCTUATION), len(line))
            clause = range(at, end)
            is_strange = any(place in clause for place in draft.unfamiliar)
            if (draft.is_change and not all(_is_usual(draft, at, draft.label))) or (
                is_strange
                and draft.used.isdisjoint(clause)
                and line.word(at - 1) not in ("me", "know", "wondering")
            ):
                yield clause


def quoted(draft: Draft, parts: list[range]) -> str:
    """The words left out, with the unit of a number and the variable of a value."""
    line = draft.line
    places = {at for part in parts for at in part}
    places |= {at + 1 for at in places if line[at].amount is not None and line.word(at + 1).isalpha()}
    places |= {
        p
        for at in places
        if line.word(at) == "VAL"
        for p in range(max(at - 3, 0), at)
        if "VAR" in line.words[max(at - 3, 0) : p + 1]
    }
    text = "".join(f"{' ' if at - 1 in places else ', '}{line[at].text}" for at in sorted(places))
    return text.lstrip(", ")[:200]
