"""What outside courses count as: by a record's own column, or by a file that maps them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from tutor.degree.attempts import Attempt
from tutor.degree.codes import code_key, code_matches
from tutor.degree.curriculum import Curriculum
from tutor.degree.matching import matcher_for
from tutor.degree.records.columns import COURSE_COLUMNS
from tutor.errors import did_you_mean
from tutor.importers.spreadsheet import Row, read_table

_COLUMNS = {
    **COURSE_COLUMNS,
    "code": "outside course,outside,outside code,external course,transfer course,from,"
    f"{COURSE_COLUMNS['code']}",
    "counts_as": "counts as,slot,equivalent,equivalent to,maps to,to,requirement,fills",
}


def check_counts_as(curriculum: Curriculum, rows: Sequence[Row]) -> None:
    for row in rows:
        if row["counts_as"] and not matcher_for(curriculum).named(row["counts_as"]):
            hint = did_you_mean(row["counts_as"], (course.label for course in curriculum.courses.values()))
            raise row.error(f"The curriculum has no course or slot '{row['counts_as']:.60}'.{hint}")


@dataclass(frozen=True)
class Equivalents:
    curriculum: Curriculum
    rows: Sequence[Row] = ()
    _targets: dict[str, tuple[str, ...]] = field(default_factory=dict, init=False)  # of the codes met so far

    @staticmethod
    def read(path: Path, curriculum: Curriculum) -> "Equivalents":
        def is_header(found: Collection[str]) -> bool:
            return "counts_as" in found and ("code" in found or "number" in found)

        table = read_table(
            path, _COLUMNS, is_header, "columns headed Course, Counts as", is_part=lambda *_: True
        )
        rows = [row for row in table.rows if row.code and row["counts_as"]]
        check_counts_as(curriculum, rows)
        return Equivalents(curriculum, rows)

    def applied(self, attempt: Attempt) -> Attempt:
        """A course that the curriculum has, or that the record places itself, stays as it is."""
        targets = self._of(attempt.course)
        if not targets or attempt.counts_as or matcher_for(self.curriculum).own(attempt):
            return attempt
        return replace(attempt, counts_as=targets)

    def _of(self, code: str) -> tuple[str, ...]:
        """By the rows that name the code itself, and then by those with a pattern."""
        if code not in self._targets:
            exact = [row for row in self.rows if code_key(row.code) == code_key(code) and "*" not in row.code]
            patterns = [row for row in self.rows if code_matches(row.code, code)]
            self._targets[code] = tuple(row["counts_as"] for row in (*exact, *patterns))
        return self._targets[code]
