"""What a conversation gives back: a reply to each question, and a view of where things stand."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from tutor.language.blocks import Bars, Block, Diagram
from tutor.language.board import Board
from tutor.language.plain_text import as_text
from tutor.model.variables import Value


@dataclass(frozen=True, eq=False)
class Reply:
    intent: str
    blocks: tuple[Block, ...]
    about: tuple[str, ...]
    state: Mapping[str, Value]
    step: int | None
    recommended: tuple[str, ...]
    value: float | None
    exact: bool
    suggestions: tuple[str, ...] = ()
    changed: bool = False
    extras: Callable[[], Mapping[str, Any]] = field(default=dict, repr=False)  # costly, so made on demand

    @cached_property
    def text(self) -> str:
        return as_text(self.blocks)

    def as_dict(self) -> dict[str, Any]:
        """The JSON reply."""
        return {
            "intent": self.intent,
            "text": self.text,
            "about": list(self.about),
            "state": dict(self.state),
            "step": self.step,
            "recommended": list(self.recommended),
            "value": self.value,
            "exact": self.exact,
            "suggestions": list(self.suggestions),
            "changed": self.changed,
            **self.extras(),
        }


@dataclass(frozen=True)
class Reading:
    """One row of the state panel."""

    name: str
    label: str
    value: str
    relevant: bool = False
    supposed: bool = False


@dataclass(frozen=True)
class View:
    """What is shown beside the chat. Inside a supposition, it shows the supposed state."""

    title: str
    progress: str  # such as "term 2 of 3"; empty with no horizon
    readings: tuple[Reading, ...]
    choices: Bars
    schematic: Diagram | None
    supposing: str = ""
    preferences: tuple[str, ...] = ()
    level: str = "novice"
    ended: bool = False
    board: Board | None = None
