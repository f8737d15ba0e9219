"""What each column of a header means."""

import re
from collections.abc import Mapping, Sequence

from rapidfuzz import fuzz, process

from tutor.importers.spreadsheet.cells import as_shown

# What a column means → the headings that it goes by, the surest first, separated by commas.
Columns = Mapping[str, str]

_MISSPELT = 90


class Headings:
    def __init__(self, columns: Columns, named: Mapping[str, str]) -> None:
        """`named` gives the one heading of some columns, in place of their usual ones."""
        self._meanings = {
            heading_key(name): (rank, meaning)
            for meaning, names in columns.items()
            for rank, name in enumerate(names.split(","))
            if meaning not in named
        }
        self._named = {as_shown(heading).casefold(): (-1, meaning) for meaning, heading in named.items()}

    def is_known(self, cell: str) -> bool:
        return heading_key(cell) in self._meanings or cell.casefold() in self._named

    def places(self, cells: Sequence[str]) -> dict[str, int]:
        """Where each meaning's column is, if this row is the header."""
        ranked = [(*found, at) for at, cell in enumerate(cells) if cell and (found := self._meaning(cell))]
        return {meaning: at for _, meaning, at in sorted(ranked, reverse=True)}

    def _meaning(self, cell: str) -> tuple[int, str] | None:
        key = heading_key(cell)
        if key not in self._meanings and len(key) > 6:
            nearest = process.extractOne(key, list(self._meanings), scorer=fuzz.ratio, score_cutoff=_MISSPELT)
            key = nearest[0] if nearest else key
        return self._named.get(as_shown(cell).casefold()) or self._meanings.get(key)


def heading_key(text: str) -> str:
    """Without case, punctuation or a remark in brackets. The signs of "A-" and "DFW %" stay."""
    plain = re.sub(r"(?<=\S)\s*\(.*\)", "", as_shown(text[:200]).casefold()).replace("#", "number")
    return re.sub(r"[^\w+-]|_|-(?=.)", "", re.sub("[−–]", "-", plain)) + "%" * ("%" in text)
