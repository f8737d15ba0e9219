"""The links between courses that the file states: prerequisites and corequisites."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import combinations, pairwise
from textwrap import shorten

from tutor import limits
from tutor.degree.catalog.entries import Entries, Entry, Report, labels
from tutor.degree.catalog.prerequisites import YEARS, Reading, read_prerequisites
from tutor.degree.catalog.sheet import Sheet
from tutor.degree.curriculum import Curriculum, Needs, code_key, code_keys, joined, reached
from tutor.degree.grades import at_least, letter
from tutor.degree.labs import with_pairs_spelt
from tutor.degree.titles import stem_and_part
from tutor.errors import DomainError
from tutor.importers.spreadsheet import Row

_MANY_PREREQUISITES = 5
_UNLISTED = "Named but not listed, so left out (add a row if students must take it)"


def course_keys(entries: Entries) -> dict[str, str]:
    """Each course's name, by the `code_key` of its codes, its code and title, or a title all its own."""
    titles = Counter(code_key(entry.title) for entry in entries.values())
    keys = {key: name for name, entry in entries.items() if titles[key := code_key(entry.title)] == 1}
    keys |= {code_key(entry.code + entry.title): name for name, entry in entries.items() if entry.code}
    keys |= {key: name for name, entry in reversed(entries.items()) for key in code_keys(entry.code)}
    keys |= {code_key(entry.code): name for name, entry in reversed(entries.items())}
    return {key: name for key, name in keys.items() if key not in ("", "and", "or")}


def with_links(entries: Entries, sheet: Sheet, passing_grade: str, report: Report) -> Entries:
    rows = {row.number: row for row in sheet.rows}
    known = course_keys(entries) | _ids(entries, rows)
    courses = {key: entries[name] for key, name in known.items()}
    linked: Entries = {}
    strict: list[tuple[str, str]] = []
    doubts: dict[str, list[str]] = {}
    for name, entry in entries.items():
        row = rows[entry.row]
        text = row["needs"] or "".join(
            re.findall(r"Prerequisites?(?:\(s\))?:(.*)", row["description"], re.I)[:1]
        )
        before, loose, tied = (
            read_prerequisites(with_pairs_spelt(cell, courses, "({} and {})"), known, row, name)
            for cell in (text, row["with"], row["strict"])
        )
        loose_now, loose_choice = _corequisites(loose)
        strict += [(name, leaf.course) for leaf in tied.needs.leaves()]
        partners = [*before.concurrent, *loose_now, *(leaf.course for leaf in tied.needs.leaves())]
        needs = _with_grades(joined([before.needs, loose_choice]), _lowest_grade(row), passing_grade)
        # A course listed as both prerequisite and corequisite is "before or with".
        needs = joined([part for part in needs.conjuncts if part.course not in partners])
        year = entry.earliest_year or before.year
        linked[name] = replace(
            entry,
            needs=needs,
            corequisites=tuple(partners),
            earliest_year=year,
            wording=text.strip() if before.prose else "",
        )
        cells = [(text, before), (row["with"], loose), (row["strict"], tied)]
        _note_doubts(linked[name], cells, entries, doubts)
    for doubt, cases in doubts.items():
        report.add("Prerequisites", f"{doubt}: {'; '.join(dict.fromkeys(cases))}.")
    if _UNLISTED in doubts:
        report.caveats.append("Prerequisites that the file names but does not list are left out.")
    _report_flattened(linked, report)
    return paired(linked, strict)


def _ids(entries: Entries, rows: Mapping[int, Row]) -> dict[str, str]:
    names: dict[str, str] = {}
    cited = {
        code_key(word)
        for row in rows.values()
        for key in ("needs", "with", "strict")
        for word in re.findall(r"\w+", row[key])
    }
    for name, entry in entries.items():
        row = rows[entry.row]
        first = entries[names.setdefault(key := code_key(row["id"]), name)]
        if first.row != entry.row and key in cited:
            raise row.error(
                f"The Course ID {row['id']} is also on row {first.row}, and a requisite names it."
            )
    names.pop("", None)
    return names


def _corequisites(reading: Reading) -> tuple[list[str], Needs]:
    """Those that must come no later, and any choice among several, which is met by passing one first."""
    parts = reading.needs.conjuncts
    single = [part.course for part in parts if part.course]
    return [*reading.concurrent, *single], joined([part for part in parts if part.parts])


def _lowest_grade(row: Row) -> str:
    grade = letter(re.sub(r" or (better|higher|above)", "", row["grade"], flags=re.I))
    if row["grade"] and not grade:
        raise row.error(f"The minimum grade must be a letter, such as C-; not '{row['grade']:.40}'.")
    return grade or ""


def _with_grades(needs: Needs, lowest: str, passing_grade: str) -> Needs:
    """With `lowest` where no grade is given, and without grades that any pass meets."""
    if needs.course:
        grade = needs.grade or lowest
        return Needs(needs.course, grade if grade and not at_least(passing_grade, grade) else "")
    parts = [_with_grades(part, lowest, passing_grade) for part in needs.parts]
    return joined(parts, needs.count)


def _note_doubts(
    entry: Entry, cells: list[tuple[str, Reading]], entries: Entries, doubts: dict[str, list[str]]
) -> None:
    for text, reading in cells:
        for code in reading.unlisted:
            doubts.setdefault(_UNLISTED, []).append(f"{'ID ' * code.isdigit()}{code} for {entry.label}")
        if reading.is_ambiguous:
            doubt = "'And' and 'or' are mixed without brackets; read the stricter way, with 'or' first"
            doubts.setdefault(doubt, []).append(f"{entry.label} (row {entry.row})")
        if reading.prose or reading.is_expanded:
            doubt = "Conditions in words are not checked" if reading.prose else "Ranges and counts"
            quoted = shorten(text, 80, placeholder="…")
            doubts.setdefault(doubt, []).append(
                f"{entry.label} ('{quoted}') on row {entry.row} needs {_rule(entry, entries)}"
            )


def _rule(entry: Entry, entries: Entries) -> str:
    parts = [
        Curriculum(entries).words(entry.needs),
        *(f"{entries[name].label} no later" for name in entry.corequisites),
        *(f"{word} standing" for word, year in YEARS.items() if 1 < year == entry.earliest_year),
    ]
    return ", and ".join(filter(None, parts)) or "no course"


def _report_flattened(entries: Entries, report: Report) -> None:
    def is_suspect(entry: Entry) -> bool:
        every = [entries[part.course] for part in entry.needs.conjuncts if part.course]
        twins = (
            a.title
            and stem_and_part(a.title) == stem_and_part(b.title)
            and a.name not in b.before
            and b.name not in a.before
            for a, b in combinations(every, 2)
        )
        return len(every) >= _MANY_PREREQUISITES or any(twins)

    has_choices = any(part.any_of for entry in entries.values() for part in entry.needs.conjuncts)
    if not has_choices and any(entry.needs.parts for entry in entries.values()):
        note = (
            "Where several prerequisites are listed, all are required. If an 'or' was flattened, write"
            " it in the cell."
        )
        report.add("Prerequisites", note)
    if suspects := labels(entry for entry in entries.values() if is_suspect(entry)):
        report.add(
            "Prerequisites", f"These have many or look-alike prerequisites, which may be choices: {suspects}."
        )


def paired(entries: Entries, pairs: Iterable[tuple[str, str]]) -> Entries:
    """Ties each pair both ways, and gives every course the corequisites of its corequisites."""
    partners = {name: list(entry.corequisites) for name, entry in entries.items()}
    for first, second in pairs:
        partners[first].append(second)
        partners[second].append(first)
    return {
        name: replace(entry, corequisites=tuple(reached([name], partners.__getitem__)[1:]))
        for name, entry in entries.items()
    }


def bundle(entries: Entries, name: str) -> list[Entry]:
    """A course and those tied to it both ways, in the file's order."""
    tied = [entries[other] for other in entries[name].corequisites if name in entries[other].corequisites]
    return sorted([entries[name], *tied], key=lambda entry: entry.row)


def is_ready(entry: Entry, passed: Callable[[str], bool]) -> bool:
    return all(map(passed, entry.follows)) and not entry.needs.unmet(lambda leaf: passed(leaf.course))


def depths(entries: Entries, file: str) -> dict[str, int]:
    """The first term in which prerequisites alone allow each course. Names a cycle, if there is one."""
    depth: dict[str, int] = {}
    term = 0
    while waiting := [entry for name, entry in entries.items() if name not in depth]:
        term += 1
        ready = {entry.name for entry in waiting if is_ready(entry, depth.__contains__)}
        now = [name for name in ready if all(o in ready or o in depth for o in entries[name].corequisites)]
        if not now:
            raise _cycle(entries, waiting, ready, file)
        if term >= limits.TERMS:
            raise DomainError(
                file,
                entries[now[0]].row,
                f"{entries[now[0]].label} ends a chain of {term} prerequisites, which is over the limit.",
            )
        depth |= dict.fromkeys(now, term)
    return depth


def _cycle(entries: Entries, waiting: list[Entry], ready: set[str], file: str) -> DomainError:
    stuck = {entry.name for entry in waiting}
    path: list[str] = []
    name = waiting[0].name
    while name not in path:
        path.append(name)
        entry = entries[name]
        missing = entry.needs.unmet(lambda leaf: leaf.course not in stuck)
        blocking = [*(leaf.course for leaf in missing.leaves()), *entry.follows, *entry.corequisites]
        name = next(
            other for other in blocking if other in stuck and (name not in ready or other not in ready)
        )
    loop = [entries[step] for step in (*path[path.index(name) :], name)]
    steps = ", which ".join(
        f"{'needs' if after.name in entry.before else 'is taken with'} {after.label}"
        for entry, after in pairwise(loop)
    )
    return DomainError(file, loop[0].row, f"The prerequisites form a cycle: {loop[0].label} {steps}.")
