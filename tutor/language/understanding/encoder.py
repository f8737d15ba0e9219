"""The sentence encoder, all-MiniLM-L6-v2. It runs on this machine, and the tutor works without it."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tutor.errors import TutorError
from tutor.language.understanding.encoder_files import NETWORK, TOKENIZER, encoder_folder

Vector = NDArray[np.float32]
_MOST_TOKENS = 96
# The encoder reads English, so each mask becomes a bland example of its kind.
_SAMPLES = {
    **{"ACT": "do X", "VAR": "the level", "VAL": "high", "THING": "the unit", "GROUP": "theory"},
    **{"REWARD": "the payoff", "EVENT": "the event", "SCENE": "scenario X", "PARAM": "discount"},
    **{"NUM": "3", "FILE": "file.csv", "UNK": "something"},
}


class Encoder:
    def __init__(self, folder: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 3
        self._session = onnxruntime.InferenceSession(folder / NETWORK, options, ["CPUExecutionProvider"])
        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        tokenizer.padding = None
        self._tokenizer = tokenizer.compile()
        self.vector = lru_cache(maxsize=4096)(self._vector)

    def _vector(self, text: str) -> Vector:
        """Of length 1. Texts are encoded singly, as quantising a batch makes each depend on the rest."""
        ids = np.array(
            [self._tokenizer.encode(text.encode(errors="replace").decode()).ids[:_MOST_TOKENS]], np.int64
        )
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean: Vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)


@cache
def encoder() -> Encoder | None:
    if not (folder := encoder_folder()):
        return None
    try:
        return Encoder(folder)
    except Exception as error:  # neither library has a class for a damaged file
        raise TutorError(
            f"The sentence encoder in {folder} can't be read. Delete it to fetch it again."
        ) from error


def as_english(words: Sequence[str], samples: Mapping[str, str]) -> str:
    """A masked line. `samples` are those for an extension's masks."""
    return " ".join(samples.get(word) or _SAMPLES.get(word, word) for word in words)


def similarities(text: str, candidates: Sequence[str]) -> list[float] | None:
    """The cosine of the text with each candidate, where 0.4 is a fair match. None without the encoder."""
    if not (found := encoder()):
        return None
    return [float(found.vector(text) @ found.vector(candidate)) for candidate in candidates]
