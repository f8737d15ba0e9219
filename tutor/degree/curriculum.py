"""What is known of courses, in a domain whose actions are courses.

This describes the domain's rules, for audits, records and answers. The planner never reads it.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal


@dataclass(frozen=True)
class Needs:
    """A prerequisite: one course, perhaps with a lowest grade, or else all or any of some parts."""

    course: str = ""
    grade: str = ""
    parts: tuple["Needs", ...] = ()
    any_of: bool = False

    def __bool__(self) -> bool:
        return bool(self.course or self.parts)

    @property
    def conjuncts(self) -> tuple["Needs", ...]:
        """The parts that must each be met."""
        return (self,) if self.course or self.any_of else self.parts

    def leaves(self) -> Iterator["Needs"]:
        if self.course:
            yield self
        for part in self.parts:
            yield from part.leaves()

    def unmet(self, is_met: Callable[["Needs"], bool]) -> "Needs":
        """What is still missing, given which single courses are met. It is false if nothing is."""
        if self.course:
            return NOTHING if is_met(self) else self
        missing = [part.unmet(is_met) for part in self.parts]
        return NOTHING if self.any_of and not all(missing) else joined(missing, self.any_of)

    def written(self, word: Callable[["Needs"], str], nested: bool = False) -> str:
        """As "A and (B or C)", where `word` spells each single course."""
        if self.course:
            return word(self)
        text = (" or " if self.any_of else " and ").join(part.written(word, True) for part in self.parts)
        return f"({text})" if nested else text


NOTHING = Needs()


def joined(parts: list[Needs], any_of: bool = False) -> Needs:
    """All or any of the parts, without empty ones, repeats or needless nesting."""
    flat = (part.parts if part.parts and part.any_of == any_of else (part,) for part in parts if part)
    kept = tuple(dict.fromkeys(part for group in flat for part in group))
    return Needs(parts=kept, any_of=any_of) if len(kept) > 1 else kept[0] if kept else NOTHING


@dataclass(frozen=True)
class Course:
    name: str  # of its variable, whose first value means "not passed"; other courses refer to it by this
    action: str
    code: str = ""  # blank for a placeholder
    title: str = ""
    credits: float = 3.0
    offered: tuple[str, ...] = ()  # seasons; empty if it runs every term
    needs: Needs = NOTHING
    follows: tuple[str, ...] = ()  # courses inferred to come first, though the catalogue does not say so
    corequisites: tuple[str, ...] = ()  # passed already, or taken in the same term
    standing: str = ""  # the define that must hold, such as junior_standing
    usual_term: int | None = None
    # The lowest letter of each of the variable's values after the first; empty for a bool.
    grades: tuple[str, ...] = ()
    pass_rate: float | None = None
    observed: int | None = None  # the grades behind the pass rate; None if it is assumed
    slot: str = ""  # what a placeholder and its like are called, such as "Free elective"
    area: str = ""
    summer: bool = False  # runs in the summer after the term that it is listed with
    required: bool = True  # if not, it only counts toward a requirement or opens other courses

    @property
    def label(self) -> str:
        return (self.code or self.slot or self.title or self.name) + " (summer)" * self.summer


def total_credits(courses: Iterable[Course]) -> float:
    return sum(course.credits for course in courses)


@dataclass(frozen=True)
class Requirement:
    """So many of the options, or so many credits from them. An option is one course or a whole sequence."""

    label: str
    options: tuple[tuple[str, ...], ...]
    need: float
    unit: Literal["courses", "credits"] = "courses"

    @property
    def courses(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for option in self.options for name in option))

    def done(self, passed: Collection[str], courses: Mapping[str, Course]) -> float:
        """How much of it these courses meet, in its unit. A sequence counts only when it is whole."""
        whole = [option for option in self.options if all(name in passed for name in option)]
        if self.unit == "courses":
            return len(whole)
        return sum(courses[name].credits for option in whole for name in option)


@dataclass(frozen=True)
class Settings:
    """The variables that hold the student's circumstances; blank where the domain has none."""

    credit_cap: str = ""
    course_cap: str = ""
    season: str = ""  # of the coming term; its values are in the order of the academic year
    term: str = ""  # the coming term, counted from 1
    target: str = ""  # the last term in which graduating is on time


@lru_cache(maxsize=16384)
def code_key(code: str) -> str:
    """What `cs225`, `CS 225` and `CS-0225` have in common."""
    return re.sub(r"(?<!\d)0+(?=\d)|[\W_]", "", code.casefold())


@lru_cache(maxsize=16384)
def code_keys(code: str) -> tuple[str, ...]:
    """Its own key, then those of a cross-listing: `BIO 310 / CHEM 310`, `BIO/CHEM 310`, `BIO 310/510`."""
    keys, subject = [code_key(code)], ""
    parts = [part.strip() for part in re.split(r"[/,;|()]|\sor\s", code, flags=re.I)]
    for at, part in enumerate(parts):
        subject = re.split(r"\d", part)[0] or subject
        if part and subject and (number := re.search(r"\d[^/]*", "/".join(parts[at:]))):
            keys.append(code_key(subject + number[0]))
    return tuple(dict.fromkeys(keys))


def code_matches(pattern: str, code: str) -> bool:
    """Whether a code fits a pattern such as `CS 4xx` or `HIST *`. A pattern with no wildcard fits nothing."""
    found = re.fullmatch(r"(.*?)(?:(?<=[\d\s])(x+)|\*+)", pattern.strip().casefold())
    if not found or not code:
        return False
    start = code_key(found[1])
    rest = rf"\d{{{len(found[2])}}}\D*" if found[2] else r"\d.*" if start.isalpha() else ".*"
    return any(re.fullmatch(re.escape(start) + rest, key) for key in code_keys(code))


def reached(start: Iterable[str], onward: Callable[[str], Iterable[str]]) -> list[str]:
    """The start, and whatever following links from it leads to."""
    found = list(dict.fromkeys(start))
    seen = set(found)
    for name in found:
        for other in onward(name):
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


@dataclass(frozen=True, eq=False)
class Curriculum:
    courses: Mapping[str, Course]  # by name, in the catalogue's order
    requirements: tuple[Requirement, ...] = ()
    settings: Settings = field(default_factory=Settings)
    passing_grade: str = "D-"
    on_time: str = ""  # the define that holds on graduating by the target
    rates_from: str = ""  # where measured pass rates come from, as a noun phrase

    @cached_property
    def by_action(self) -> dict[str, Course]:
        return {course.action: course for course in self.courses.values()}

    @cached_property
    def by_code(self) -> dict[str, list[Course]]:
        """By each of their `code_keys`. A course that is taken more than once has several entries."""
        found: dict[str, list[Course]] = {}
        crossed: dict[str, list[Course]] = {}
        for course in self.courses.values():
            for at, key in enumerate(code_keys(course.code or course.name)):
                (crossed if at else found).setdefault(key, []).append(course)
        return crossed | found

    @cached_property
    def opens(self) -> dict[str, list[str]]:
        """The courses that name each course as a prerequisite."""
        found: dict[str, list[str]] = {name: [] for name in self.courses}
        for course in self.courses.values():
            for name in dict.fromkeys(leaf.course for leaf in course.needs.leaves()):
                found[name].append(course.name)
        return found

    def leads_to(self, name: str) -> list[str]:
        """Every course that builds on this one, at any remove, nearest first."""
        return reached(self.opens[name], self.opens.__getitem__)

    def words(self, needs: Needs) -> str:
        """As in "CS 125 (C or better) and (CS 173 or MATH 213)"."""
        return needs.written(
            lambda leaf: (
                self.courses[leaf.course].label + (f" ({leaf.grade} or better)" if leaf.grade else "")
            )
        )
