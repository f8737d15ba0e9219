"""A degree's courses and rules, as data: what the scheduler, the audit and the answers all read."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Literal, TypeVar

from tutor.degree.codes import code_keys
from tutor.degree.needs import NOTHING, Needs, Standing

_Node = TypeVar("_Node")
GOOD_GRADE = "B-"  # the lowest that the advice counts as a good result
RetakeRule = Literal["replace", "average", "best"]


@dataclass(frozen=True)
class Rates:
    """How attempts at a course end."""

    passing: float
    at_least: tuple[tuple[str, float], ...] = ()  # the chance of each of some higher letters, or better
    observed: int | None = None  # the grades behind it; None if it is assumed

    def of(self, grade: str) -> float:
        """The chance of this grade or better. It is known for B- and for each grade that a rule names."""
        return dict(self.at_least).get(grade, self.passing)


@dataclass(frozen=True)
class Dependence:
    """A course's rates after a B- or better in one of its prerequisites, and after a weaker pass."""

    prerequisite: str
    after_good: Rates
    after_weak: Rates


@dataclass(frozen=True)
class GpaEffect:
    """How the chance of failing a course goes with the student's GPA before that term.

    The default was fitted to the records of 150 students, in the practice data of MIDFIELD's midfieldr.
    """

    STEEPEST: ClassVar[float] = -4.0

    slope: float = -1.46  # in the log-odds of failing, for each point
    mean: float = 2.78  # of students' GPAs
    spread: float = 0.59  # their standard deviation
    observed: int | None = None  # the grades behind it, if it was fitted to this degree's own students


@dataclass(frozen=True)
class Course:
    name: str  # of its variable, whose first value means "not passed"; other courses refer to it by this
    action: str
    code: str = ""  # blank for a placeholder; "BIO 310 / CHEM 310" if it has two
    title: str = ""
    slot: str = ""  # what a placeholder and its like are called, such as "Free elective"
    split_off: bool = field(default=False, compare=False)  # a slot from the same row as the one before
    area: str = ""
    required: bool = True  # if not, it only counts toward a requirement or opens other courses

    credits: float = 3.0  # of a variable-credit course, the least, which a plan counts on
    most_credits: float | None = None  # of a variable-credit course
    repeatable: bool = False  # each further pass earns credit too
    span: int = 1  # the consecutive terms that it takes; they share its credits, and it is passed in the last

    offered: tuple[str, ...] = ()  # the degree's seasons in which it can start; empty for all of them
    in_summer: bool | None = None  # whether it runs in summer as well; None if the catalogue doesn't say
    summer: bool = False  # runs only in summer, so it is listed with the season before, which is `offered`

    needs: Needs = NOTHING  # a choice of corequisites is here too, as concurrent leaves
    # Each is passed already, or taken in the same term. Two that list each other are strict corequisites.
    corequisites: tuple[str, ...] = ()
    # As the file lists them, each with whether it is strict, before any are implied or inferred.
    stated_corequisites: tuple[tuple[str, bool], ...] = ()
    excludes: tuple[str, ...] = ()  # antirequisites, listed on both sides: only one of the two may be taken
    not_with: tuple[str, ...] = ()  # never in the same term; listed on both sides
    standing: Standing | None = None
    unread: str = ""  # the catalogue's own words, where it asks for something that no rule here checks

    follows: tuple[str, ...] = ()  # courses inferred to come first, though the catalogue does not say so
    lecture: str = ""  # of a lab that is a strict corequisite of this course only by inference
    sequel_of: str = ""  # the earlier part of its sequence, which is best taken in the term before
    stated_term: int | None = None  # its place in the department's own plan
    level: int = 1  # the year of study that it is meant for
    capstone: bool = False
    first_year: bool = False  # writing or orientation, taken at once although little waits for it

    # The lowest letter of each of the variable's values after the first; empty for a bool.
    grades: tuple[str, ...] = ()
    rates: Rates | None = None
    dependence: Dependence | None = None
    details: tuple[tuple[str, str], ...] = ()  # the catalogue's other columns, such as Description
    standing_define: str = ""  # in a hand-written domain, the define that must hold

    @property
    def label(self) -> str:
        return (self.code or self.slot or self.title or self.name) + " (summer)" * self.summer

    @property
    def subject(self) -> str:
        """The letters of its code, such as MATH."""
        return re.split(r"[\d/]", self.code)[0].strip(" -")

    @property
    def pass_rate(self) -> float | None:
        return self.rates.passing if self.rates else None

    @property
    def observed(self) -> int | None:
        return self.rates.observed if self.rates else None

    @property
    def before(self) -> list[str]:
        """Every course that may have to be passed first."""
        return [*(leaf.course for leaf in self.needs.leaves() if not leaf.concurrent), *self.follows]


def total_credits(courses: Iterable[Course]) -> float:
    return sum(course.credits for course in courses)


@dataclass(frozen=True)
class Requirement:
    """So many of the options, or so many credits from them. An option is one course or a whole sequence."""

    label: str
    options: tuple[tuple[str, ...], ...]
    need: float
    unit: Literal["courses", "credits"] = "courses"
    shares: tuple[str, ...] = ()  # the requirements that may count a course that this one counts; mutual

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


def reached(start: Iterable[_Node], onward: Callable[[_Node], Iterable[_Node]]) -> list[_Node]:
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
    # A whole degree, whose domain is compiled from this. Otherwise this describes hand-written rules.
    compiled: bool = False
    title: str = ""
    about: str = ""
    contact: str = ""  # whom to ask about what the tutor can't judge
    seasons: tuple[str, ...] = ("fall", "spring")  # of its regular terms, in the academic year's order
    terms: int = 8  # graduating within so many is on time
    usual_load: float = 15  # a full-time term's credits
    max_load: int = 18  # the credit cap that a student starts with
    summer_load: float = 6  # the most credits in a summer, for a student who asks for summers
    retakes: RetakeRule = "average"  # which attempts at a course count in the GPA
    gpa_effect: GpaEffect = GpaEffect()

    def together(self, name: str) -> list[str]:
        """The course and its strict corequisites: taken in one term, but for those already passed."""
        others = self.courses[name].corequisites
        return [name, *(other for other in others if name in self.courses[other].corequisites)]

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
                self.courses[leaf.course].label
                + f" ({leaf.grade} or better)" * bool(leaf.grade)
                + " (may be taken concurrently)" * leaf.concurrent
            )
        )
