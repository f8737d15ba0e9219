"""The example phrasings in phrasings/, and the examples that they expand to.

A line `== intent aspect` labels the lines below it. In a line, `(a|b)` is either, `[a]` is optional,
`{name}` is one of the lines under `== {name}`, and a word in capitals is a mask.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random
from typing import NamedTuple

from tutor.language.understanding.classifier import UNKNOWN
from tutor.language.understanding.english import lines, split
from tutor.language.understanding.masking import general_word
from tutor.language.understanding.spelling import spelt_out

FOLDER = Path(__file__).parent / "phrasings"
_INNERMOST = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]|\{\w+\}")
_STATEMENTS = ("act", "set_state", "prefer", "smalltalk", "quit", "aside")
_FEWEST_DRAWS, _MOST_DRAWS, _TYPED_DRAWS = 12, 60, 10
# Short lines are the commonest in use, and their few words must outweigh the same words in long ones.
_SHORT, _SHORT_COPIES = 4, 3


class Example(NamedTuple):
    label: str
    words: list[str]
    line: str  # that it came from
    is_typed: bool = False  # from typed/, whose masks are the tutor's own and sometimes wrong


def read_phrasings(folder: Path = FOLDER) -> dict[str, list[str]]:
    """The lines under each label and each `{name}`."""
    found: dict[str, list[str]] = {}
    for path in sorted(folder.rglob("*.txt")):
        for line in lines(path):
            if line.startswith("=="):
                section = found.setdefault(line.removeprefix("==").strip(), [])
            else:
                section.append(line)
    return found


def examples(most_draws: int = _MOST_DRAWS) -> Iterator[Example]:
    """The same on every run. Each line has its own seed, so that an edit leaves the others alone."""
    sections = read_phrasings()
    spread = Counter(word for found in sections.values() for line in found for word in set(split(line)))
    typed = {line for found in read_phrasings(FOLDER / "typed").values() for line in found}
    for label, found in sections.items():
        for line in () if label.startswith("{") else found:
            random = Random(line)
            ways = sum(line.count(mark) for mark in "|[") + 3 * line.count("{")
            draws = _TYPED_DRAWS if line in typed else _FEWEST_DRAWS + 3 * ways
            for draw in range(min(draws, most_draws)):
                words = _words(_expand(line, sections, random))
                if draw:
                    words = _roughened(words, label, sections, spread, random)
                example = Example(label, words, line, line in typed)
                yield from [example] * (_SHORT_COPIES if len(words) <= _SHORT else 1)


def _expand(line: str, sections: Mapping[str, list[str]], random: Random) -> str:
    def pick(found: re.Match[str]) -> str:
        if found[1] is not None:
            return random.choice(found[1].split("|"))
        if found[2] is not None:
            return random.choice(found[2].split("|")) if random.random() < 0.5 else ""
        return random.choice(sections[found[0]])

    while (expanded := _INNERMOST.sub(pick, line)) != line:
        line = expanded
    return line


def _words(text: str) -> list[str]:
    pieces = re.split(r"\b([A-Z]{3,})\b", text)
    parts = ([piece] if at % 2 else spelt_out(split(piece)) for at, piece in enumerate(pieces))
    return [general_word(word) for part in parts for word in part]


def _roughened(
    words: list[str], label: str, sections: Mapping[str, list[str]], spread: Counter[str], random: Random
) -> list[str]:
    """As people type: with chatter at the ends, small words missing, and words that we have never seen."""
    forgetting = 0.35 if label == "unknown" else 0.15
    words = [UNKNOWN if 0 < spread[word] < 4 and random.random() < forgetting else word for word in words]
    if len(words) > 3 and random.random() < 0.15:
        words = [
            word for word in words if word not in ("the", "a", "is", "to", "are") or random.random() < 0.4
        ]
    if len(words) > 3 and random.random() < 0.1:
        words.insert(
            random.randrange(1, len(words) + 1), random.choice([UNKNOWN, "really", "actually", "even"])
        )
    if random.random() < 0.25:
        words = _words(_expand("{opener}", sections, random)) + words
    elif random.random() < 0.15:
        words = _words(_expand(random.choice(sections["aside"]) + " [,]", sections, random)) + words
    if random.random() < 0.15 and words[-1:] != ["?"]:
        words += _words(_expand("{closer}", sections, random))
    if not label.startswith(_STATEMENTS) and "?" not in words and random.random() < 0.45:
        words.append("?")
    return words
