"""The first screen: what to talk about or train on, and where to start."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual import getters, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from tutor.bundled import bundled_names
from tutor.loading import load
from tutor.storage.store import Saved, StoreError
from tutor.ui.app import TutorApp
from tutor.ui.background import spawn
from tutor.ui.cells import QUIET, text
from tutor.ui.chat_screen import ChatScreen
from tutor.ui.dialogs import Help, TypeIn, confirm
from tutor.ui.forms import typed_path
from tutor.ui.listing import Listing
from tutor.ui.offers import FILE_OFFER, Offer, domain_offer, saved_offer
from tutor.ui.strips import KeyBar
from tutor.ui.talk import explained

if TYPE_CHECKING:
    from tutor.model.domain import Domain

WELCOME = "Pick a subject and where to start. Then ask “why?”"
KEYS = {
    "Enter": ("Choose", "choose"),
    "Esc": ("Back", "back"),
    "F1": ("Help", "help"),
    "^T": ("Theme", "app.switch_theme"),
    "^Q": ("Quit", "app.quit"),
}


class Picker(Screen[None]):
    """A menu at the left. At the right is what its highlighted line offers."""

    AUTO_FOCUS = "#menu"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "choose", priority=True),
        Binding("escape,left", "back", priority=True),
        Binding("delete", "delete"),
        Binding("f1", "help"),
    ]

    app = getters.app(TutorApp)

    def __init__(self) -> None:
        super().__init__()
        self.menu, self.about, self.starts = (
            Listing(id="menu"),
            Static(id="about"),
            Listing(id="starts"),
        )
        # Each domain, or why it can't be read, or None until it has been.
        self._domains: dict[str, Domain | str | None] = dict.fromkeys(bundled_names())
        self._saved: list[Saved] | str = []
        self._offer = FILE_OFFER

    def compose(self) -> ComposeResult:
        yield Static(
            text("mdp-tutor", "bold") + text("  recommends a decision, and explains it", QUIET), id="title"
        )
        yield Static(text(WELCOME), id="welcome")
        with Horizontal():
            yield self.menu
            yield Vertical(self.about, self.starts, id="offer")
        yield KeyBar(KEYS)

    def on_mount(self) -> None:
        self._read_saved()
        self._list(f"chat:{next(iter(self._domains))}")
        self.call_after_refresh(self._read_bundled)

    def _read_bundled(self) -> None:
        for name in bundled_names():
            spawn(self, self._read_domain, name)

    def _list(self, highlighted: str) -> None:
        self.menu.set_options(self._menu_lines())
        self.menu.highlighted = self.menu.get_option_index(highlighted)

    def _menu_lines(self) -> Iterator[Option]:
        # These come first, so that a small screen never hides them.
        yield Option(text("Your own", "bold $text-primary"), disabled=True)
        yield Option(text("  saved chats"), id="saved:")
        yield Option(text("  open a file…"), id="file:")
        for kind, heading in (("chat", "Ask the tutor"), ("train", "Train yourself")):
            yield Option(text(heading, "bold $text-primary"), disabled=True)
            yield from (Option(text(f"  {Path(name).name}"), id=f"{kind}:{name}") for name in self._domains)

    def _read_saved(self) -> None:
        try:
            self._saved = self.app.store.conversations()
        except StoreError as error:
            self._saved = str(error)

    async def _read_domain(self, name: str) -> None:
        async with self.app.work_thread.job("reading") as work:
            try:
                self._domains[name] = await self.app.work_thread.run(work, partial(load, name))
            except Exception as error:
                self._domains[name] = explained(error)
        if self._line[1] == name:
            self._show_offer()

    @property
    def _line(self) -> tuple[str, str]:
        """The highlighted line's kind, and its domain if it has one."""
        option = self.menu.highlighted_option
        kind, _, name = str(option and option.id).partition(":")
        return kind, name

    def _current_offer(self) -> Offer:
        kind, name = self._line
        if name:
            return domain_offer(name, self._domains[name], kind == "train", self.app.store)
        return saved_offer(self._saved, self.app.store) if kind == "saved" else FILE_OFFER

    @on(OptionList.OptionHighlighted, "#menu")
    def _show_offer(self) -> None:
        self._offer = self._current_offer()
        self.about.update(self._offer.about)
        self.starts.set_options(line for start in self._offer.starts for line in (start.shown, None))
        self.starts.highlighted = 0 if self._offer.starts else None

    @on(OptionList.OptionSelected, "#menu")
    def _enter(self) -> None:
        if self._line[0] == "file":
            spawn(self, self._open_file)
        elif self._current_offer().starts:
            self.set_focus(self.starts)

    @on(OptionList.OptionSelected, "#starts")
    def _start(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.app.work_thread.stop()
            self.app.turn_to(ChatScreen(self._offer.starts[event.option_index].open, Picker, picked=True))

    async def _open_file(self) -> None:
        if path := await self.app.push_screen_wait(
            TypeIn("Open a file", "The file's name or path.", typed_path)
        ):
            name = str(path.absolute())
            self._domains[name] = None
            self._list(f"chat:{name}")
            await self._read_domain(name)

    def action_choose(self) -> None:
        if isinstance(self.focused, OptionList):
            self.focused.action_select()

    def action_back(self) -> None:
        self.set_focus(self.menu)

    def action_help(self) -> None:
        self.app.push_screen(Help())

    def action_delete(self) -> None:
        at = self.starts.highlighted
        if (
            self._line[0] == "saved"
            and self.starts.has_focus
            and at is not None
            and isinstance(self._saved, list)
        ):
            spawn(self, self._delete, self._saved[at])

    async def _delete(self, saved: Saved) -> None:
        if await confirm(self.app, f"Conversation {saved.id}: {saved.title}", "Delete it for good"):
            try:
                self.app.store.delete(saved.id)
            except StoreError as error:
                self.app.flash(str(error), error=True)
            self._read_saved()
            self._show_offer()
