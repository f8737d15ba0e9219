"""The application: what all its screens share, such as the theme, the work thread and the ways to leave."""

import os
import time
from collections.abc import Callable
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.notifications import SeverityLevel
from textual.screen import Screen

from tutor.storage.store import Store
from tutor.ui.background import Background
from tutor.ui.cells import one_line
from tutor.ui.prompt import Prompt
from tutor.ui.themes import COLOURLESS, DARK, LIGHT, remember_theme, remembered_theme

DOUBLE_PRESS_SECONDS = 2.0


class TutorApp(App[Exception]):
    """Its result is the error, if any, that kept the first conversation from opening."""

    TITLE = "mdp-tutor"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "interrupt", show=False, priority=True),
        Binding("ctrl+t", "switch_theme", show=False),
    ]

    def __init__(self, first_screen: Callable[[], Screen[None]]) -> None:
        # Without `ansi_color`, Textual answers NO_COLOR by painting in shades of grey.
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        self.store = Store()
        self.work_thread = Background()
        self.animation_level = "none"
        self._first_screen = first_screen
        self._interrupted_at = -DOUBLE_PRESS_SECONDS
        for theme in (DARK, LIGHT, COLOURLESS):
            self.register_theme(theme)
        self.theme = (COLOURLESS if self.no_color else remembered_theme()).name

    async def on_mount(self) -> None:
        await self.push_screen(self._first_screen())

    def on_unmount(self) -> None:
        self.work_thread.close()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and self.return_code is not None:
            return  # typed while leaving, when the screens may have gone
        if isinstance(event, events.Paste):
            if any(prompt.takes_whole(event.text) for prompt in self.screen.query(Prompt)):
                return
            # Inputs would keep only the first line, and pass its control characters to the terminal.
            event.text = one_line(event.text)
        if isinstance(event, events.Paste) or (isinstance(event, events.Key) and event.is_printable):
            self._focus_prompt()
        await super().on_event(event)

    def _focus_prompt(self) -> None:
        """Typing goes to the prompt, wherever the focus was."""
        if not isinstance(self.focused, Prompt):
            for prompt in self.screen.query(Prompt):
                self.screen.set_focus(prompt)

    def turn_to(self, screen: Screen[None]) -> None:
        """Replace the picker or the chat, and any dialog that is open over it."""
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.switch_screen(screen)

    def flash(self, message: str, error: bool = False) -> None:
        """A passing message, in place of the last."""
        self.clear_notifications()
        severity: SeverityLevel = "error" if error else "information"
        self.notify(one_line(message), severity=severity, timeout=8 if error else 2.5, markup=False)

    def action_interrupt(self) -> None:
        """Ctrl+C copies a selection, or stops the work. Twice, it leaves."""
        if time.monotonic() - self._interrupted_at < DOUBLE_PRESS_SECONDS:
            self.exit()
        elif selected := self.screen.get_selected_text():
            self.copy_to_clipboard(selected)
            self.screen.clear_selection()
            self.flash("Copied the selection.")
        else:
            self._interrupted_at = time.monotonic()
            self.work_thread.stop()
            self.flash("Press Ctrl+C again to leave.")

    def action_switch_theme(self) -> None:
        if self.no_color:
            self.flash("NO_COLOR is set, so the terminal's own colours are used.")
            return
        self.theme = (LIGHT if self.current_theme.dark else DARK).name
        remember_theme(self.theme)
