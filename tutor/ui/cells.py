"""Laying out styled text in terminal cells. All outside text enters the screen through `text`."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from textual.content import Content

from tutor.language.plain_text import printable

# Each style that carries a meaning has a part that shows without colour.
MARKED = "bold $text-primary"
RELEVANT = "bold $text-accent"
LIT = "bold reverse $text-accent"
SUPPOSED = "italic $text-warning"
QUIET = "$text-muted"
POINTER = "►"

_UNBROKEN_SPACE = re.compile(r"(?<=[A-Z]{2}) (?=\d)| (?=►)|(?<=◄) ")
_GLUE = "\ue000"  # a private character, since Textual breaks lines at a no-break space too


def text(words: str, style: str = "") -> Content:
    """The words as they are: never read as markup, and with no control characters."""
    return Content.styled(printable(words), style)


def one_line(words: str) -> str:
    return " ".join(printable(words.replace("\r", "\n")).split())


def wrap(content: Content, width: int) -> list[Content]:
    """A code such as "CS 374" stays on one line, and an arrow with its word."""
    glued = Content(_UNBROKEN_SPACE.sub(_GLUE, content.plain), list(content.spans))
    return [
        Content(line.plain.replace(_GLUE, " "), list(line.spans)).rstrip()
        for line in glued.wrap(max(width, 2))
    ]


def widest(cells: Sequence[Content]) -> int:
    return max((cell.cell_length for cell in cells), default=0)


def row(*cells: tuple[Content, int], right: Sequence[int] = (), gap: int = 1) -> list[Content]:
    """Cells side by side, each wrapped to its width. Those at the `right` positions align right."""
    columns = []
    for at, (content, width) in enumerate(cells):
        if width > 0:
            lines = [content] if content.cell_length <= width else wrap(content, width)
            columns.append(
                [line.right(width) if at in right else line.truncate(width, pad=True) for line in lines]
            )
    blanks = [Content.blank(width) for _, width in cells if width > 0]
    return [
        Content(" " * gap).join(part or blank for part, blank in zip(parts, blanks, strict=True))
        for parts in zip_longest(*columns)
    ]


def hanging(lead: Content, content: Content, width: int) -> list[Content]:
    """Wrapped text that keeps clear of its bullet."""
    return beside(lead, wrap(content, width - lead.cell_length))


def beside(lead: Content, lines: Sequence[Content]) -> list[Content]:
    first, *rest = lines
    return [lead + first, *(line.pad_left(lead.cell_length) for line in rest)]


def share(wanted: Sequence[int], room: int) -> list[int]:
    """Divide the room evenly, but give nobody more than they want."""
    given = list(wanted)
    for served, at in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        given[at] = min(wanted[at], max(room // (len(wanted) - served), 1))
        room -= given[at]
    return given


def stacked(lines: Sequence[Content]) -> Content:
    return Content("\n").join(lines)
