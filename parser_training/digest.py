"""Tells whether the weights are stale."""

import hashlib

from parser_training.examples import FOLDERS


def digest() -> str:
    """Changes whenever the example lines do."""
    files = (path for folder in FOLDERS for path in sorted(folder.rglob("*.txt")))
    return hashlib.sha256("".join(path.read_text(encoding="utf-8") for path in files).encode()).hexdigest()
