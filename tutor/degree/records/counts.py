"""A file of grade counts, by course or by section: a column for each grade, or columns Grade and Count."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from tutor.degree.grades import LETTERS, UNGRADED_PASS, read_mark
from tutor.degree.records.columns import COURSE_COLUMNS
from tutor.errors import TutorError
from tutor.importers.spreadsheet import Row, Table, read_table
from tutor.importers.spreadsheet.cells import as_meant
from tutor.importers.spreadsheet.headings import heading_key

# An assumed spread of the passing grades, from D- up.
SPREAD = dict(zip(LETTERS[1:], (1, 3, 2, 3, 9, 6, 8, 17, 11, 12, 24, 4), strict=True))

_MARKS = (*LETTERS, "E", "AB", "BC", "W", "WF", "WP", "Q", "I", "P", "S", "U", "NP", "CR", "NC")
# Of each group of grades, its headings and what it holds. A D that is counted with the Fs is no pass.
_GROUPS = {
    "DFWI": ("dfwi,dfiw,dfwi count", "DFWI"),
    "DFW": ("dfw,dwf,dew,dfw count,dfws,number dfw,unsuccessful", "DFW"),
    "DF": ("df,d or f", "DF"),
    "FW": ("fw,f or w", "FW"),
    "Fail": ("fail,failed,fails,failures,not passed", "FEU"),
    "ABC": ("abc,ac,abc count,c or better,successful", "ABC"),
    "Pass": ("pass,passed,passes,abcd", "ABCDPS"),
}
_COLUMNS = {
    **COURSE_COLUMNS,
    **{
        mark: f"{mark},{mark.replace('+', 'plus').replace('-', 'minus')},{mark} count,grade {mark}"
        for mark in _MARKS
    },
    **{group: headings for group, (headings, _) in _GROUPS.items()},
    "W": "w,withdrawn,withdrawals,withdraw,withdraws,withdrew,w count",
    "I": "i,incomplete,incompletes",
    "grade": "grade,letter grade,final grade",
    "count": "count,students,n,number of students,headcount,total,enrolled,enrollment,enrolment",
}
_KINDS = (*_MARKS, *_GROUPS)
_FAILURES = {"F", "E", "U", "NP", "NC", "DFWI", "DFW", "DF", "FW", "Fail"}
_GROUP_OF = {heading: group for group, (headings, _) in _GROUPS.items() for heading in headings.split(",")}


class Tally(NamedTuple):
    code: str
    title: str
    counts: Mapping[
        str, float
    ]  # by letter; a withdrawal counts as an F, since the course must be taken again


def outcome(status: str, grade: str) -> str | None:
    """The letter that an attempt counts as, if it was an attempt here with a result."""
    return {"passed": grade or UNGRADED_PASS, "failed": "F", "withdrawn": "F"}.get(status)


def _is_header(found: Collection[str]) -> bool:
    kinds = set(found) & set(_KINDS)
    has_counts = len(kinds) > 1 or ("count" in found and bool(kinds or "grade" in found))
    return has_counts and bool({"code", "number"} & set(found))


def read_counts(path: Path) -> tuple[list[Tally], list[str]]:
    """With what to tell the user of the file."""
    wanted = "a column for the course, and a column of counts for each letter grade"
    table = read_table(path, _COLUMNS, _is_header, wanted, verbatim=_KINDS, is_part=lambda *_: True)
    if repeated := [heading for heading in table.unused if heading.upper() in _MARKS]:
        raise TutorError(
            f"{path} has two columns headed {repeated[0]}. Give each grade a heading of its own."
        )
    tallies, grouped, missing, unknown = [], set[str](), 0, []
    for row in table.rows:
        if _lacks_a_count(row):
            unknown.append(row.code)
            continue
        counts = {} if row.is_total else _by_kind(row)
        if counts and row["count"].isdecimal():
            missing += max(int(row["count"]) - sum(counts.values()), 0)
        grouped |= {kind for kind in counts if kind.startswith("DF")}
        if sum(counts.values()):
            tallies.append(Tally(row.code, row["title"], _by_letter(counts)))
    return tallies, _notes(table, grouped, missing, unknown)


def _lacks_a_count(row: Row) -> bool:
    """A blank or a dash among counts is 0, but "n/a" is not, nor is a row with none."""
    cells = [row[kind] for kind in _KINDS if kind in row.headings]
    is_unknown = any(re.search("[a-z]", cell, re.I) and not as_meant(cell) for cell in cells)
    return is_unknown or bool(cells and row["count"] and not any(cells) and "grade" not in row.headings)


def _notes(table: Table, grouped: Collection[str], missing: int, unknown: Collection[str]) -> list[str]:
    name = Path(table.file).name
    notes = [f"{name}: {note}" for note in table.notes]
    if grouped:
        notes.append(f"{name} counts Ds with the failures, under {min(grouped)}, so none of them is a pass.")
    if missing:
        notes.append(
            f"{name}: {missing:,} of those under {table.headings['count']} have no grade, and are left out."
        )
    if unknown:
        notes.append(
            f"{name}: rows left out, as a count is not given: {', '.join(dict.fromkeys(unknown)):.200}."
        )
    if table.unused:
        notes.append(f"{name}: columns not used: {', '.join(table.unused)}.")
    return notes


def _by_kind(row: Row) -> dict[str, int]:
    """The counts under each mark or group."""
    kinds = [kind for kind in _KINDS if kind in row.headings]
    if len(kinds) < 2 and "grade" in row.headings:
        return {_kind(row): _count(row, "count")} if row["count"] else {}
    counts = {kind: _count(row, kind) for kind in kinds if as_meant(row[kind])}
    has_passes = any("F" not in _by_letter({kind: 1}) for kind in kinds)
    has_failures = not _FAILURES.isdisjoint(kinds)
    is_whole = not (has_passes and has_failures) and "count" in row.headings
    if not (is_whole or (has_passes and has_failures)):
        others = f" I have not read: {', '.join(row.others):.200}." if row.others else ""
        lacking = "failures, headed F or DFW" if has_passes else "passes"
        raise row.error(f"There is no column of {lacking}, and none headed Total.{others}")
    counts = _without_subtotals(counts)
    if is_whole and row["count"]:
        if (rest := _count(row, "count") - sum(counts.values())) < 0:
            raise row.error(
                f"The grades add up to more than the {row['count']} under {row.headings['count']}."
            )
        kind = "Fail" if has_passes else "ABC" if any(each.startswith("DF") for each in kinds) else "Pass"
        counts[kind] = counts.get(kind, 0) + rest
    return counts if row["count"] or not is_whole else {}


def _without_subtotals(counts: dict[str, int]) -> dict[str, int]:
    """A group keeps only those whom no other column counts."""
    kept = {kind: count for kind, count in counts.items() if kind not in _GROUPS}
    for group in sorted(counts.keys() - kept.keys(), key=lambda group: len(_GROUPS[group][1])):
        members = set(_GROUPS[group][1])
        inside = sum(
            count
            for kind, count in kept.items()
            if (set(_GROUPS[kind][1]) <= members if kind in _GROUPS else kind[0] in members and kind != "CR")
        )
        if counts[group] > inside:
            kept[group] = counts[group] - inside
    return kept


def _kind(row: Row) -> str:
    kind = row["grade"] if read_mark(row["grade"]) else _GROUP_OF.get(heading_key(row["grade"]))
    if not kind:
        raise row.error(f"I don't know the grade '{row['grade']:.20}'. Use a letter, P, W or DFW.")
    return kind


def _by_letter(counts: Mapping[str, int]) -> dict[str, float]:
    letters: dict[str, float] = defaultdict(float)
    for kind, count in counts.items():
        if kind in ("ABC", "Pass"):
            weights = {grade: weight for grade, weight in SPREAD.items() if grade[0] in "ABC"}
            for grade, weight in weights.items():
                letters[grade] += count * weight / sum(weights.values())
        elif letter := "F" if kind in _GROUPS else outcome(*(read_mark(kind) or ("", ""))):
            letters[letter] += count
    return letters


def _count(row: Row, column: str) -> int:
    found = re.fullmatch(r"(\d{1,9}|\d{1,3}(?:[,. ']\d{3}){1,2})(?:[.,]0{1,2})?", as_meant(row[column]))
    if not found:
        heading = row.headings[column]
        raise row.error(f"Under {heading}, expected a number of students, but found '{row[column]:.40}'.")
    return int(re.sub(r"\D", "", found[1]))
