"""The strips around the chat: its heading, the work in progress, the suggested questions and the keys."""

import time
from collections.abc import Mapping, Sequence
from itertools import accumulate, zip_longest
from typing import TYPE_CHECKING

from textual import events
from textual.content import Content
from textual.style import Style
from textual.widget import Widget

from tutor.ui.cells import MARKED, QUIET, one_line, stacked, text, wrap
from tutor.ui.chat_log import ChatLog
from tutor.ui.prompt import Ask
from tutor.ui.work import Work

if TYPE_CHECKING:
    from tutor.dialogue.reply import View

SUGGESTION_KEYS = ("f5", "f6", "f7", "f8", "f9")
SPINNER = "▖▘▝▗"


def _ends(left: Content, right: Content, width: int, filler: str = " ") -> Content:
    """One line with a part at each end. The left one gives way."""
    left = left.truncate(max(width - right.cell_length - 1, 1), ellipsis=True)
    return left + text(filler * (width - left.cell_length - right.cell_length), "$secondary") + right


class Lines(Widget):
    """As tall as the lines that it has for the screen's width."""

    ALLOW_SELECT = False

    def lines(self, width: int) -> list[Content]:
        raise NotImplementedError

    def get_content_height(self, *_: object) -> int:
        return max(len(self.lines(self.app.size.width - 2)), 1)

    def render(self) -> Content:
        return stacked(self.lines(self.app.size.width - 2))


class Heading(Lines):
    """The title, step and level; below them, whatever makes the advice differ from the usual."""

    subject = "mdp-tutor"
    view: "View | None" = None

    def show(self, view: "View | None") -> None:
        self.view = view
        self.refresh(layout=True)

    def lines(self, width: int) -> list[Content]:
        view = self.view
        if view is None:
            return [text(one_line(self.subject), "bold")]
        facts = " · ".join(filter(None, (view.progress, "ended" * view.ended, view.level)))
        lines = [_ends(text(one_line(view.title), "bold"), text(facts, QUIET), width)]
        for name, note in {"SUPPOSING": view.supposing, "PREFERENCES": "; ".join(view.preferences)}.items():
            if note:
                badge = text(f" {name} ", "bold reverse $text-warning")
                first, *rest = wrap(badge + text(f" {one_line(note)}", "$text-warning"), width)
                lines += [first, Content(" ").join(rest).truncate(width, ellipsis=True)] if rest else [first]
        return lines


class Status(Widget):
    """A rule, which says what the tutor is working on, or else that the answer goes on below."""

    ALLOW_SELECT = False

    def __init__(self, chat_log: ChatLog, jobs: Sequence[Work]) -> None:
        super().__init__()
        self._chat_log, self._jobs = chat_log, jobs
        self._shown = Content()

    def on_mount(self) -> None:
        # Polling keeps a solver's many reports off the message queue.
        self.set_interval(0.1, self._update)
        self.watch(self._chat_log, "scroll_y", self._update)

    def on_resize(self) -> None:
        self._update()

    def on_click(self) -> None:
        self._chat_log.turn(1)

    def _update(self) -> None:
        if (line := self._line()) != self._shown:
            self._shown = line
            self.refresh()

    def render(self) -> Content:
        return self._shown

    def _line(self) -> Content:
        left = right = Content()
        if self._jobs and self._jobs[0].slow:
            spinner = SPINNER[int(time.monotonic() * 10) % len(SPINNER)]
            waiting = f"{len(self._jobs) - 1} waiting · " * (len(self._jobs) > 1)
            left = text(f" {spinner} {one_line(self._jobs[0].progress)} ", "$text-primary")
            right = text(f" {waiting}Esc stops ", QUIET)
        elif below := self._chat_log.lines_below:
            left = text(f" ▼ {below} more line{'s' * (below > 1)}: PgDn ", "bold $text-accent")
        return _ends(left, right, self.size.width, "─")


class Suggestions(Lines):
    """Questions to try next. The first few have a key."""

    questions: Sequence[str] = ()

    def show(self, questions: Sequence[str]) -> None:
        self.questions = questions
        self.refresh(layout=True)

    def pick(self, at: int) -> None:
        if at < len(self.questions):
            self.post_message(Ask(self.questions[at]))

    def on_click(self, event: events.Click) -> None:
        if "suggestion" in event.style.meta and event.chain == 1:
            self.pick(event.style.meta["suggestion"])

    def lines(self, width: int) -> list[Content]:
        lines: list[Content] = []
        for at, (question, key) in enumerate(
            zip_longest(self.questions, SUGGESTION_KEYS[: len(self.questions)])
        ):
            chip = text(f"{(key or '↓').upper()} ", MARKED) + text(one_line(question))
            chip = chip.truncate(width, ellipsis=True).stylize(Style.from_meta({"suggestion": at}))
            if lines and lines[-1].cell_length + 2 + chip.cell_length <= width:
                lines[-1] += "  " + chip
            else:
                lines.append(chip)
        return lines[: max(self.app.size.height // 5, 1)]


class KeyBar(Lines):
    """As many of the keys as fit whole. A click on one does its action."""

    def __init__(self, keys: Mapping[str, tuple[str, str]]) -> None:
        super().__init__()
        self._chips = [
            (text(key, MARKED) + text(f" {does}", QUIET)).stylize(Style.from_meta({"action": action}))
            for key, (does, action) in keys.items()
        ]

    async def on_click(self, event: events.Click) -> None:
        if "action" in event.style.meta:
            await self.screen.run_action(event.style.meta["action"])

    def lines(self, width: int) -> list[Content]:
        ends = accumulate(chip.cell_length + 2 for chip in self._chips)
        return [
            Content("  ").join(chip for chip, end in zip(self._chips, ends, strict=True) if end <= width + 2)
        ]
