"""The chances of each grade in each course, from counts, from students' histories, or by assumption."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from tutor.degree.attempts import Attempt
from tutor.degree.catalog.entries import Entries, Entry, Options, Report, labels
from tutor.degree.catalog.gpa_effect import fitted_effect
from tutor.degree.codes import code_key, code_keys
from tutor.degree.curriculum import GOOD_GRADE, GpaEffect
from tutor.degree.grades import LETTERS, at_least
from tutor.degree.records.counts import SPREAD, Tally, outcome, read_counts
from tutor.degree.records.sheet import Layout, StudentRecord, read_records
from tutor.degree.titles import titles_agree
from tutor.degree.wording.reading import columns_not_used

# The share of attempts that end in neither an F nor a withdrawal, where no data says otherwise.
DEFAULT_COMPLETION = 0.95
# How many grades the overall rate is worth when a course's own are smoothed toward it.
_PRIOR_WEIGHT = 20
_ENOUGH_RECORDS = 20  # on each side, to learn the effect of a prerequisite's grade

Counts = Counter[str]  # by letter; a group of grades is spread over its letters, in fractions


@dataclass(frozen=True)
class Odds:
    shares: Mapping[str, float]  # by letter
    observed: int | None = None  # None if assumed

    def of(self, lowest: str) -> float:
        """The chance of this grade or a better one."""
        return sum(share for grade, share in self.shares.items() if at_least(grade, lowest))

    def updated(self, counts: Counts) -> "Odds":
        total = counts.total() + _PRIOR_WEIGHT
        shares = {grade: (counts[grade] + _PRIOR_WEIGHT * self.shares[grade]) / total for grade in LETTERS}
        return Odds(shares, round(counts.total()))


@dataclass(frozen=True)
class Influence:
    """A course's odds after a good grade in one of its prerequisites, and after a weaker pass."""

    prerequisite: str
    after_good: Odds
    after_weak: Odds


@dataclass(frozen=True)
class Rates:
    odds: Mapping[str, Odds]
    influences: Mapping[str, Influence] = field(default_factory=dict)
    source: str = ""
    gpa_effect: GpaEffect = field(default_factory=GpaEffect)


def _assumed(pass_rate: float, passing_grade: str) -> Odds:
    passing = {grade: weight for grade, weight in SPREAD.items() if at_least(grade, passing_grade)}
    shares = {grade: pass_rate * passing.get(grade, 0) / sum(passing.values()) for grade in LETTERS}
    return Odds(shares | {"F": 1 - pass_rate})


def find_rates(entries: Entries, options: Options, report: Report) -> Rates:
    passing = options.passing_grade
    history = _history(options, report)
    counts, overall = _matched(_tallies(history, options, report), entries, report)
    prior = (
        _assumed(options.pass_rate, passing)
        if options.pass_rate
        else _assumed(DEFAULT_COMPLETION, LETTERS[1])
    )
    average = prior.updated(overall) if counts else prior
    fallback = prior if options.pass_rate else Odds(average.shares)
    odds = {}
    for name, entry in entries.items():
        measured = average.updated(counts[name]) if name in counts else fallback
        odds[name] = _assumed(entry.stated_rate, passing) if entry.stated_rate else measured
    files = ", ".join(path.name for path in (*options.grades, *filter(None, [options.history])))
    rates = Rates(
        odds,
        _influences(history, entries, odds, passing),
        (options.rates_from or f"the grades in {files}") if counts else "",
        fitted_effect((record.attempts for record in history), passing),
    )
    _report(rates, entries, fallback.of(passing), options, report)
    return rates


def _history(options: Options, report: Report) -> Sequence[StudentRecord]:
    if not options.history:
        return ()
    layout = Layout(dict(options.columns), options.pass_mark)
    records = read_records(options.history, layout, options.passing_grade, needed=("student", "grade"))
    if fault := next(filter(None, (record.fault for record in records.students)), None):
        raise fault
    for note in (*records.notes, *columns_not_used(records.other_headings)):
        report.add("Pass rates", f"{options.history.name}: {note}")
    return records.students


def _tallies(history: Sequence[StudentRecord], options: Options, report: Report) -> Iterator[Tally]:
    for path in options.grades:
        tallies, notes = read_counts(path)
        yield from tallies
        for note in notes:
            report.add("Pass rates", note)
    for attempt in (attempt for record in history for attempt in record.attempts):
        if grade := outcome(attempt.status, attempt.grade):
            yield Tally(attempt.course, attempt.title, {grade: 1})


def _matched(tallies: Iterable[Tally], entries: Entries, report: Report) -> tuple[dict[str, Counts], Counts]:
    """The counts for each course whose code and title both agree, and the counts of the whole file."""
    by_code: dict[str, dict[str, Counts]] = {}
    for code, title, counts in tallies:
        by_code.setdefault(code_key(code), {}).setdefault(title, Counter()).update(counts)
    overall = sum((counts for titles in by_code.values() for counts in titles.values()), Counter[str]())
    matched, refused = {}, []
    for name, entry in entries.items():
        titles = [pair for key in code_keys(entry.code) if key for pair in by_code.get(key, {}).items()]
        if agreeing := [counts for title, counts in titles if titles_agree(title, entry.title)]:
            matched[name] = sum(agreeing, Counter[str]())
        elif titles:
            refused.append(f"{entry.code} ('{entry.title}' here, '{titles[0][0]}' in the data)")
    if refused:
        report.add("Pass rates", f"Not matched, as the titles disagree: {'; '.join(refused)}.")
    return matched, overall


def _influences(
    history: Sequence[StudentRecord], entries: Entries, odds: Mapping[str, Odds], passing: str
) -> dict[str, Influence]:
    """For each course, the prerequisite whose grade tells most, where there are records enough to see it."""
    taken: dict[str, dict[str, list[Attempt]]] = {}
    own = {key: code_key(entry.code) for entry in entries.values() for key in code_keys(entry.code)}
    own |= {key: key for key in own.values()}
    for record in history:
        for attempt in record.attempts:
            if attempt.term and (key := own.get(code_key(attempt.course))):
                taken.setdefault(key, {}).setdefault(record.student, []).append(attempt)
    found = {}
    for name, entry in entries.items():
        candidates = []
        for first in dict.fromkeys(part.course for part in entry.needs.conjuncts if part.course):
            if odds[name].observed and odds[first].observed:
                good, weak = _split_by_grade(
                    taken.get(code_key(entry.code), {}), taken.get(code_key(entries[first].code), {}), passing
                )
                if min(good.total(), weak.total()) >= _ENOUGH_RECORDS:
                    candidates.append(Influence(first, odds[name].updated(good), odds[name].updated(weak)))
        gaps = [(c.after_good.of(passing) - c.after_weak.of(passing), at) for at, c in enumerate(candidates)]
        if gaps and max(gaps)[0] > 0:
            found[name] = candidates[max(gaps)[1]]
    return found


def _split_by_grade(
    course: Mapping[str, list[Attempt]], prerequisite: Mapping[str, list[Attempt]], passing: str
) -> tuple[Counts, Counts]:
    """The results in a course, by whether the student's best earlier pass of the prerequisite was good."""
    good, weak = Counter[str](), Counter[str]()
    for student, attempts in course.items():
        for attempt in attempts:
            earlier = [a.grade for a in prerequisite.get(student, ()) if a.grade and _is_before(a, attempt)]
            best = max(earlier, key=LETTERS.index, default="F")
            if at_least(best, passing) and (result := outcome(attempt.status, attempt.grade)):
                (good if at_least(best, GOOD_GRADE) else weak)[result] += 1
    return good, weak


def _is_before(one: Attempt, other: Attempt) -> bool:
    return bool(one.term and other.term and one.term < other.term)


def _report(rates: Rates, entries: Entries, fallback: float, options: Options, report: Report) -> None:
    def guessed(entry: Entry) -> bool:
        return not (rates.odds[entry.name].observed or entry.stated_rate)

    passing = options.passing_grade
    report.add(
        "Pass rates", f"A pass is {passing} or better; a withdrawal is not one. --passing-grade changes that."
    )
    if measured := [name for name, odds in rates.odds.items() if odds.observed]:
        grades = sum(rates.odds[name].observed or 0 for name in measured)
        hardest = sorted(measured, key=lambda name: rates.odds[name].of(passing))[:3]
        lowest = ", ".join(f"{entries[name].label} {rates.odds[name].of(passing):.0%}" for name in hardest)
        note = (
            f"Measured for {len(measured)} of {len(entries)} courses, from {grades:,} grades. Lowest:"
            f" {lowest}."
        )
        report.add("Pass rates", note, caveat=f"Pass rates come from {rates.source}.")
    elif options.grades or options.history:
        report.add("Pass rates", "No course in the grade data matches one in this catalogue.")
    if others := list(filter(guessed, entries.values())):
        which = "every course" if len(others) == len(entries) else labels(others)
        report.add(
            "Pass rates",
            f"Assumed to be {fallback:.0%} for {which}. --grades, --history or --pass-rate changes that.",
            caveat=f"Where there is no grade data, a pass rate of {fallback:.0%} is an assumption.",
        )
    for name, influence in rates.influences.items():
        report.add(
            "Pass rates",
            f"{entries[name].label}: {influence.after_good.of(passing):.0%} pass after {GOOD_GRADE} or"
            " better in"
            f" {entries[influence.prerequisite].label}, and {influence.after_weak.of(passing):.0%} after"
            " less.",
        )
    if (effect := rates.gpa_effect).observed:
        report.add(
            "Pass rates",
            "Each point of a student's GPA divides their odds of failing a course by"
            f" {math.exp(-effect.slope):.1f},"
            f" going by {effect.observed:,} grades.",
        )
    if options.history and not rates.influences:
        note = (
            f"No prerequisite's grade shows an effect, with {_ENOUGH_RECORDS} records each above and"
            f" below {GOOD_GRADE}."
        )
        report.add("Pass rates", note)
