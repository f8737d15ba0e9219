"""The role that each token of an example has: the one that it is tagged with, or else its default."""

from parser_training.examples import VOCABULARY, Example
from parser_training.notation import (
    kinds,
    tagged_slots,
)
from tutor.degree.understanding.dates import TERM_WORDS
from tutor.degree.understanding.spans import COURSE_WORDS, CREDIT_WORDS
from tutor.language.understanding.english import PUNCTUATION, word_class
from tutor.language.understanding.features import UNKNOWN
from tutor.language.understanding.slots import (
    BACKGROUND,
    UNUSED,
    WORD,
    Slot,
    slots_of,
)

_SPANS_OF_TIME = {*word_class("step"), "year", "years", "more", "minutes", "minute"}


def role_options(example: Example, at: int) -> tuple[str, list[Slot]]:
    """The token's mask, and the slots that could take it."""
    word = example.words[at]
    mask = "NUM" if word == "one" else word if word.isupper() and word != UNKNOWN else WORD
    slots = slots_of(kinds()[example.label]) if example.label in kinds() and word not in PUNCTUATION else []
    return mask, VOCABULARY.takers(example.label, slots, mask)


def role_of(example: Example, at: int, mask: str, takers: list[Slot]) -> str:
    if (tag := example.tags[at]) in (BACKGROUND, UNUSED):
        return tag
    if tag:
        named = tagged_slots(example.label, tag)
        is_a_unit = example.words[at] == "one" and example.tags.count(tag) != 1
        return next((slot.role for slot in takers if slot in named and not is_a_unit), BACKGROUND)
    takers = [slot for slot in takers if slot.type != "text"]
    if "Under.rule" in example.flags and mask in ("ACT", "COURSE", "GROUP"):
        takers.sort(key=lambda slot: slot.role != "under.actions")
    if example.flags.get("Under.rule") == "keeping":
        takers.sort(key=lambda slot: slot.role != "under.condition")
    if mask == "NUM":
        takers = _for_a_number(example, at, takers)
    return takers[0].role if takers else BACKGROUND


def _for_a_number(example: Example, at: int, takers: list[Slot]) -> list[Slot]:
    """An untagged number goes by the words around it."""
    after = example.words[at + 1 : at + 3]
    is_beside_a_name = bool({"VAR", "THING", "PARAM"} & set(example.words[max(at - 3, 0) : at + 2]))
    is_counting = bool(after) and after[0] in {
        *_SPANS_OF_TIME,
        *CREDIT_WORDS,
        *COURSE_WORDS,
        "times",
        "episodes",
        "REQ",
    }
    states = [slot for slot in takers if slot.type in ("Fact", "Where")]
    if example.words[at] == "one" and not is_counting and "VAR" not in after:
        return []
    if example.label in ("what_if", "set_state") or (is_beside_a_name and states and not is_counting):
        return states
    others = [slot for slot in takers if slot not in states]
    if (
        after
        and after[0] in _SPANS_OF_TIME
        and not CREDIT_WORDS.intersection(after)
        and not COURSE_WORDS.intersection(after)
    ):
        is_dated = any(word.removesuffix("s") in ("year", *TERM_WORDS) for word in after)
        return [
            s for s in others if s.path[-1] in ("within", "steps", "times") or (s.type == "When" and is_dated)
        ]
    if example.label == "find_courses":
        return [
            slot
            for slot in others
            if ("credits" in slot.role) == bool(CREDIT_WORDS.intersection(after)) and slot.type == "number"
        ]
    return [
        slot
        for slot in others
        if slot.type != "When"
        and (slot.path[-1] not in ("within", "steps", "size", "times") or is_counting)
        and (slot.path[-1] != "epsilon" or "Under.rule" in example.flags)
    ]
