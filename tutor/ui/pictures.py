"""An answer's blocks, drawn as lines for a given width. Labels wrap and are never cut."""

import re
from collections.abc import Sequence
from typing import assert_never

from textual.content import Content

from tutor.language.blocks import Balance, Bar, Bars, Block, Diagram, Table, Timeline
from tutor.language.wording.coaching_menu import MenuItem
from tutor.ui.cells import LIT, MARKED, POINTER, QUIET, beside, hanging, row, share, text, widest, wrap

LONGEST_BAR = 24
SHORTEST_BAR = 5
BULLET = re.compile(r" *(?:[-•*]|\d+[.)])? +|")


def draw(blocks: Sequence[Block], width: int) -> list[Content]:
    """The blocks' lines, with a blank one between blocks."""
    return [line for block in blocks for line in (Content(), *_draw(block, width))][1:]


def _draw(block: Block, width: int) -> list[Content]:
    match block:
        case str():
            return [line for item in block.split("\n") for line in _item(item, width)]
        case Bars():
            return [line for lines in bar_rows(block, width) for line in lines]
        case Balance():
            return _balance(block, width)
        case Timeline():
            return _timeline(block, width)
        case Table():
            return _table(block, width)
        case Diagram():
            return diagram_lines(block)
        case _:
            assert_never(block)


def _item(item: str, width: int) -> list[Content]:
    bullet = next(BULLET.finditer(item[:8])).group()
    return hanging(text(bullet, QUIET), text(item[len(bullet) :]), width)


def bar(length: float, width: int, style: str) -> Content:
    """Whatever is above zero shows, however small."""
    cells = max(1, round(min(length, 1) * width)) if length > 0 else 0
    return Content.styled("▆" * cells, style)


def _label_and_bar(labels: Sequence[Content], room: int, bars: int) -> tuple[int, int]:
    """The widths of a label and of each of `bars` bars. Bars shrink before labels wrap."""
    length = max(SHORTEST_BAR, min(LONGEST_BAR, (room - widest(labels)) // max(bars, 1))) if bars else 0
    return max(min(widest(labels), room - bars * length), 2), length


def _number(entry: Bar, place: int) -> str:
    return str(entry.number if isinstance(entry, MenuItem) else place)


def bar_rows(bars: Bars, width: int) -> list[list[Content]]:
    """The lines of each row of a ranking."""
    styles = [MARKED if entry.marked else "" for entry in bars.rows]
    leads = [
        text(POINTER[0] * entry.marked + (_number(entry, at) if bars.numbered else ""), style or QUIET)
        for at, (entry, style) in enumerate(zip(bars.rows, styles, strict=True), 1)
    ]
    labels = [text(entry.label, style) for entry, style in zip(bars.rows, styles, strict=True)]
    figures = [text(entry.figure, style) for entry, style in zip(bars.rows, styles, strict=True)]
    lead_width, figure_width = widest(leads), min(widest(figures), width * 2 // 5)
    drawn = any(entry.length > 0 for entry in bars.rows)
    room = width - sum(part + 1 for part in (lead_width, figure_width) if part) - drawn
    label_width, length = _label_and_bar(labels, room, drawn)
    rows = []
    for entry, lead, label, figure in zip(bars.rows, leads, labels, figures, strict=True):
        filled = bar(entry.length, length, "$primary" if entry.marked else "$secondary")
        lines = _flowed(label, label_width, width - lead_width - bool(lead_width))
        ending = row((lines.pop(), label_width), (filled, length), (figure, figure_width), right=(2,))
        indent = lead.right(lead_width).pad_right(bool(lead_width))
        rows.append(beside(indent, [*lines, *ending]))
    return rows


def _flowed(label: Content, last_width: int, width: int) -> list[Content]:
    """A long label takes the whole width, but for a last line that leaves room for its bar."""
    if label.cell_length <= last_width:
        return [label]
    lines = wrap(label, width)
    return lines if lines[-1].cell_length <= last_width else [*lines, Content()]


def _balance(balance: Balance, width: int) -> list[Content]:
    labels = [text(entry.label, "bold" if entry.marked else "") for entry in balance.rows]
    figures = [text(entry.figure, "bold" if entry.marked else "") for entry in balance.rows]
    figure_width = min(widest(figures), width // 3)
    label_width, half = _label_and_bar(labels, width - figure_width - 3, 2)
    axis = label_width + 1 + half
    sides = (
        wrap(text(f"◄ {balance.left}", "bold $text-warning"), axis - 1),
        wrap(text(f"{balance.right} ►", MARKED), width - axis - 2),
    )
    height = max(map(len, sides))
    left, right = ([Content()] * (height - len(side)) + side for side in sides)
    rule = Content.styled("│", QUIET)
    lines = [Content(" ").join((a.right(axis - 1), rule, b)) for a, b in zip(left, right, strict=True)]
    for entry, label, figure in zip(balance.rows, labels, figures, strict=True):
        against = bar(-entry.length, half, "$warning").right(half)
        chart = against + rule + bar(entry.length, half, "$primary")
        first, *rest = row((label, label_width), (chart, 2 * half + 1), (figure, figure_width), right=(2,))
        lines += [first, *(_with_axis(line, axis, rule) for line in rest)]
    return lines


def _with_axis(line: Content, axis: int, rule: Content) -> Content:
    before = line.truncate(axis)
    return before + rule + line[len(before) + 1 :]


def _timeline(timeline: Timeline, width: int) -> list[Content]:
    lines = []
    for at, stop in enumerate(timeline.stops, 1):
        said = wrap(text(stop.when, "bold") + "  " + text(stop.what), width - 2)
        said += wrap(text(stop.note, QUIET), width - 2) if stop.note else []
        track = "  " if at == len(timeline.stops) else "│ "
        lines += [Content.styled(track if y else "● ", "$primary") + line for y, line in enumerate(said)]
    return lines


def _table(table: Table, width: int) -> list[Content]:
    header = [text(cell, "bold") for cell in table.header]
    rows = [[text(cell) for cell in cells] for cells in table.rows]
    columns = list(zip(*filter(None, (header, *rows)), strict=False))
    room = width - 2 * (len(columns) - 1)
    # A table whose words can't all fit is drawn whole, and scrolls sideways.
    least = [
        max((len(word) for cell in cells for word in cell.plain.split()), default=1) for cells in columns
    ]
    spare = share(
        [max(widest(cells) - size, 0) for cells, size in zip(columns, least, strict=True)], room - sum(least)
    )
    widths = [size + (more if room > sum(least) else 0) for size, more in zip(least, spare, strict=True)]
    figures = [at for at, cells in enumerate(columns) if all(map(_is_figure, cells[bool(header) :]))]

    def lines(cells: Sequence[Content]) -> list[Content]:
        return row(*zip(cells, widths, strict=False), right=figures, gap=2)

    rule = [Content.styled("─" * size, QUIET) for size in widths]
    return [line for cells in ([header, rule, *rows] if header else rows) for line in lines(cells)]


def _is_figure(cell: Content) -> bool:
    return re.fullmatch(r"[-−+±<>≈\d\s.,%]*", cell.plain) is not None


def diagram_lines(diagram: Diagram) -> list[Content]:
    whole = Content().join(text(words, LIT if lit else "") for words, lit in diagram.spans)
    return [line.rstrip() for line in whole.rstrip().expand_tabs().split("\n", allow_blank=True)]
