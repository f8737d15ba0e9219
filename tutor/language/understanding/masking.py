"""Deciding which words are names. "Left" is an action in "why not left?" but not in "what is left?"."""

import re
from collections.abc import Iterator, Sequence

from tutor.language.legacy import Context
from tutor.language.understanding.classifier import classifier
from tutor.language.understanding.clause import MASKS, Clause, masked_clause
from tutor.language.understanding.english import cue, is_code, listed_words, number, stem
from tutor.language.understanding.lexicon import NOTHING, Lexicon
from tutor.language.understanding.mentions import Mention, find_mentions
from tutor.model.frames import Topic

# The log probability that a name is typed in just these words: an action's or a variable's whole name,
# another whole name, and part of one.
_MAIN, _WHOLE, _PARTIAL = -1.0, -2.0, -4.5
_LESSER_ROLE = -1.0
_PLACES = {"first": 0, "top": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": -1, "bottom": -1}
_LISTED_THINGS = frozenset({"1", "option", "choic", "alternativ", "pair", "suggestion"})


def mask_names(
    spelt: Sequence[tuple[str, bool]],
    lexicon: Lexicon,
    context: Context,
    phrases: bool = True,
    eager: bool = False,
) -> Clause:
    """With `eager`, every name is masked, even one that reads well as plain English."""
    words = [word for word, _ in spelt]
    pointers = list(_pointers(words, lexicon, context))
    taken = {at for pointer in pointers for at in range(pointer.start, pointer.end)}
    named = [m for m in find_mentions(words, lexicon, phrases) if taken.isdisjoint(range(m.start, m.end))]
    named = [_or_outside_course(m, words, named) for m in named]
    outside = {mention.start for mention in named if not mention.senses}
    named = [mention for mention in named if not mention.senses or mention.end - 1 not in outside]
    mentions = sorted(named + pointers, key=lambda mention: mention.start)
    masks: dict[Mention, str | None] = {mention: _masks(mention)[0] for mention in mentions}
    for mention in mentions:
        options = _options(mention, words[mention.start : mention.end], lexicon)
        options = {mask: cost for mask, cost in options.items() if mask or not eager}
        if len(options) > 1:
            for mask in options:
                options[mask] += classifier().fluency(
                    general(masked_clause(words, masks | {mention: mask}), lexicon)
                )
        masks[mention] = max(options, key=options.__getitem__)
    guessed = any(guess for m in mentions if masks[m] for _, guess in spelt[m.start : m.end])
    return masked_clause(words, masks, guessed)


def _or_outside_course(mention: Mention, words: Sequence[str], named: Sequence[Mention]) -> Mention:
    """The 100 of "psych 100" is not CS 100."""
    before = words[mention.start - 1] if mention.start else ""
    if mention.whole or not is_code(words[mention.start]) or not before.isalpha():
        return mention
    touching = [other for other in named if other.end == mention.start]
    is_strange = len(before) <= 5 and not classifier().uses.get(before) and before not in listed_words()
    is_subject = before in cue("school") or (is_strange and not touching)
    if not is_subject or any({*other.senses} & {*mention.senses} for other in touching):
        return mention
    return Mention(mention.start - 1, mention.end, ())


def general(clause: Clause, lexicon: Lexicon) -> list[str]:
    """The words as the example phrasings have them, with nothing of the domain left."""
    step = stem(lexicon.domain.step_name.casefold())
    return [
        "step" if stem(word) == step and word not in cue("step") else general_word(word)
        for word in clause.words
    ]


def general_word(word: str) -> str:
    return "NUM" if word != "one" and number(word) is not None else word


def _masks(mention: Mention) -> list[str]:
    """Placeholders share their name with the frame above them, and are what it means."""
    roles = [
        sense.role
        for sense in mention.senses
        if sense.role != "group" or not (mention.whole and mention.of("course"))
    ]
    return list(dict.fromkeys(MASKS[role] for role in roles or ["course"]))


def _options(mention: Mention, words: Sequence[str], lexicon: Lexicon) -> dict[str | None, float]:
    """The ways to read a mention, each with its log probability before the rest of the line is seen."""
    is_main = mention.of("course", "action", "variable") and lexicon.words.issuperset(words)
    cost = _PARTIAL if not mention.whole else _MAIN if is_main else _WHOLE
    # "Soap" is the soap before it is the value "soaped".
    masks, own = _masks(mention), {MASKS[sense.role] for sense in lexicon.exact.get(tuple(words), ())}
    first = next((mask for mask in masks if mask in own), masks[0])
    options: dict[str | None, float] = {mask: cost + (0 if mask == first else _LESSER_ROLE) for mask in masks}
    if all(word in classifier().uses for word in words):
        options[None] = 0.0
    return options


def _pointers(words: Sequence[str], lexicon: Lexicon, context: Context) -> Iterator[Mention]:
    """Mentions of the choices last shown: "the second one", "option 3"."""
    for at, (word, after) in enumerate(zip(words, [*words[1:], ""], strict=False)):
        place, end = None, at + 2
        if stem(word) in _PLACES and stem(after) in _LISTED_THINGS:
            place = _PLACES[stem(word)]
        elif stem(word) in _PLACES and words[at - 1 : at] == ["the"] and after in ("", "?"):
            place, end = _PLACES[stem(word)], at + 1
        elif word in ("option", "number", "choice") and re.fullmatch("[1-9]", stem(after)):
            place = int(stem(after)) - 1
        elif (word, after) == ("other", "one"):
            place = 1
        if place is not None and -len(context.listed) <= place < len(context.listed):
            senses = tuple(lexicon.sense(Topic("actions", name)) for name in context.listed[place])
            yield Mention(at, end, senses or (NOTHING,), together=True)
