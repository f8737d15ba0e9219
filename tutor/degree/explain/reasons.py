"""Why a course is where it is in the plan."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from tutor.degree.curriculum import Course
from tutor.degree.eligibility import hindrances, needs_retaking
from tutor.degree.explain.change import PlanChange
from tutor.degree.explain.term_choices import Alternative, TermChoice, alternative
from tutor.degree.planning.edits import Demand, Edit, actions_of
from tutor.degree.planning.plan import Rule
from tutor.degree.planning.reasons import Stake, stake, stakes
from tutor.degree.requests.plan import PlaceCourse
from tutor.degree.standpoint import Standpoint
from tutor.degree.terms import Term

Merit = Literal["lighter", "level", "stated", ""]
_MERITS: tuple[Merit, ...] = ("lighter", "level", "stated")


@dataclass(frozen=True, eq=False)
class Case:
    """The case for one course. Its costly parts are worked out when first read."""

    at: Standpoint
    course: Course

    @cached_property
    def stake(self) -> Stake | None:
        """None if it is not planned."""
        return stake(self.at.curriculum, self.at.student, self.at.edits, self.course.name)

    @property
    def term(self) -> Term | None:
        return self.at.plan.term_of.get(self.course.name)

    @property
    def terms(self) -> list[Term]:
        """Of the course and of any slots like it."""
        planned, courses = self.at.plan.term_of.items(), self.at.curriculum.courses
        return sorted({term for name, term in planned if courses[name].label == self.course.label})

    @property
    def pin(self) -> Edit | None:
        """The edit that put it in its term."""
        for edit in self.at.edits:
            is_pin = isinstance(edit, Demand) or (isinstance(edit, PlaceCourse) and edit.relation == "in")
            if is_pin and self.course.action in actions_of(edit):
                return edit
        return None

    @property
    def is_now(self) -> bool:
        return self.term is not None and self.term <= self.at.student.term

    @property
    def chain(self) -> list[Course]:
        return self.at.named(self.stake.chain) if self.stake else []

    @property
    def starts_the_longest_chain(self) -> bool:
        others = (Case(self.at, each) for each in self.at.named(self.at.plan.term_of))
        return all(len(each.chain) <= len(self.chain) for each in others)

    @property
    def retaken_for(self) -> tuple[Course, str] | None:
        return needs_retaking(self.at, self.course)

    @property
    def hindrances(self) -> list[Rule]:
        return hindrances(self.at, [self.course])

    @cached_property
    def putting_off(self) -> PlanChange | None:
        """None if it is not in the coming term, or an edit needs it there."""
        if self.term != self.at.student.term:
            return None
        found = alternative(self.at, TermChoice(without=(self.course,))).result
        return found if isinstance(found, PlanChange) else None


@dataclass(frozen=True)
class Reasons:
    at: Standpoint
    cases: tuple[Case, ...]
    is_whole: bool = False  # about the whole term, with the most pressing course first


def reasons(at: Standpoint) -> Reasons:
    pressing = stakes(at.curriculum, at.student, at.edits) if at.plan.terms else ()
    cases = [Case(at, at.curriculum.courses[each.course]) for each in pressing]
    return Reasons(at, tuple(sorted(cases, key=lambda case: bool(case.course.slot))), is_whole=True)


@dataclass(frozen=True)
class Weighed:
    """One other choice against the advice, or two against each other."""

    at: Standpoint
    alternatives: tuple[Alternative, ...]
    earliest: Term | None = None  # for courses that can't be taken yet


@dataclass(frozen=True)
class Choices:
    at: Standpoint
    others: tuple[PlanChange, ...]
    also_open: tuple[Course, ...]


def merit_of_the_advice(other: PlanChange) -> Merit:
    """The first way in which the advised plan is better than another, apart from its chance."""

    def costs(at: Standpoint) -> tuple[float, float, float]:
        loads = [each.credits for each in at.plan.terms if each.number and not each.away]
        off_stated = sum(
            abs(course.stated_term - each.number)
            for each in at.plan.terms
            for course in at.named(each.courses)
            if course.stated_term and each.number
        )
        now = sum(course.credits / course.span for course in at.coming)
        return now, max(loads, default=0) - min(loads, default=0), off_stated

    merits = zip(_MERITS, costs(other.before), costs(other.after), strict=True)
    return next((merit for merit, ours, theirs in merits if ours < theirs), "")


@dataclass(frozen=True)
class Timing:
    at: Standpoint
    cases: tuple[Case, ...]
    earliest: Term | None  # for one course that is not planned for now
