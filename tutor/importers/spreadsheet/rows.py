"""A row of a table, and the table."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from tutor.errors import DomainError

_TOTAL = re.compile(r"(\w+ |sub-?)?totals?( credits?| hours| credit hours| units)?:?", re.I)
_UNKNOWN = re.compile(r"\?+|tb[adc]|unknown|var(\.|ies|iable)?", re.I)


@dataclass(frozen=True, slots=True)
class Row:
    file: str  # with the sheet, where several were read
    number: int
    cells: Mapping[str, str]  # by what the column means; blank cells are left out
    first: str  # its first cell with anything in it, in whatever column
    others: Mapping[str, str] = field(default_factory=dict)  # the filled cells of the unused columns
    headings: Mapping[str, str] = field(default_factory=dict)  # of the header above it, by meaning
    sheet: str = ""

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
        """A number from 0 up, with a decimal point or comma. None if the cell is blank, "?" or "TBD"."""
        if not self[column] or _UNKNOWN.fullmatch(self[column]):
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
    unused: tuple[str, ...]  # the other headings, and "column F" for one that has cells but no heading
    rows: tuple[Row, ...]
    notes: tuple[str, ...] = ()  # what to tell the user of its sheets and cells
