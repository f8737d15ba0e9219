"""Collects a file's faults, so that its author can mend them all in one go."""

from tutor.errors import DomainError

_ENOUGH = 50


class Problems:
    def __init__(self) -> None:
        self._found: dict[tuple[int | None, str], DomainError] = {}

    def add(self, error: DomainError) -> None:
        self._found.setdefault((error.line, error.cause), error)
        if len(self._found) >= _ENOUGH:
            self.raise_any()

    def raise_any(self) -> None:
        """Raise the fault found first, which may be the cause of others, with the rest attached."""
        if self._found:
            first, *others = self._found.values()
            raise DomainError(first.file, first.line, first.cause, sorted(others, key=lambda e: e.line or 0))
