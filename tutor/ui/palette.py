"""The command palette. Textual's own reads names as markup, and crashes on PgDn when nothing matches."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import ClassVar, NamedTuple

from textual.binding import Binding, BindingType
from textual.widgets import Input, OptionList

from tutor.ui.cells import QUIET, text
from tutor.ui.dialogs import Dialog
from tutor.ui.listing import Listing
from tutor.ui.prompt import LineInput

MOST_SHOWN = 100


class Command(NamedTuple):
    name: str
    run: Callable[[], object]
    key: str = ""


class Palette(Dialog[Command]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move('cursor_up')"),
        Binding("down", "move('cursor_down')"),
        Binding("pageup", "move('page_up')"),
        Binding("pagedown", "move('page_down')"),
    ]

    def __init__(self, commands: Sequence[Command]) -> None:
        self._commands = self._matching = commands
        self._listing, search = Listing(), LineInput()
        self._listing.can_focus, search.placeholder = False, "Type to search"
        super().__init__("Commands", "Enter runs · Esc goes back", search, self._listing)

    def on_mount(self) -> None:
        self._search("")

    def on_input_changed(self, event: Input.Changed) -> None:
        self._search(event.value)

    def _search(self, query: str) -> None:
        words = query.casefold().split()
        found = (each for each in self._commands if all(word in each.name.casefold() for word in words))
        self._matching = list(islice(found, MOST_SHOWN))
        self._listing.set_options(text(each.name) + text(f"  {each.key}", QUIET) for each in self._matching)
        self._listing.action_first()

    async def action_move(self, action: str) -> None:
        await self._listing.run_action(action)

    def on_input_submitted(self) -> None:
        self._listing.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if event.option_index < len(self._matching):
            self.close(self._matching[event.option_index])
