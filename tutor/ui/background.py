"""The thread on which the app does its work."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Future
from contextlib import asynccontextmanager
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import ParamSpec, TypeVar

from textual.dom import DOMNode

from tutor.ui.work import Work

T = TypeVar("T")
P = ParamSpec("P")


def spawn(owner: DOMNode, errand: Callable[P, Awaitable[object]], *args: P.args, **kwargs: P.kwargs) -> None:
    """Run an errand for as long as its owner lives. One that is cancelled early is never called."""
    owner.run_worker(partial(errand, *args, **kwargs))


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
