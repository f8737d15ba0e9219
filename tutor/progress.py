"""Long work reports here between sweeps, which is also where it can be cancelled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str, float | None], None]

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
