"""How far into the degree a student must be for each course: as stated, or as its level and title suggest."""

from collections.abc import Mapping
from dataclasses import replace

from tutor.degree.catalog.calendar import Calendar
from tutor.degree.catalog.entries import Entries, Entry, Report, labels
from tutor.degree.curriculum import total_credits
from tutor.degree.links import bundle, standing_of_term
from tutor.degree.needs import Needs, Standing, joined
from tutor.degree.usual_path import UsualPath

# Inferred standings are lenient: they only rule out what no adviser would allow.
_SHARE_BY_LEVEL = {3: 0.2, 4: 0.4}
_UNLINKED_EXTRA = 0.15  # an upper-level course with no prerequisite has only its standing to hold it back
_CAPSTONE_SHARE = 0.75
_OF_LOWER_LEVELS = 0.8


def with_standings(
    entries: Entries, path: UsualPath, calendar: Calendar, infer: bool, report: Report
) -> Entries:
    planned = [entries[name] for name in path.courses]
    entries = {name: _with_stated(entry, calendar) for name, entry in entries.items()}
    found = {name: entry.standing for name, entry in entries.items() if entry.standing}
    for name in entries if infer else ():
        tied = bundle(entries, name)
        if not any(other.standing or other.earliest_term or other.earliest_year for other in tied):
            credits = max(
                _inferred(other, planned, path.chains.get(other.name, 1), calendar) for other in tied
            )
            found[name] = Standing(credits, inferred=True)
    standings = {name: standing for name, standing in _reachable(found, path).items() if standing.credits}
    for name, entry in entries.items():
        if entry.standing not in (None, standings.get(name)) and entry.standing and not entry.standing.year:
            entries[name] = entry.quoting(entry.standing.label)
            note = f"{entry.label} needs {entry.standing.label}, more than the file's other courses can give."
            report.add("Prerequisites", f"{note} It is put after them.")
    _report(standings, entries, report)
    return {name: replace(entry, standing=standings.get(name)) for name, entry in entries.items()}


def _with_stated(entry: Entry, calendar: Calendar) -> Entry:
    """Gives a year's standing its credits, and moves the highest standing out of the prerequisites."""
    whole = calendar.usual_total if calendar.total >= 0.85 * calendar.usual_total else calendar.total

    def of_year(year: int) -> Standing:
        return Standing(int(whole * (year - 1) / 4), year=year)

    needs = entry.needs.mapped(
        lambda x: Needs(standing=of_year(x.standing.year)) if x.standing and x.standing.year else x
    )
    stated = [part.standing for part in needs.conjuncts if part.standing]
    stated += [of_year(entry.earliest_year)] if (entry.earliest_year or 1) > 1 and entry.earliest_year else []
    standing = max(stated, key=lambda each: each.credits, default=None)
    rest = [part for part in needs.conjuncts if not part.standing]
    if entry.earliest_term and entry.earliest_term > 1:
        rest.append(Needs(standing=standing))
        standing = standing_of_term(entry.earliest_term, calendar.full_load, calendar.cap)
    return replace(entry, needs=joined(rest), standing=standing)


def _report(standings: Mapping[str, Standing], entries: Entries, report: Report) -> None:
    rising = sorted(dict.fromkeys(standings.values()), key=lambda standing: standing.credits)
    if years := ", ".join(standing.label for standing in rising if standing.year):
        note = f"A year's standing is its share of the credits, or what can be reached: {years}."
        report.add("Requirements", note)
    for standing in (standing for standing in rising if standing.inferred):
        held = labels(entries[name] for name in standings if standings[name] == standing)
        note = f"Not before {standing.credits} credits are passed, going by level, title or term: {held}."
        report.add("Order", note)


def _inferred(entry: Entry, planned: list[Entry], chain: int, calendar: Calendar) -> int:
    if entry.capstone:
        share, lower = _CAPSTONE_SHARE, [other for other in planned if not other.capstone]
    else:
        share = _SHARE_BY_LEVEL.get(entry.level, 0)
        share += _UNLINKED_EXTRA if share and not entry.needs else 0
        lower = [other for other in planned if other.level < entry.level]
    credits = min(
        share * min(calendar.total, 1.15 * calendar.usual_total), _OF_LOWER_LEVELS * total_credits(lower)
    )
    if entry.stated_term:
        earlier = total_credits(
            other for other in planned if (other.stated_term or 99) < entry.stated_term - 1
        )
        by_plan = total_credits(other for other in planned if (other.stated_term or 0) < entry.stated_term)
        credits = min(max(credits, 0.85 * earlier if entry.level > 1 else 0), 0.85 * by_plan)
    # It must leave a term's slack for the chain that the course starts.
    credits = min(credits, max(calendar.terms - chain - (0.5 if entry.capstone else 1), 1) * calendar.load)
    return int(credits // 3 * 3)


def _reachable(standings: dict[str, Standing], path: UsualPath) -> dict[str, Standing]:
    """Lowers any standing that the courses open before it could never add up to."""
    passed: set[str] = set()
    while waiting := [name for name in path.courses if name not in passed]:
        credits = int(total_credits(path.courses[name] for name in passed))
        groups = [path.beside(name, passed) for name in waiting]
        ready = [group for group in groups if all(passed.issuperset(path.before(n)) for n in group)]
        lacking = [
            [standings[n] for n in group if n in standings and not standings[n].holds(credits, 99)]
            for group in ready
        ]
        if all(lacking):
            lowest = min((standing for group in lacking for standing in group), key=lambda s: s.credits)
            standings = {n: replace(s, credits=credits) if s == lowest else s for n, s in standings.items()}
        passed.update(
            name for group, lacks in zip(ready, lacking, strict=True) if not lacks for name in group
        )
    return standings
