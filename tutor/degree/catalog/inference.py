"""What a catalogue leaves unsaid: each course's level, its lab, and the first part of its sequence."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz import fuzz

from tutor.degree.catalog.entries import Entries, Entry, Report
from tutor.degree.catalog.links import bundle, paired
from tutor.degree.catalog.placeholders import is_sequential
from tutor.degree.curriculum import reached
from tutor.degree.labs import is_lab
from tutor.degree.titles import stem_and_part

_CAPSTONE = re.compile(
    r"\b(capstone|thesis|dissertation|culminating|major design|MDE|student teaching|final.year project"
    r"|senior (\w+ )?(project|design|seminar|research|portfolio|recital|experience))\b",
    re.I,
)
_UPPER = re.compile(
    r"\b(upper|UD|advanced|internship|practicum|[34]00\+|[34]00.level|junior|senior"
    r"|(tech\w*\.?|major|program|concentration|track|professional|departmental) electives?)(?!\w)",
    re.I,
)
_FIRST_YEAR = re.compile(r"\b((first|1st).(year|yr)|freshman|orientation|composition|writing)\b", re.I)
_SAME_STEM = 88
_SAME_LINKED_STEM = 85  # where one course already needs the other, a worse misspelling will do


def counts_as_course(entry: Entry, entries: Entries) -> bool:
    """Courses that must be taken together count as one, and so does a lecture with its lab."""
    tied = bundle(entries, entry.name)
    has_loose_lecture = is_lab(entry) and len(entry.corequisites) >= len(tied)
    return max(tied, key=lambda member: member.credits).name == entry.name and not has_loose_lecture


def is_first_requirement(entry: Entry) -> bool:
    """First-year writing or orientation, which a student takes at once although little names it."""
    return entry.level <= 1 and not entry.before and bool(_FIRST_YEAR.search(entry.title))


def is_introductory(entry: Entry) -> bool:
    """Whether a student is expected to take it in the first year."""
    return entry.level <= 1 and (not entry.slot or bool(_FIRST_YEAR.search(entry.slot)))


def _digits(entry: Entry) -> str:
    found = re.match(r"\d[\dx]*", entry.number.lower())
    return found[0].replace("x", "0") if found else ""


def with_levels(entries: Entries) -> Entries:
    """From the first digit, except where numbers run to 199, and 100 starts the upper division."""
    numbers = [int(digits) for entry in entries.values() if (digits := _digits(entry)[:6])]
    is_two_tier = (
        sum(n < 100 for n in numbers) > max(1, 2 * sum(n >= 200 for n in numbers)) and max(numbers) >= 100
    )

    last_term = max(8, *(entry.usual_term or 0 for entry in entries.values()))

    def level(entry: Entry) -> int:
        digits = _digits(entry)[:6]
        if not digits:
            by_term = math.ceil(4 * (entry.usual_term or 1) / last_term) if not entry.slot else 1
            return max(by_term, 3 if _UPPER.search(entry.title) else 1)
        if is_two_tier:
            return 3 if int(digits) >= 100 else 2 if int(digits) >= 50 else 1
        return min(int(digits[0]), 4) if len(digits) > 2 else 1

    leveled = {}
    for name, entry in entries.items():
        is_capstone = bool(_CAPSTONE.search(entry.title)) and (level(entry) > 2 or not _digits(entry))
        is_capstone &= not re.search("first|1st|freshman", entry.title, re.I)
        is_capstone |= level(entry) == 4 and not entry.needs and "project" in entry.title.lower()
        leveled[name] = replace(entry, level=4 if is_capstone else level(entry), is_capstone=is_capstone)
    # A course is at no higher a level than one that waits for it.
    for entry in sorted(leveled.values(), key=lambda entry: entry.level):
        for name in reached([entry.name], lambda name: entries[name].unavoidable) if _digits(entry) else ():
            if leveled[name].level > entry.level and not leveled[name].is_capstone:
                leveled[name] = replace(leveled[name], level=entry.level)
    return leveled


def _depends(entries: Entries, name: str, *, strictly: bool = False) -> list[str]:
    """What a course waits for at any remove; if `strictly`, by way of some prerequisite."""

    def onward(other: str) -> list[str]:
        return [*entries[other].before, *entries[other].corequisites]

    if not strictly:
        return reached([name], onward)
    return reached(
        [b for other in (name, *entries[name].corequisites) for b in entries[other].before], onward
    )


def with_labs(entries: Entries, report: Report) -> Entries:
    """Ties a lab to the lecture with its number, or to the one that it names as its only corequisite."""
    lectures = {(entry.prefix, entry.number.upper()): entry for entry in entries.values() if entry.code}
    tied = []
    for name in [name for name, entry in entries.items() if is_lab(entry)]:
        lab = entries[name]
        namesake = lectures.get((lab.prefix, lab.number.upper().removesuffix("L")), lab)
        lecture = entries[
            lab.corequisites[0] if namesake.name == name and lab.corequisites else namesake.name
        ]
        is_free = name not in lecture.corequisites and lecture.name != name and lecture.prefix == lab.prefix
        is_alike = all(
            getattr(lab, field) == getattr(lecture, field)
            for field in ("required", "offered", "usual_term", "is_additional")
        )
        if (
            is_free
            and is_alike
            and lecture.name not in _depends(entries, name, strictly=True)
            and name not in _depends(entries, lecture.name, strictly=True)
        ):
            entries = paired(entries, [(name, lecture.name)])
            tied.append(f"{lab.label} with {lecture.label}")
    if tied:
        report.add("Order", f"Labs are taken with their lectures: {', '.join(tied)}.")
    return entries


def part_before(entry: Entry, entries: Entries) -> str | None:
    """The course that it waits for and carries on from, going by their titles."""
    stem, _ = stem_and_part(entry.title)
    stems = {name: stem_and_part(entries[name].title)[0] for name in entry.before if stem}
    return next((name for name in stems if fuzz.ratio(stem, stems[name]) >= _SAME_LINKED_STEM), None)


def _sequels(entries: Entries) -> Iterator[tuple[str, str]]:
    """Each course that reads like a later part, with the part before it."""
    parts = {name: stem_and_part(entry.title) for name, entry in entries.items()}
    groups: dict[str, list[Entry]] = {}
    for entry in entries.values():
        groups.setdefault(entry.prefix, []).append(entry)
    for group in groups.values():
        for later in group:
            stem, part = parts[later.name]
            lettered = re.fullmatch(r"(\d+)([B-D])", later.number.upper())
            for earlier in group if (part or 0) > 1 or lettered else ():
                by_letter = lettered and earlier.number.upper() == lettered[1] + chr(ord(lettered[2]) - 1)
                other_stem, other_part = parts[earlier.name]
                by_title = part == (other_part or 1) + 1 and fuzz.ratio(stem, other_stem) >= _SAME_STEM
                by_title &= is_lab(later) == is_lab(earlier)
                if (by_letter and not later.needs) or (by_title and is_sequential(later)):
                    yield later.name, earlier.name
                    break


def with_sequences(entries: Entries, report: Report) -> Entries:
    entries = dict(entries)
    found = []
    for name, first in list(_sequels(entries)):
        later, earlier = entries[name], entries[first]
        is_settled = first in later.corequisites or first in reached(
            [name], lambda other: entries[other].before
        )
        is_settled |= name in _depends(entries, first)
        is_planned_otherwise = (earlier.usual_term or 0) >= (later.usual_term or 99)
        if earlier.required and not (earlier.is_additional or is_settled or is_planned_otherwise):
            entries[name] = replace(later, follows=(first,))
            found.append(f"{later.label} after {earlier.label}")
    if found:
        report.add("Order", f"Taken in sequence, going by their titles or numbers: {', '.join(found)}.")
    return entries
