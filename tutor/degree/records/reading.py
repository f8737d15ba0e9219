"""One student's record, from a spreadsheet or from a portal's text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from tutor.degree.attempts import Attempt
from tutor.degree.audit import curriculum_of
from tutor.degree.records.equivalents import check_counts_as
from tutor.degree.records.portal import is_transcript, read_portal_text
from tutor.degree.records.sheet import Layout, Records, is_term_heading, read_records
from tutor.degree.states import laid_over
from tutor.degree.terms import season_named
from tutor.degree.wording import reading
from tutor.errors import StateError, TutorError
from tutor.files import read_bytes
from tutor.importers.spreadsheet import NoHeaderError, Row
from tutor.importers.spreadsheet.grids import decoded, is_workbook
from tutor.model.domain import Domain
from tutor.model.variables import State, Value


@dataclass(frozen=True)
class Record:
    attempts: tuple[Attempt, ...]
    settings: dict[str, Value]  # the student's own caps, target and season, by variable
    state: State
    values: dict[str, Value]  # of the variables that the record changed
    notes: tuple[str, ...]


def read_record(
    domain: Domain, path: Path | str, over: State | None = None, layout: Layout | None = None
) -> Record:
    """One student's courses, laid over another state or over the start."""
    curriculum = curriculum_of(domain)
    records, is_free_text = _read(Path(path), layout or Layout(), curriculum.passing_grade)
    if len(records.students) > 1:
        raise TutorError(
            f"{path} holds the records of {len(records.students):,} students. Keep one student's rows,"
            " or use `mdp-tutor advise` for them all."
        )
    attempts: Sequence[Attempt] = ()
    settings = {}
    for record in records.students:
        if record.fault:
            raise record.fault
        check_counts_as(curriculum, record.rows)
        attempts, settings = record.attempts, stated_settings(domain, record.settings)
    base = domain.start if over is None else over
    state = domain.state(settings, over=laid_over(domain, base, attempts))
    before, after = domain.values(base), domain.values(state)
    notes = (
        *(reading.as_read(attempts) if is_free_text else ()),
        *reading.student_notes(domain, attempts, state),
        *records.notes,
        *reading.columns_not_used(records.other_headings),
    )
    changed = {name: value for name, value in after.items() if value != before[name]}
    return Record(tuple(attempts), settings, state, changed, notes)


def _read(path: Path, layout: Layout, lowest_pass: str) -> tuple[Records, bool]:
    """The records, and whether they came as free text."""
    content = read_bytes(path)
    text = "" if is_workbook(content) else decoded(content)
    is_copied = path.suffix.lower() not in (".csv", ".tsv") and any(map(is_term_heading, text.splitlines()))
    if not (is_copied and is_transcript(text)):
        try:
            return read_records(path, layout, lowest_pass), False
        except NoHeaderError:
            is_table = all("," in line for line in text.split("\n", 2)[:2])  # whose header needs mending
            if is_table or not is_transcript(text):
                raise
    return read_portal_text(text, str(path), layout, lowest_pass), True


def stated_settings(domain: Domain, rows: Mapping[str, Row]) -> dict[str, Value]:
    """The values of variables that these rows give, each for one of `Settings`."""
    values = {}
    for role, row in rows.items():
        if name := getattr(curriculum_of(domain).settings, role):
            try:
                values[name] = domain.values(domain.state({name: season_named(row[role]) or row[role]}))[name]
            except StateError as error:
                raise row.error(str(error)) from error
    return values
