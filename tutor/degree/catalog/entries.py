"""What the steps of an import pass to one another."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, get_args

from tutor.degree.curriculum import Course, RetakeRule
from tutor.importers.spreadsheet import Row

Topic = Literal[
    "Credits",
    "File",
    "Calendar",
    "Requirements",
    "Prerequisites",
    "Placeholders",
    "Order",
    "Pass rates",
]


@dataclass(frozen=True)
class Options:
    """What an adviser may say besides the spreadsheet. Whatever is left out is inferred, and reported."""

    grades: Sequence[Path] = ()
    history: Path | None = None
    columns: Sequence[tuple[str, str]] = ()  # of the history, as --column names them
    pass_mark: float | None = None
    requirements: Path | None = None
    max_credits: int | None = None
    terms: int | None = None
    seasons: Sequence[str] = ()
    passing_grade: str = "D-"
    pass_rate: float | None = None
    additional: str | None = None  # "required" or "optional"
    infer_order: bool = True
    title: str = ""
    contact: str = ""
    retakes: RetakeRule = "average"
    rates_from: str = ""


@dataclass(frozen=True)
class Entry(Course):
    """A course, with what the import knows of it beyond what the domain keeps."""

    source: Row = field(kw_only=True, compare=False)
    number: str = ""  # as written, such as 151L or 3xx
    stated_rate: float | None = None
    is_additional: bool = False
    names_its_seasons: bool = True  # "except summer" is no sign that there is a winter term
    earliest_term: int | None = None
    earliest_year: int | None = None  # a stated standing: 1 is none, 3 is junior

    @property
    def prefix(self) -> str:
        return self.code.removesuffix(self.number).strip(" -").casefold()

    @property
    def place(self) -> str:
        return f"row {self.source.number}" + f" of {self.source.sheet}" * self.source.file.endswith(
            f", sheet {self.source.sheet}"
        )

    def quoting(self, cell: str) -> "Entry":
        """With a cell that the answer about the course must quote, since no rule stands for all of it."""
        return replace(self, unread="; ".join(filter(None, (self.unread, cell.strip()))))


Entries = dict[str, Entry]  # by name, in the file's order


@dataclass
class Report:
    """What the import found and assumed, by topic. `caveats` are the ones that a student should hear too."""

    notes: dict[str, list[str]] = field(default_factory=dict)
    caveats: list[str] = field(default_factory=list)

    def add(self, topic: Topic, note: str, *, caveat: str = "") -> None:
        if note not in self.notes.setdefault(topic, []):
            self.notes[topic].append(note)
        if caveat:
            self.caveats.append(caveat)

    def by_topic(self) -> list[tuple[str, list[str]]]:
        return [(topic, self.notes[topic]) for topic in get_args(Topic) if topic in self.notes]


def labels(courses: Iterable[Course]) -> str:
    return ", ".join(dict.fromkeys(course.label for course in courses))
