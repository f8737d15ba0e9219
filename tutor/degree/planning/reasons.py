"""The facts behind "why this course, and why now"."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from tutor.degree.curriculum import Curriculum
from tutor.degree.planning.chains import held_up, latest_starts, waiting_on
from tutor.degree.planning.edits import Edits
from tutor.degree.planning.odds import repair_of
from tutor.degree.planning.plan import Plan
from tutor.degree.planning.problem import Problem
from tutor.degree.planning.repair import Repair
from tutor.degree.planning.schedule import schedule
from tutor.degree.requests.plan import PlaceCourse
from tutor.degree.student import Student, dated
from tutor.degree.terms import Term


@dataclass(frozen=True)
class Stake:
    """What hangs on one planned course. Its properties are worked out when first read."""

    curriculum: Curriculum
    student: Student
    edits: Edits
    course: str
    chain: tuple[
        str, ...
    ]  # the longest run of planned courses that starts with it, each waiting for the last
    held_up: tuple[str, ...]  # every planned course that waits for it, at any remove
    slack: int  # the terms by which its chain and the seasons would let it slip

    @cached_property
    def last_term(self) -> Term:
        """The last in which it can be taken without putting graduation back."""
        repair = repair_of(self.curriculum, self.student, self.edits)
        planned, action = repair.planned[self.course], self.curriculum.courses[self.course].action
        later = (
            each.term for each in reversed(repair.openings[planned + 1 :][: self.slack]) if not each.is_summer
        )
        moves = ((term, (*self.edits, PlaceCourse((action,), dated(term)))) for term in later)
        for term, moved in moves:
            problem = Problem(self.curriculum, self.student, moved)
            if problem.is_long:  # the whole program is too slow, so the plan itself is made
                plan = (
                    schedule(self.curriculum, self.student, moved)
                    if problem.may_be_possible(repair.length)
                    else None
                )
                if isinstance(plan, Plan) and problem.terms_until(plan.terms[-1].term) <= repair.length:
                    return term
            elif problem.is_possible(repair.length):
                return term
        return repair.openings[planned].term


def stake(curriculum: Curriculum, student: Student, edits: Edits, name: str) -> Stake | None:
    """None if the course is not in the plan."""
    found = _all_stakes(repair_of(curriculum, student, edits), edits)
    return next((each for each in found if each.course == name), None)


def stakes(curriculum: Curriculum, student: Student, edits: Edits = ()) -> tuple[Stake, ...]:
    """Of the coming term's courses, the most pressing first: the least slack, and then the most held up."""
    return stakes_under(repair_of(curriculum, student, edits), edits)


def stakes_under(repair: Repair, edits: Edits = ()) -> tuple[Stake, ...]:
    curriculum, starts = repair.problem.curriculum, repair.plan.term_of
    now = (each for each in _all_stakes(repair, edits) if starts[each.course] <= repair.student.term)
    return tuple(
        sorted(
            now, key=lambda each: (each.slack, -len(each.held_up), bool(curriculum.courses[each.course].slot))
        )
    )


@lru_cache(maxsize=16)
def _all_stakes(repair: Repair, edits: Edits) -> list[Stake]:
    curriculum, student = repair.problem.curriculum, repair.student
    links, planned = repair.links, repair.planned
    # The user's own places for courses can be changed, so they take no slack away.
    latest = latest_starts(replace(repair.remaining, edits=()), links, repair.openings[: repair.length])
    waiting, held = waiting_on(links), held_up(links)
    chains: dict[str, tuple[str, ...]] = {}
    for name in sorted(planned, key=lambda name: -planned[name]):
        # A course's own lab, or the like, passes on what waits for it without being a link itself.
        beside = [other for other in waiting[name] if planned[other] == planned[name]]
        later = (chains[n] for other in (name, *beside) for n in waiting[other] if planned[n] > planned[name])
        chains[name] = (name, *max(later, key=len, default=()))
    return [
        Stake(curriculum, student, edits, name, chains[name], tuple(held[name]), max(latest[name] - term, 0))
        for name, term in planned.items()
    ]
