"""A plan as cards in columns, for a screen to draw and a user to rearrange."""

from collections.abc import Callable
from dataclasses import dataclass, field

from tutor.language.blocks import Bars


@dataclass(frozen=True)
class Card:
    name: str
    label: str
    title: str = ""
    size: str = ""
    note: str = ""  # what to say while it is selected
    moved: bool = False  # by the last change
    chain: frozenset[str] = frozenset()  # the names of the cards that it waits for, or that wait for it


@dataclass(frozen=True)
class Column:
    heading: str
    load: str
    cards: tuple[Card, ...]
    question: str  # that asks about it


@dataclass(frozen=True)
class Board:
    progress: Bars
    columns: tuple[Column, ...]
    summary: str
    per_row: int  # columns that belong side by side
    move: Callable[[str, int], str] = field(compare=False)  # the line that moves a card to a column
