"""The links between courses that the file states: prerequisites, corequisites and antirequisites."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from textwrap import shorten

from tutor import limits
from tutor.degree.catalog.entries import Entries, Entry, Report, labels
from tutor.degree.codes import code_key, code_keys
from tutor.degree.curriculum import Curriculum
from tutor.degree.grades import letter
from tutor.degree.labs import with_pairs_spelt
from tutor.degree.links import RuleError, as_stated, depths, with_needs
from tutor.degree.needs import YEAR_NAMES, joined
from tutor.degree.prerequisites import BracketError, Reading, read_prerequisites
from tutor.degree.prerequisites.phrases import BARRED_STUDENTS, HEADINGS, Role
from tutor.degree.titles import stem_and_part
from tutor.errors import TutorError

_MANY_PREREQUISITES = 5
_PREREQUISITES = next(pattern for pattern, role in HEADINGS if role == "needs")
_UNLISTED = "Named but not listed, so left out (add a row if students must take it)"


def course_keys(entries: Entries) -> dict[str, str]:
    """Each course's name, by the `code_key` of its codes, its code and title, or a title all its own."""
    titles = Counter(code_key(entry.title) for entry in entries.values())
    keys = {key: name for name, entry in entries.items() if titles[key := code_key(entry.title)] == 1}
    keys |= {code_key(entry.code + entry.title): name for name, entry in entries.items() if entry.code}
    keys |= {key: name for name, entry in reversed(entries.items()) for key in code_keys(entry.code)}
    keys |= {code_key(entry.code): name for name, entry in reversed(entries.items())}
    return {key: name for key, name in keys.items() if key not in ("", "and", "or")}


def with_requisites(entries: Entries, passing_grade: str, report: Report) -> Entries:
    ids = _ids(entries)
    known = course_keys(entries) | ids
    courses = {key: entries[name] for key, name in known.items()}
    sizes = {name: entry.credits for name, entry in entries.items()}
    read: Entries = {}
    strict: list[tuple[str, str]] = []
    doubts: dict[str, list[str]] = {}
    for name, entry in entries.items():
        cells = _cells(entry)
        readings = [
            _read(_with_ids_apart(text, ids), role, entry, known, courses, sizes) for text, role in cells
        ]
        strict += [(name, part.course) for part in readings[2].needs.conjuncts if part.course]
        read[name] = _with_readings(entry, readings, passing_grade)
        for (text, _), reading in zip(cells, readings, strict=True):
            read[name] = read[name] if reading.is_whole else read[name].quoting(text)
            _note_doubts(read[name], text, reading, entries, doubts)
    for doubt, cases in doubts.items():
        report.add("Prerequisites", f"{doubt}: {'; '.join(dict.fromkeys(cases))}.")
    if _UNLISTED in doubts:
        report.caveats.append("Prerequisites that the file names but does not list are left out.")
    _check_other_columns(entries, known)
    _report_flattened(read, report)
    return _with_ties(read, strict, report)


def _cells(entry: Entry) -> list[tuple[str, Role]]:
    """The cells that may state rules, with what each is about. The third has the strict corequisites."""
    row = entry.source
    prose, *described = _PREREQUISITES.split(row["description"], maxsplit=1)
    sentences = re.split(r"(?<=\.) ", row["description"] if row["needs"] else prose)
    return [
        (row["needs"] or "".join(described), "needs"),
        (row["with"], "with"),
        (row["strict"], "with"),
        (row["excludes"], "excludes"),
        *((sentence, role) for sentence in sentences if (role := _role_of(sentence, bool(row["with"])))),
    ]


def _role_of(sentence: str, has_corequisites: bool) -> Role | None:
    """Of a sentence in a description that states a rule other than the prerequisites."""
    if BARRED_STUDENTS.match(sentence):
        return "excludes"
    opening = sentence.removeprefix("Students ")
    role = next((role for pattern, role in HEADINGS if pattern.match(opening)), None)
    if role == "with":
        return None if has_corequisites else role
    return "excludes" if role in ("excludes", "not_with") else None


def _with_ids_apart(text: str, ids: Mapping[str, str]) -> str:
    """Curricular Analytics also takes a point or a colon to separate IDs."""
    return re.sub(r"[.:]", ";", text) if ids and re.fullmatch(r"[\d\s.,:;]+", text) else text


def _read(
    text: str,
    role: Role,
    entry: Entry,
    known: Mapping[str, str],
    courses: Entries,
    sizes: Mapping[str, float],
) -> Reading:
    if len(text) > limits.PREREQUISITE_CHARACTERS:
        limit = f"the limit of {limits.PREREQUISITE_CHARACTERS:,} characters"
        raise entry.source.error(f"The prerequisites are over {limit}.")
    try:
        return read_prerequisites(
            with_pairs_spelt(text, courses, "({} and {})"), known, entry.name, role, sizes
        )
    except BracketError as error:
        raise entry.source.error(str(error)) from error


def _with_readings(entry: Entry, readings: list[Reading], passing_grade: str) -> Entry:
    lowest = _lowest_grade(entry)
    needs = joined(reading.needs for reading in readings).mapped(
        lambda x: replace(x, grade=lowest) if x.course and not (x.grade or x.concurrent) else x
    )
    excludes, not_with = (
        tuple(name for reading in readings for name in reading.related.get(role, ()))
        for role in ("excludes", "not_with")
    )
    return replace(with_needs(entry, needs, passing_grade), excludes=excludes, not_with=not_with)


def _ids(entries: Entries) -> dict[str, str]:
    names: dict[str, str] = {}
    cited = {
        code_key(word)
        for entry in entries.values()
        for key in ("needs", "with", "strict")
        for word in re.findall(r"\w+", entry.source[key])
    }
    for name, entry in entries.items():
        for key in map(code_key, entry.source["id"].split(";")):
            first = entries[names.setdefault(key, name)]
            if first.source is not entry.source and key in cited:
                raise entry.source.error(
                    f"The Course ID {key} is also on {first.place}, and a requisite names it."
                )
    names.pop("", None)
    return names


def _lowest_grade(entry: Entry) -> str:
    row = entry.source
    grade = letter(re.sub(r" or (better|higher|above)", "", row["grade"], flags=re.I))
    if row["grade"] and not grade:
        raise row.error(f"The minimum grade must be a letter, such as C-; not '{row['grade']:.40}'.")
    return grade or ""


def _note_doubts(
    entry: Entry, text: str, reading: Reading, entries: Entries, doubts: dict[str, list[str]]
) -> None:
    for code in reading.unlisted:
        doubts.setdefault(_UNLISTED, []).append(f"{'ID ' * code.isdigit()}{code} for {entry.label}")
    if reading.is_ambiguous:
        doubt = "'And' and 'or' are mixed without brackets; read the stricter way, with 'or' first"
        doubts.setdefault(doubt, []).append(f"{entry.label} ({entry.place})")
    if reading.is_expanded or not reading.is_whole:
        doubt = "Ranges and counts" if reading.is_whole else "Conditions in words are not checked"
        quoted = shorten(text, 200, placeholder="…")
        doubts.setdefault(doubt, []).append(
            f"{entry.label} ('{quoted}') on {entry.place} needs {_rule(entry, entries)}"
        )
    for name in reading.related.get("excludes", ()):
        doubts.setdefault("Only one of the two may be taken", []).append(
            " and ".join(sorted((entry.label, entries[name].label)))
        )
    for name in reading.related.get("not_with", ()):
        doubts.setdefault("Never in the same term", []).append(f"{entry.label} and {entries[name].label}")


def _rule(entry: Entry, entries: Entries) -> str:
    parts = [
        Curriculum(entries).words(entry.needs).replace(" (0 credits)", ""),
        *(f"{entries[name].label} no later" for name in entry.corequisites),
        *(f"{word} standing" for year, word in YEAR_NAMES.items() if 1 < year == entry.earliest_year),
    ]
    return ", and ".join(filter(None, parts)) or "no course"


def _check_other_columns(entries: Entries, known: Mapping[str, str]) -> None:
    """Refuses a column that may be the prerequisites under a heading that I don't know."""
    if any("needs" in entry.source.headings for entry in entries.values()):
        return
    cells: dict[str, list[bool]] = {}
    for name, entry in entries.items():
        for heading, cell in entry.details:
            codes = re.findall(r"[^\W\d]+[ -]?\d\w*", cell) if len(cell) < 100 else []
            cells.setdefault(heading, []).append(
                any(known.get(code_key(code), name) != name for code in codes)
            )
    for heading, cite in cells.items():
        if sum(cite) * 2 > len(cite) and not re.search("description|note|comment", heading, re.I):
            raise TutorError(
                f"The column '{heading}' names other courses, and there is no Prerequisites column. Head it"
                " Prerequisites, Corequisites, Antirequisites or Notes."
            )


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


def _with_ties(entries: Entries, strict: list[tuple[str, str]], report: Report) -> Entries:
    """A strict corequisite that would close a cycle becomes an ordinary one. Any other cycle is a fault."""
    if not _has_cycle(tied := as_stated(entries, strict)):
        return tied
    for name, other in strict:
        entries[name] = replace(entries[name], corequisites=tuple(set(entries[name].corequisites) - {other}))
    depths(entries)
    ties = sorted(strict, key=lambda pair: [entries[name].label for name in pair])
    for name, other in (*ties, *(pair[::-1] for pair in ties)):
        trial = entries | {name: replace(entries[name], corequisites=(*entries[name].corequisites, other))}
        entries = entries if _has_cycle(trial) else trial
    kept = []
    for one, other in ties:
        later, earlier = (one, other) if other in entries[one].corequisites else (other, one)
        if later in entries[earlier].corequisites:
            kept.append((one, other))
        else:
            first, second = entries[earlier].label, entries[later].label
            note = f"{first} and {second} are strict corequisites, but other requisites put {first} first."
            report.add("Prerequisites", f"{note} So {first} is an ordinary corequisite of {second}.")
    for one, other in (pair for pair in kept if pair[::-1] not in kept):
        entries[other] = replace(entries[other], corequisites=tuple(set(entries[other].corequisites) - {one}))
    return as_stated(entries, kept)


def _has_cycle(entries: Entries) -> bool:
    try:
        depths(entries)
    except RuleError:
        return True
    return False
