"""The errors that users can meet. Each message is fit to show as it is."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches


class TutorError(Exception):
    """The root of every error that the tutor raises on purpose."""


class DomainError(TutorError):
    """A fault in a domain file. `others` holds the further faults found in the same reading."""

    def __init__(self, file: str, line: int | None, cause: str, others: Sequence["DomainError"] = ()) -> None:
        super().__init__(file, line, cause, others)
        self.file, self.line, self.cause, self.others = file, line, cause, tuple(others)

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}, line {self.line}"
        return f"{place}: {self.cause}"


class StateError(TutorError):
    """A state names a variable, value or situation that the domain lacks."""


class UnsolvableError(TutorError):
    """The state has no best policy: no policy surely ends, or the value is unbounded."""


class TooLargeError(TutorError):
    """The input is past one of the limits."""


class CancelledError(TutorError):
    """The user stopped the work."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence to append to an error: the nearest right name, or else a few of the right names."""
    by_folded = {option.casefold(): option for option in known}
    nearest = get_close_matches(name[:100].casefold(), by_folded, n=1)
    if nearest:
        return f" Did you mean '{by_folded[nearest[0]]}'?"
    options = list(by_folded.values())
    more = ", …" if len(options) > 12 else "."
    return f" Choose from: {', '.join(options[:12])}{more}" if options else ""
