"""The app's side of a conversation: calls on the session, made in order on the work thread."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from tutor.errors import CancelledError, TutorError
from tutor.ui.background import Background
from tutor.ui.chat_log import Entry, Notice, Question
from tutor.ui.completion import Names
from tutor.ui.work import QUIET_SECONDS, Work

if TYPE_CHECKING:
    from tutor.dialogue.reply import Reply, View
    from tutor.storage.session import Session

OpenSession = Callable[[], "Session"]


class Audience(Protocol):
    """Where a talk is shown."""

    def recall(self, session: "Session", names: Names) -> None: ...

    def tell(self, entry: Entry) -> None: ...

    def answer(self, reply: "Reply") -> None: ...

    def show_view(self, view: "View | None") -> None: ...

    def fade_view(self) -> None:
        """The view may be out of date, and the next is slow in coming."""


def explained(error: Exception) -> str:
    if isinstance(error, TutorError):
        return str(error)
    return f"The tutor has a fault of its own here ({type(error).__name__}: {error})."


class Talk:
    def __init__(self, thread: Background, audience: Audience) -> None:
        self.session: Session | None = None
        self._thread, self._audience = thread, audience

    async def open(self, open_session: OpenSession) -> None:
        """Raises whatever keeps the conversation from starting."""
        async with self._thread.job("reading the domain") as work:
            session = await self._thread.run(work, open_session)
            names = await self._thread.run(work, lambda: Names(session.completions()))
            self._audience.recall(session, names)
            work.doing = "thinking"
            try:
                opening = await self._thread.run(work, session.opening)
            except CancelledError:
                self.session = session
                self._audience.tell(
                    Notice("Stopped. Ask a question to go on, or press Ctrl+O to open something else.")
                )
            else:
                self.session = session
                await self._answer(work, session, opening)

    async def ask(self, question: str) -> bool:
        """False if the question was stopped, in which case it has changed nothing."""
        async with self._thread.job("thinking") as work:
            if work.stopped or self.session is None:
                return False
            self._audience.tell(Question(question))
            try:
                reply = await self._thread.run(work, partial(self.session.ask, question))
            except CancelledError as stop:
                self._audience.tell(Notice(str(stop)))
                return False
            except Exception as error:
                self._audience.tell(Notice(explained(error), error=True))
            else:
                await self._answer(work, self.session, reply)
                if reply.intent == "quiz":
                    await self._train(work, self.session)
            return True

    async def export(self, session: "Session", path: Path) -> None:
        async with self._thread.job("exporting") as work:
            await self._thread.run(work, partial(session.export, path))

    async def _train(self, work: Work, chat: "Session") -> None:
        """If the trainer is stopped or can't start, the chat goes on."""
        try:
            session = await self._thread.run(work, chat.training)
            opening = await self._thread.run(work, session.opening)
        except Exception as error:
            self._audience.tell(Notice(explained(error), error=not isinstance(error, CancelledError)))
        else:
            self.session = session
            await self._answer(work, session, opening)

    async def _answer(self, work: Work, session: "Session", reply: "Reply") -> None:
        self._audience.answer(reply)
        work.stopped = False  # a stop that came too late for the answer must not cost it its view
        fading = asyncio.get_running_loop().call_later(QUIET_SECONDS, self._audience.fade_view)
        view = None
        try:
            view = await self._thread.run(work, session.view)
        except CancelledError:
            self._audience.tell(Notice("Stopped. The panel comes back with the next answer."))
        except Exception as error:
            self._audience.tell(Notice(explained(error), error=True))
        finally:
            fading.cancel()
        self._audience.show_view(view)
