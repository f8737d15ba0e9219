"""The plan for a student: the best timetable over the fewest terms that their target and their pace call for."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np

from tutor.degree.curriculum import Curriculum
from tutor.degree.planning import costs, loads
from tutor.degree.planning.conflicts import conflict_in, early_conflict, in_sequence, lack_of_room, stillborn
from tutor.degree.planning.edits import Ban, Demand, Edit, Edits, Near, allows, in_force
from tutor.degree.planning.formulation import Timetable
from tutor.degree.planning.plan import Conflict, Plan, PlannedTerm
from tutor.degree.planning.program import value_of
from tutor.degree.planning.remaining import Remaining
from tutor.degree.planning.search import best_timetable
from tutor.degree.planning.selection import cheapest, shortlisted, usual_loads
from tutor.degree.requests.parts import ANY_TIME
from tutor.degree.requests.plan import (
    FillElective,
    FinishBy,
    LoadLimit,
    PairCourses,
    PlaceCourse,
    ReshapePlan,
)
from tutor.degree.student import Student
from tutor.degree.terms import Term
from tutor.planning.interface import Floats

_MOVE, _MOVE_IN_RESHAPING = 14.0, 1.0  # what it costs to move a course that an edit does not name


def schedule(curriculum: Curriculum, student: Student, edits: Edits = ()) -> Plan | Conflict:
    """`edits` are in the order made, and each changes the plan before it as little as it can."""
    student = replace(student, attempts=())  # they bear on the odds alone, so like students share a plan
    if not edits:
        return _scheduled(curriculum, student, (), None)
    plan: Plan | Conflict | None = (
        None if isinstance(edits[0], Near) else _scheduled(curriculum, student, (), None)
    )
    for count, edit in enumerate(edits, 1):
        old = edit.plan if isinstance(edit, Near) else plan
        plan = _scheduled(curriculum, student, tuple(edits[:count]), old if isinstance(old, Plan) else None)
    assert plan
    return plan


def try_edit(curriculum: Curriculum, student: Student, edits: Edits, edit: Edit) -> Plan | Conflict:
    """Unlike an old edit, a new one about a past term or a passed course is a conflict."""
    found = stillborn(Remaining(curriculum, student, in_force((*edits, edit), student)), edit)
    return found or schedule(curriculum, student, (*edits, edit))


def workable(curriculum: Curriculum, student: Student, edits: Edits) -> Edits:
    """Without the edits that can no longer be kept, as after a failure. Of two that clash, the later goes."""
    while isinstance(found := schedule(curriculum, student, edits), Conflict) and found.edits:
        last = found.edits[-1]
        same_kind = [at for at, edit in enumerate(edits) if type(edit) is type(last)]
        at = max((at for at in same_kind if edits[at] == last), default=same_kind[-1] if same_kind else -1)
        edits = tuple(edit for index, edit in enumerate(edits) if index != at % len(edits))
    return edits


@lru_cache(maxsize=512)
def _scheduled(curriculum: Curriculum, student: Student, edits: Edits, old: Plan | None) -> Plan | Conflict:
    return Scheduler(curriculum, student, edits).plan(old)


class Scheduler:
    def __init__(self, curriculum: Curriculum, student: Student, edits: Edits) -> None:
        self.curriculum, self.student, self.edits = curriculum, student, in_force(edits, student)
        self.remaining = Remaining(curriculum, student, self.edits)
        self.openings = loads.openings(curriculum, student, self.edits, usual_loads(curriculum))
        self._possible: dict[int, bool] = {}
        self.shape = loads.shape_of(self.edits)

    @cached_property
    def tiers(self) -> Floats:
        return np.array([opening.tiers for opening in self.openings])

    @cached_property
    def _deadline(self) -> FinishBy | None:
        return next(
            (edit for edit in self.edits if isinstance(edit, FinishBy) and edit.when != ANY_TIME), None
        )

    @cached_property
    def target(self) -> Term:
        asked = self.student.terms(self._deadline.when) if self._deadline else ()
        return asked[-1] if asked else self.student.term_numbered(self.student.target)

    @property
    def _most_terms(self) -> int:
        """By the date asked for, and before the least loads would use up all that there is to take."""
        least = np.cumsum([each.least_credits.amount if each.least_credits else 0 for each in self.openings])
        most = min(int(np.searchsorted(least, self.credits, "right")) + 1, len(self.openings))
        return min(most, self.terms_until(self.target)) if self._deadline else most

    @cached_property
    def within(self) -> int:
        """The terms that the student is willing to take, if need be."""
        is_hurried = FinishBy() in self.edits
        return 1 if is_hurried else self.terms_until(self.target)

    def terms_until(self, last: Term) -> int:
        return sum(opening.term <= last for opening in self.openings)

    @cached_property
    def chosen(self) -> list[str] | None:
        return cheapest(self.remaining)

    @cached_property
    def credits(self) -> float:
        return self.remaining.credits_of(self.chosen or ())

    def is_possible(self, count: int) -> bool:
        """Whether any plan finishes within so many terms."""
        if count not in self._possible:
            openings = self.openings[:count]
            has_room = not lack_of_room(self.remaining, openings, self.chosen or ())
            self._possible[count] = has_room and Timetable(self.remaining, openings).program.is_possible()
        return self._possible[count]

    @cached_property
    def _lengths(self) -> range:
        """The numbers of terms that the plan may have, the best first."""
        most = self._most_terms
        if not most or self.chosen is None or in_sequence(self.remaining):
            return range(0)
        wanted = loads.terms_wanted(self.tiers, self.credits, self.within)
        return range(min(max(wanted, self._named_terms), most), most + 1)

    def has_plan(self) -> bool:
        return self.chosen == [] or self._some_length() is not None

    def _some_length(self) -> int | None:
        """One that has a plan. Short ones are tried first, since they are quick."""
        if not (lengths := self._lengths):
            return None
        if self.is_possible(lengths[0]):
            return lengths[0]
        if self._blocked_start or lack_of_room(self.remaining, self.openings, self.chosen or ()):
            return None
        further = (lengths[min(step, len(lengths) - 1)] for step in (2, 10, len(lengths)))
        return next(filter(self.is_possible, (n for n in dict.fromkeys(further) if n > lengths[0])), None)

    def plan(self, old: Plan | None) -> Plan | Conflict:
        if self.chosen == []:
            return Plan((), self.target)
        lengths = self._lengths
        if lengths and (plan := self._best(lengths[0], old)):
            return plan
        if (enough := self._some_length()) is None:
            return self._conflict()
        shorter = range(lengths[0] + 1, enough)
        count = min(shorter.start + bisect_left(shorter, True, key=self.is_possible), enough)
        return next(filter(None, (self._best(each, old) for each in lengths[lengths.index(count) :])))

    def _conflict(self) -> Conflict:
        if self.chosen is None:
            return conflict_in(self.remaining, (), 0)
        if found := in_sequence(self.remaining):
            return found
        if self._blocked_start:
            return early_conflict(self._blocked_start)
        openings = self.openings[: self._most_terms]
        hurrying = [edit for edit in self.edits if self._hurries(edit)]
        for edit in hurrying:
            others = Scheduler(
                self.curriculum, self.student, tuple(each for each in self.edits if each != edit)
            )
            if not others.has_plan():
                return others._conflict()
        found = lack_of_room(self.remaining, openings, self.chosen)
        found = found or conflict_in(self.remaining, openings, self.credits)
        return replace(
            found, edits=tuple(e for e in self.edits if e in (*found.edits, *hurrying)) or found.edits
        )

    def _hurries(self, edit: Edit) -> bool:
        """Whether it limits how many terms the plan may have."""
        is_least = isinstance(edit, LoadLimit) and (edit.bound, edit.unit) == ("at_least", "credits")
        return edit == self._deadline or (is_least and self._most_terms < len(self.openings))

    def _placements(self) -> list[tuple[str, Sequence[Term]]]:
        found: list[tuple[str, Sequence[Term]]] = []
        for edit in self.edits:
            if isinstance(edit, PlaceCourse) and set(self.remaining.named(edit.actions)) & set(
                self.chosen or ()
            ):
                found.append((edit.relation, self.student.terms(edit.when)))
            elif isinstance(edit, FillElective) and edit.when != ANY_TIME:
                found.append(("in", self.student.terms(edit.when)))
            elif isinstance(edit, Demand):
                found.append(("in", [edit.term]))
        return found

    @cached_property
    def _named_terms(self) -> int:
        """The fewest terms that reach a term for every course that an edit places."""
        dates = [opening.term for opening in self.openings]
        firsts = (
            next((at + 1 for at, date in enumerate(dates) if allows(relation, terms, date)), 1)
            for relation, terms in self._placements()
        )
        least = (
            at + 1
            for at, each in enumerate(self.openings)
            for limit in (each.least_credits, each.least_courses)
            if limit and limit.is_for_one_term
        )
        return max((*firsts, *least), default=1)

    @cached_property
    def _blocked_start(self) -> Timetable | None:
        """The terms that hold every course that an edit asks for, if they can't be filled.

        Most conflicts are found so, and quickly, since the rest of the degree is left out.
        """
        placed = (terms for relation, terms in self._placements() if terms and relation in ("in", "before"))
        last = max((self.terms_until(terms[-1]) for terms in placed), default=0)
        if any(isinstance(edit, PairCourses) and edit.together for edit in self.edits):
            last = max(
                last, 2 * loads.terms_wanted(self.tiers, self.credits, self.within), self.curriculum.terms
            )
        spans = 2 * max(map(self.remaining.span, self.remaining.names)) - 2
        table = Timetable(self.remaining, self.openings[: last + spans]) if last else None
        return None if table is None or table.can_begin() else table

    def _best(self, count: int, old: Plan | None) -> Plan | None:
        chosen, openings = self.chosen or [], self.openings[:count]
        if lack_of_room(self.remaining, openings, chosen):
            return None
        shortlist = shortlisted(self.remaining, chosen)
        if (found := self._solved(shortlist, count, old)) or shortlist is self.remaining:
            self._possible[count] = found is not None
            return found
        # The options that were left off the shortlist may be the only ones to fit.
        if (solution := (table := Timetable(self.remaining, openings)).program.any_solution()) is None:
            return None
        fitting = self._read(table, solution, None)
        return self._solved(shortlisted(self.remaining, [*chosen, *fitting.term_of]), count, old) or fitting

    def _solved(self, remaining: Remaining, count: int, old: Plan | None) -> Plan | None:
        wanted = loads.profile(self.tiers[:count], self.credits, self.shape).tolist()
        plan = self._within(remaining, self.openings[:count], wanted, old)
        if (
            plan
            and not (self.edits or self.student.passed)
            and max(t.credits for t in plan.terms) > max(wanted)
        ):
            # A new student's plan is the one that most people see, so it is worth a second search.
            lower = (
                replace(each, most_credits=replace(each.most_credits, amount=max(wanted)))
                for each in self.openings[:count]
            )
            level = self._within(remaining, list(lower), wanted, old)
            return level if level and self._capstone_terms(level) >= self._capstone_terms(plan) else plan
        return plan

    def _capstone_terms(self, plan: Plan) -> int:
        """The later its capstones, the higher, up to the last year."""
        last_year, courses = len(plan.terms) - len(self.student.seasons), self.curriculum.courses
        return sum(
            min(at, last_year)
            for at, each in enumerate(plan.terms)
            for n in each.courses
            if courses[n].capstone
        )

    def _within(
        self,
        remaining: Remaining,
        openings: Sequence[loads.Opening],
        wanted: Sequence[float],
        old: Plan | None,
    ) -> Plan | None:
        table = Timetable(remaining, openings)
        costs.charge_options(table)
        costs.charge_loads(table, wanted)
        chosen = [name for name in self.chosen or () if name in remaining.names]
        costs.charge_order(table, chosen, keeps_stated=self.shape == "usual")
        if old and self.edits:
            costs.charge_moves(table, old, _MOVE if _is_local(self.edits[-1]) else _MOVE_IN_RESHAPING)
        solution = best_timetable(table)
        return None if solution is None else self._read(table, solution, old)

    def _read(self, table: Timetable, solution: Floats, old: Plan | None) -> Plan:
        courses = self.curriculum.courses
        taken: list[list[str]] = [[] for _ in table.openings]
        for name, group in table.groups.items():
            starts = [
                at for at in range(table.terms) for _ in range(value_of(table.starts(name, at), solution))
            ]
            for member, start in _shared_out(group, starts, [each.term for each in table.openings], old):
                for term in table.terms_of(name, start):
                    taken[term].append(member)
        while taken and not taken[-1]:
            taken.pop()
        terms = (
            PlannedTerm(
                opening.term,
                None if opening.is_summer else opening.number,
                tuple(sorted(self.remaining.in_order(names), key=lambda name: bool(courses[name].slot))),
                sum(courses[name].credits / courses[name].span for name in names),
                opening.away.reason if opening.away else "",
            )
            for opening, names in zip(table.openings, taken, strict=False)
            if names or not opening.is_summer
        )
        filled = tuple((slot, edit) for edit, slot in self.remaining.filled.items() if slot)
        return Plan(tuple(terms), self.target, filled)


def _is_local(edit: Edit) -> bool:
    """Whether it is about a few courses or one term, and not the shape of the whole plan."""
    if isinstance(edit, LoadLimit | ReshapePlan):
        return bool(edit.when.season and edit.when.year) and getattr(edit, "goal", "lighter") == "lighter"
    return isinstance(edit, PlaceCourse | PairCourses | FillElective | Ban | Demand | Near)


def _shared_out(
    group: Sequence[str], starts: list[int], dates: Sequence[Term], old: Plan | None
) -> list[tuple[str, int]]:
    """Gives each of a group's slots a term, the same as before where it can."""
    free, found = list(starts), {}
    for member in group if old else ():
        if (
            start := next((at for at in free if old and dates[at] == old.term_of.get(member)), None)
        ) is not None:
            found[member] = start
            free.remove(start)
    return [*found.items(), *zip((member for member in group if member not in found), free, strict=False)]
