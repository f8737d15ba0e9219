"""What in a student's own record calls for an adviser's attention."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

from tutor.degree.attempts import Attempt
from tutor.degree.curriculum import Curriculum
from tutor.degree.earned import Earned
from tutor.degree.gpa import GOOD_STANDING, grade_average
from tutor.degree.progression import terms_attended
from tutor.degree.terms import Term

_FALL = 0.5  # grade points, from the earlier terms to the last
_COMFORTABLE = 3.0  # a term this good is no concern, whatever came before
_LEAST_CREDITS = 6  # fewer say little about a term


class Urgency(IntEnum):
    NONE = 0
    WATCH = 1
    SOON = 2
    FIRST = 3


@dataclass(frozen=True)
class Concern:
    kind: Literal[
        "lost_term", "low_gpa", "falling_gpa", "repeated", "absent", "no_advice", "late", "no_slack"
    ]
    urgency: Urgency
    figures: tuple[float, ...] = ()
    courses: tuple[str, ...] = ()  # by name
    term: Term | None = None


def concerns_in(
    curriculum: Curriculum, attempts: Sequence[Attempt], found: Earned, coming: Term | None
) -> Iterator[Concern]:
    """`coming` is the term that the whole cohort is advised for."""
    ended = terms_attended(each for each in attempts if each.status != "in_progress")
    last = [each for each in attempts if ended and each.term == ended[-1]]
    passes = sum(each.earns_credit(curriculum.passing_grade) for each in last)
    if len(last) > 1 and passes * 2 <= len(last):
        urgency = Urgency.SOON if passes else Urgency.FIRST
        yield Concern("lost_term", urgency, (passes, len(last)), term=ended[-1])
    yield from _of_grades(curriculum, attempts, last)
    for name in found.unpassed:
        course, tries = curriculum.courses[name], found.tries[name]
        if len(tries) > 1 and not course.slot:
            failures = sum(each.status != "withdrawn" for each in tries)
            urgency = Urgency.FIRST if failures > 1 and course.required else Urgency.SOON
            yield Concern("repeated", urgency, (len(tries), failures), (name,))
    if missed := terms_missed(curriculum, attempts, coming):
        urgency = Urgency.SOON if missed > 1 else Urgency.WATCH
        yield Concern("absent", urgency, (missed,), term=terms_attended(attempts)[-1])


def _of_grades(
    curriculum: Curriculum, attempts: Sequence[Attempt], last: Sequence[Attempt]
) -> Iterator[Concern]:
    whole = grade_average(curriculum, attempts)
    if whole.gpa is not None and whole.gpa < GOOD_STANDING:
        yield Concern(
            "low_gpa", Urgency.FIRST if whole.credits >= _LEAST_CREDITS else Urgency.SOON, (whole.gpa,)
        )
        return
    earlier = grade_average(curriculum, (each for each in attempts if each not in last), every_try=True)
    lately = grade_average(curriculum, last, every_try=True)
    if earlier.gpa is None or lately.gpa is None or lately.credits < _LEAST_CREDITS:
        return
    if earlier.gpa - lately.gpa >= _FALL and lately.gpa < _COMFORTABLE:
        urgency = Urgency.SOON if lately.gpa < GOOD_STANDING else Urgency.WATCH
        yield Concern("falling_gpa", urgency, (earlier.gpa, lately.gpa), term=last[0].term)


def terms_missed(curriculum: Curriculum, attempts: Sequence[Attempt], coming: Term | None) -> int:
    """The regular terms between the student's last and the coming one."""
    attended, missed = terms_attended(attempts), 0
    if not (coming and attended and (term := attended[-1]).is_dated):
        return 0
    while (term := term.next(curriculum.seasons)) < coming:
        missed += 1
    return missed
