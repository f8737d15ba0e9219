"""The sheets of an .xlsx file, as they look on the screen."""

import io
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import iterparse
from zipfile import ZipFile

from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import column_index_from_string, coordinate_to_tuple

from tutor import limits
from tutor.errors import TooLargeError, TutorError
from tutor.importers.spreadsheet.cells import UNSAVED
from tutor.importers.spreadsheet.grids import Grid
from tutor.progress import checkpoint

_Rows = dict[int, dict[int, str]]  # the filled cells, by row and column, each counted from 1


def sheet_grids(content: bytes, path: Path) -> list[Grid]:
    """The sheets that have anything in them."""
    if not content.startswith(b"PK"):
        raise TutorError(f"{path} is an old or password-protected Excel file. Save it as .xlsx or CSV.")
    try:
        archive = ZipFile(io.BytesIO(content))
        if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
            raise TooLargeError(f"{path} unpacks to over the limit of {limits.WORKBOOK_BYTES // 10**6} MB.")
        with warnings.catch_warnings(action="ignore"):
            reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True)
            reader.read()
            parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
            grids = (_grid(sheet, archive.read(parts[sheet.title])) for sheet in reader.wb.worksheets)
            return list(filter(None, grids))
    except TutorError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise TutorError(
            f"{path} is not an Excel workbook that I can read. Save it as .xlsx or CSV."
        ) from error


def _grid(sheet: Any, xml: bytes) -> Grid | None:
    sheet.reset_dimensions()  # some programs save a wrong size, which would cut rows off
    rows: _Rows = {}
    most = limits.SPREADSHEET_COLUMNS
    letters = map(bytes.decode, set(re.findall(rb'[<:]c [^>]*?r="([A-Z]+)', xml)))
    used = {name: column_index_from_string(name) for name in letters}
    far = [name for name, column in used.items() if column > most]
    # Unbounded, each row would be padded out to its last cell.
    width = max((column for column in used.values() if column <= most), default=1) if far else None
    for number, cells in enumerate(sheet.iter_rows(max_col=width), 1):
        if number % 5000 == 0:
            checkpoint("Reading the spreadsheet", 0)
        if filled := {c.column: text for c in cells[:most] if c is not EMPTY_CELL and (text := _text(c))}:
            rows[number] = filled
    merged = []
    for kind, reference in _unsaved_and_merged(xml):
        if kind == "mergeCell":
            merged += [reference] * _fill_down(rows, reference)
        elif (at := coordinate_to_tuple(reference))[1] <= most:
            rows.setdefault(at[0], {})[at[1]] = UNSAVED
    lists = {
        "Merged cells, taken to apply to each of their rows": merged,
        f"Columns not read, being past the first {most}": sorted(far),
    }
    notes = [f"{what}: {_some(names)}." for what, names in lists.items() if names]
    lines = ((n, [rows[n].get(at + 1, "") for at in range(max(rows[n]))]) for n in sorted(rows))
    return Grid(lines, sheet.title, sheet.sheet_state != "visible", notes) if rows else None


def _some(names: list[str]) -> str:
    return ", ".join(names[:8]) + " and others" * (len(names) > 8)


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value).removesuffix(" 00:00:00").strip()
    return f"{value * 100:.15g}%" if cell.has_style and "%" in cell.number_format else f"{value:.15g}"


def _unsaved_and_merged(xml: bytes) -> Iterator[tuple[str, str]]:
    """openpyxl's streaming reader shows neither a formula with no saved value nor a merged range."""
    if not re.search(rb"[<:](f[ >/]|mergeCell )", xml):
        return
    for _, element in iterparse(io.BytesIO(xml)):
        kind = _local(element.tag)
        if kind == "mergeCell":
            yield kind, element.attrib["ref"]
        elif kind == "c":
            parts = {_local(part.tag): part.text for part in element}
            is_text = "is" in parts or (element.get("t") == "str" and "v" in parts)  # which may be empty
            if "f" in parts and not parts.get("v") and not is_text:
                yield kind, element.attrib["r"]
        elif kind == "row":
            element.clear()


def _local(tag: str) -> str:
    return tag.rpartition("}")[2]


def _fill_down(rows: _Rows, reference: str) -> bool:
    """Whether there was anything to fill. A cell merged across is a heading, so it stays in its column."""
    (top, column), (bottom, _) = (coordinate_to_tuple(reference.split(":")[at]) for at in (0, -1))
    if not (text := rows.get(top, {}).get(column)):
        return False
    spanned = range(top + 1, bottom + 1)
    below = [number for number in min(rows, spanned, key=len) if number in rows and number in spanned]
    for number in below:
        rows[number][column] = text
    return bool(below)
