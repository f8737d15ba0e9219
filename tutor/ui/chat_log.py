"""The conversation so far. Only what can be seen is drawn, so the 500th turn costs what the 5th did."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from textual.content import Content
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip
from textual.style import Style
from textual.visual import Visual

from tutor.dialogue.turn import Turn
from tutor.language.blocks import Block
from tutor.ui.cells import MARKED, QUIET, hanging, text, widest
from tutor.ui.pictures import draw

WIDEST_TEXT = 100
ROOMY = 60  # from here on, a column can be spared to keep the text off the scrollbar


@dataclass(frozen=True)
class Question:
    words: str


@dataclass(frozen=True)
class Notice:
    """Something that the app says, as against the tutor."""

    words: str
    error: bool = False


Entry = Question | Notice | tuple[Block, ...]


def _entry_lines(entry: Entry, width: int) -> list[Content]:
    if isinstance(entry, Question):
        return hanging(Content.styled("> ", MARKED), text(entry.words, MARKED), width)
    if isinstance(entry, Notice):
        lead, style = ("! ", "$text-error") if entry.error else ("", f"italic {QUIET}")
        return hanging(Content.styled(lead, style), text(entry.words, style), width)
    return draw(entry, width)


class ChatLog(ScrollView, can_focus=False):
    def __init__(self) -> None:
        super().__init__()
        self.entries: list[Entry] = []
        self._first = 0  # earlier entries get their lines when the reader scrolls near them
        self._heights: list[int] = []  # of each entry from `_first` on
        self._lines: list[Content] = []
        self._width = 0
        self._widest = 0
        self._asked_at = 0  # the entry to keep in sight as its answer arrives
        self._following = True

    def recall(self, turns: Sequence[Turn]) -> None:
        """Begin with these, of which only the last few need drawing."""
        for turn in turns:
            self.entries += [turn.blocks] if turn.question is None else [Question(turn.question), turn.blocks]
        self._asked_at = len(self.entries)
        self._lay_out(len(self.entries))
        self._follow()

    def add(self, entry: Entry) -> None:
        if isinstance(entry, Question):
            self._asked_at, self._following = len(self.entries), True
        self.entries.append(entry)
        if self._width:
            self._lines += self._measure(len(self.entries) - 1, len(self._heights))
            self._follow()

    def turn(self, pages: int) -> None:
        """Scroll by a screen, less a line to keep the reader's place."""
        self._scroll_to_line(self.scroll_y + pages * max(self.size.height - 1, 1))

    @property
    def lines_below(self) -> int:
        return max(self.max_scroll_y - round(self.scroll_y), 0)

    def on_resize(self) -> None:
        room = self.scrollable_content_region.width
        width = min(room - (room > ROOMY), WIDEST_TEXT)
        if width > 0 and width != self._width:
            top = self._first + sum(end <= self.scroll_y for end in accumulate(self._heights))
            self._width = width
            following = self._following
            self._lay_out(self._asked_at if following else top)
            self._scroll_to_entry(max(top, self._first))
            self._following = following
        self._follow()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if new_value > old_value or new_value < self.max_scroll_y:  # else the log has only grown taller
            self._following = False
        if new_value < old_value and new_value < self.size.height and self._first:
            self.call_next(self._reach_back)

    def _reach_back(self) -> None:
        following = self._following
        added = self._draw_earlier()
        self._scroll_to_line(self.scroll_y + added)
        self._following = following

    def _lay_out(self, first: int) -> None:
        self._first, self._heights, self._lines, self._widest = first, [], [], 0
        if self._width:
            for at in range(first, len(self.entries)):
                self._lines += self._measure(at, len(self._heights))
            self._draw_earlier()

    def _draw_earlier(self) -> int:
        """Put two more screens of lines at the top, and say how many."""
        lines: list[Content] = []
        while self._first and len(lines) < 2 * self.app.size.height:
            self._first -= 1
            lines[:0] = self._measure(self._first, 0)
        self._lines[:0] = lines
        if self.text_selection:
            self.screen.clear_selection()
        return len(lines)

    def _measure(self, at: int, place: int) -> list[Content]:
        lines = [Content()] * self._spaced(at) + _entry_lines(self.entries[at], self._width)
        self._heights.insert(place, len(lines))
        self._widest = max(self._widest, widest(lines))
        return lines

    def _spaced(self, at: int) -> bool:
        """Whether a blank line comes first. An answer sits right under its question."""
        return 0 < at < len(self.entries) and not isinstance(self.entries[at - 1], Question)

    def _follow(self) -> None:
        """Show the latest answer from its question down, unless the reader has scrolled elsewhere."""
        if self._following:
            self._scroll_to_entry(self._asked_at)
            self._following = True
        else:
            self._scroll_to_line(self.scroll_y)

    def _scroll_to_entry(self, at: int) -> None:
        self._scroll_to_line(len(self._lines) - sum(self._heights[at - self._first :]) + self._spaced(at))

    def _scroll_to_line(self, y: float) -> None:
        self.virtual_size = Size(self._widest, len(self._lines))
        self.scroll_to(y=y, animate=False, immediate=True, force=True)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        width, y = self.size.width, y + top
        if y >= len(self._lines):
            return Strip.blank(width, self.rich_style)
        line = self._lines[y]
        if self.text_selection and (span := self.text_selection.get_span(y)):
            selected = Style.from_styles(self.screen.get_component_styles("screen--selection"))
            line = line.stylize(selected, span[0], None if span[1] < 0 else span[1])
        strips = Visual.to_strips(
            self, line, line.cell_length + 1, 1, self.visual_style, apply_selection=False
        )
        return strips[0].crop_extend(left, left + width, self.rich_style).apply_offsets(left, y)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        return selection.extract("".join(f"{line.plain}\n" for line in self._lines)), "\n"
