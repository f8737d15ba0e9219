"""Rebuilds the classifier's weights: `python -m tutor.language.understanding.training`.

Multinomial logistic regression, fitted by AdaGrad. Features are dropped at random, so that no example
rests on one of them.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from tutor.language.understanding.classifier import EDGE, WEIGHT_UNIT, WEIGHTS, Classifier, features, runs
from tutor.language.understanding.english import PUNCTUATION
from tutor.language.understanding.phrasings import Example, examples, read_phrasings

_EPOCHS, _AVERAGED, _BATCH, _RATE, _DROPOUT = 8, 5, 256, 0.12, 0.52
# A run or pair of words must be in so many examples, drawn from so many phrasings.
_FEWEST_USES, _FEWEST_PHRASINGS = 5, 3
_FULL_SIZE = 55  # features; a shorter example has few to spare, so drops fewer
_SMALLEST_RUN_WEIGHT = 4  # in stored units; a run or pair with none so large is left out
_SMALLEST_WEIGHT = 0.07  # smaller ones become 0, which keeps the file small


def digest() -> str:
    """Changes whenever the phrasings do, or the way that they become features."""
    summary = hashlib.sha256(repr(read_phrasings()).encode())
    for example in examples(most_draws=2):
        summary.update(repr(sorted(features(example.words))).encode())
    return summary.hexdigest()


def train(taught: Sequence[Example]) -> Classifier:
    labels = sorted({example.label for example in taught})
    found = [features(example.words) for example in taught]
    rows = {name: at for at, name in enumerate(_recurring(taught, found))}
    columns = [sorted(rows[name] for name in names if name in rows) for names in found]
    ends = np.cumsum([0, *map(len, columns)])
    inputs = sparse.csr_array((np.ones(ends[-1], np.float32), np.concatenate(columns), ends))
    emphasis = np.array([_emphasis(name) for name in rows], np.float32)
    inputs.data *= emphasis[inputs.indices]
    weights = _fit(inputs, np.array([labels.index(example.label) for example in taught])) * emphasis[:, None]
    weights[np.abs(weights) < _SMALLEST_WEIGHT] = 0
    stored = np.clip(np.round(weights / WEIGHT_UNIT), -127, 127).astype(np.int8)
    least = np.array([1 if _is_one_word(name) else _SMALLEST_RUN_WEIGHT for name in rows])
    used = np.abs(stored).max(axis=1) >= least
    kept = {name: at for at, name in enumerate(name for name in rows if used[rows[name]])}
    return Classifier(labels, kept, stored[used], _counts(taught))


def _recurring(taught: Sequence[Example], found: Sequence[set[str]]) -> list[str]:
    """What only a phrasing or two has would be learnt by heart, and slow the start."""
    uses = Counter(name for names in found for name in names)
    by_phrasing = defaultdict[str, set[str]](set)
    for example, names in zip(taught, found, strict=True):
        by_phrasing[example.line] |= names
    spread = Counter(name for names in by_phrasing.values() for name in names)
    return sorted(
        name
        for name in uses
        if uses[name] >= _FEWEST_USES and (spread[name] >= _FEWEST_PHRASINGS or _is_one_word(name))
    )


def _is_one_word(feature: str) -> bool:
    return " " not in feature and ">" not in feature


def _emphasis(feature: str) -> float:
    """A whole line is the surest sign. Single words carry over best, and pairs at a distance worst."""
    return 3 if feature[0] == "=" else 0.5 if ">" in feature else 1 if " " in feature else 1.7


def _fit(inputs: "sparse.csr_array[np.float32]", answers: NDArray[np.int64]) -> NDArray[np.float32]:
    random = np.random.default_rng(0)
    weights = np.zeros((inputs.shape[1], answers.max() + 1), np.float32)
    squares = np.full_like(weights, 0.3)
    settled = np.zeros_like(weights)  # the mean over the later epochs, which varies less than the last
    for epoch in range(_EPOCHS):
        for batch in np.array_split(random.permutation(len(answers)), len(answers) // _BATCH):
            whole = inputs[batch]
            touched, columns = np.unique(whole.indices, return_inverse=True)
            sizes = np.diff(whole.indptr)
            dropout = np.repeat(_DROPOUT * np.minimum(sizes / _FULL_SIZE, 1) ** 2, sizes)
            kept = ((random.random(whole.nnz) >= dropout) / (1 - dropout)).astype(np.float32)
            part = sparse.csr_array((kept * whole.data, columns, whole.indptr))
            errors = special.softmax(part @ weights[touched], axis=1)
            errors[np.arange(len(batch)), answers[batch]] -= 1
            gradient = part.T @ errors
            squares[touched] += gradient**2
            weights[touched] -= _RATE * gradient / np.sqrt(squares[touched])
        if epoch >= _EPOCHS - _AVERAGED:
            settled += weights / _AVERAGED
    return settled


def _counts(taught: Sequence[Example]) -> dict[str, int]:
    """Words that are only ever out of scope or in typed/ count 0, so that a name made of them gets masked."""
    answerable = [example for example in taught if example.label != "unknown" and not example.is_typed]
    counts = Counter({word: 0 for example in taught for word in example.words if word not in PUNCTUATION})
    counts[f"{EDGE} {EDGE}"] = len(answerable)
    for example in answerable:
        for first, second, word in runs(example.words):
            counts.update(("", word, f"{second} {word}", f"{first} {second} {word}"))
    return {run: count for run, count in sorted(counts.items()) if count > 5 or " " not in run}


def _packed(texts: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(texts).encode(), np.uint8)


def main() -> None:
    taught = list(examples())
    model = train(taught)
    np.savez_compressed(
        WEIGHTS,
        digest=digest(),
        labels=_packed(model.labels),
        features=_packed(model.rows),
        weights=model.weights,
        runs=_packed(model.counts),
        counts=np.array(list(model.counts.values()), np.int32),
    )
    phrasings = len({example.line for example in taught})
    print(f"{phrasings} phrasings, {len(taught)} examples, {WEIGHTS.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
