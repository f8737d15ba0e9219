"""Tables as people save them: CSV with any usual delimiter and encoding, or .xlsx."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from tutor.errors import DomainError, TutorError
from tutor.files import read_bytes
from tutor.importers.spreadsheet.cells import FAULTS, UNSAVED, as_meant, as_shown, column_letters
from tutor.importers.spreadsheet.grids import Grid, Line, decoded, is_workbook, read_text, text_grids
from tutor.importers.spreadsheet.headings import Columns, Headings
from tutor.importers.spreadsheet.rows import Row, Table
from tutor.progress import checkpoint

__all__ = ["Columns", "NoHeaderError", "Row", "Table", "read_table", "read_text"]

IsHeader = Callable[[Collection[str]], bool]

_HEADER_WITHIN = 60
_PART_OF_A_PROGRAMME = re.compile(
    r"(year|yr|y|term|semester|sem|level|stage|part) ?\d{1,3}|\w+ (year|term|semester)"
    r"|(freshman|sophomore|junior|senior)s?",
    re.I,
)


class NoHeaderError(TutorError):
    """The file is not the kind of table that was wanted."""


def _is_named_as_part(sheet: str, _: Collection[str]) -> bool:
    return bool(_PART_OF_A_PROGRAMME.fullmatch(sheet.strip()))


def read_table(
    path: Path,
    columns: Columns,
    is_header: IsHeader,
    wanted: str,
    *,
    named: Mapping[str, str] | None = None,
    verbatim: Collection[str] = (),
    is_part: Callable[[str, Collection[str]], bool] = _is_named_as_part,
) -> Table:
    """`is_header` says whether these columns make the header; `wanted` describes one, for an error.

    `named` gives the user's own heading for some columns. In the `verbatim` ones, "NA" is no blank and "1.0"
    is not "1". Several sheets are read as one if `is_part` holds of each one's name and columns.
    """
    content, reader = read_bytes(path), _Reader(Headings(columns, named or {}), is_header, verbatim)
    if is_workbook(content):
        from tutor.importers.spreadsheet.workbook import sheet_grids

        grids = sheet_grids(content, path)
    else:
        grids = text_grids(decoded(content), path)
    parts = [part for grid in grids if not grid.is_hidden and (part := reader.part(grid))]
    if not parts:
        raise NoHeaderError(f"{path} has no header row that I recognise. It needs {wanted}.")
    if not parts[0].grid.sheet:
        parts = [max(parts, key=lambda part: len(part.columns))]
    sheets = [part.grid.sheet for part in parts]
    if len(parts) > 1 and not all(is_part(part.grid.sheet, part.columns) for part in parts):
        raise TutorError(f"{path} has several sheets that fit: {', '.join(sheets)}. Save one on its own.")
    rows: list[Row] = []
    for part in parts:
        rows += reader.rows(f"{path}, sheet {part.grid.sheet}" if len(parts) > 1 else str(path), part)
    return Table(
        str(path),
        tuple(tuple(filter(None, map(as_shown, cells))) for part in parts for _, cells in part.above),
        reader.used,
        tuple(reader.unused),
        tuple(rows),
        (*_sheet_notes(sheets, grids), *(note for part in parts for note in part.grid.notes)),
    )


def _sheet_notes(read: Sequence[str], grids: Iterable[Grid]) -> Iterator[str]:
    if len(read) > 1:
        yield f"Sheets read as one: {', '.join(read)}."
    if skipped := [grid.sheet + " (hidden)" * grid.is_hidden for grid in grids if grid.sheet not in read]:
        yield f"Sheets not read: {', '.join(skipped)}."


@dataclass(frozen=True)
class _Part:
    grid: Grid
    columns: Collection[str]
    above: Sequence[Line]
    lines: Iterator[Line]  # from the header on


class _Reader:
    def __init__(self, headings: Headings, is_header: IsHeader, verbatim: Collection[str]) -> None:
        self._headings, self._is_header, self._verbatim = headings, is_header, verbatim
        self.used: dict[str, str] = {}
        self.unused: dict[str, None] = {}

    def part(self, grid: Grid) -> _Part | None:
        top = list(islice(grid.lines, _HEADER_WITHIN))
        headers = [(at, self._headings.places(cells)) for at, (_, cells) in enumerate(top)]
        if not (fitting := [(at, places) for at, places in headers if self._is_header(places)]):
            return None
        # A row that names a column or two may be a title, but a first section may lack a column.
        fullest = max((places for _, places in fitting), key=len)
        at = next(at for at, places in fitting if len(places) * 2 > len(fullest))
        return _Part(grid, fullest, top[:at], chain(top[at:], grid.lines))

    def rows(self, file: str, part: _Part) -> Iterator[Row]:
        header: list[str] = []
        places: dict[str, int] = {}
        may_be_heading: dict[str, bool] = {}
        for number, raw in part.lines:
            if number % 5000 == 0:
                checkpoint("Reading the spreadsheet", 0)
            cells = [as_shown(cell) for cell in raw]
            first = next(filter(None, cells), "")
            if first not in may_be_heading:
                may_be_heading[first] = self._headings.is_known(first)
            is_candidate = not header or may_be_heading[first] or cells == header
            again = self._headings.places(cells) if is_candidate else {}
            if len(again) * 2 > len(places) and self._is_header(again):
                header, places = cells, again
                headings, others = self._columns(header, places)
            elif not part.grid.sheet and any(cells[len(header) :]):
                cause = "This row has more cells than the header."
                raise DomainError(file, number, f"{cause} Put quotes around a cell that holds the delimiter.")
            elif first and not first.startswith(("# ", "```")):
                used = self._used_cells(file, number, cells, places)
                rest = self._other_cells(cells, others, places.values())
                yield Row(file, number, used, first, rest, headings, part.grid.sheet)

    def _columns(self, header: list[str], places: dict[str, int]) -> tuple[dict[str, str], dict[int, str]]:
        """The headings that are used, by meaning, and the others, by place."""
        headings = {meaning: header[at] for meaning, at in places.items()}
        others = {at: cell for at, cell in enumerate(header) if cell and at not in places.values()}
        self.used = headings | self.used
        self.unused |= dict.fromkeys(others.values())
        return headings, others

    def _used_cells(self, file: str, number: int, cells: list[str], places: dict[str, int]) -> dict[str, str]:
        used = {}
        for meaning, at in places.items():
            cell = cells[at] if at < len(cells) else ""
            if cell in FAULTS:
                raise DomainError(file, number, _fault(f"{column_letters(at)}{number}", cell))
            if text := cell if meaning in self._verbatim else as_meant(cell):
                used[meaning] = text
        return used

    def _other_cells(self, cells: list[str], others: dict[int, str], used: Collection[int]) -> dict[str, str]:
        rest = {
            others.get(at) or f"column {column_letters(at)}": text
            for at, cell in enumerate(cells)
            if cell and at not in used and (text := as_meant(cell))
        }
        self.unused |= dict.fromkeys(rest)
        return rest


def _fault(reference: str, cell: str) -> str:
    if cell == UNSAVED:
        return f"Cell {reference} is a formula with no saved value. Open the file in Excel and save it."
    return f"Cell {reference} holds the error {cell}. Put the right value there."
