"""A file as rows of cells: CSV with any usual delimiter and encoding, or the sheets of a workbook."""

import csv
import io
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from bs4 import UnicodeDammit

from tutor import limits
from tutor.errors import DomainError, TutorError
from tutor.files import read_bytes

Line = tuple[int, list[str]]  # the row's number as a spreadsheet shows it, and its cells

# A file that is not text gets our own message, without a log line before it.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Grid:
    lines: Iterator[Line]
    sheet: str = ""  # its name, in a workbook
    is_hidden: bool = False
    notes: Sequence[str] = ()


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def decoded(content: bytes) -> str:
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def read_text(path: Path) -> str:
    return decoded(read_bytes(path))


def text_grids(text: str, path: Path) -> list[Grid]:
    """One for each delimiter."""
    if not text.strip():
        raise TutorError(f"{path} is empty.")
    return [Grid(_lines(text, delimiter, path)) for delimiter in ",;\t|"]


def _lines(text: str, delimiter: str, path: Path) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    has_odd_quotes, most = text.count('"') % 2, limits.SPREADSHEET_COLUMNS
    try:
        for number, cells in enumerate(reader, 1):
            # An unclosed quote takes the rows below it into one cell, and their courses would be lost.
            if has_odd_quotes and len(cells) > 1 and any("\n" in cell for cell in cells):
                raise DomainError(str(path), number, "A quote opens in this row and is never closed.")
            yield number, cells if len(cells) <= most else [*cells[:most], "".join(cells[most:])]
    except csv.Error as error:
        raise TutorError(f"{path} can't be read as CSV: {error}. Check for an unclosed quote.") from error
