"""Reading and writing users' files."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tutor import limits
from tutor.errors import TooLargeError, TutorError


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise TutorError(f"Can't read {path}: {error.strerror}.") from error
    if len(content) > limits.FILE_BYTES:
        raise TooLargeError(f"{path} is over the file size limit of {limits.FILE_BYTES // 10**6} MB.")
    return content


@contextmanager
def _removing(path: Path) -> Iterator[Path]:
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    """Write the whole file or nothing, so that an interruption never leaves half of one."""
    try:
        if path.is_char_device() or path.is_fifo():  # these are written to, never replaced
            path.write_text(text, encoding=encoding, newline="")
            return
        target = path.resolve()
        with _removing(target.parent / f".{target.name}.{os.getpid()}.part") as draft:
            draft.touch()
            if target.is_file():
                shutil.copymode(target, draft)  # a private file stays private
            draft.write_text(text, encoding=encoding, newline="")
            draft.replace(target)
    except OSError as error:
        raise TutorError(f"Can't write {path}: {error.strerror}.") from error
