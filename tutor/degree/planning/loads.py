"""The terms ahead of a student: what each may hold, and the load that it should have."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from tutor import limits
from tutor.degree.curriculum import Course, Curriculum
from tutor.degree.planning.edits import Edit, Edits, Weight, pace_of
from tutor.degree.planning.plan import Rule
from tutor.degree.requests.parts import ANY_TIME, When
from tutor.degree.requests.plan import (
    LoadLimit,
    PlaceCourse,
    ReshapePlan,
    TermAway,
    UseSummers,
)
from tutor.degree.student import Student
from tutor.degree.terms import Term
from tutor.planning.interface import Floats

FULL_TIME = 0.8  # of the usual load: 12 credits of 15
_LIGHTER = 0.2
# How many times more one aim must weigh than the other to change the plan's shape, and then its length.
_LEANING, _OVERRIDING = 1.5, 10

Shape = Literal["usual", "safer", "even"]


@dataclass(frozen=True)
class Limit:
    amount: float
    source: Rule | Edit

    @property
    def is_for_one_term(self) -> bool:
        when = self.source.when if isinstance(self.source, LoadLimit | ReshapePlan) else ANY_TIME
        return bool(when.season and when.year)


@dataclass(frozen=True)
class Opening:
    """One term ahead."""

    term: Term
    number: int  # of a summer, that of the term before
    usual: float
    full_time: float
    most_credits: Limit
    most_courses: Limit | None = None
    least_credits: Limit | None = None
    least_courses: Limit | None = None
    is_summer: bool = False
    only: frozenset[str] | None = None  # in a summer that is open for some actions alone
    away: TermAway | None = None

    @property
    def cap(self) -> float:
        return 0 if self.away and self.away.reason != "abroad" else self.most_credits.amount

    @property
    def limit(self) -> Rule | Edit:
        """What sets its cap."""
        return self.away if self.away and not self.cap else self.most_credits.source

    def offers(self, course: Course) -> bool:
        """In summer, a course is supposed to run if it runs in every other season."""
        if not self.is_summer:
            return not course.offered or self.term.season in course.offered
        runs = not course.offered if course.in_summer is None else course.in_summer
        return course.span == 1 and (runs or course.summer)

    def is_open_to(self, course: Course) -> bool:
        """A summer is for the courses that were put there or, if it is open, for all but the capstone."""
        if self.only is not None:
            return course.action in self.only
        return not (self.is_summer and course.capstone and not course.in_summer and not course.summer)

    def suits_away(self, course: Course) -> bool:
        return not self.away or (self.away.reason == "abroad" and bool(course.slot) and not course.capstone)

    def admits(self, course: Course) -> bool:
        return self.offers(course) and self.is_open_to(course) and self.suits_away(course)

    @property
    def tiers(self) -> tuple[float, float, float]:
        """The load to stay above, the usual one, and the most."""
        least = self.least_credits.amount if self.least_credits else 0
        usual = min(max(self.usual, least), self.cap)
        return min(max(self.full_time, least), usual), usual, self.cap


def openings(curriculum: Curriculum, student: Student, edits: Edits, usual: Sequence[float]) -> list[Opening]:
    """`usual` has the load of each term of the usual plan. A later edit overrides an earlier one."""
    found = {each.term: each for each in _plain_openings(curriculum, student, edits, usual)}
    for edit in edits:
        if isinstance(edit, LoadLimit | TermAway | ReshapePlan):
            for term in found.keys() & set(student.terms(edit.when)):
                found[term] = _edited(found[term], edit, curriculum)
    return list(found.values())


def _plain_openings(
    curriculum: Curriculum, student: Student, edits: Edits, usual: Sequence[float]
) -> Iterator[Opening]:
    cap = Limit(student.credit_cap, Rule("credit_cap", amount=student.credit_cap))
    if pace := pace_of(student, edits):
        cap = Limit(pace, Rule("pace", amount=pace))
    if (workload := _workload_weight(edits)) >= _OVERRIDING and cap.amount > curriculum.usual_load:
        cap = Limit(curriculum.usual_load, Weight("workload", workload))
    count = (
        Limit(student.course_cap, Rule("course_cap", amount=student.course_cap))
        if student.course_cap
        else None
    )
    summers, average = _summers(student, edits), math.ceil(sum(usual) / max(sum(map(bool, usual)), 1))
    summer_cap = min(curriculum.summer_load, cap.amount)
    in_summer = Limit(summer_cap, Rule("summer_cap", amount=summer_cap))
    for number in range(student.number, limits.TERMS + 1):
        term = student.term_numbered(number)
        if (summer := term.previous(["summer"])) in summers and summer > term.previous(student.seasons):
            only = summers[summer]
            load = summer_cap if only is None else 0
            yield Opening(summer, number - 1, load, 0, in_summer, count, is_summer=True, only=only)
        load = usual[number - 1] if number <= len(usual) else average  # none, in a work term
        yield Opening(term, number, load, FULL_TIME * curriculum.usual_load, cap, count)


def _summers(student: Student, edits: Edits) -> dict[Term, frozenset[str] | None]:
    """The summers that edits open: each for any course (None), or only for those that were put there."""
    found: dict[Term, frozenset[str] | None] = {}
    for edit in edits if "summer" not in student.seasons else ():
        if isinstance(edit, UseSummers):
            named = student.terms(_in_summer(edit.when))
            found = {term: only for term, only in found.items() if term not in named or only is not None}
            found |= dict.fromkeys(named if edit.allowed else ())
        elif isinstance(edit, LoadLimit) and edit.when.season == "summer":
            found |= dict.fromkeys(student.terms(edit.when))
        elif isinstance(edit, PlaceCourse) and edit.when.season == "summer" and edit.relation == "in":
            for term in student.terms(edit.when):
                only = found.get(term, frozenset())
                found[term] = None if only is None else only | set(edit.actions)
    return {term: only for term, only in found.items() if not student.last_term or term > student.last_term}


def _in_summer(when: When) -> When:
    return When(None, "summer", when.year, when.study_year, "" if when.year or when.study_year else "every")


def _edited(opening: Opening, edit: LoadLimit | TermAway | ReshapePlan, curriculum: Curriculum) -> Opening:
    if isinstance(edit, TermAway):
        return replace(opening, away=edit, least_credits=None, least_courses=None)
    if isinstance(edit, ReshapePlan):
        full_time, usual, _ = opening.tiers
        lighter = math.ceil(usual - _LIGHTER * curriculum.usual_load)
        lighter = max(lighter, math.ceil(full_time)) if usual > full_time else lighter
        eased = replace(opening, most_credits=Limit(lighter, edit), least_credits=None, least_courses=None)
        return eased if edit.goal == "lighter" and opening.cap else opening
    if edit.unit == "courses":
        least, most = _bounded(opening.least_courses, opening.most_courses, edit)
        return replace(opening, least_courses=None if opening.away else least, most_courses=most)
    least, most = _bounded(opening.least_credits, opening.most_credits, edit)
    most = most or opening.most_credits
    is_default = isinstance(most.source, Rule) and (
        most.source.kind == "pace" or most.amount == curriculum.max_load
    )
    if edit.bound == "about" or (least and is_default and least.amount >= most.amount):
        most = Limit(edit.amount + 1, edit)
    usual = edit.amount if edit.bound == "about" else opening.usual
    return replace(opening, usual=usual, least_credits=None if opening.away else least, most_credits=most)


def _bounded(least: Limit | None, most: Limit | None, edit: LoadLimit) -> tuple[Limit | None, Limit | None]:
    """Where a least and a most load clash, one that is for this term alone is the exception to the other."""
    new = Limit(edit.amount, edit)
    least, most = (new, most) if edit.bound == "at_least" else (least, new)
    if least and most and least.amount > most.amount and least.is_for_one_term != most.is_for_one_term:
        return (None, most) if most.is_for_one_term else (least, Limit(least.amount + 1, least.source))
    return least, most


def weight_of(reward: str, edits: Edits) -> float:
    weights = (edit.factor for edit in reversed(edits) if isinstance(edit, Weight) and edit.reward == reward)
    return next(weights, 1.0)


def _workload_weight(edits: Edits) -> float:
    """Against that of finishing soon."""
    haste = weight_of("time", edits) * weight_of("timely", edits)
    return weight_of("workload", edits) / max(haste, 1e-3)


def shape_of(edits: Edits) -> Shape:
    for edit in reversed(edits):
        if isinstance(edit, ReshapePlan) and edit.goal != "lighter":
            return edit.goal
    workload = _workload_weight(edits)
    return "even" if workload >= _LEANING else "safer" if workload <= 1 / _LEANING else "usual"


def profile(tiers: Floats, credits: float, shape: Shape) -> Floats:
    """The load that each term (a row of `tiers`) should have, for so many credits in all.

    Every term is first brought to full time, then to its usual load and then to its cap, earliest first.
    """
    loads = np.zeros(len(tiers))
    if shape == "even":
        levels = [np.minimum(tiers[:, 2], level) for level in range(1, math.ceil(tiers.max()) + 1)]
    else:
        levels = list(tiers.T[[0, 2]] if shape == "safer" else tiers.T)
    for level in levels:
        room = level - loads
        loads += np.clip(credits - loads.sum() - (room.cumsum() - room), 0, room)
    return loads


def terms_wanted(tiers: Floats, credits: float, within: int) -> int:
    """How many terms to take over so many credits: as few as the usual load allows, and at most `within`.

    It is more than that only if the caps leave no choice.
    """
    full_time, usual, most = tiers.cumsum(axis=0).T
    # A term is not worth adding for one credit, nor if it would leave the student part-time.
    enough = np.minimum(np.maximum(usual + 1, np.append(full_time[1:], np.inf) - 1e-6), most)
    unhurried, hurried = (int(np.searchsorted(each, credits - 1e-9)) + 1 for each in (enough, most))
    return min(max(min(unhurried, within), hurried), len(tiers))
