"""The planner of a whole degree. It advises the plan's coming term, and its figures are those of that advice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tutor.degree.curriculum import Curriculum
from tutor.degree.planning.edits import Edits
from tutor.degree.planning.evaluation import Episodes, forecast
from tutor.degree.planning.odds import repair_of
from tutor.degree.planning.outcomes import term_outcomes
from tutor.degree.planning.plan import Plan
from tutor.degree.planning.reasons import stakes
from tutor.degree.planning.repair import Levels, Repair
from tutor.degree.planning.runs import RUNS, Runs, Variation
from tutor.degree.planning.schedule import Scheduler, schedule, workable
from tutor.degree.requests.plan import PlaceCourse
from tutor.degree.student import Student, dated, student_of
from tutor.errors import UnsolvableError
from tutor.model.choices import is_legal
from tutor.model.domain import Domain
from tutor.model.variables import Choice, State, States
from tutor.planning.interface import Event, Floats, Forecast, Option, Ranking, Reach, Successors
from tutor.planning.simulation.estimates import lead, margin

_RIVALS = 2  # ranked beside the advice: each puts off one of its most pressing courses
_FEW_STATES = 4  # in a larger batch, states are judged by repairing the first one's plan
_RUNS_IN_A_BATCH, _RUNS_AT_ONCE = 400, 20_000
_WANDERING_RUNS = 200


class DegreePlanner:
    def __init__(self, domain: Domain, curriculum: Curriculum, student: Student, edits: Edits = ()) -> None:
        """`student` gives the record and the calendar; what is passed, and the caps, come from each state."""
        self.domain, self.curriculum, self.student, self.edits = domain, curriculum, student, edits
        self._standing = lru_cache(256)(self._find_standing)
        self._episodes = lru_cache(16)(self._simulate)
        self._ranking = lru_cache(16)(self._rank)

    def _find_standing(self, state: State) -> tuple[Student, Edits]:
        own, found = self.student, student_of(self.domain, state)
        term = own.term_numbered(found.number)
        term = term if term.season == found.term.season else term.next([found.term.season])
        pace = own.pace if found.credit_cap == own.credit_cap else None
        student = replace(found, term=term, attempts=own.attempts, credits=own.credits, pace=pace)
        return student, workable(self.curriculum, student, self.edits)

    def _repair(self, state: State) -> Repair:
        return repair_of(self.curriculum, *self._standing(state))

    def _choice(self, names: Sequence[str]) -> Choice:
        return self.domain.choice(self.curriculum.courses[name].action for name in names)

    def _courses(self, choice: Choice) -> frozenset[str]:
        return frozenset(self.curriculum.by_action[action].name for action in self.domain.names(choice))

    def _coming(self, student: Student, plan: Plan) -> Choice:
        return self._choice(next((each.courses for each in plan.terms if each.term == student.term), ()))

    def _advised(self, state: State) -> Choice:
        repair = self._repair(state)
        return self._coming(repair.student, repair.plan)

    def _simulate(self, state: State, choice: Choice) -> Episodes:
        repair, first = self._repair(state), self._courses(choice)
        if choice == self._advised(state):
            return Episodes(self.domain, state, Runs(repair))
        if not first.issubset(repair.names):  # an option that the plan lacks takes the place of another
            student, edits = self._standing(state)
            asked = (*edits, PlaceCourse(tuple(self.domain.names(choice)), dated(student.term)))
            plan = schedule(self.curriculum, student, asked)
            repair = (
                Repair(Scheduler(self.curriculum, student, edits), plan) if isinstance(plan, Plan) else repair
            )
        return Episodes(self.domain, state, Runs(repair, RUNS, [Variation(first)]))

    def _option(self, state: State, choice: Choice) -> Option:
        returns, advised = (self._episodes(state, each).returns[0] for each in (choice, self._advised(state)))
        behind, noise = lead(advised, returns)
        return Option(
            choice, float(returns.mean()), behind <= noise, margin=margin(returns), gap_margin=noise
        )

    def rank(self, state: State) -> Ranking:
        return self._ranking(state)

    def _rank(self, state: State) -> Ranking:
        if self.domain.ended(state):
            return Ranking((), float(self.domain.scope(state)(self.domain.rules.final_amount)))
        repair, advised = self._repair(state), self._advised(state)
        pressing = stakes(self.curriculum, *self._standing(state))[:_RIVALS]
        rivals = dict.fromkeys(self._choice(repair.coming_term_without(each.course)) for each in pressing)
        others = sorted(
            (self._option(state, each) for each in rivals if each != advised),
            key=lambda each: (not each.tied, -each.value),
        )
        best = replace(self._option(state, advised), gap_margin=0.0)
        return Ranking((best, *others), best.value, exact=False)

    def best_among(self, state: State, including: Choice = (), excluding: Choice = ()) -> Option | None:
        if self.domain.ended(state):
            return None
        student, edits = self._standing(state)
        now, names = dated(student.term), self.domain.names
        asked = [PlaceCourse(tuple(names(including)), now)] * bool(including)
        asked += [PlaceCourse(tuple(names(excluding)), now, "not_in")] * bool(excluding)
        choice = self._advised(state)
        if not set(including) <= set(choice) or set(excluding) & set(choice):
            if not isinstance(plan := schedule(self.curriculum, student, (*edits, *asked)), Plan):
                return None
            choice = self._coming(student, plan)
        return self._option(state, choice) if set(including) <= set(choice) else None

    def option(self, state: State, choice: Choice) -> Option | None:
        """The advice is allowed even where an edit lifts the state's cap for one term."""
        if self.domain.ended(state) or not (
            is_legal(self.domain, state, choice) or choice == self._advised(state)
        ):
            return None
        return self._option(state, choice)

    def forecast(self, state: State, choices: Sequence[Choice]) -> Forecast:
        return forecast([self._episodes(state, choice) for choice in choices], choices)

    def forecasts_all_cheaply(self, state: State) -> bool:
        return True

    def reach(self, state: State, choice: Choice, event: Event, steps: int) -> Reach:
        return self._episodes(state, choice).reach(event, steps)

    def successors(self, state: State, choice: Choice) -> Successors:
        return term_outcomes(self.domain, self.curriculum, self.student, state, choice)

    def reachable(self, state: State) -> States:
        """Those met by following the advice."""
        return Episodes(self.domain, state, Runs(self._repair(state), _WANDERING_RUNS)).states()

    def _batches(self, states: States) -> Iterator[tuple[State, Repair, NDArray[np.intp]]]:
        """Groups of the states, each with the plan of its first, which can be repaired for all of them."""
        at, waiting = self.domain.column_at, np.flatnonzero(~self.domain.ended(states))
        courses = [at[name] for name in self.curriculum.courses]
        waiting = waiting[np.argsort(states[waiting][:, courses].sum(axis=1), kind="stable")]
        while len(waiting):
            state, is_alike = tuple(states[waiting[0]].tolist()), np.arange(len(waiting)) == 0
            try:
                repair = self._repair(state)
            except UnsolvableError:
                waiting = waiting[1:]
                continue
            if len(states) > _FEW_STATES:
                others = np.delete(np.arange(len(state)), [at[name] for name in repair.names])
                is_alike = (states[waiting][:, others] == states[waiting[0], others]).all(axis=1)
            yield state, repair, waiting[is_alike]
            waiting = waiting[~is_alike]

    def _levels(self, repair: Repair, states: States) -> Levels:
        return states[:, [self.domain.column_at[name] for name in repair.names]].T.astype(np.int8)

    def values(self, states: States) -> Floats:
        """On fewer runs than `rank`, but all on common random numbers."""
        finals = self.domain.scope(states)(self.domain.rules.final_amount)
        found = np.where(self.domain.ended(states), finals, np.nan)
        for state, repair, alike in self._batches(states):
            for some in np.array_split(alike, -(-len(alike) * _RUNS_IN_A_BATCH // _RUNS_AT_ONCE)):
                starts = self._levels(repair, states[some]).T.tolist()
                variations = [Variation(levels=tuple(levels)) for levels in starts]
                found[some] = Episodes(
                    self.domain, state, Runs(repair, _RUNS_IN_A_BATCH, variations)
                ).returns.mean(axis=1)
        return found

    def best(self, states: States) -> list[Choice | None]:
        found: list[Choice | None] = [None] * len(states)
        for state, repair, alike in self._batches(states):
            advised, is_first = self._advised(state), (states[alike] == state).all(axis=1)
            taken = repair.coming_terms(self._levels(repair, states[alike])) if not is_first.all() else None
            for column, row in enumerate(alike.tolist()):
                found[row] = advised if taken is None or is_first[column] else self._choice(taken[column])
        return found
