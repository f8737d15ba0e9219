"""The steps of an import, in order, and all that they find out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from tutor import limits
from tutor.degree.catalog import inference, links, selection
from tutor.degree.catalog.calendar import Calendar, read_calendar, with_offerings
from tutor.degree.catalog.courses import read_courses
from tutor.degree.catalog.entries import Entries, Options, Report, labels
from tutor.degree.catalog.rates import Rates, find_rates
from tutor.degree.catalog.requirements import read_requirements
from tutor.degree.catalog.schedule import Scheduler
from tutor.degree.catalog.sheet import Sheet, read_sheet
from tutor.degree.catalog.standing import Standing, chain_lengths, find_standings
from tutor.degree.curriculum import Requirement
from tutor.errors import TutorError
from tutor.importers.domain_text import Identifiers
from tutor.progress import checkpoint


@dataclass(frozen=True)
class Programme:
    title: str
    facts: Mapping[str, str]  # from the rows above the header
    entries: Entries
    requirements: tuple[Requirement, ...]
    selection: selection.Selection
    calendar: Calendar
    target: int  # the last term that is on time
    standings: Mapping[str, Standing]
    priorities: Mapping[str, int]
    rates: Rates
    passing_grade: str


def read_programme(path: Path, options: Options, names: Identifiers, report: Report) -> Programme:
    sheet = read_sheet(path, report)
    entries, requirements = _courses(sheet, options, names, report)
    checkpoint("Working out the usual order")
    depth = links.depths(entries, sheet.file)
    chosen = selection.select(entries, requirements, depth)
    planned = [entry for name, entry in entries.items() if name in chosen.planned]
    if not planned:
        raise TutorError(f"No course in {path} is required, so there is nothing to plan.")
    calendar = read_calendar(sheet, planned, entries, options, report)
    entries = with_offerings(entries, calendar, sheet.file, report)
    chain = chain_lengths(entries, chosen, depth)
    calendar = replace(calendar, terms=max(calendar.terms, *chain.values()))
    standings = find_standings(entries, chosen, chain, calendar, options.infer_order, report)
    scheduler = Scheduler(entries, chosen.planned, chain, standings, calendar, sheet.file)
    usual = scheduler.usual_terms()
    target = options.terms or _target(calendar, usual)
    priorities = scheduler.priorities(usual, requirements, chosen)
    entries = {name: replace(entry, usual_term=usual.get(name)) for name, entry in entries.items()}
    _report_plan(entries, calendar, target, options, report)
    return Programme(
        title=options.title or _title(sheet),
        facts=sheet.facts,
        entries=entries,
        requirements=requirements,
        selection=chosen,
        calendar=calendar,
        target=target,
        standings=standings,
        priorities=priorities,
        rates=find_rates(entries, options, report),
        passing_grade=options.passing_grade,
    )


def _courses(
    sheet: Sheet, options: Options, names: Identifiers, report: Report
) -> tuple[Entries, tuple[Requirement, ...]]:
    entries = links.with_links(read_courses(sheet, names, report), sheet, options.passing_grade, report)
    links.depths(entries, sheet.file)  # a cycle is named before anything is inferred
    requirements: list[Requirement] = []
    if options.requirements:
        entries, requirements = read_requirements(options.requirements, entries)
    elif all(entry.required for entry in entries.values()):
        report.add(
            "Requirements", "Every listed course is required. --requirements can leave some to choice."
        )
    entries = inference.with_levels(selection.with_additional(entries, options.additional, report))
    if options.infer_order:
        entries = inference.with_sequences(inference.with_labs(entries, report), report)
    entries = selection.with_unavoidable(entries, report)
    listed = {name for requirement in requirements for name in requirement.courses}
    for requirement in requirements:
        choices = "; ".join(" with ".join(entries[n].label for n in option) for option in requirement.options)
        unit = " credits" if requirement.unit == "credits" else ""
        report.add("Requirements", f"{requirement.label}: {requirement.need:g}{unit} from {choices}.")
    if spare := labels(entry for name, entry in entries.items() if not entry.required and name not in listed):
        report.add("Requirements", f"Optional, so advised only on the way to another course: {spare}.")
    return entries, tuple(selection.with_partners(requirement, entries) for requirement in requirements)


def _target(calendar: Calendar, usual: Mapping[str, int]) -> int:
    """The degree's usual length, unless it can't be done in that."""
    last = max(usual.values())
    is_four_years = (
        calendar.terms == 4 * len(calendar.seasons) and calendar.total <= calendar.terms * calendar.cap
    )
    return min(
        calendar.terms if is_four_years and last <= calendar.terms + 1 else max(last, calendar.terms),
        limits.TERMS - 2,
    )


def _title(sheet: Sheet) -> str:
    name = " ".join(filter(None, (sheet.facts.get("curriculum"), sheet.facts.get("degreetype"))))
    return (
        ", ".join(filter(None, (name, sheet.facts.get("institution"))))
        or sheet.heading
        or Path(sheet.file).stem
    )


def _report_plan(entries: Entries, calendar: Calendar, target: int, options: Options, report: Report) -> None:
    report.add("Calendar", f"Terms run {', '.join(calendar.seasons)}. --seasons changes that.")
    report.add("Calendar", f"On time is within {target} terms. --terms changes that.")
    report.add("Calendar", f"A term holds at most {calendar.cap} credits. --max-credits changes that.")
    if options.infer_order and "Order" in report.notes:
        report.add(
            "Order",
            "A Standing or Earliest term column overrides a course's standing; --no-inferred-order drops"
            " all this.",
            caveat="Standing and some of the order are inferred from course numbers and titles.",
        )
    for term in sorted({entry.usual_term for entry in entries.values() if entry.usual_term}):
        courses = ", ".join(entry.label for entry in entries.values() if entry.usual_term == term)
        report.add("Usual plan", f"Term {term}: {courses}.")
    report.add("Usual plan", "The advice leans toward this order. A Term column overrides it.")
