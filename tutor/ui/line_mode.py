"""The chat as plain lines: for pipes, screen readers and the simplest terminals."""

import io
import os
import re
import select
import shutil
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING

from tutor.dialogue.pasting import as_one_question
from tutor.errors import TutorError
from tutor.language.blocks import Block
from tutor.language.plain_text import as_text, printable
from tutor.ui.completion import Names
from tutor.ui.work import Work

if TYPE_CHECKING:
    from tutor.dialogue.reply import Reply
    from tutor.storage.session import Session

PROMPT = "> "
RECALLED_TURNS = 3
WIDEST = 100
PASTE_GAP = 0.01  # seconds

_TYPED = re.compile(r"^([a-z]|I |(Yes|No|OK)\b)|\?$")


def _on_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def can_draw() -> bool:
    """Whether the app can run. A "dumb" terminal, such as an editor's shell, can't move its cursor."""
    return _on_terminal() and os.environ.get("TERM") != "dumb"


def run_lines(session: "Session") -> None:
    """Talk until the user quits, the input ends, or Ctrl+C is pressed at the prompt."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding=None if sys.stdin.isatty() else "utf-8-sig", errors="replace")
    for turn in session.earlier[-RECALLED_TURNS:]:
        if turn.question is not None:
            print(PROMPT + printable(turn.question))
        _say(turn.blocks)
    with _progress_line() as work:
        opening = work.run(session.opening)
    _tell(opening)
    if sys.stdin.isatty():
        _offer_completion(Names(session.completions()))
    for question in _questions(session):
        try:
            reply = _stoppable(partial(session.ask, question))
        except TutorError as error:
            _say([str(error)])
        else:
            _tell(reply)
            if reply.intent == "quit":
                return
            if reply.intent == "quiz":
                session = session.training()
                _tell(_stoppable(session.opening))


def _lines() -> Iterator[str]:
    typed = sys.stdin.isatty()
    while True:
        try:
            yield input(PROMPT if typed and not _is_waiting() else "")
        except EOFError:
            break
        except KeyboardInterrupt:
            if not typed:
                raise
            break
    if typed:
        print()


def _is_waiting() -> bool:
    """Whether more has been typed already, as it has in a paste."""
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.kbhit()
    return bool(select.select([sys.stdin], [], [], PASTE_GAP)[0])


def _bursts(session: "Session") -> Iterator[list[str]]:
    """The lines that came together. A pipe has no timing, so there a document runs up to a typed line."""
    burst: list[str] = []
    for line in _lines():
        if sys.stdin.isatty():
            burst.append(line)
            is_whole = not _is_waiting()
        else:
            if burst and _TYPED.search(line.strip()):
                yield burst
                burst = []
            burst.append(line)
            is_whole = not session.starts_a_document(burst[0])
        if is_whole:
            yield burst
            burst = []
    yield burst


def _questions(session: "Session") -> Iterator[str]:
    for burst in _bursts(session):
        text = "\n".join(burst)
        for line in [as_one_question(text)] if session.is_document(text) else map(printable, burst):
            if question := line.strip():
                if not _on_terminal():
                    print(question if sys.stdin.isatty() else PROMPT + question)
                yield question


def _say(blocks: Sequence[Block]) -> None:
    width = min(shutil.get_terminal_size().columns - 1, WIDEST) if sys.stdout.isatty() else None
    print(as_text(blocks, width), end="\n\n", flush=True)


def _tell(reply: "Reply") -> None:
    tries = ["Try: " + " | ".join(reply.suggestions)] if reply.suggestions and reply.intent != "quit" else []
    _say([*reply.blocks, *tries])


def _offer_completion(names: Names) -> None:
    def completion(line: str, at: int) -> str | None:
        """In a paste, a tab is a gap between columns."""
        return next(iter(([f"{line}  "] if _is_waiting() else names.complete(line))[at:]), None)

    # Importing readline also gives `input` its history and editing keys. Windows has those built in.
    with suppress(ImportError):
        import readline

        readline.set_completer_delims("")
        readline.set_completer(completion)
        libedit = "libedit" in (readline.__doc__ or "")
        readline.parse_and_bind("bind ^I rl_complete" if libedit else "tab: complete")


class _ShownWork(Work):
    """Work that keeps its progress on the terminal's last line."""

    shown = ""

    def watch(self, doing: str, fraction: float | None) -> None:
        super().watch(doing, fraction)
        if self.slow:
            self.show(printable(self.progress)[: shutil.get_terminal_size().columns - 1])

    def show(self, line: str) -> None:
        if line != self.shown:
            print(f"\r{line:{len(self.shown)}}\r", end="", file=sys.stderr, flush=True)
            self.shown = line


@contextmanager
def _progress_line() -> Iterator[Work]:
    if not sys.stderr.isatty():
        yield Work()
        return
    work = _ShownWork()
    try:
        yield work
    finally:
        work.show("")


def _stoppable(ask: Callable[[], "Reply"]) -> "Reply":
    """At a terminal, Ctrl+C stops the work at its next checkpoint, and a second one leaves."""
    with _progress_line() as work:
        if not sys.stdin.isatty():
            return work.run(ask)

        def stop(*_: object) -> None:
            if work.stopped:
                raise KeyboardInterrupt
            work.stopped = True

        usual = signal.signal(signal.SIGINT, stop)
        try:
            return work.run(ask)
        finally:
            signal.signal(signal.SIGINT, usual)
