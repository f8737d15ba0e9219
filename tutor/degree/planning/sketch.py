"""A plan made without solving for it, for when there are hundreds to make.

Any student is the usual one with some courses repaired, so the policy of repair.py plans for them, starting
from the usual plan's order. Its plans keep every rule, but are a little less even than the scheduler's.
"""

from collections.abc import Hashable
from dataclasses import replace
from itertools import compress

import numpy as np

from tutor.degree.curriculum import Curriculum
from tutor.degree.planning import loads
from tutor.degree.planning.plan import Plan, PlannedTerm
from tutor.degree.planning.repair import Repair
from tutor.degree.planning.schedule import Scheduler
from tutor.degree.student import Student


class Sketcher:
    def __init__(self, curriculum: Curriculum, usual: Plan) -> None:
        self._curriculum, self._usual = curriculum, usual
        self._options: dict[Hashable, set[str]] = {}

    def sketch(self, student: Student) -> Repair | None:
        """The policy that follows such a plan. None if the scheduler would finish sooner."""
        curriculum, usual = self._curriculum, self._usual
        scheduler = Scheduler(curriculum, student, ())
        if not self._choose_options(scheduler):
            return None
        count = min(
            loads.terms_wanted(scheduler.tiers, scheduler.credits, scheduler.within), len(scheduler.openings)
        )
        plan = _followed(Repair(scheduler, _spread(scheduler, usual, count)))
        if plan and len(plan.terms) > count:  # a chain takes longer, so the loads can be lighter
            lighter = _followed(Repair(scheduler, _spread(scheduler, usual, len(plan.terms))))
            plan = lighter if lighter and len(lighter.terms) <= len(plan.terms) else plan
        # Under a part-timer's cap, ruling out one term fewer is a packing problem that takes seconds.
        is_checked = (student.pace or student.credit_cap) >= curriculum.usual_load
        if not plan or (
            is_checked and len(plan.terms) > count and scheduler.is_possible(len(plan.terms) - 1)
        ):
            return None
        return Repair(scheduler, plan)

    def _choose_options(self, scheduler: Scheduler) -> bool:
        """Whether something is left that finishes the degree. Students with the same options choose alike."""
        remaining, student, required = (
            scheduler.remaining,
            scheduler.student,
            set(scheduler.remaining.required),
        )
        passed = (name for name in student.grades if not self._curriculum.courses[name].required)
        key = tuple(name for name in remaining.names if name not in required), tuple(passed), student.credits
        if key in self._options:
            scheduler.chosen = [name for name in remaining.names if name in required | self._options[key]]
        elif scheduler.chosen is not None:
            self._options[key] = set(scheduler.chosen) - required
        return bool(scheduler.chosen)


def _spread(scheduler: Scheduler, usual: Plan, count: int) -> Plan:
    """What is left, in the usual order and in equal parts, whatever the rules."""
    courses, openings = scheduler.curriculum.courses, scheduler.openings
    numbers = {name: at for at, each in enumerate(usual.terms) for name in each.courses}
    year = len(scheduler.curriculum.seasons)
    order = sorted(scheduler.chosen or (), key=lambda name: numbers.get(name, year * courses[name].level - 1))
    sizes = np.array([courses[name].credits + 1e-6 for name in order])
    places = (sizes.cumsum() - sizes / 2) / sizes.sum() * count // 1
    terms = (
        PlannedTerm(openings[at].term, openings[at].number, tuple(compress(order, places == at)), 0)
        for at in range(count)
    )
    return replace(usual, terms=tuple(terms), target=scheduler.target)


def _followed(repair: Repair) -> Plan | None:
    """What the policy takes, for a student who passes everything."""
    levels, done, terms = repair.start[:, None].copy(), repair.begun[:, None].copy(), []
    best = np.array([max(len(course.grades), 1) for course in repair.courses], np.int8)[:, None]
    for at, opening in enumerate(repair.openings):
        if not repair.is_left(levels).any():
            return replace(repair.plan, terms=tuple(terms))
        taken = repair.choose(at, levels, done)
        done += taken
        ending = taken & (done >= repair.spans[:, None])
        levels[ending], done[ending] = best[ending], 0
        names = sorted(compress(repair.courses, taken[:, 0]), key=lambda course: bool(course.slot))
        number = None if opening.is_summer else opening.number
        credits = float(repair.shares @ taken[:, 0])
        terms.append(PlannedTerm(opening.term, number, tuple(course.name for course in names), credits))
    return None
