"""Long work reports here between sweeps, which is also where it can be cancelled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Watcher = Callable[[str, float | None], None]
Result = TypeVar("Result")

_PAUSE = 0.05  # seconds
# The calls that `waiting_for` has made, and which have not returned. Python waits for them before it exits.
under_way: set[object] = set()

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def checkpoint(doing: str, fraction: float | None = None) -> None:
    """Tell the watcher, if any, how far the work is. The watcher cancels by raising CancelledError."""
    if watcher := _watcher.get():
        watcher(doing, fraction)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def waiting_for(work: Callable[[], Result], doing: str) -> Result:
    """For one long call into a library, which has no checkpoints. If cancelled, it runs on unheeded."""
    from concurrent.futures import ThreadPoolExecutor, wait

    executor = ThreadPoolExecutor(1)
    under_way.add(outcome := executor.submit(work))
    outcome.add_done_callback(under_way.discard)
    executor.shutdown(wait=False)
    while not wait([outcome], _PAUSE).done:
        checkpoint(doing)
    return outcome.result()
