"""Collects a file's faults, so that its author can mend them all in one go."""

from collections.abc import Iterator
from contextlib import contextmanager

from tutor.errors import DomainError

_ENOUGH = 50


class Problems:
    def __init__(self) -> None:
        self._found: dict[tuple[int, str], DomainError] = {}

    def add(self, error: DomainError) -> None:
        self._found.setdefault((error.line or 0, error.cause), error)
        if len(self._found) >= _ENOUGH:
            self.report()

    @contextmanager
    def noting(self) -> Iterator[None]:
        """Note a fault in the block, and carry on after it."""
        try:
            yield
        except DomainError as error:
            self.add(error)

    def report(self) -> None:
        """Raise the earliest fault, if there is any, with the others attached."""
        if self._found:
            first, *others = sorted(self._found.values(), key=lambda error: error.line or 0)
            raise DomainError(first.file, first.line, first.cause, others)
