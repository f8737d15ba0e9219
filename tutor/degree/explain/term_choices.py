"""Other choices for the coming term, as edits to the plan."""

from collections.abc import Sequence
from dataclasses import dataclass

from tutor.degree.curriculum import Course
from tutor.degree.eligibility import hindrances, with_corequisites
from tutor.degree.explain.change import PlanChange, plan_change
from tutor.degree.planning.edits import Demand, Edit, Edits
from tutor.degree.planning.plan import Conflict
from tutor.degree.requests.plan import LoadLimit, PlaceCourse, TermAway
from tutor.degree.standpoint import Standpoint
from tutor.degree.student import dated


@dataclass(frozen=True)
class TermChoice:
    """What is asked of the coming term. The plan fills in the rest."""

    taking: tuple[Course, ...] = ()
    without: tuple[Course, ...] = ()
    one_of: tuple[Course, ...] = ()
    only: bool = False  # nothing but `taking`, which with none is a term off
    size: int | None = None  # in courses

    def __bool__(self) -> bool:
        return self != TermChoice()

    def edits(self, at: Standpoint) -> Edits:
        now = dated(at.student.term)
        if self.only and not self.taking:
            return (TermAway(now),)
        kept = with_corequisites(at, self.taking)
        rest = (
            c for c in at.curriculum.courses.values() if c not in kept and not at.student.has_passed(c.name)
        )
        without = [*self.without, *(rest if self.only else ())]
        edits: list[Edit] = [PlaceCourse(_actions(self.taking), now)] * bool(self.taking)
        edits += [PlaceCourse(_actions(without), now, "not_in")] * bool(without)
        edits += [Demand(_actions(self.one_of), at.student.term)] * bool(self.one_of)
        if self.size:
            edits += [LoadLimit(self.size, "courses", bound, now) for bound in ("at_most", "at_least")]
        return tuple(edits)

    def is_met(self, at: Standpoint) -> bool:
        """Whether the plan has it already."""
        coming = set(at.coming)
        return (
            set(self.taking) <= coming
            and coming.isdisjoint(self.without)
            and not (self.one_of and coming.isdisjoint(self.one_of))
            and (not self.only or coming <= set(with_corequisites(at, self.taking)))
            and self.size in (None, len(coming))
        )

    def made(self, at: Standpoint) -> Standpoint | Conflict:
        if self.is_met(at):
            return at
        if rules := hindrances(at, self.taking):
            return Conflict((), tuple(rules))
        if self.one_of and all(hindrances(at, [each]) for each in self.one_of):
            nearest = min(
                self.one_of, key=lambda each: (at.student.has_passed(each.name), len(hindrances(at, [each])))
            )
            return Conflict((), tuple(hindrances(at, [nearest])))
        return at.trying(*self.edits(at))


def _actions(courses: Sequence[Course]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(course.action for course in courses))


def term_choice(
    at: Standpoint, taking: tuple[str, ...] = (), without: tuple[str, ...] = (), only: bool = False
) -> TermChoice:
    """From actions. Slots of a kind are alike, so leaving one out is leaving out the kind."""
    left_out = {course.label for course in at.courses(without)}
    wanted = tuple(_stand_in(at, course, taking) for course in at.courses(taking))
    courses = at.curriculum.courses.values()
    rest = (
        c
        for c in courses
        if c.label in left_out and c not in wanted and not (c.slot and at.student.has_passed(c.name))
    )
    return TermChoice(wanted, tuple(rest), only=only)


def _stand_in(at: Standpoint, course: Course, taking: tuple[str, ...]) -> Course:
    """Of the slots like this one, the first that is planned."""
    alike = [each for each in at.named(at.plan.term_of) if course.slot and each.slot == course.slot]
    if not alike or sum(each.slot == course.slot for each in at.courses(taking)) > 1:
        return course
    return min(alike, key=lambda each: at.plan.term_of[each.name])


@dataclass(frozen=True)
class Alternative:
    choice: TermChoice
    result: PlanChange | Conflict


def alternative(at: Standpoint, choice: TermChoice) -> Alternative:
    after = choice.made(at)
    return Alternative(choice, after if isinstance(after, Conflict) else plan_change(at, after))
