"""Work that can be watched and stopped, and the thread on which the app runs it."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

from tutor.errors import CancelledError
from tutor.progress import watching

T = TypeVar("T")

# Work that is over sooner shows no progress, which would only flicker.
QUIET_SECONDS = 0.25
STOPPED = "Stopped. Nothing has changed."


@dataclass(eq=False)
class Work:
    """One job, and how far it has come. Any thread may read this, or stop it."""

    doing: str = "thinking"
    fraction: float | None = None
    stopped: bool = False
    started: float = field(default_factory=time.monotonic)

    def watch(self, doing: str, fraction: float | None) -> None:
        if self.stopped:
            raise CancelledError(STOPPED)
        self.doing, self.fraction = doing, fraction

    def run(self, call: Callable[[], T]) -> T:
        with watching(self.watch):
            self.watch(self.doing, None)
            return call()

    @property
    def slow(self) -> bool:
        return time.monotonic() - self.started > QUIET_SECONDS

    @property
    def progress(self) -> str:
        if self.stopped:
            return "Stopping…"
        share = "" if self.fraction is None else f" {self.fraction:.0%}"
        return f"{self.doing[:1].upper()}{self.doing[1:]}…{share}"


class Background:
    """Runs jobs one at a time, in order, so that no answer overtakes another.

    Textual's thread workers and the standard executors won't do: leaving would wait for them.
    """

    def __init__(self) -> None:
        self.jobs: list[Work] = []  # the running one, then those that wait
        self._turn = asyncio.Lock()
        self._calls: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        Thread(target=self._serve, name="tutor", daemon=True).start()

    @asynccontextmanager
    async def job(self, doing: str) -> AsyncIterator[Work]:
        """Wait for the earlier jobs to end. Later ones wait until this block does."""
        work = Work(doing)
        self.jobs.append(work)
        try:
            async with self._turn:
                yield work
        finally:
            work.stopped = True  # in case its screen has gone while the thread is still at it
            self.jobs.remove(work)

    async def run(self, work: Work, call: Callable[[], T]) -> T:
        future: Future[T] = Future()

        def settle() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work.run(call))
                except Exception as error:
                    future.set_exception(error)

        self._calls.put(settle)
        return await asyncio.wrap_future(future)

    def stop(self) -> None:
        for work in self.jobs:
            work.stopped = True

    def close(self) -> None:
        self.stop()
        self._calls.put(None)

    def _serve(self) -> None:
        while call := self._calls.get():
            call()
