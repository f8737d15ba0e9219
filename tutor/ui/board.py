"""The plan on the whole screen. Moving a card asks the same as typing the move would."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.geometry import Region
from textual.screen import Screen
from textual.widgets import Static

from tutor.language.board import Board, Card, Column
from tutor.ui.cells import LIT, MARKED, QUIET, RELEVANT, SUPPOSED, stacked, text

KEYS = "←↑↓→ select  Enter pick up, put down  U undo  Esc back  * moved  ► chain"
NARROWEST_COLUMN = 19
MOVED, CHAINED = "*", "►"

Spot = tuple[int, int]  # a column, and a card in it; the heading is -1


def card_line(card: Card, width: int, mark: str = "", style: str = "") -> Content:
    """The title gives way, so that a card is always one line."""
    mark, style = mark or MOVED * card.moved or " ", style or SUPPOSED * card.moved
    words = text(f"{mark}{card.label} ", style) + text(card.title, style or QUIET)
    return words.rstrip().truncate(width - len(card.size) - 1, ellipsis=True, pad=True) + text(
        f" {card.size}", style
    )


def heading_line(column: Column, width: int, style: str = MARKED) -> Content:
    heading = text(column.heading, style).truncate(
        max(width - len(column.load) - 1, 1), ellipsis=True, pad=True
    )
    return heading + text(f" {column.load}", style)


class Grid(Static):
    ALLOW_SELECT = False


class Scroller(VerticalScroll, can_focus=False):
    pass


class BoardScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1, 0)"),
        Binding("right", "step(1, 0)"),
        Binding("up", "step(0, -1)"),
        Binding("down", "step(0, 1)"),
        Binding("enter,space", "carry"),
        Binding("u", "undo"),
        Binding("escape,f10", "back"),
    ]

    def __init__(self, board: Board, ask: Callable[[str], None]) -> None:
        super().__init__()
        self._board, self._ask = board, ask
        self._spot: Spot = (0, 0)
        self._target: int | None = None  # the column over which the selected card is held
        self._answer = ""
        self._regions: dict[Spot, Region] = {}
        self._summary, self._grid, self._note = Static(id="title"), Grid(), Static(id="note")

    def compose(self) -> ComposeResult:
        yield self._summary
        yield Scroller(self._grid)
        yield self._note
        yield Static(text(KEYS, QUIET), id="keys")

    def show(self, board: Board) -> None:
        """The selection follows its card."""
        name, self._board = self._card and self._card.name, board
        self._spot = next((spot for spot, card in self._cards() if card.name == name), (0, 0))
        self._draw()

    def say(self, answer: str) -> None:
        self._answer = answer
        self._draw()

    def _cards(self) -> Iterator[tuple[Spot, Card]]:
        for x, column in enumerate(self._board.columns):
            yield from (((x, y), card) for y, card in enumerate(column.cards))

    @property
    def _card(self) -> Card | None:
        return dict(self._cards()).get(self._spot)

    @property
    def _across(self) -> int:
        """Whole years side by side: two if they fit."""
        fitting, per_row = max((self.size.width - 1) // NARROWEST_COLUMN, 1), self._board.per_row
        return min(fitting // per_row, 2) * per_row or fitting

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        columns, across, card = self._board.columns, self._across, self._card
        width, lines = (self.size.width - 1) // across, list[Content]()
        self._regions = {}
        for first in range(0, len(columns), across):
            drawn = [self._column(x, width - 1) for x in range(first, min(first + across, len(columns)))]
            height = max(map(len, drawn)) + 1
            for at in range(len(drawn)):
                self._regions |= {
                    (first + at, y - 1): Region(at * width, len(lines) + y, width, 1) for y in range(height)
                }
            lines += [
                Content(" ").join(row) for row in zip_longest(*drawn, fillvalue=Content.blank(width - 1))
            ]
            lines.append(Content())
        self._grid.update(stacked(lines[:-1]))
        self._summary.update(text(self._board.summary))
        if card and self._target is not None:
            self._note.update(
                text(f"Put {card.label} in {columns[self._target].heading}? Enter puts it down.")
            )
        else:
            self._note.update(text(self._answer or (card.note if card else "")))
        if region := self._regions.get(self._spot if self._target is None else (self._target, -1)):
            self.call_after_refresh(
                self.query_one(Scroller).scroll_to_region, region.grow((1, 0, 1, 0)), animate=False
            )

    def _column(self, x: int, width: int) -> Sequence[Content]:
        column, selected = self._board.columns[x], self._card
        is_lit = x == self._target or (self._spot[0] == x and selected is None)
        lines = [heading_line(column, width, LIT if is_lit else MARKED)]
        for y, card in enumerate(column.cards):
            if (x, y) == self._spot:
                lines.append(card_line(card, width, style=LIT))
            elif selected and card.name in selected.chain:
                lines.append(card_line(card, width, CHAINED, RELEVANT))
            else:
                lines.append(card_line(card, width))
        return lines

    def action_step(self, dx: int, dy: int) -> None:
        columns, (x, y) = self._board.columns, self._spot
        if not columns:
            return
        if self._target is not None:
            self._target = min(max(self._target + dx + dy * self._across, 0), len(columns) - 1)
        elif dy and 0 <= y + dy < len(columns[x].cards):
            self._spot = (x, y + dy)
        elif 0 <= (x := x + dx + dy * self._across) < len(columns):
            last = max(len(columns[x].cards) - 1, 0)
            self._spot = (x, min(y, last) if dx else 0 if dy > 0 else last)
        self._answer = ""
        self._draw()

    def action_carry(self) -> None:
        card, target = self._card, self._target
        self._target = self._spot[0] if card and target is None else None
        if card and target not in (None, self._spot[0]):
            self._ask(self._board.move(card.name, target or 0))
        self._draw()

    def action_undo(self) -> None:
        self._target = None
        self._ask("undo")

    def action_back(self) -> None:
        if self._target is not None:
            self._target = None
            self._draw()
        elif self.is_active:
            self.dismiss()

    def _spot_under(self, event: events.MouseEvent) -> Spot | None:
        point = event.screen_offset - self._grid.region.offset
        is_on_it = self.query_one(Scroller).region.contains_point(event.screen_offset)
        return next(
            (spot for spot, region in self._regions.items() if is_on_it and region.contains_point(point)),
            None,
        )

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if self._target is None and (spot := self._spot_under(event)) in dict(self._cards()) and spot:
            self._spot, self._target, self._answer = spot, spot[0], ""

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and self._target is not None and (spot := self._spot_under(event)):
            self._target = spot[0]
            self._draw()

    def on_mouse_up(self, event: events.MouseUp) -> None:
        if self._target is not None:
            self._target = (self._spot_under(event) or self._spot)[0]
            self.action_carry()
