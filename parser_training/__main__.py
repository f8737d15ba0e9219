"""Rebuilds the parser's weights from the example lines."""

import numpy as np

from parser_training.dense import cached_encoder
from parser_training.digest import digest
from parser_training.examples import examples, read_lines
from parser_training.fitting import fitted
from tutor.language.understanding.model import WEIGHTS

lines, parts = read_lines()
taught = list(examples(lines, parts))
with cached_encoder() as encode:
    np.savez_compressed(WEIGHTS, allow_pickle=False, **fitted(taught, digest(), encode))
print(f"{len(lines)} lines, {len(taught)} examples, {WEIGHTS.stat().st_size // 1000} kB")
