"""A linear classifier of masked lines, and a trigram model of them. training.py makes the weights."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from tutor.language.understanding.english import DATA, PUNCTUATION, cue, kinds, number, stem

WEIGHTS = DATA / "weights.npz"
WEIGHT_UNIT = 1 / 24  # weights are stored as small whole numbers of this
UNKNOWN, EDGE = "UNK", "|"
_WIDER_MASKS = {"COURSE": "ACT", "GROUP": "ACT", "THING": "VAR", "EVENT": "REWARD"}
_PAIR_REACH = 7
_WHOLE_LINE = 4  # a line of so few words is a feature as a whole


def features(words: Sequence[str]) -> set[str]:
    """Words and runs of them as typed, and runs and nearby pairs of their wider meanings."""
    said = [word for word in words if word not in PUNCTUATION]
    typed = [EDGE, *said, EDGE]
    meant = [_meaning(word) for word in said if word not in ("the", "a", "an")]
    while len(meant) > 1 and meant[0] in cue("padding"):
        del meant[0]
    framed = [EDGE, *meant, EDGE]
    return {
        *typed,
        *(f"{one} {other}" for one, other in pairwise(typed)),
        *(f"~{word}" for word in meant),
        *(f"~{one} {other}" for one, other in pairwise(framed)),
        *(f"~{' '.join(run)}" for run in zip(framed, framed[1:], framed[2:], strict=False)),
        *(f"{a}>{b}" for (i, a), (j, b) in combinations(enumerate(meant), 2) if j - i <= _PAIR_REACH),
        *([f"={'_'.join(meant)}"] if len(meant) <= _WHOLE_LINE else []),
        f"length {min(len(meant), 6)}",
        f"opens {_opening(said)}",
        *(["?"] if "?" in words else []),
    }


def _opening(words: list[str]) -> str:
    first = next((word for word in words if word not in cue("padding")), "")
    kind = next((kind for kind in ("question", "auxiliary", "subject") if first in cue(kind)), "otherwise")
    return kind if cue("question").isdisjoint(words) else f"{kind}, asks"


def _meaning(word: str) -> str:
    if word.isupper():
        return _WIDER_MASKS.get(word, word)
    return kinds().get(root := stem(word), root)


def runs(words: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    """Each word, and each end of a sentence, with the two before it."""
    padded = [EDGE, EDGE, *(EDGE if word in PUNCTUATION else word for word in words if word != ",")]
    padded += [] if padded[-1] == EDGE else [EDGE]
    return zip(padded, padded[1:], padded[2:], strict=False)


@dataclass(frozen=True, eq=False)
class Classifier:
    labels: list[str]
    rows: dict[str, int]  # of each feature in `weights`
    weights: NDArray[np.int8]
    counts: dict[str, int]  # of words, and of runs of two and three, in the examples

    @cached_property
    def uses(self) -> dict[str, int]:
        """The counts of single words."""
        return {word: count for word, count in self.counts.items() if word and " " not in word}

    def knows(self, word: str) -> bool:
        return word in self.uses or word in PUNCTUATION or f"~{_meaning(word)}" in self.rows

    def chances(self, words: Sequence[str]) -> list[tuple[str, float]]:
        """The labels and their probabilities, likeliest first."""
        found = features([word if self.knows(word) else UNKNOWN for word in words])
        scores = self.weights[[self.rows[name] for name in found if name in self.rows]].sum(axis=0)
        odds = np.exp((scores - scores.max()) * WEIGHT_UNIT)
        return [(self.labels[at], float(odds[at] / odds.sum())) for at in np.argsort(-odds, kind="stable")]

    def fluency(self, words: Sequence[str]) -> float:
        """The log probability that a question has these words."""
        count, everything = self.counts.get, self.counts[""]
        total = 0.0
        for first, second, word in runs(
            [w if w in self.uses or w in PUNCTUATION else UNKNOWN for w in words]
        ):
            chance = (count(word, 0) + 1) / everything
            for before in (second, f"{first} {second}"):
                seen = count(before, 0)
                trust = 0.8 * seen / (seen + 10)
                chance += trust * (count(f"{before} {word}", 0) / max(seen, 1) - chance)
            total += math.log(chance)
        return total


@cache
def classifier() -> Classifier:
    with np.load(WEIGHTS) as stored:
        labels, names, counted = (
            stored[key].tobytes().decode().split("\n") for key in ("labels", "features", "runs")
        )
        counts = dict(zip(counted, stored["counts"].tolist(), strict=True))
        return Classifier(labels, {name: at for at, name in enumerate(names)}, stored["weights"], counts)


def is_known(word: str) -> bool:
    return number(word) is not None or classifier().knows(word)
