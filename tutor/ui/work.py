"""Work that can be watched and stopped."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from tutor.errors import CancelledError
from tutor.progress import watching

T = TypeVar("T")

# Work that is over sooner shows no progress, which would only flicker.
QUIET_SECONDS = 0.25


@dataclass(eq=False)
class Work:
    """One job, and how far it has come. Any thread may read this, or stop it."""

    doing: str = "thinking"
    fraction: float | None = None
    stopped: bool = False
    started: float = field(default_factory=time.monotonic)

    def watch(self, doing: str, fraction: float | None) -> None:
        if self.stopped:
            raise CancelledError("Stopped. Nothing has changed.")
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
