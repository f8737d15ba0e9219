"""Small dialogs: choosing from a list, typing a line, and the help."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from tutor.errors import TutorError
from tutor.ui.cells import MARKED, POINTER, QUIET, RELEVANT, one_line, stacked, text
from tutor.ui.listing import Listing
from tutor.ui.prompt import LineInput

T = TypeVar("T")

KEYS = {
    "↑  ↓": "Earlier questions; suggested ones",
    "Tab": "Complete a name; again for the next",
    "F5 to F9": "Ask a suggested question",
    "PgUp PgDn": "Scroll; ← → for a table that is too wide",
    "Esc": "Stop the work in progress",
    "F2": "Enlarge, hide or restore the panel",
    "F3": "Change the state, in the panel",
    "F4": "Copy the last answer",
    "F10": "Rearrange a degree's plan on the board",
    "Ctrl+S": "Export the conversation",
    "Ctrl+O": "Open another domain or conversation",
    "Ctrl+T": "Switch between light and dark",
    "Ctrl+P": "Search all commands and variables",
    "Ctrl+Q": "Leave; so do “quit” and Ctrl+C twice",
}


class Dialog(ModalScreen[T | None]):
    """A titled box. Esc, or a click outside it, closes it with None."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss")]

    def __init__(self, heading: str, hint: str, *body: Widget) -> None:
        super().__init__()
        self._box = Vertical(*body, id="box")
        self._box.border_title, self._box.border_subtitle = text(one_line(heading)), text(hint)

    def compose(self) -> ComposeResult:
        yield self._box

    def on_click(self, event: events.Click) -> None:
        # The second half of a double click on what opened the dialog lands here too.
        if event.widget is self and event.chain == 1:
            self.close(None)

    def close(self, result: T | None) -> None:
        # Closing twice would take away the screen beneath as well.
        if self.is_active:
            self.dismiss(result)


class Choose(Dialog[int]):
    def __init__(self, heading: str, options: Sequence[Content], start: int = 0) -> None:
        listed = Listing(*options)
        listed.highlighted = start
        super().__init__(heading, "Enter chooses · Esc goes back", listed)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.close(event.option_index)


async def confirm(app: App[Any], heading: str, deed: str) -> bool:
    return await app.push_screen_wait(Choose(heading, [text("Keep it"), text(deed)])) == 1


class TypeIn(Dialog[T]):
    """Stays open, with the reason, for as long as `read` refuses what was typed."""

    def __init__(self, heading: str, about: str, read: Callable[[str], T], value: str = "") -> None:
        self._read, self._about = read, Static(text(about, QUIET))
        field = LineInput(one_line(value))
        field.select_on_focus = True
        super().__init__(heading, "Enter accepts · Esc goes back", self._about, field)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.close(self._read(event.value.strip()) if event.value.strip() else None)
        except TutorError as error:
            self._about.update(text(f"! {error}", "$text-error"))


class Help(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f1", "dismiss")]

    def __init__(self) -> None:
        lines = [
            text("Ask in your own words; “help” lists what you can ask."),
            Content(),
            *(text(f"{key:11}", MARKED) + text(does) for key, does in KEYS.items()),
            Content(),
            text(POINTER, RELEVANT) + " marks the variable that matters most, and the best choice. Click a "
            "variable to change it, or a choice to ask about it. Drag over text, then Ctrl+C, to copy it.",
        ]
        super().__init__("Help", "Esc goes back", VerticalScroll(Static(stacked(lines))))
