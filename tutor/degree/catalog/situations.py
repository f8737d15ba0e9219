"""Named starting points for a demo, drawn from the usual plan."""

from collections.abc import Iterable

from tutor.degree.catalog.conditions import Conditions
from tutor.degree.catalog.entries import Entry
from tutor.degree.catalog.expressions import value_name
from tutor.degree.catalog.links import bundle, is_ready
from tutor.degree.curriculum import total_credits
from tutor.degree.terms import terms_replaced


def situations(conditions: Conditions) -> dict[str, object]:
    programme = conditions.programme
    year = len(programme.calendar.seasons)
    planned = [entry for entry in programme.entries.values() if entry.usual_term]

    def after(courses: Iterable[Entry], terms: int) -> dict[str, object]:
        grades = conditions.grades
        passed = {e.name: value_name(grades[e.name][-1]) if e.name in grades else True for e in courses}
        return {**passed, "term": terms + 1}

    found: dict[str, object] = {}
    last_year = (programme.target - 1) // year * year
    for name, terms, about in (
        ("second_year", year, "You have passed the usual first-year courses."),
        ("final_year", last_year, "You have kept to the usual plan, and are starting your last year."),
    ):
        done = [entry for entry in planned if (entry.usual_term or 0) <= terms]
        if done and len(done) < len(planned) and year <= terms <= last_year:
            found[name] = {"about": about, "state": after(done, terms)}
    if programme.target > 2 * year and (credit := _transferable(planned, programme.calendar.total)):
        about = (
            f"You are transferring in with {total_credits(credit):g} credits of first-year and general"
            " courses."
        )
        terms = terms_replaced(total_credits(credit) / programme.calendar.load, year)
        found["transfer"] = {"about": about, "state": after(credit, terms)}
    largest = max(total_credits(bundle(programme.entries, entry.name)) for entry in planned)
    cap = round(max(programme.calendar.full_load * 0.6, largest + 0.49))
    if cap < programme.calendar.cap and programme.target < 19:
        about = f"You are a new student taking up to {cap} credits a term, with twice the usual time."
        found["part_time"] = {"about": about, "state": {"credit_cap": cap, "target": 2 * programme.target}}
    return found


def _transferable(planned: list[Entry], total: float) -> list[Entry]:
    """First-year courses and general slots, up to half of the degree."""
    credit: dict[str, Entry] = {}
    for entry in sorted(planned, key=lambda entry: entry.usual_term or 0):
        has_room = total_credits(credit.values()) < total / 2
        is_early = entry.level == 1 or (entry.usual_term or 0) <= 2
        is_partner = not credit.keys().isdisjoint(entry.corequisites)
        if is_early and is_ready(entry, credit.__contains__) and (has_room or is_partner):
            credit[entry.name] = entry
    return list(credit.values())
