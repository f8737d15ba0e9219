"""The academic year, the length of the degree and the load of a term."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tutor.errors import DomainError
from tutor.importers.catalog.entries import Entries, Entry, Options, Report, labels, total_credits
from tutor.importers.catalog.links import bundle
from tutor.importers.catalog.sheet import Sheet
from tutor.importers.terms import SEASONS

FULL_LOAD = 15
_OVERLOAD = 18
_SEMESTERS, _QUARTERS = ("fall", "spring"), ("fall", "winter", "spring")
# No four-year degree on quarters is this small, and none on semesters this large.
_BETWEEN_SYSTEMS = 160


@dataclass(frozen=True)
class Calendar:
    seasons: tuple[str, ...]
    total: float  # the credits that the degree takes
    terms: int  # in which it is meant to be done
    full_load: float
    cap: int

    @property
    def load(self) -> float:
        return self.total / self.terms


def read_calendar(
    sheet: Sheet, planned: Sequence[Entry], entries: Entries, options: Options, report: Report
) -> Calendar:
    total = total_credits(planned)
    seasons = tuple(s for s in SEASONS if s in options.seasons) or _seasons(sheet, planned, total, report)
    # Where a usual course is worth 10 or 15, as in Britain, a term of 15 would hold just one.
    sizes = sorted(entry.credits for entry in planned)
    scale = 1 if sizes[len(sizes) // 2] <= 5 else 2 if sizes[len(sizes) // 2] < 10 else 4
    full_load = FULL_LOAD * scale
    year = len([season for season in seasons if season != "summer"]) or 1
    usual_total = 4 * year * full_load
    is_four_years = 0.85 <= total / usual_total <= 1.15
    last_planned = max((entry.usual_term or 0 for entry in planned if entry.usual_term), default=0)
    has_plan = sum(bool(entry.usual_term) for entry in planned) * 2 > len(planned)
    terms = last_planned if has_plan else 4 * year if is_four_years else math.ceil(total / (full_load + 1))
    terms = min(max(terms, 1), 30)
    note = f"The degree takes {total:g} credits in {len(planned)} courses."
    if is_four_years:
        report.add("Credits", note)
    else:
        advice = (
            "electives may be missing from the file"
            if total < usual_total
            else "--requirements can mark the choices"
        )
        doubt = f"{note} That is implausible for a four-year degree (about {usual_total}): {advice}."
        report.add(
            "Credits",
            doubt,
            caveat=f"A whole degree has about {usual_total} credits, so the file may not be one.",
        )
    largest = max((bundle(entries, entry.name) for entry in planned), key=total_credits)
    by_term = [
        total_credits(e for e in planned if e.usual_term == term) for term in range(1, last_planned + 1)
    ]
    usual_cap = min(max(math.ceil(total / terms + 1.5 * scale), full_load + scale), _OVERLOAD * scale)
    heaviest = min(max(by_term, default=0), (_OVERLOAD + 2) * scale)
    cap = options.max_credits or math.ceil(max(usual_cap, heaviest, total_credits(largest)))
    if total_credits(largest) > cap:
        cause = (
            f"{labels(largest)} can't be taken: {total_credits(largest):g} credits is over --max-credits"
            f" {cap}."
        )
        raise DomainError(sheet.file, largest[0].row, cause)
    return Calendar(seasons, total, terms, full_load, cap)


def _seasons(sheet: Sheet, planned: Sequence[Entry], total: float, report: Report) -> tuple[str, ...]:
    stated = sheet.facts.get("systemtype", "").lower()
    says_quarters = stated.startswith(("q", "tri"))
    has_quarters_plan = max(entry.usual_term or 0 for entry in planned) > 10
    if says_quarters and 105 < total < _BETWEEN_SYSTEMS and not has_quarters_plan:
        report.add(
            "Calendar",
            f"System Type says '{stated}', but {total:g} credits fits semesters, so those are used."
            " --seasons fall,winter,spring changes that.",
            caveat="The file says quarters, but its credits fit semesters, so I use semesters.",
        )
        says_quarters = False
    elif not says_quarters and stated and _BETWEEN_SYSTEMS + 15 < total < 200:
        note = (
            f"System Type says '{stated}', but {total:g} credits would fit quarters. --seasons changes that."
        )
        report.add("Calendar", note)
    elif stated not in ("", "semester", "quarter"):
        report.add(
            "Calendar", f"System Type '{stated}' is read as {'quarters' if says_quarters else 'semesters'}."
        )
    named = {season for entry in planned for season in entry.offered}
    if named >= {"fall", "winter"}:
        seasons = named - {"summer"}
    else:
        seasons = set(_QUARTERS if says_quarters or "winter" in named else _SEMESTERS)
    if any(entry.offered == ("summer",) for entry in planned):
        seasons.add("summer")
    return tuple(season for season in SEASONS if season in seasons)


def with_offerings(
    entries: Entries, calendar: Calendar, options: Options, file: str, report: Report
) -> Entries:
    """A course that names no season runs in all of the calendar's, but in summer only if asked."""
    unnamed = tuple(season for season in calendar.seasons if season != "summer" or options.seasons)
    fitted = {}
    for name, entry in entries.items():
        seasons = tuple(season for season in calendar.seasons if season in (entry.offered or unnamed))
        if not seasons and entry.required:
            cause = f"{entry.label} runs only in {' and '.join(entry.offered)}, which --seasons leaves out."
            raise DomainError(file, entry.row, cause)
        if not seasons:
            note = f"{entry.label} runs only in {' and '.join(entry.offered)}, which --seasons would add."
            report.add("Calendar", note)
        fitted[name] = replace(entry, offered=() if seasons == calendar.seasons else seasons or entry.offered)
    return fitted
