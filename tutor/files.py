"""Reading and writing users' files."""

import os
import shutil
from itertools import count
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


def write_text(path: Path, text: str) -> None:
    """Write the whole file or nothing, so that an interruption never leaves half of one."""
    _write(path, text.encode(), private=False)


def write_keeping_old(path: Path, content: str | bytes, private: bool = False) -> str:
    """Write whole, first keeping a different file of that name as NAME.backup-1, and say if one was kept.

    A `private` file, and its backup, can be read by their owner alone: use it for students' records.
    """
    content, kept = content.encode() if isinstance(content, str) else content, ""
    try:
        if path.is_file() and (old := path.read_bytes()) != content:
            names = (path.with_stem(f"{path.stem}.backup-{number}") for number in count(1))
            backup = next(name for name in names if not (name.exists() or name.is_symlink()))
            _replace(backup, old, private, like=path)
            kept = f"The old {path} differs, and is kept as {backup}."
    except OSError as error:
        raise TutorError(f"Can't back up {path}, so it is left as it is: {error.strerror}.") from error
    _write(path, content, private)
    return kept


def _write(path: Path, content: bytes, private: bool) -> None:
    try:
        if path.is_char_device() or path.is_fifo():  # these are written to, never replaced
            path.write_bytes(content)
        else:
            _replace(path.resolve(), content, private, like=path)
    except OSError as error:
        raise TutorError(f"Can't write {path}: {error.strerror}.") from error


def _replace(target: Path, content: bytes, private: bool, like: Path) -> None:
    draft = target.parent / f".{target.name}.{os.getpid()}.part"
    try:
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            if like.is_file() and not private:
                shutil.copymode(like, draft)  # a private file stays private
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def as_text_cell(text: str) -> str:
    """So that no spreadsheet runs it as a formula."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) else text
