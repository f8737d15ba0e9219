"""The ways into the app."""

import atexit
import gc
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from tutor.dialogue.setup import Setup
from tutor.loading import load
from tutor.storage.session import Session
from tutor.ui.app import TutorApp
from tutor.ui.chat_screen import ChatScreen
from tutor.ui.line_mode import can_draw, run_lines
from tutor.ui.picker import Picker
from tutor.ui.script import Script
from tutor.ui.talk import OpenSession

if TYPE_CHECKING:
    from tutor.model.domain import Domain

# Drawing a key press gives up the interpreter many times. During a solve, each is a wait this long.
SWITCH_SECONDS = 0.0005


def chat_app(open_session: OpenSession, questions: Sequence[str] | None = None) -> TutorApp:
    """The app on one conversation, with a transcript's questions to step through if there are any."""
    return TutorApp(
        partial(ChatScreen, open_session, Picker, None if questions is None else Script(questions))
    )


def run_chat(open_session: OpenSession) -> None:
    """The app paints, then opens the session. An error in that closes the app, and is raised here."""
    _run(chat_app(open_session))


def run_show(open_session: OpenSession, questions: Sequence[str]) -> None:
    _run(chat_app(open_session, questions))


def run_picker() -> None:
    _run(TutorApp(Picker))


def chat(
    domain: "Domain | str | Path", state: Mapping[str, object] | None = None, level: str | None = None
) -> None:
    """Talk about a domain in the app, or in line mode where there is no terminal. Nothing is saved."""
    loaded = load(domain) if isinstance(domain, str | Path) else domain
    values = tuple((name, str(value)) for name, value in (state or {}).items())
    setup = Setup(str(domain) if isinstance(domain, str | Path) else domain.source, values, level=level)
    session = Session.start(setup, None, loaded)
    if can_draw():
        run_chat(lambda: session)
    else:
        run_lines(session)


@contextmanager
def _drawing_on_stdout() -> Iterator[None]:
    """Textual draws on standard error, which is for our messages, and may have been sent to a file."""
    messages = os.dup(2)
    os.dup2(1, 2)
    try:
        yield
    finally:
        os.dup2(messages, 2)
        os.close(messages)


def _run(app: TutorApp) -> None:
    atexit.register(gc.freeze)  # or Python would sweep the whole heap before giving the shell back
    usual = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        with _drawing_on_stdout():
            error = app.run()
    finally:
        sys.setswitchinterval(usual)
    if error:
        raise error
    if app.return_code:
        raise SystemExit(app.return_code)
