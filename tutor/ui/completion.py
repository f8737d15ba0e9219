"""Completing the domain's names at the end of a line."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import takewhile

from tutor.language.plain_text import printable


class Names:
    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names = sorted({printable(name) for name in names}, key=str.casefold)
        self._longest = max(map(len, self._names), default=0)

    def __contains__(self, name: str) -> bool:
        return any(name.casefold() == known.casefold() for known in self._beginning(name.casefold()))

    def complete(self, line: str) -> list[str]:
        """The line, finished in each way. A name may have several words, so the longest beginning wins."""
        for word in re.finditer(r"\b\w", line):
            typed = line[word.start() :]
            if len(typed) <= self._longest and (names := self._beginning(typed.casefold())):
                return [line[: word.start()] + name for name in names]
        return self._by_later_word(line)

    def _by_later_word(self, line: str) -> list[str]:
        """For those who type "pressure" for "drum pressure", or "374" for "CS 374"."""
        head, space, typed = line.rpartition(" ")
        return [
            head + space + name for name in self._names if typed and f" {typed.casefold()}" in name.casefold()
        ]

    def _beginning(self, typed: str) -> list[str]:
        later = self._names[bisect_left(self._names, typed, key=str.casefold) :]
        return list(takewhile(lambda name: name.casefold().startswith(typed), later))
