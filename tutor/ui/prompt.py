"""The line on which questions are typed, with history, completion and the suggested questions."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.message import Message
from textual.suggester import Suggester
from textual.widgets import Input

from tutor import limits
from tutor.dialogue.pasting import as_one_question
from tutor.language.plain_text import printable
from tutor.ui.completion import Names


@dataclass
class Ask(Message):
    """The user has put a question, by whatever means."""

    question: str


class LineInput(Input):
    """An input that holds no control characters, and says when it is full."""

    def __init__(self, value: str = "") -> None:
        super().__init__(value, max_length=limits.QUESTION_CHARACTERS, select_on_focus=False, compact=True)
        self.cursor_blink = False

    async def on_key(self, event: events.Key) -> None:
        """Run its own keys at once. Textual runs them later, so that in a burst letters overtake Enter."""
        bound = None if event.is_printable else self.screen.active_bindings.get(event.key)
        if bound and bound.node is self and await self.app.run_action(bound.binding.action, self):
            event.stop()

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(printable(text).replace("\n", " "), start, end)

    def restricted(self) -> None:
        self.app.clear_notifications()
        self.notify(f"That is over the limit of {self.max_length:,} characters.", severity="warning")


class _Ghost(Suggester):
    """Shows the first completion faintly, after the cursor."""

    def __init__(self, names: Names) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._names = names

    async def get_suggestion(self, value: str) -> str | None:
        finished = (
            line for line in self._names.complete(value) if line.casefold().startswith(value.casefold())
        )
        return next(finished, None)


class Prompt(LineInput):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "browse(-1)"),
        Binding("down", "browse(1)"),
        Binding("tab", "complete"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.names = Names()
        self.is_document: Callable[[str], bool] = lambda _: False
        self._history: list[str] = []
        self._suggestions: Sequence[str] = ()
        self._place = 0  # 0 is the draft; the history is above it and the suggestions are below
        self._draft = ""
        self._matches: list[str] = []

    def know(self, names: Names, earlier: Iterable[str]) -> None:
        self.names, self.suggester = names, _Ghost(names)
        self._history[:0] = (question for question, _ in groupby(earlier))

    def remember(self, question: str) -> None:
        if self._history[-1:] != [question]:
            self._history.append(question)
        self._place = 0

    def suggest(self, suggestions: Sequence[str]) -> None:
        self._suggestions, self._place = suggestions, min(self._place, 0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """On an empty line these keys are free to scroll the conversation and move the focus."""
        return bool(self.value) or action not in ("cursor_left", "cursor_right", "complete")

    def takes_whole(self, pasted: str) -> bool:
        """A document is asked at once, since no line could hold it."""
        return self.is_document(pasted) and self.post_message(Ask(as_one_question(pasted)))

    async def action_submit(self) -> None:
        self.post_message(Ask(self.value))
        self.clear()

    def action_browse(self, step: int) -> None:
        if self._place == 0:
            self._draft = self.value
        self._place = max(-len(self._history), min(self._place + step, len(self._suggestions)))
        if self._place < 0:
            self._fill(self._history[self._place])
        else:
            self._fill([self._draft, *self._suggestions][self._place])

    def action_complete(self) -> None:
        """Finish the name being typed; again, offer the next."""
        if self.value in self._matches:
            at = self._matches.index(self.value) + 1
        else:
            self._matches = self.names.complete(self.value)
            at = int(self._matches[:1] == [self.value])
        if self._matches:
            self._fill(self._matches[at % len(self._matches)])

    def _fill(self, line: str) -> None:
        self.value = printable(line)
        self.cursor_position = len(self.value)
