"""Tables as people save them: CSV with any usual delimiter and encoding, or .xlsx."""

import csv
import html
import io
import logging
import re
import unicodedata
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

from bs4 import UnicodeDammit
from rapidfuzz import fuzz, process

from tutor import limits
from tutor.errors import DomainError, TooLargeError, TutorError
from tutor.files import read_bytes
from tutor.progress import checkpoint

# What a column means → the headings that it goes by, the surest first, separated by commas.
Columns = Mapping[str, str]
Line = tuple[int, list[str]]  # the row's number as a spreadsheet shows it, and its cells

# A file that is not text gets our own message, without a log line before it.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)

_HEADER_WITHIN = 60
_MISSPELT = 90
_TOTAL = re.compile(r"(\w+ |sub-?)?totals?( credits?| hours| credit hours| units)?:?", re.I)
_BLANKS = {"", "-", "--", "—", "–", "n/a", "#n/a", "na", "null", "none", "nan", "\\n"}
_INVISIBLE = dict.fromkeys(
    [*range(9), *range(14, 32), *range(0x7F, 0xA0), 0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF]
)


@dataclass(frozen=True, slots=True)
class Row:
    file: str
    number: int
    cells: Mapping[str, str]  # by what the column means; blank cells are left out
    first: str  # its first cell with anything in it, in whatever column

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def error(self, cause: str) -> DomainError:
        return DomainError(self.file, self.number, cause)

    @property
    def code(self) -> str:
        """The course's code, whether it is in one column or two."""
        return _code(self["code"], self["prefix"], self["number"])

    @property
    def is_total(self) -> bool:
        if self.first.lower() == "sum":  # beside a course, it is the summer term
            return not re.search(r"\d", self.code)
        return bool(_TOTAL.fullmatch(self.first))

    def amount(self, column: str, what: str) -> float | None:
        """A number from 0 up, with a decimal point or comma. None if the cell is blank."""
        if not self[column]:
            return None
        if not re.fullmatch(r"\d{1,6}([.,]\d*)?|[.,]\d+", self[column]):
            raise self.error(f"The {what} must be a number, not '{self[column]:.40}'.")
        return float(self[column].replace(",", "."))


@lru_cache(maxsize=16384)
def _code(code: str, prefix: str, number: str) -> str:
    if re.match(r"\D.*\d", code) and (not (prefix and number) or code.endswith(number)):
        return code
    number = re.sub(r"(?<=^\d)[, ](?=\d{3}$)", "", number or code)  # a spreadsheet's thousands separator
    return number if number.casefold().startswith(prefix.casefold()) else f"{prefix} {number}".strip()


@dataclass(frozen=True)
class Table:
    file: str
    above: tuple[tuple[str, ...], ...]  # the filled cells of each row above the header
    headings: Mapping[str, str]  # by what the column means
    unused: tuple[str, ...]  # the other headings
    rows: tuple[Row, ...]


def read_text(path: Path) -> str:
    return _decoded(read_bytes(path))


def read_table(
    path: Path, columns: Columns, is_header: Callable[[Collection[str]], bool], wanted: str
) -> Table:
    """`is_header` says whether these columns make the header; `wanted` describes one, for an error."""
    headings = _Headings(columns)
    found = []
    try:
        for name, lines in _readings(path):
            top = list(islice(lines, _HEADER_WITHIN))
            headers = [(at, headings.places(cells)) for at, (_, cells) in enumerate(top)]
            if fitting := [(at, places) for at, places in headers if is_header(places)]:
                at, places = max(fitting, key=lambda header: len(header[1]))
                found.append((len(places), name, top[:at], top[at][1], top[at + 1 :], lines))
        if not found:
            raise TutorError(f"{path} has no header row that I recognise. It needs {wanted}.")
        most, _, above, header, first_lines, other_lines = max(found, key=lambda reading: reading[0])
        if len(sheets := [name for count, name, *_ in found if name and count == most]) > 1:
            raise TutorError(f"{path} has several sheets that fit: {', '.join(sheets)}. Save one on its own.")
        body = [*first_lines, *other_lines]
    except csv.Error as error:
        raise TutorError(f"{path} can't be read as CSV: {error}. Check for an unclosed quote.") from error
    places = headings.places(header)
    return Table(
        str(path),
        tuple(tuple(filter(None, map(_tidy, cells))) for _, cells in above),
        {meaning: _tidy(header[at]) for meaning, at in places.items()},
        tuple(filter(None, (_tidy(cell) for at, cell in enumerate(header) if at not in places.values()))),
        tuple(_rows(str(path), header, body, headings, is_header)),
    )


class _Headings:
    def __init__(self, columns: Columns) -> None:
        self._meanings = {
            _heading_key(name): (rank, meaning)
            for meaning, names in columns.items()
            for rank, name in enumerate(names.split(","))
        }

    def is_known(self, cell: str) -> bool:
        return _heading_key(cell) in self._meanings

    def places(self, cells: Sequence[str]) -> dict[str, int]:
        """Where each meaning's column is, if this row is the header."""
        ranked = []
        for at, cell in enumerate(cells[: limits.SPREADSHEET_COLUMNS]):
            key = _heading_key(cell)
            if key not in self._meanings and len(key) > 6:
                nearest = process.extractOne(
                    key, list(self._meanings), scorer=fuzz.ratio, score_cutoff=_MISSPELT
                )
                key = nearest[0] if nearest else key
            if key in self._meanings:
                ranked.append((*self._meanings[key], at))
        return {meaning: at for _, meaning, at in sorted(ranked, reverse=True)}


def _heading_key(text: str) -> str:
    """Without case, punctuation or a remark in brackets. A final sign stays, as in the grade A-."""
    plain = re.sub(r"(?<=\S)\s*\(.*\)", "", _tidy(text[:200]).casefold()).replace("#", "number")
    return re.sub(r"[^\w+-]|_|-(?=.)", "", re.sub("[−–]", "-", plain))


@lru_cache(maxsize=16384)  # most cells of a long file repeat
def _tidy(cell: str) -> str:
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", cell).translate(_INVISIBLE)
    text = " ".join(cell.split())
    if text.endswith(".0") and text[:-2].isdecimal():  # how data frames save whole numbers
        return text[:-2]
    if "E+" in text and re.fullmatch(r"\d(\.\d+)?E\+0[0-3]", text):  # a column formatted as scientific
        return f"{float(text):g}"
    if text[:1] in ("=", "'"):  # how spreadsheets are made to keep a cell as text
        text = re.sub(r"""^="(.*)"$|^'(?=[\d=+@-])""", r"\1", text)
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def _rows(
    file: str,
    header: list[str],
    body: Sequence[Line],
    headings: _Headings,
    is_header: Callable[[Collection[str]], bool],
) -> Iterator[Row]:
    places = headings.places(header)
    may_be_heading: dict[str, bool] = {}
    for number, raw in body:
        if number % 5000 == 0:
            checkpoint("Reading the spreadsheet", number / body[-1][0])
        cells = [_tidy(cell) for cell in raw]
        first = next(filter(None, cells), "")
        if first not in may_be_heading:
            may_be_heading[first] = headings.is_known(first)
        if (
            may_be_heading[first]
            and len(again := headings.places(cells)) * 2 > len(places)
            and is_header(again)
        ):
            header, places = cells, again
        elif any(cells[len(header) :]):
            cause = (
                "This row has more cells than the header. Put quotes around a cell that holds the delimiter."
            )
            raise DomainError(file, number, cause)
        elif first and not first.startswith(("# ", "```")):
            present = ((meaning, cells[at]) for meaning, at in places.items() if at < len(cells))
            yield Row(
                file, number, {key: cell for key, cell in present if cell.lower() not in _BLANKS}, first
            )


def _decoded(content: bytes) -> str:
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def _readings(path: Path) -> Iterator[tuple[str, Iterator[Line]]]:
    """Each way to see the file as a grid: every named sheet, or the text under every delimiter."""
    content = read_bytes(path)
    if not content.strip():
        raise TutorError(f"{path} is empty.")
    if content.startswith(b"PK\x03\x04"):
        for name, lines in _sheets(content, path):
            yield name, iter(lines)
    elif content.startswith(b"\xd0\xcf\x11\xe0"):
        raise TutorError(f"{path} is an old or password-protected Excel file. Save it as .xlsx or CSV.")
    else:
        text = _decoded(content)
        for delimiter in ",;\t|":
            yield "", _lines(text, delimiter, path)


def _lines(text: str, delimiter: str, path: Path) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    has_odd_quotes = text.count('"') % 2
    for number, cells in enumerate(reader, 1):
        # An unclosed quote takes the rows below it into one cell, and their courses would be lost.
        if has_odd_quotes and len(cells) > 1 and any("\n" in cell for cell in cells):
            raise DomainError(str(path), number, "A quote opens in this row and is never closed.")
        yield number, cells


def _sheets(content: bytes, path: Path) -> list[tuple[str, list[Line]]]:
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist()) > limits.WORKBOOK_BYTES:
            raise TooLargeError(f"{path} unpacks to over the limit of {limits.WORKBOOK_BYTES // 10**6} MB.")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = []
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some programs save a wrong size, which would cut rows off
                rows = enumerate(sheet.iter_rows(values_only=True), 1)
                lines = [(number, [_cell_text(value) for value in row]) for number, row in rows if any(row)]
                width = max((len(cells) for _, cells in lines), default=0)
                if sheet.sheet_state == "visible":
                    sheets.append(
                        (sheet.title, [(n, cells + [""] * (width - len(cells))) for n, cells in lines])
                    )
            return sheets
    except TutorError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise TutorError(
            f"{path} is not an Excel workbook that I can read. Save it as .xlsx or CSV."
        ) from error


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value).removesuffix(" 00:00:00")
