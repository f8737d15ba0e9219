"""The map of a domain in which two variables place the agent on a grid."""

from collections.abc import Mapping
from dataclasses import dataclass, field

PLAIN = "."


@dataclass(frozen=True, eq=False)
class Grid:
    """Cells are addressed by the positions of the two variables' values."""

    down: int  # the variable that gives the row
    across: int
    letters: tuple[str, ...]  # a letter for each cell, row by row in the order of `down`'s values
    legend: Mapping[str, str] = field(default_factory=dict)  # letter → a noun phrase: "the cliff", "a hole"
    upward: bool = False  # the first row is drawn at the bottom
    walls: frozenset[tuple[int, int]] = frozenset()  # the cells with a wall along their right side

    def place(self, row: int, column: int) -> str:
        """What a cell is, or nothing if it is plain."""
        return self.legend.get(self.letters[row][column], "")
