"""Comparing course titles, which registrars abbreviate and people misspell."""

import re
from functools import lru_cache

from rapidfuzz import fuzz

_NUMERALS = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "vi": 6} | {str(n): n for n in range(1, 7)}
_LETTERED = {"a": 1, "b": 2, "c": 3}
_FILLER = {"a", "an", "and", "for", "in", "of", "the", "to", "with", "intro", "introduction", "introductory"}
_SAME_WORD = 80


def _words(title: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:-\d)?", re.sub(r"(?<=\S)\s*\(.*?\)", "", title.casefold()))


def stem_and_part(title: str) -> tuple[str, int | None]:
    """ "Physics II Lab" is part 2 of "physics lab"."""
    words = _words(title)
    for at, word in enumerate(words[1:], 1):
        if part := _NUMERALS.get(word) or (at == len(words) - 1 and _LETTERED.get(word)):
            return " ".join(words[:at] + words[at + 1 :]), part
    return " ".join(words), None


def _is_same_word(first: str, second: str) -> bool:
    short, long = sorted((first, second), key=len)
    letters = iter(long)
    abbreviates = short[:2] == long[:2] and all(letter in letters for letter in short)
    return abbreviates or fuzz.ratio(short, long) >= _SAME_WORD


@lru_cache(maxsize=4096)
def titles_agree(first: str, second: str) -> bool:
    """Whether two titles can be of one course. A blank one agrees with any."""
    (first_stem, first_part), (second_stem, second_part) = stem_and_part(first), stem_and_part(second)
    if first_part and second_part and first_part != second_part:
        return False
    few, many = sorted(
        ([w for w in s.split() if w not in _FILLER] for s in (first_stem, second_stem)), key=len
    )
    shared = sum(any(_is_same_word(word, other) for other in many) for word in few)
    return not few or shared * 2 > len(few)
