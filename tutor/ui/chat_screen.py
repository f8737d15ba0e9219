"""The chat: the conversation, the panel beside it, and the line on which to ask."""

from collections.abc import Callable, Iterator
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, ClassVar

from textual import getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Static

from tutor.dialogue.setup import LEVELS
from tutor.errors import CancelledError
from tutor.language.plain_text import as_text
from tutor.ui.app import TutorApp
from tutor.ui.background import spawn
from tutor.ui.board import BoardScreen
from tutor.ui.cells import MARKED, one_line, text
from tutor.ui.chat_log import Entry, Question
from tutor.ui.completion import Names
from tutor.ui.dialogs import Help
from tutor.ui.forms import edit_variable, export_conversation
from tutor.ui.palette import Command, Palette
from tutor.ui.panel import Edit, Pick
from tutor.ui.prompt import Ask, Prompt
from tutor.ui.script import Script
from tutor.ui.stage import Stage
from tutor.ui.strips import SUGGESTION_KEYS, Heading, KeyBar, Suggestions
from tutor.ui.talk import OpenSession, Talk, explained

if TYPE_CHECKING:
    from tutor.dialogue.reply import Reading, Reply, View
    from tutor.storage.session import Session

INVITATION = "Ask in your own words, or press ↓ for a suggestion"
PAN_COLUMNS = 12
LEAVING = ("quit", "exit")
KEYS = {
    "F1": ("Help", "help"),
    "F2": ("Panel", "move_panel"),
    "F3": ("Edit", "edit_state"),
    "^P": ("Commands", "palette"),
    "^Q": ("Quit", "app.quit"),
    "F4": ("Copy", "copy_answer"),
    "^S": ("Export", "export"),
    "^O": ("Open", "open_another"),
    "^T": ("Theme", "app.switch_theme"),
}


class ChatScreen(Screen[None]):
    AUTO_FOCUS = "Prompt"
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key.lower().replace("^", "ctrl+"), action) for key, (_, action) in KEYS.items()),
        *(Binding(key, f"suggestion({at})") for at, key in enumerate(SUGGESTION_KEYS)),
        Binding("f10", "board"),
        Binding("escape", "stop"),
        Binding("pageup", "page(-1)"),
        Binding("pagedown", "page(1)"),
        Binding("left", "pan(-1)"),
        Binding("right", "pan(1)"),
    ]

    app = getters.app(TutorApp)

    def __init__(
        self,
        open_session: OpenSession,
        picker: Callable[[], Screen[None]],
        script: Script | None = None,
        picked: bool = False,
    ) -> None:
        """A conversation that can't be opened ends the app, unless it was `picked` in the picker."""
        super().__init__()
        self._open_session, self._picker, self._script, self._picked = open_session, picker, script, picked
        self.talk = Talk(self.app.work_thread, self)
        self.heading, self.stage = Heading(), Stage(self.app.work_thread.jobs)
        self.suggestions, self.prompt = Suggestions(), Prompt()
        self._wants_board = False  # once the view that follows an answer has come

    def compose(self) -> ComposeResult:
        yield self.heading
        yield self.stage
        yield self.suggestions
        with Horizontal(id="asking"):
            yield Static(text(">", MARKED))
            yield self.prompt
        yield KeyBar(KEYS)

    def on_mount(self) -> None:
        self._cue()
        spawn(self, self._open)

    async def _open(self) -> None:
        painted = Event()
        self.call_after_refresh(painted.set)

        def once_painted() -> "Session":
            painted.wait(timeout=1)  # loading would otherwise compete with the first paint
            return self._open_session()

        try:
            await self.talk.open(once_painted)
        except Exception as error:
            if not (self._picked or isinstance(error, CancelledError)):
                self.app.exit(error)
                return
            self.app.flash(explained(error), error=not isinstance(error, CancelledError))
            self.action_open_another()

    def recall(self, session: "Session", names: Names) -> None:
        self.heading.subject = session.title
        self.heading.refresh()
        self.stage.chat_log.recall(session.earlier)
        self.prompt.is_document = session.is_document
        self.prompt.know(names, [turn.question for turn in session.earlier if turn.question])

    def tell(self, entry: Entry) -> None:
        self.stage.chat_log.add(entry)
        if isinstance(entry, Question):
            self.stage.uncover_chat()

    def answer(self, reply: "Reply") -> None:
        if reply.intent == "quit":
            self.app.exit()
        self._wants_board = reply.intent == "board"
        if isinstance(self.app.screen, BoardScreen):
            self.app.screen.say(as_text(reply.blocks))
        self.tell(reply.blocks)
        self.suggestions.show(reply.suggestions)
        self.prompt.suggest(reply.suggestions)

    def show_view(self, view: "View | None") -> None:
        self.heading.show(view)
        self.stage.show(view)
        if view and view.board and isinstance(self.app.screen, BoardScreen):
            self.app.screen.show(view.board)
        elif self._wants_board:
            self.action_board()

    def fade_view(self) -> None:
        self.stage.panel.add_class("-faded")

    def on_ask(self, event: Ask) -> None:
        self.ask(event.question)

    def ask(self, question: str) -> None:
        question = one_line(question)
        self.prompt.focus()
        if not question:
            self._go_on()
        elif self._leaves(question):
            self.app.exit()
        else:
            self.prompt.remember(question)
            spawn(self, self.talk.ask, question)

    def _leaves(self, question: str) -> bool:
        """Leaving waits for no solve. But a domain may have an action called "quit"."""
        word = question.casefold().strip(" .!/:")
        return word in LEAVING and (bool(self.app.work_thread.jobs) or word not in self.prompt.names)

    def _go_on(self) -> None:
        """An empty line asks a transcript's next question, or else turns the page."""
        if self._script and (question := self._script.take()):
            self._cue()
            spawn(self, self._ask_from, self._script, question)
        else:
            self.action_page(1)

    async def _ask_from(self, script: Script, question: str) -> None:
        if not await self.talk.ask(question):
            script.put_back()
            self._cue()

    def _cue(self) -> None:
        self.prompt.placeholder = one_line(self._script.cue) if self._script else INVITATION

    def on_pick(self, event: Pick) -> None:
        """Where a move may be several actions, their numbers gather on the input line until Enter."""
        domain = self.talk.session and self.talk.session.domain
        if domain and domain.rules.most > 1:
            self.prompt.focus()
            self.prompt.insert_text_at_cursor(f"{event.number} ")
        else:
            self.ask(str(event.number))

    def on_edit(self, event: Edit) -> None:
        self._edit(event.reading)

    def _edit(self, reading: "Reading") -> None:
        if self.talk.session and (domain := self.talk.session.domain):
            view = self.stage.panel.view
            spawn(self, edit_variable, self.app, domain, reading, bool(view and view.supposing), self.ask)

    def action_stop(self) -> None:
        if self.app.work_thread.jobs:
            self.app.work_thread.stop()
        elif self.focused is self.prompt and self.prompt.value:
            self.prompt.clear()
        else:
            self.stage.uncover_chat()
            self.prompt.focus()

    def action_suggestion(self, at: int) -> None:
        self.suggestions.pick(at)

    def action_page(self, pages: int) -> None:
        self.stage.chat_log.turn(pages)

    def action_pan(self, direction: int) -> None:
        self.stage.chat_log.scroll_relative(x=direction * PAN_COLUMNS)

    def action_move_panel(self) -> None:
        self.stage.move_panel()
        self.prompt.focus()

    def action_edit_state(self) -> None:
        self.stage.focus_state()

    def action_board(self) -> None:
        if (view := self.stage.panel.view) and view.board and self.is_active:
            self.app.push_screen(BoardScreen(view.board, self.ask))

    def action_help(self) -> None:
        self.app.push_screen(Help())

    def action_copy_answer(self) -> None:
        answers = (entry for entry in reversed(self.stage.chat_log.entries) if isinstance(entry, tuple))
        if blocks := next(answers, None):
            self.app.copy_to_clipboard(as_text(blocks))
            self.app.flash("Copied the last answer.")

    def action_export(self, ending: str = ".html") -> None:
        spawn(self, export_conversation, self.app, self.talk, ending)

    def action_open_another(self) -> None:
        self.app.work_thread.stop()
        self.app.turn_to(self._picker())

    def action_palette(self) -> None:
        def run(command: Command | None) -> None:
            if command:
                command.run()

        self.app.push_screen(Palette(list(self._commands())), run)

    def _commands(self) -> Iterator[Command]:
        yield Command("What can I ask?", partial(self.ask, "help"))
        yield Command("Help with the keys", self.action_help, "F1")
        yield Command("Undo the last change", partial(self.ask, "undo"))
        yield Command("Start over", partial(self.ask, "start over"))
        yield Command("Copy the last answer", self.action_copy_answer, "F4")
        yield Command("Export as a web page", self.action_export, "Ctrl+S")
        yield Command("Export as a transcript", partial(self.action_export, ".txt"))
        yield Command("Open another domain or conversation", self.action_open_another, "Ctrl+O")
        yield Command("Enlarge, hide or restore the panel", self.action_move_panel, "F2")
        yield Command("Switch between light and dark", self.app.action_switch_theme, "Ctrl+T")
        yield Command("Quit", self.app.exit, "Ctrl+Q")
        if self.stage.panel.view and self.stage.panel.view.board:
            yield Command("Move courses on the board", self.action_board, "F10")
        for level in LEVELS:
            yield Command(f"Answer at the {level} level", partial(self.ask, f"level {level}"))
        for reading in self.stage.panel.view.readings if self.stage.panel.view else ():
            yield Command(f"Change {reading.label}", partial(self._edit, reading))
