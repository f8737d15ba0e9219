"""The middle of the chat screen, which shares its width between the conversation and the panel."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from tutor.ui.chat_log import ChatLog
from tutor.ui.panel import Panel
from tutor.ui.strips import Status
from tutor.ui.work import Work

if TYPE_CHECKING:
    from tutor.dialogue.reply import View

Place = Literal["beside", "hidden", "whole"]

NARROWEST_CHAT = 45
NARROWEST_PANEL = 29
USUAL_PANEL = 32


class Stage(Horizontal):
    def __init__(self, jobs: Sequence[Work]) -> None:
        super().__init__()
        self.chat_log, self.panel = ChatLog(), Panel()
        self._chat = Vertical(self.chat_log, Status(self.chat_log, jobs), id="chat")
        self._asked_for: Place = "beside"
        self._schematic_width = 0  # the widest so far, so that the text doesn't shift from turn to turn

    def compose(self) -> ComposeResult:
        yield self._chat
        yield self.panel

    @property
    def _usual(self) -> Place:
        return "beside" if self.app.size.width >= NARROWEST_CHAT + NARROWEST_PANEL else "hidden"

    @property
    def place(self) -> Place:
        return self._usual if self._asked_for == "beside" else self._asked_for

    def show(self, view: "View | None") -> None:
        self.panel.show(view)
        self._schematic_width = max(self._schematic_width, self.panel.schematic_width)
        self._put(self._asked_for)

    def move_panel(self) -> None:
        """From its usual place to the whole screen, then out of sight, then back."""
        if self.place == self._usual:
            self._put("whole")
        else:
            self._put("hidden" if self.place == "whole" and self._usual == "beside" else "beside")

    def uncover_chat(self) -> None:
        if self.place == "whole":
            self._put("beside")

    def focus_state(self) -> None:
        if self.place == "hidden":
            self._put("beside" if self._usual == "beside" else "whole")
        self.panel.show_state()
        self.call_after_refresh(self.panel.state.focus)

    def on_mount(self) -> None:
        self._put(self._asked_for)

    def on_resize(self) -> None:
        self._put(self._asked_for)

    def _put(self, place: Place) -> None:
        self._asked_for = place
        width, whole = self.app.size.width, self.place == "whole"
        wanted = max(USUAL_PANEL, width // 3, self._schematic_width + 2)
        self._chat.display, self.panel.display = not whole, self.place != "hidden"
        self.panel.styles.width = width if whole else max(min(wanted, width - NARROWEST_CHAT), 0)
        self.panel.set_class(whole, "-whole")
