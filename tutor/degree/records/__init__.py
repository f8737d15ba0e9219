"""A student's record → their state in a curriculum (docs/advising.md)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tutor.degree.audit import curriculum_of
from tutor.degree.records.attempts import Attempt, read_attempts
from tutor.degree.records.circumstances import unclear_terms, with_circumstances
from tutor.degree.records.matching import Matcher
from tutor.degree.records.notes import student_notes
from tutor.degree.records.placement import Placement, place
from tutor.errors import TutorError
from tutor.model.domain import Domain
from tutor.model.variables import State, Value


@dataclass(frozen=True)
class Record:
    state: State
    values: dict[str, Value]  # of the variables that the record changed
    notes: tuple[str, ...]


def place_student(domain: Domain, attempts: Sequence[Attempt], matcher: Matcher, over: State) -> Placement:
    placement = place(domain, attempts, matcher, over)
    state = with_circumstances(domain, attempts, placement)
    return replace(placement, state=state, term_codes=unclear_terms(domain, attempts))


def read_record(domain: Domain, path: Path | str, over: State | None = None) -> Record:
    """One student's courses, laid over another state or over the start."""
    matcher = Matcher(curriculum_of(domain))
    attempts = read_attempts(Path(path))
    if len(students := {attempt.student.casefold() for attempt in attempts} - {""}) > 1:
        raise TutorError(
            f"{path} holds the records of {len(students):,} students. Keep one student's rows,"
            " or use `mdp-tutor advise` for them all."
        )
    base = domain.start if over is None else over
    placement = place_student(domain, attempts, matcher, base)
    before, after = domain.values(base), domain.values(placement.state)
    changed = {name: value for name, value in after.items() if value != before[name]}
    return Record(placement.state, changed, student_notes(domain, placement))
