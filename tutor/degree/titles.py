"""Comparing course titles, which registrars abbreviate and people misspell."""

import re
from functools import lru_cache

from rapidfuzz import fuzz

_NUMERALS = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "vi": 6} | {str(n): n for n in range(1, 7)}
_ORDINALS = {"1st": 1, "2nd": 2, "3rd": 3, "4th": 4, "first": 1, "second": 2, "third": 3, "fourth": 4}
_LETTERED = {"a": 1, "b": 2, "c": 3}
_FILLER = {"a", "an", "and", "for", "in", "of", "the", "to", "with", "intro", "introduction", "introductory"}
# Words that one catalogue has where another has a different one, as in Discrete Math and Discrete Structures.
_VAGUE = re.compile(r"math(s|ematics)?|prin\w*|fund\w*|found\w*|basics?|elem\w*|essentials|concepts|survey")
_SAME_WORD = 80


def _words(title: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:-\d)?", re.sub(r"(?<=\S)\s*\(.*?\)", "", title.casefold()))


def stem_and_part(title: str) -> tuple[str, int | None]:
    """ "Physics II Lab" is part 2 of "physics lab"."""
    words = _words(title)
    if words[1:2] in (["semester"], ["quarter"], ["term"]) and words[0] in _ORDINALS:
        return " ".join(words[1:]), _ORDINALS[words[0]]
    for at, word in enumerate(words[1:], 1):
        if part := _NUMERALS.get(word) or (at == len(words) - 1 and _LETTERED.get(word)):
            return " ".join(words[:at] + words[at + 1 :]), part
    return " ".join(words), None


def _is_same_word(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    letters = iter(long)
    start = 1 if re.fullmatch(r".[^aeiou]{2,}", short) else 2  # as in "mgmt"
    abbreviates = short[:start] == long[:start] and all(letter in letters for letter in short)
    return abbreviates or fuzz.ratio(short, long) >= _SAME_WORD


def _spelt_out(words: list[str], others: list[str]) -> list[str]:
    """With initials, such as "cs", replaced by the other title's words that they stand for."""
    initials = "".join(other[0] for other in others)
    spelt = []
    for word in words:
        at = initials.find(word) if len(word) > 1 and word not in others else -1
        spelt += others[at : at + len(word)] if at >= 0 else [word]
    return spelt


def _mostly_shared(first: list[str], second: list[str]) -> bool:
    few, many = sorted((first, second), key=len)
    return sum(any(_is_same_word(word, other) for other in many) for word in few) * 2 > len(few)


@lru_cache(maxsize=4096)
def titles_agree(first: str, second: str) -> bool:
    """Whether two titles can be of one course. A blank one agrees with any."""
    (first_stem, first_part), (second_stem, second_part) = stem_and_part(first), stem_and_part(second)
    if first_part and second_part and first_part != second_part:
        return False
    one, other = ([w for w in stem.split() if w not in _FILLER] for stem in (first_stem, second_stem))
    spelt = _spelt_out(one, other), _spelt_out(other, one)
    telling = ([word for word in words if not _VAGUE.fullmatch(word)] for words in spelt)
    return not (one and other) or _mostly_shared(*spelt) or _mostly_shared(*telling)
