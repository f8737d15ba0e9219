"""Which course or slot of a curriculum a line of a record counts as."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from tutor.degree.curriculum import Course, Curriculum, code_key, code_keys, code_matches
from tutor.degree.labs import with_pairs_spelt
from tutor.degree.records.attempts import COURSE_COLUMNS, Attempt
from tutor.degree.titles import titles_agree
from tutor.errors import did_you_mean
from tutor.importers.spreadsheet import Row, read_table

_MAP_COLUMNS = {
    **COURSE_COLUMNS,
    "code": "outside course,outside,outside code,external course,transfer course,from,"
    f"{COURSE_COLUMNS['code']}",
    "counts_as": "counts as,slot,equivalent,equivalent to,maps to,to,requirement,fills",
}


@dataclass(frozen=True, eq=False)
class Matcher:
    curriculum: Curriculum
    equivalents: Sequence[Row] = ()  # the rows of a file that maps outside courses
    _mapped: dict[str, list[Course]] = field(default_factory=dict, init=False)  # by the codes met so far

    @cached_property
    def _by_words(self) -> dict[str, list[Course]]:
        """By a slot's name, a title that no other course shares, or a variable's name."""
        found: dict[str, list[Course]] = {}
        for course in self.curriculum.courses.values():
            found.setdefault(code_key(course.slot or course.title), []).append(course)
        found = {key: same for key, same in found.items() if key and (same[0].slot or len(same) == 1)}
        return {code_key(name): [course] for name, course in self.curriculum.courses.items()} | found

    @cached_property
    def _by_code(self) -> dict[str, Course]:
        return {key: courses[0] for key, courses in self.curriculum.by_code.items()}

    def named(self, text: str) -> list[Course]:
        """The courses that go by this code or name: several for a kind of slot."""
        for key in code_keys(text):
            if coded := [course for course in self.curriculum.by_code.get(key, ()) if course.code]:
                return coded
        return self._by_words.get(code_key(text), [])

    def parts(self, attempt: Attempt) -> list[Attempt]:
        """A row for a lecture with its lab is an attempt at each, where the curriculum lists them apart."""
        codes = with_pairs_spelt(attempt.code, self._by_code, "{}\n{}").splitlines()
        if len(codes) < 2 or attempt.row["counts_as"] or not all(map(self.named, codes)):
            return [attempt]
        return [replace(attempt, code=codes[0]), replace(attempt, code=codes[1], title="")]

    def key(self, attempt: Attempt) -> str:
        """What the attempts at one course share, whichever of its names they go by."""
        courses = self.named(attempt.code)
        return code_key((courses and courses[0].code) or attempt.code)

    def target(self, row: Row) -> list[Course]:
        """What a row's "Counts as" names."""
        if not (courses := self.named(row["counts_as"])):
            hint = did_you_mean(
                row["counts_as"], (course.label for course in self.curriculum.courses.values())
            )
            raise row.error(f"The curriculum has no course or slot '{row['counts_as']:.60}'.{hint}")
        return courses

    def candidates(self, attempt: Attempt) -> list[Course]:
        """What the attempt may count as. A code whose title disagrees is another course."""
        if attempt.row["counts_as"]:
            return self.target(attempt.row)
        own = [c for c in self.named(attempt.code) if c.slot or titles_agree(attempt.title, c.title)]
        slots = [course for course in self.named(attempt.title) if course.slot and attempt.title]
        return own or self._equivalent(attempt.code) or slots

    def _equivalent(self, code: str) -> list[Course]:
        """By the rows that name the code itself, and then by those with a pattern."""
        if code not in self._mapped:
            key = code_key(code)
            exact = [row for row in self.equivalents if code_key(row.code) == key and "*" not in row.code]
            patterns = [row for row in self.equivalents if code_matches(row.code, code)]
            self._mapped[code] = [course for row in (*exact, *patterns) for course in self.target(row)]
        return self._mapped[code]


def read_equivalents(path: Path, curriculum: Curriculum) -> Matcher:
    def is_header(found: Collection[str]) -> bool:
        return "counts_as" in found and ("code" in found or "number" in found)

    rows = read_table(path, _MAP_COLUMNS, is_header, "columns headed Course, Counts as").rows
    matcher = Matcher(curriculum, [row for row in rows if row.code and row["counts_as"]])
    for row in matcher.equivalents:
        matcher.target(row)
    return matcher
