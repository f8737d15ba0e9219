"""The text form of an answer, for line mode, `ask` and transcripts."""

import re
import textwrap
from collections.abc import Iterable, Sequence

from tutor.language.blocks import Balance, Bars, Block, Diagram, Table, Timeline

_BAR_WIDTH = 10
# Controls but the line feed, halves of surrogate pairs, and marks that reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")
_WITHIN_A_CODE = re.compile(r"(?<=[A-Z]{2}) (?=\d)")  # as in "CS 374", which is not broken over two lines
_GLUE = "\x00"
_LIST_MARK = re.compile(r"- |\d+\. ")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text.replace("\t", " "))


def as_text(blocks: Iterable[Block], width: int | None = None) -> str:
    return printable("\n".join(line.rstrip() for block in blocks for line in _lines(block, width)))


def _lines(block: Block, width: int | None) -> list[str]:
    match block:
        case str():
            return [part for line in block.split("\n") for part in _wrapped(line, width)]
        case Bars():
            rows = [
                (f"{at}." if block.numbered else "", row.label, _bar(row.length, _BAR_WIDTH), row.figure)
                for at, row in enumerate(block.rows, 1)
            ]
            return _aligned(rows, width)
        case Balance():
            half = _BAR_WIDTH // 2
            rows = [
                ("", row.label, f"{_bar(-row.length, half):>{half}}|{_bar(row.length, half)}", row.figure)
                for row in block.rows
            ]
            heading = f"Left favours {block.left}; right favours {block.right}."
            return _wrapped(heading, width) + _aligned(rows, width)
        case Timeline():
            stops = [
                (stop.when, f"{stop.what} ({stop.note})" if stop.note else stop.what) for stop in block.stops
            ]
            return _aligned(stops, width)
        case Table():
            return _aligned([block.header, *block.rows], width)
        case Diagram():
            return _pointed(block)


def _pointed(diagram: Diagram) -> list[str]:
    """Text has no highlight, so an arrow points at each line that has one."""
    lines = []
    for spans in diagram.lines():
        line = "".join(text for text, _ in spans)
        lines.append(f"{line.rstrip()}  <--" if any(is_lit for _, is_lit in spans) else line)
    return lines


def _bar(length: float, full: int) -> str:
    return "#" * max(1, round(length * full)) if length > 0 else ""


def _wrapped(line: str, width: int | None) -> list[str]:
    if width is None:
        return [line]
    mark = _LIST_MARK.match(line)
    indent = " " * mark.end() if mark else ""
    glued = _WITHIN_A_CODE.sub(_GLUE, printable(line))
    lines = textwrap.wrap(glued, max(width, 8), subsequent_indent=indent, break_on_hyphens=False)
    return [each.replace(_GLUE, " ") for each in lines] or [""]


def _aligned(rows: Sequence[Sequence[str]], width: int | None) -> list[str]:
    """Indented columns. The widest ones wrap if the table is too wide."""
    columns = [column for column in zip(*rows, strict=True) if any(column)]
    widths = [max(map(len, column)) for column in columns]
    while width and widths and sum(widths) + 2 * len(widths) > width and max(widths) > 12:
        widths[widths.index(max(widths))] -= 1
    lines = []
    for row in zip(*columns, strict=True):
        cells = [
            [cell] if len(cell) <= room else _wrapped(cell, room)
            for cell, room in zip(row, widths, strict=True)
        ]
        for at in range(max(map(len, cells))):
            parts = (cell[at] if at < len(cell) else "" for cell in cells)
            lines.append("".join(f"  {part:<{room}}" for part, room in zip(parts, widths, strict=True)))
    return lines
