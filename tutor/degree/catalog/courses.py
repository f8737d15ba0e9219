"""From a row to a course: its credits, seasons and standing."""

import re
from collections import Counter
from dataclasses import replace

from tutor import limits
from tutor.degree.catalog.entries import Entries, Entry, Report, labels
from tutor.degree.catalog.offerings import read_offering
from tutor.degree.catalog.placeholders import split, with_slots
from tutor.degree.catalog.prerequisites import YEARS
from tutor.degree.catalog.sheet import NO, YES, Sheet, is_real_code
from tutor.degree.curriculum import Course
from tutor.degree.terms import read_term
from tutor.errors import TooLargeError
from tutor.importers.domain_text import Identifiers
from tutor.importers.spreadsheet import Row


def read_courses(sheet: Sheet, names: Identifiers, report: Report) -> Entries:
    named = [row for row in sheet.rows if is_real_code(row.code)]
    sizes = Counter(size for row in named if (size := _credits(row)) and size > 2)
    usual_size = sizes.most_common(1)[0][0] if sizes else Course.credits
    terms = _usual_terms(sheet)
    listed = [
        replace(
            _entry(row, usual_size, report),
            usual_term=terms.get(row["term"]),
            has_stated_term=row["term"] in terms,
            is_additional=row.number > (sheet.additional_from or row.number),
        )
        for row in sheet.rows
    ]
    entries: Entries = {}
    for entry in with_slots(listed):
        for part in split(entry, usual_size, report):
            name = names.new((re.sub(r"\W", "", part.code) or part.label).lower()[:40])
            entries[name] = replace(part, name=name, action=names.new(f"take_{name}"))
        if len(entries) > limits.COURSES:
            raise TooLargeError(f"{sheet.file} is over the limit of {limits.COURSES:,} courses.")
    _report_guesses(sheet, entries, usual_size, report)
    return entries


def _entry(row: Row, usual_size: float, report: Report) -> Entry:
    credits = _credits(row)
    code = row.code.upper() if row.code.islower() else row.code
    code = re.sub(r"^([^\W\d]{2,})[-_]?(?=\d)", r"\1 ", code)
    number = re.search(r"\d[\w.]*$", code)
    offering = read_offering(row)
    if offering.is_irregular:
        report.add(
            "Calendar", f"{code or row['title']} runs '{row['offered']}'. It is taken to run every year."
        )
    year = next(
        (year for word, year in YEARS.items() if word in (row["standing"] + row["earliest"]).lower()), None
    )
    return Entry(
        name="",
        action="",
        row=row.number,
        code=code,
        number=number[0] if number else "",
        title=row["title"],
        credits=usual_size if credits is None else credits,
        offered=offering.seasons,
        names_its_seasons=not offering.is_by_exception,
        area=row["area"],
        required=_is_required(row),
        stated_rate=_pass_rate(row),
        earliest_year=year or _standing(row),
        earliest_term=None if year else _term_number(row, "earliest"),
    )


def _credits(row: Row) -> float | None:
    """Of a range such as "3 or 4 hours", the least that earns anything."""
    if not row["credits"] or re.fullmatch(r"var\w*\.?|tb[ad]", row["credits"], re.I):
        return None
    bare = re.sub(
        r"\(.*\)|\b(to|or|credits?|hours?|hrs?|units?|cr|ects)\b|\.$", " ", row["credits"], flags=re.I
    )
    parts = re.split(r"(?<=\d)\s*[-–/ ]\s*(?=\d)", bare.strip())
    sizes = [
        replace(row, cells={"credits": part or row["credits"]}).amount("credits", "credits") for part in parts
    ]
    if len(sizes) > 2 or max(size or 0 for size in sizes) > 200:
        raise row.error(
            f"'{row['credits']:.40}' is not a course's credits. A spreadsheet may have made it a date."
        )
    return min(filter(None, sizes), default=0.0)


def _term_number(row: Row, column: str) -> int | None:
    if not row[column]:
        return None
    found = re.fullmatch(
        r"(?:term|semester|quarter|sem|[tsq])?\s*(\d\d?)(?:\.0|st|nd|rd|th)?(?: term| semester)?",
        row[column],
        re.I,
    )
    if not found or int(found[1]) >= limits.TERMS:
        raise row.error(
            f"The {column} term must be a number, such as 5, or a standing; not '{row[column]:.40}'."
        )
    return int(found[1]) or None


def _standing(row: Row) -> int | None:
    text = row["standing"].lower()
    if year := re.fullmatch(r"(?:year )?([1-4])(?:\w\w year)?", text):
        return int(year[1])
    if text and text not in ("any", "no"):
        raise row.error(f"The standing must be {', '.join(YEARS)} or any; not '{row['standing']:.40}'.")
    return 1 if text else None


def _usual_terms(sheet: Sheet) -> dict[str, int]:
    """What each spelling in the Term column is, counted from 1."""
    terms = {row["term"]: term for row in sheet.rows if (term := read_term(row["term"])) and term.year}
    if all(term.year < limits.TERMS and not term.season for term in terms.values()):
        return {text: term.year for text, term in terms.items()}
    order = sorted(set(terms.values()))
    return (
        {text: order.index(term) + 1 for text, term in terms.items()} if 1 < len(order) < limits.TERMS else {}
    )


def _is_required(row: Row) -> bool:
    text = row["required"].lower()
    if text and text not in YES + NO:
        raise row.error(f"Required must be yes or no, not '{row['required']:.40}'.")
    return text not in NO


def _pass_rate(row: Row) -> float | None:
    rate = replace(row, cells={"rate": row["rate"].rstrip("% ")}).amount("rate", "pass rate")
    if rate is not None and (rate > 1 or "%" in row["rate"]):
        rate /= 100
    if rate is not None and not 0.05 <= rate <= 1:
        raise row.error(f"The pass rate must be from 5% to 100%, not '{row['rate']}'.")
    return rate


def _report_guesses(sheet: Sheet, entries: Entries, usual_size: float, report: Report) -> None:
    blank = {row.number for row in sheet.rows if _credits(row) is None}
    ranged = {row.number for row in sheet.rows if re.search(r"\d\s*(-|–|/|to|or)\s*\d", row["credits"], re.I)}
    if blank:
        guessed = labels(entry for entry in entries.values() if entry.row in blank)
        caveat = f"Courses with no credits in the file count as {usual_size:g}."
        report.add(
            "Credits", f"No credits are given, so {usual_size:g} are assumed, for: {guessed}.", caveat=caveat
        )
    if ranged:
        least = labels(entry for entry in entries.values() if entry.row in ranged)
        report.add("Credits", f"Of a range of credits, the least above 0 is used, for: {least}.")
    if slots := Counter(entry.slot for entry in entries.values() if entry.slot):
        listed = ", ".join(f"{slot} ×{count}" if count > 1 else slot for slot, count in slots.items())
        report.add("Placeholders", f"Slots, to be filled by a course of the student's choice: {listed}.")
