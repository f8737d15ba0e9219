"""What every answer is made from, and what it gives back."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tutor.degree.wording import graduating
from tutor.dialogue.position import Place, Position
from tutor.dialogue.scene import Scene, Scenes
from tutor.language.blocks import Block
from tutor.language.grammar import paragraph
from tutor.language.legacy import Request
from tutor.language.words import Words
from tutor.model.variables import Choice

# One step of "more detail". Given the keys of what has been told: what it adds, if anything, and its keys.
Layer = Callable[[Collection[str]], tuple[Sequence[Block], Sequence[str]]]

RECOMMEND = Request("recommend")


@dataclass(frozen=True)
class Answer:
    blocks: Sequence[Block]
    suggestions: Sequence[str] = ()
    layers: Sequence[Layer] = ()
    told: Sequence[str] = ()
    extras: Callable[[], Mapping[str, Any]] = dict  # fields of the JSON reply
    listed: Sequence[Choice] = ()  # the choices that it shows, in order
    position: Position | None = None  # if it changes where things stand
    subject: Request | None = None  # what "more detail" deepens next, if not the request itself


class CannotAnswerError(Exception):
    """Raised from deep in an answer, with what to say instead. Nothing has changed."""

    def __init__(self, text: str, readings: Sequence[str] = ()) -> None:
        self.text, self.readings = text, tuple(readings)


@dataclass
class Exchange:
    request: Request
    position: Position
    scenes: Scenes
    start: Place
    seed: int
    recall: Callable[[Request], Answer]  # the answer to an earlier request
    noted: list[str] = field(default_factory=list)

    @property
    def place(self) -> Place:
        return self.position.where.place

    @property
    def scene(self) -> Scene:
        return self.scenes.at(self.place)

    @property
    def words(self) -> Words:
        return self.scene.words

    @property
    def actions(self) -> Choice:
        return self.scene.domain.choice(self.request.actions)

    @property
    def fact_columns(self) -> list[int]:
        return [self.scene.domain.column_at[fact.variable] for fact in self.request.facts]

    def once(self, key: str, text: str) -> str:
        """A caveat, the first time that it applies in a conversation."""
        if key in self.position.notes or key in self.noted:
            return ""
        self.noted.append(key)
        return text

    def rates_caveat(self) -> str:
        if not self.scene.domain.curriculum:
            return ""
        return self.once("averages", graduating.rates_caveat(self.words))

    def caveat(self, points: bool = False) -> str:
        """What to add after figures. `points`: some of them are in points."""
        notes = []
        if points and self.position.level != "advanced":
            notes.append(self.once("points", "Points add up all the gains and costs ahead, on average."))
        if self.scene.domain.discount < 1:
            notes.append(self.once("discount", f"Later {self.words.steps} count for less in these figures."))
        if not self.scene.ranking.exact:
            notes.append(self.once("estimate", "These are estimates from simulation."))
        text = paragraph(*notes)
        return f"({text})" if text else ""
