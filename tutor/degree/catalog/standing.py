"""How far into the degree a student must be for each course: as stated, or as its level and title suggest."""

from collections.abc import Mapping
from dataclasses import dataclass

from tutor.degree.catalog.calendar import Calendar
from tutor.degree.catalog.entries import Entries, Entry, Report, labels
from tutor.degree.catalog.links import bundle
from tutor.degree.catalog.prerequisites import YEARS
from tutor.degree.catalog.selection import Selection
from tutor.degree.curriculum import total_credits

# Inferred standings are lenient: they only rule out what no adviser would allow.
_SHARE_BY_LEVEL = {3: 0.2, 4: 0.4}
_UNLINKED_EXTRA = 0.15  # an upper-level course with no prerequisite has only its standing to hold it back
_CAPSTONE_SHARE = 0.75
_OF_LOWER_LEVELS = 0.8
_YEAR_NAMES = {year: name for name, year in YEARS.items()}


@dataclass(frozen=True)
class Standing:
    """Holds with so many credits passed or, if there is a term, from that term on."""

    credits: int
    term: int | None = None
    year: int | None = None  # if the catalogue states it

    @property
    def is_inferred(self) -> bool:
        return not (self.term or self.year)

    @property
    def name(self) -> str:
        if self.year:
            return f"{_YEAR_NAMES[self.year]}_standing"
        return f"term_{self.term}_standing" if self.term else f"standing_{self.credits}"

    @property
    def label(self) -> str:
        if self.year:
            return f"{_YEAR_NAMES[self.year]} standing ({self.credits} credits)"
        if self.term:
            return f"term {self.term} standing"
        return f"{self.credits} credits passed (my assumption, not a catalogue rule)"

    def holds(self, credits: float, term: int) -> bool:
        return credits >= self.credits or term >= (self.term or term + 1)


def chain_lengths(entries: Entries, selection: Selection, depth: Mapping[str, int]) -> dict[str, int]:
    """The terms that the longest planned chain from each course takes, its own included."""
    length = dict.fromkeys(entries, 1)
    for name in sorted(
        selection.planned, key=lambda name: (-depth[name], -len(entries[name].corequisites), name)
    ):
        for partner in (name, *entries[name].corequisites):
            length[partner] = max(length[partner], length[name])
            for earlier in selection.before(partner):
                length[earlier] = max(length[earlier], length[partner] + 1)
    return length


def find_standings(
    entries: Entries,
    selection: Selection,
    chain: Mapping[str, int],
    calendar: Calendar,
    infer: bool,
    report: Report,
) -> dict[str, Standing]:
    planned = [entry for name, entry in entries.items() if name in selection.planned]
    found = {}
    for name, entry in entries.items():
        tied = bundle(entries, name)
        if stated := _stated(entry, calendar):
            found[name] = stated
        elif infer and not any(other.earliest_term or other.earliest_year for other in tied):
            found[name] = Standing(
                max(_inferred(other, planned, chain[other.name], calendar) for other in tied)
            )
    standings = {name: s for name, s in _reachable(found, selection, entries).items() if s.credits}
    _report(standings, entries, report)
    return standings


def _stated(entry: Entry, calendar: Calendar) -> Standing | None:
    if (term := entry.earliest_term or 1) > 1:
        # Credits stand in for the term only where they can't have been earned any sooner.
        return Standing(int(max((term - 1) * calendar.full_load, (term - 2) * calendar.cap + 1)), term=term)
    if (year := entry.earliest_year or 1) > 1:
        whole = calendar.usual_total if calendar.total >= 0.85 * calendar.usual_total else calendar.total
        return Standing(int(whole * (year - 1) / 4), year=year)
    return None


def _report(standings: Mapping[str, Standing], entries: Entries, report: Report) -> None:
    rising = sorted(dict.fromkeys(standings.values()), key=lambda standing: standing.credits)
    if years := ", ".join(standing.label for standing in rising if standing.year):
        note = f"A year's standing is its share of the credits, or what can be reached: {years}."
        report.add("Requirements", note)
    for standing in (standing for standing in rising if standing.is_inferred):
        held = labels(entries[name] for name in standings if standings[name] == standing)
        note = f"Not before {standing.credits} credits are passed, going by level, title or term: {held}."
        report.add("Order", note)


def _inferred(entry: Entry, planned: list[Entry], chain: int, calendar: Calendar) -> int:
    if entry.is_capstone:
        share, lower = _CAPSTONE_SHARE, [other for other in planned if not other.is_capstone]
    else:
        share = _SHARE_BY_LEVEL.get(entry.level, 0)
        share += _UNLINKED_EXTRA if share and not entry.needs else 0
        lower = [other for other in planned if other.level < entry.level]
    credits = min(
        share * min(calendar.total, 1.15 * calendar.usual_total), _OF_LOWER_LEVELS * total_credits(lower)
    )
    if entry.usual_term:
        earlier = total_credits(other for other in planned if (other.usual_term or 99) < entry.usual_term - 1)
        by_plan = total_credits(other for other in planned if (other.usual_term or 0) < entry.usual_term)
        credits = min(max(credits, 0.85 * earlier if entry.level > 1 else 0), 0.85 * by_plan)
    # It must leave a term's slack for the chain that the course starts.
    credits = min(credits, max(calendar.terms - chain - (0.5 if entry.is_capstone else 1), 1) * calendar.load)
    return int(credits // 3 * 3)


def _reachable(standings: dict[str, Standing], selection: Selection, entries: Entries) -> dict[str, Standing]:
    """Lowers any standing that the courses open before it could never add up to."""
    passed: set[str] = set()
    while waiting := [e for name, e in entries.items() if name in selection.planned and name not in passed]:
        credits = int(total_credits(entries[name] for name in passed))
        groups = [[entry.name, *(o for o in entry.corequisites if o not in passed)] for entry in waiting]
        ready = [group for group in groups if all(passed.issuperset(selection.before(n)) for n in group)]
        lacking = [
            [standings[n] for n in group if n in standings and not standings[n].holds(credits, 99)]
            for group in ready
        ]
        if all(lacking):
            lowest = min((standing for group in lacking for standing in group), key=lambda s: s.credits)
            standings = {
                n: Standing(credits, year=s.year) if s == lowest else s for n, s in standings.items()
            }
        passed.update(
            name for group, lacks in zip(ready, lacking, strict=True) if not lacks for name in group
        )
    return standings
