"""The parts of an answer: paragraphs, and pictures that a screen may draw more richly than text can."""

from dataclasses import dataclass

from msgspec import Struct


class _Picture(Struct, frozen=True, tag_field="kind"):
    """A subclass's tag names it in saved conversations."""


@dataclass(frozen=True)
class Bar:
    label: str
    length: float  # from 0 to 1; in a Balance, from -1 to 1
    figure: str
    marked: bool = False


class Bars(_Picture, frozen=True, tag="bars"):
    """A ranking: of choices, or of variables by relevance."""

    rows: tuple[Bar, ...]
    numbered: bool = False


class Balance(_Picture, frozen=True, tag="balance"):
    """For and against. Positive lengths favour `right`."""

    left: str
    right: str
    rows: tuple[Bar, ...]


@dataclass(frozen=True)
class Stop:
    when: str
    what: str
    note: str = ""


class Timeline(_Picture, frozen=True, tag="timeline"):
    stops: tuple[Stop, ...]


class Table(_Picture, frozen=True, tag="table"):
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Diagram(_Picture, frozen=True, tag="diagram"):
    """Text whose layout matters, so is never wrapped: the schematic, or a map of arrows."""

    spans: tuple[tuple[str, bool], ...]  # each piece of text, and whether it is highlighted

    def lines(self) -> list[list[tuple[str, bool]]]:
        """The spans of each line."""
        lines: list[list[tuple[str, bool]]] = [[]]
        for text, is_lit in self.spans:
            first, *further = text.split("\n")
            lines[-1].append((first, is_lit))
            lines += [[(piece, is_lit)] for piece in further]
        return lines


# A string is one paragraph, which a screen wraps. Lines within it are list items.
Block = str | Bars | Balance | Timeline | Table | Diagram
