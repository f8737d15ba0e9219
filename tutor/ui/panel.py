"""The panel beside the chat: the state, the ranked choices and the schematic."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

from textual import on
from textual.app import ComposeResult
from textual.containers import Container, ScrollableContainer, Vertical
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.widgets import OptionList, Static

from tutor import limits
from tutor.language.blocks import Bar, Bars
from tutor.language.board import Board
from tutor.language.wording.coaching_menu import MenuItem
from tutor.ui.board import card_line, heading_line
from tutor.ui.cells import MARKED, POINTER, QUIET, RELEVANT, SUPPOSED, row, share, stacked, text, widest
from tutor.ui.listing import Listing
from tutor.ui.pictures import bar_rows, diagram_lines
from tutor.ui.prompt import Ask

if TYPE_CHECKING:
    from tutor.dialogue.reply import Reading, View

# What the state and the choices keep, titles included, before the schematic may have the rest.
LEAST_HEIGHTS = 3, 5
LEAST_LIST_WIDTH = 24
WIDEST_LIST = 60


@dataclass
class Edit(Message):
    """The user wants to change a variable."""

    reading: "Reading"


@dataclass
class Pick(Message):
    """The user has picked from the trainer's menu."""

    number: int


class Schematic(ScrollableContainer):
    """The diagram, scrolled to its highlighted part if it can't all be seen."""

    def compose(self) -> ComposeResult:
        yield Static()

    def show(self, lines: Sequence[Content], width: int, height: int) -> None:
        self.display, self.styles.height = bool(lines), height
        self.border_title = "Schematic" + " ▼" * (len(lines) >= height) + " ►" * (widest(lines) > width)
        self.query_one(Static).update(stacked(lines))
        lit = (
            Region(line[: span.start].cell_length, y, span.end - span.start, 1)
            for y, line in enumerate(lines)
            for span in line.spans
            if span.style
        )
        if region := next(lit, None):
            self.call_after_refresh(self.scroll_to_region, region, animate=False)


class Rows(Listing):
    """A titled list, whose rows come already wrapped."""

    _rows: Sequence[Content] = ()

    def show(self, title: str, rows: Sequence[Sequence[Content]], height: int) -> None:
        self.display, self.styles.height = bool(rows), height
        self.border_title = text(f"{title} ({len(rows)}) ▼" if _height(rows) > height else title)
        prompts = [stacked(lines) for lines in rows]
        if len(prompts) != len(self._rows) or not all(map(Content.is_same, prompts, self._rows)):
            self._rows = prompts
            self.set_options(prompts)

    def on_focus(self) -> None:
        self.highlighted = self.highlighted or 0


def _height(rows: Sequence[Sequence[Content]]) -> int:
    return sum(map(len, rows)) + bool(rows)


def _whole_rows(rows: Sequence[Sequence[Content]], height: int) -> int:
    """The greatest height up to this one that cuts no row short, since half a choice reads as another."""
    return max((end + 1 for end in accumulate(map(len, rows)) if end < height), default=height)


def _choice_rows(choices: Bars, width: int) -> list[list[Content]]:
    """Where labels would wrap, the bars give way. Rows that wrap even so are numbered, to tell them apart."""
    bare = tuple(replace(each, length=0) for each in choices.rows)
    for rows in (choices.rows, bare):
        drawn = bar_rows(Bars(rows, numbered=any(isinstance(each, MenuItem) for each in rows)), width)
        if all(len(lines) == 1 for lines in drawn):
            return drawn
    return bar_rows(Bars(bare, numbered=True), width)


@lru_cache(maxsize=2 * limits.VARIABLES)  # few of them change from turn to turn
def _reading_row(reading: "Reading", width: int) -> list[Content]:
    style = RELEVANT if reading.relevant else SUPPOSED * reading.supposed
    label, value = text(reading.label, style), text("if " * reading.supposed + reading.value, style)
    room = width - 3
    value_width = share([label.cell_length, value.cell_length], room)[1]
    pointer = text(POINTER * reading.relevant, RELEVANT)
    return row((pointer, 1), (label, room - value_width), (value, value_width), right=(2,))


def _progress_row(bar: Bar, width: int) -> Content:
    label = text(bar.label, QUIET * (bar.length >= 1)).truncate(
        width - len(bar.figure) - 1, ellipsis=True, pad=True
    )
    return label + text(f" {bar.figure}", MARKED * (bar.length >= 1))


class Panel(Container):
    """Its parts are stacked. With the whole screen to itself, it puts the schematic at the side."""

    def __init__(self) -> None:
        super().__init__()
        self.view: View | None = None
        self.state, self.choices, self.schematic = Rows(id="state"), Rows(id="choices"), Schematic()
        self._lists = Vertical(self.state, self.choices, id="lists")
        self._readings: Sequence[Reading] = ()  # in the order shown
        self._diagram: Sequence[Content] = ()
        self._board: Board | None = None  # if it is shown, in place of the state and the choices

    def compose(self) -> ComposeResult:
        yield self._lists
        yield self.schematic

    @property
    def schematic_width(self) -> int:
        return widest(self._diagram)

    def show(self, view: "View | None") -> None:
        self.view, self._board = view, view.board if view else None
        self._diagram = diagram_lines(view.schematic) if view and view.schematic else ()
        self.remove_class("-faded")
        self._fit()

    def show_state(self) -> None:
        """In place of the board, until the next answer."""
        self._board = None
        self._fit()

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        view, (width, height) = self.view, self.size
        self._lists.display = self.schematic.display = view is not None and width >= LEAST_LIST_WIDTH
        if view is None or not self._lists.display:
            return
        beside_schematic = width - self.schematic_width - 2
        aside = self.has_class("-whole") and beside_schematic >= LEAST_LIST_WIDTH
        self.set_class(aside, "-aside")
        if aside:
            self._fit_lists(view, min(beside_schematic, WIDEST_LIST), height, 0)
            self.schematic.show(self._diagram, width, height)
        else:
            below = self._fit_lists(view, width, height, len(self._diagram) + bool(self._diagram))
            self.schematic.show(self._diagram, width, below)

    def _fit_lists(self, view: "View", width: int, height: int, below: int) -> int:
        """Gives the height that is left, of the `below` lines that are wanted under the lists."""
        self._lists.styles.width = width
        width -= 1  # for the scrollbar
        if self._board:
            self._fit_board(self._board, width, height)
            return 0
        self._readings = view.readings
        state = [_reading_row(reading, width) for reading in view.readings]
        choices = _choice_rows(view.choices, width)
        wanted = _height(state), _height(choices)
        self.set_class(sum(wanted) + below + 2 <= height, "-airy")

        least_state, least_choices = map(min, wanted, LEAST_HEIGHTS)
        room = max(height - below, least_state + least_choices)
        choices_height = _whole_rows(choices, max(share(wanted, room)[1], least_choices))
        state_height = min(wanted[0], room - choices_height)
        if state_height < wanted[0]:
            self._readings = sorted(view.readings, key=lambda each: (not each.relevant, not each.supposed))
            state = [_reading_row(reading, width) for reading in self._readings]
        self.state.show("Supposed state" if view.supposing else "State", state, state_height)
        has_figures = any(each.figure for each in view.choices.rows)
        self.choices.show("Choices, in points" if has_figures else "Choices", choices, choices_height)
        return max(min(below, height - state_height - choices_height), 0)

    def _fit_board(self, board: Board, width: int, height: int) -> None:
        self._readings = ()
        progress = [[_progress_row(each, width)] for each in board.progress.rows]
        plan = [
            [heading_line(column, width), *(card_line(card, width) for card in column.cards)]
            for column in board.columns
            if column.load
        ]
        above = min(_height(progress), max(height // 3, height - _height(plan)))
        self.remove_class("-airy")
        self.state.show("Progress", progress, above)
        self.choices.show("Plan · F10 to rearrange", plan, height - above)

    @on(OptionList.OptionSelected, "#state")
    def _edit(self, event: OptionList.OptionSelected) -> None:
        if event.option_index < len(self._readings):
            self.post_message(Edit(self._readings[event.option_index]))

    @on(OptionList.OptionSelected, "#choices")
    def _ask_about(self, event: OptionList.OptionSelected) -> None:
        if self._board:
            asked = [column.question for column in self._board.columns if column.load]
            self.post_message(Ask(asked[min(event.option_index, len(asked) - 1)]))
            return
        if self.view is None or event.option_index >= len(self.view.choices.rows):
            return
        choice = self.view.choices.rows[event.option_index]
        if isinstance(choice, MenuItem):
            self.post_message(Pick(choice.number))
        else:
            self.post_message(Ask("why?" if choice.marked else f"why not {choice.label}?"))
