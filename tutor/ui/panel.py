"""The panel beside the chat: the state, the ranked choices and the schematic."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual import on
from textual.app import ComposeResult
from textual.containers import Container, ScrollableContainer, Vertical
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.widgets import OptionList, Static

from tutor.ui.cells import POINTER, RELEVANT, SUPPOSED, row, share, stacked, text, widest
from tutor.ui.pictures import bar_rows, diagram_lines
from tutor.ui.prompt import Ask

if TYPE_CHECKING:
    from tutor.dialogue.reply import Reading, View

# What a list keeps, its title included, before the schematic may have the rest.
LEAST_LIST_HEIGHT = 4
LEAST_LIST_WIDTH = 24
WIDEST_LIST = 60


class Edit(Message):
    """The user wants to change a variable."""

    def __init__(self, reading: "Reading") -> None:
        super().__init__()
        self.reading = reading


class Schematic(ScrollableContainer):
    """The diagram, scrolled to its highlighted part if it can't all be seen."""

    def compose(self) -> ComposeResult:
        yield Static()

    def show(self, lines: Sequence[Content], height: int) -> None:
        self.display, self.styles.height = bool(lines), height
        self.query_one(Static).update(stacked(lines))
        lit = (
            Region(line[: span.start].cell_length, y, span.end - span.start, 1)
            for y, line in enumerate(lines)
            for span in line.spans
            if span.style
        )
        if region := next(lit, None):
            self.call_after_refresh(self.scroll_to_region, region, animate=False)


class Rows(OptionList):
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


def _reading_row(reading: "Reading", width: int) -> list[Content]:
    style = RELEVANT if reading.relevant else SUPPOSED * reading.supposed
    label, value = text(reading.label, style), text("if " * reading.supposed + reading.value, style)
    room = width - 3
    value_width = share([label.cell_length, value.cell_length], room)[1]
    pointer = text(POINTER * reading.relevant, RELEVANT)
    return row((pointer, 1), (label, room - value_width), (value, value_width), right=(2,))


class Panel(Container):
    """Its parts are stacked. With the whole screen to itself, it puts the schematic at the side."""

    def __init__(self) -> None:
        super().__init__()
        self.view: View | None = None
        self.state, self.choices, self.schematic = Rows(id="state"), Rows(id="choices"), Schematic()
        self._lists = Vertical(self.state, self.choices, id="lists")
        self._readings: Sequence[Reading] = ()  # in the order shown
        self._diagram: Sequence[Content] = ()

    def compose(self) -> ComposeResult:
        yield self._lists
        yield self.schematic

    @property
    def schematic_width(self) -> int:
        return widest(self._diagram)

    def show(self, view: "View | None") -> None:
        self.view = view
        self._diagram = diagram_lines(view.schematic) if view and view.schematic else ()
        self.remove_class("-faded")
        self._fit()

    def on_resize(self) -> None:
        self._fit()

    def _fit(self) -> None:
        view, (width, height) = self.view, self.size
        self._lists.display = self.schematic.display = view is not None and width >= LEAST_LIST_WIDTH
        if view is None or not self._lists.display:
            return
        aside = self.has_class("-whole")
        if aside:
            width = max(min(width - self.schematic_width - 2, WIDEST_LIST), LEAST_LIST_WIDTH)
        self._lists.styles.width = width
        # The last column is the scrollbar's.
        state = [_reading_row(reading, width - 1) for reading in view.readings]
        choices = bar_rows(view.choices, width - 1)
        wanted = [_height(state), _height(choices)]
        below = 0 if aside or not self._diagram else len(self._diagram) + 1
        self.set_class(sum(wanted) + below + 2 <= height, "-airy")
        below = min(below, max(height - sum(min(lines, LEAST_LIST_HEIGHT) for lines in wanted), 0))
        state_height, choices_height = share(wanted, height - below)

        order = list(range(len(state)))
        if state_height < wanted[0]:
            order.sort(key=lambda at: (not view.readings[at].relevant, not view.readings[at].supposed))
        self._readings = [view.readings[at] for at in order]
        self.state.show(
            "Supposed state" if view.supposing else "State", [state[at] for at in order], state_height
        )
        self.choices.show("Choices", choices, choices_height)
        self.schematic.show(self._diagram, height if aside else below)
        cut = not aside and (below <= len(self._diagram) or self.schematic_width > width)
        self.schematic.border_title = "Schematic" + " (F2 for all)" * cut

    @on(OptionList.OptionSelected, "#state")
    def _edit(self, event: OptionList.OptionSelected) -> None:
        if event.option_index < len(self._readings):
            self.post_message(Edit(self._readings[event.option_index]))

    @on(OptionList.OptionSelected, "#choices")
    def _ask_about(self, event: OptionList.OptionSelected) -> None:
        rows = self.view.choices.rows if self.view else ()
        if event.option_index >= len(rows):
            return
        choice = rows[event.option_index]
        if not any(other.figure or other.marked for other in rows):
            self.post_message(Ask(choice.label))  # an unranked list is the trainer's menu of moves
        else:
            self.post_message(Ask("why?" if choice.marked else f"why not {choice.label}?"))
