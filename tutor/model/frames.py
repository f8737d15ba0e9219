"""Frames: the words and teaching content of a domain, in hierarchies with inherited slots."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Kind = Literal["actions", "components", "variables", "rewards", "defines"]
KINDS: tuple[Kind, ...] = ("actions", "components", "variables", "rewards", "defines")
# Labels and aliases name one thing, so they are never inherited.
Slot = Literal["about", "affects", "of", "values", "phrases", "setting"]


class Topic(NamedTuple):
    """Anything in a domain that has a name, whether or not it has a frame."""

    kind: Kind
    name: str


@dataclass(frozen=True, eq=False)
class Frame:
    is_a: str | None = None
    label: str = ""
    aliases: tuple[str, ...] = ()
    about: str = ""
    affects: tuple[str, ...] = ()  # an action's components
    of: str | None = None  # a variable's component
    # A variable's value, as text ("true", "3", "worn") → its label, then its aliases.
    values: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # A variable's value → a noun phrase that follows "with"; "{label}" stands for the variable's label.
    phrases: Mapping[str, str] = field(default_factory=dict)
    setting: bool = False  # a variable that the user chooses, such as a credit cap, so is never "relevant"


_BLANK = Frame()


@dataclass(frozen=True, eq=False)
class Frames:
    by_topic: Mapping[Topic, Frame] = field(default_factory=dict)

    def __getitem__(self, topic: Topic) -> Frame:
        """The topic's own frame, blank if it has none."""
        return self.by_topic.get(topic, _BLANK)

    def lineage(self, topic: Topic) -> Iterator[Topic]:
        """The topic, then the concepts above it, nearest first."""
        name: str | None = topic.name
        while name is not None:
            yield Topic(topic.kind, name)
            name = self[Topic(topic.kind, name)].is_a

    def inherited(self, topic: Topic, slot: Slot) -> Any:
        """The slot of the nearest frame that fills it."""
        filled = (value for above in self.lineage(topic) if (value := getattr(self[above], slot)))
        return next(filled, getattr(_BLANK, slot))

    def components(self, topic: Topic) -> list[Topic]:
        """What an action affects, or what a variable belongs to."""
        names = self.inherited(topic, "affects") or [self.inherited(topic, "of")]
        return [Topic("components", name) for name in names if name]
