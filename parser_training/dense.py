"""The heads that read the sentence encoder's vector: a logistic regression for each."""

import shelve
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from parser_training.examples import VOCABULARY, Example
from tutor.errors import TutorError
from tutor.language.understanding.encoder import Vector, as_english, encoder
from tutor.language.understanding.slots import Flag

Encode = Callable[[str], Vector]
_MOST_DRAWS = 10
_SCALE = 8  # vectors of length 1 are lengthened, so that the fit converges in few steps


@contextmanager
def cached_encoder() -> Iterator[Encode]:
    """Vectors are kept between runs, since encoding takes longer than all the rest."""
    if not (found := encoder()):
        raise TutorError("Training needs the sentence encoder. See docs/understanding.md.")
    with shelve.open(user_cache_path("mdp-tutor", ensure_exists=True) / "training-vectors") as kept:
        vectors: dict[str, Vector] = kept.get("all", {})
        yield lambda text: vectors[text] if text in vectors else vectors.setdefault(text, found.vector(text))
        kept["all"] = vectors


def plainest(taught: Sequence[Example]) -> list[Example]:
    """The first example of each line, and several of each pattern."""
    draws, found = Counter[int](), []
    for example in (each for each in taught if each.label and each.own and not each.own.start):
        draws[id(example.written)] += 1
        is_pattern = any(mark in example.written.text for mark in "([{")
        found += [example] if draws[id(example.written)] <= (_MOST_DRAWS if is_pattern else 1) else []
    return found


def dense_weights(
    columns: Sequence[tuple[str, Flag]],
    taught: Sequence[Example],
    heads: Mapping[str, Mapping[int, Flag]],
    encode: Encode,
) -> NDArray[np.float16]:
    """A row for each dimension, and a last one of intercepts."""
    vectors = np.array([encode(as_english(each.words, VOCABULARY.samples)) for each in taught], np.float32)
    weights = np.zeros((vectors.shape[1] + 1, len(columns)))
    for head, answers in heads.items():
        sizes = Counter(answers.values())
        if len(values := list(sizes)) < 2:
            continue
        usual = len(answers) / len(values)
        worth = [
            taught[row].weight(head) * min((usual / sizes[answer]) ** 0.5, 4)
            for row, answer in answers.items()
        ]
        numbered = {value: at for at, value in enumerate(values)}
        with warnings.catch_warnings(
            action="ignore", category=ConvergenceWarning
        ):  # it stops early on purpose
            fit = LogisticRegression(C=0.3, max_iter=60).fit(
                vectors[list(answers)] * _SCALE, [numbered[each] for each in answers.values()], worth
            )
        found = np.column_stack([fit.coef_ * _SCALE, fit.intercept_])
        for value, row in zip(
            values, found if len(values) > 2 else [-found[0] / 2, found[0] / 2], strict=True
        ):
            weights[:, columns.index((head, value))] = row
    return weights.astype(np.float16)
