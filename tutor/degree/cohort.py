"""Advice for every student in a file of records."""

import os
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from multiprocessing import get_context
from pathlib import Path

from tutor.degree.answers.reasons import Summary, summary
from tutor.degree.audit import curriculum_of, setting, too_large
from tutor.degree.earned import earned
from tutor.degree.graduation import is_on_time
from tutor.degree.records.equivalents import Equivalents, check_counts_as
from tutor.degree.records.reading import stated_settings
from tutor.degree.records.sheet import Layout, StudentRecord, read_records
from tutor.degree.states import laid_over
from tutor.degree.wording.reading import assumptions
from tutor.dialogue.conversation import Conversation
from tutor.errors import CancelledError, TutorError
from tutor.model.domain import Domain
from tutor.model.variables import State
from tutor.progress import checkpoint

UNMATCHED = "Most of this record does not match the curriculum."
# Starting another process costs about as much as advising this many students.
_STATES_PER_PROCESS = 10
_MOST_PROCESSES = 8


@dataclass(frozen=True)
class Advice:
    student: str
    matched: int = 0
    courses: int = 0  # in the record
    state: State | None = None  # None if the record is no basis for advice
    summary: Summary | None = None
    problem: str = ""  # why there is no advice
    notes: tuple[str, ...] = ()
    terms_allowed: int | None = None  # from the coming term to the student's target

    @property
    def terms_late(self) -> float | None:
        """How far past the target the expected graduation is; negative if before it."""
        if self.summary is None or self.terms_allowed is None:
            return None
        return self.summary.terms_left - self.terms_allowed


def advise_cohort(domain: Domain, records: Path, equivalents: Path | None = None) -> list[Advice]:
    """Most at risk first, and then the students who could not be advised."""
    curriculum = curriculum_of(domain)
    mapping = Equivalents.read(equivalents, curriculum) if equivalents else Equivalents(curriculum)
    students = read_records(records, Layout(), curriculum.passing_grade, needed=("student",)).students
    cohort = [_placed(domain, record, mapping) for record in students]
    states = list(dict.fromkeys(advice.state for advice in cohort if advice.state))
    outcomes: dict[State | None, Summary | str] = {}
    for state, outcome in zip(states, _outcomes(domain, states), strict=True):
        outcomes[state] = outcome
        checkpoint("Advising", len(outcomes) / len(states))
    return sorted((_with_outcome(advice, outcomes.get(advice.state)) for advice in cohort), key=_risk_order)


def _placed(domain: Domain, record: StudentRecord, mapping: Equivalents) -> Advice:
    curriculum, attempts = curriculum_of(domain), list(map(mapping.applied, record.attempts))
    try:
        if record.fault:
            raise record.fault
        check_counts_as(curriculum, record.rows)
        state = domain.state(
            stated_settings(domain, record.settings), over=laid_over(domain, domain.start, attempts)
        )
    except TutorError as error:
        return Advice(record.student, problem=str(error))
    placement = earned(curriculum, attempts)
    advice = Advice(record.student, placement.matched, placement.courses)
    notes = (
        assumptions(curriculum, placement)
        if placement.courses
        else ["No courses, so taken as a new student."]
    )
    term, target = (setting(domain, state, role) for role in ("term", "target"))
    allowed = int(target) - int(term) + 1 if term and target else None
    advice = replace(advice, notes=tuple(notes), terms_allowed=allowed)
    if not placement.is_trusted:
        return replace(advice, problem=UNMATCHED)
    if large := too_large(domain, state):
        return replace(
            advice, problem=f"{large[0].label} is required, and does not fit under the credit cap."
        )
    return replace(advice, state=state)


def _with_outcome(advice: Advice, outcome: Summary | str | None) -> Advice:
    if isinstance(outcome, str):
        return replace(advice, problem=outcome)
    return replace(advice, summary=outcome)


def _risk_order(advice: Advice) -> tuple[float, ...]:
    if advice.summary is None:
        return (2,)
    return (not advice.summary.terms_left, round(advice.summary.on_time, 3), -(advice.terms_late or 0))


def _outcome(domain: Domain, state: State) -> Summary | str:
    """The advice, or why there is none."""
    if domain.ended(state):
        return Summary((), "Every requirement is met.", 0, float(is_on_time(domain, state)))
    try:
        return summary(Conversation(domain, domain.values(state)).scene)
    except CancelledError:
        raise
    except TutorError as error:
        return str(error)


def _outcomes(domain: Domain, states: Sequence[State]) -> Iterator[Summary | str]:
    processes = min(os.cpu_count() or 1, _MOST_PROCESSES, len(states) // _STATES_PER_PROCESS)
    if processes < 2:
        yield from (_outcome(domain, state) for state in states)
        return
    # Not forked: the progress bar's thread may hold a lock.
    pool = ProcessPoolExecutor(processes, get_context("spawn"), initializer=_start_worker, initargs=(domain,))
    try:
        yield from pool.map(_outcome_in_worker, states)
    finally:
        pool.shutdown(cancel_futures=True)


_worker_domain: Domain


def _start_worker(domain: Domain) -> None:
    global _worker_domain
    _worker_domain = domain
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the main process's to handle


def _outcome_in_worker(state: State) -> Summary | str:
    return _outcome(_worker_domain, state)
