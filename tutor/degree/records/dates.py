"""The terms of one file, where a spelling can be read only in the light of the others."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from tutor.degree.terms import Term, read_term, season_named

_MONTH_NAME = re.compile(r"(?<![a-z])(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)", re.I)
_DAY_AND_MONTH = re.compile(r"(\d\d?)[-/.] ?(\d\d?)[-/.] ?(?:\d{4}|\d\d)(?!\d).*")
_YEAR_FIRST = re.compile(r"(19|20)\d\d([-/.]\d\d?[-/.]\d\d?(?!\d).*|[01]\d[0-3]\d)")
_YEAR_AND_MONTH = re.compile(r"(?P<year>(?:19|20)\d\d)[-/. ]?(?P<month>\d\d)")
_MONTH_AND_YEAR = re.compile(r"(?P<month>\d\d?)/(?P<year>(?:19|20)\d\d)")
_SERIAL = re.compile(r"[345]\d{4}")  # a date in a cell that has lost its format
_SERIAL_FROM = date(1899, 12, 30)
_NO_DAY = 20  # stands in where only the month is given


class AmbiguousDateError(ValueError):
    """Its argument is a date that falls in another term if its day and month are swapped."""


@dataclass(frozen=True)
class Terms:
    of: dict[str, Term | None]
    dates: str = ""  # "ended" or "started": what dates were taken to tell of a course, if there were any


def read_terms(texts: Collection[str], heading: str = "") -> Terms:
    days = _months(texts) | _days(texts, day_first=False)
    numeric = [found for text in texts if (found := _DAY_AND_MONTH.fullmatch(text))]
    terms = _terms(texts, days, heading)
    if numeric and not any(int(found[2]) > 12 for found in numeric):
        swapped = _terms(texts, days | _days(texts, day_first=True), heading)
        if any(int(found[1]) > 12 or "." in found[0][:3] for found in numeric):
            return swapped
        if unsure := sorted(found[0] for found in numeric if swapped.of[found[0]] != terms.of[found[0]]):
            raise AmbiguousDateError(unsure[0])
    return terms


def _terms(texts: Collection[str], days: dict[str, date], heading: str) -> Terms:
    terms = {text: read_term(text) for text in texts if text not in days}
    if not days:
        return Terms(terms)
    are_starts = _are_starts(days.values(), heading)
    months = {day.month for day in days.values()}
    term_of = _term_started if are_starts else _term_ended
    return Terms(
        terms | {text: term_of(day, months) for text, day in days.items()},
        "started" if are_starts else "ended",
    )


def _months(texts: Collection[str]) -> dict[str, date]:
    """202410 is a month beside 202501, but a rising number alone or beside 202420."""
    codes = [found for text in texts if (found := _YEAR_AND_MONTH.fullmatch(text))]
    months = {int(code["month"]) for code in codes}
    if months <= {1, 2, 3, 4} or months == {10}:
        codes = []
    if any(int(code["month"]) > 4 for text in texts if (code := _MONTH_AND_YEAR.fullmatch(text))):
        codes += filter(None, map(_MONTH_AND_YEAR.fullmatch, texts))
    if not all(1 <= int(code["month"]) <= 12 for code in codes):
        return {}
    return {code[0]: date(int(code["year"]), int(code["month"]), _NO_DAY) for code in codes}


def _days(texts: Collection[str], day_first: bool) -> dict[str, date]:
    return {text: day for text in texts if (day := _day(text, day_first))}


def _day(text: str, day_first: bool) -> date | None:
    if _SERIAL.fullmatch(text):
        return _SERIAL_FROM + timedelta(int(text))
    is_numeric = bool(_DAY_AND_MONTH.fullmatch(text))
    names_a_month = _MONTH_NAME.search(text) and not any(map(season_named, text.split()))
    if not (is_numeric or _YEAR_FIRST.fullmatch(text) or (names_a_month and re.search(r"\d", text))):
        return None
    from dateutil.parser import parse

    if short := re.fullmatch(r"([a-z]+)[-' ]+(\d\d)", text, re.I):  # Dec-24, as a spreadsheet shows a month
        text = f"{short[1]} 20{short[2]}"
    try:
        day = parse(
            text, default=datetime(1, 1, _NO_DAY), dayfirst=day_first and is_numeric, ignoretz=True
        ).date()
    except (ValueError, OverflowError):
        return None
    return day if day.year > 1900 else None


def _are_starts(days: Collection[date], heading: str) -> bool:
    """Terms start in late August, September and January, and they end in December, May and June."""
    if re.search(r"start|begin|end|complet|grade", heading, re.I):
        return bool(re.search(r"start|begin", heading, re.I))
    months = {day.month for day in days}
    if 12 in months:
        return False
    in_autumn = any(day.month in (9, 10) or (day.month == 8 and not 1 < day.day < 16) for day in days)
    return in_autumn or months <= {1, 2}


def _term_started(day: date, months: Collection[int]) -> Term:
    # Where a term starts in March or April, the one in January is the winter quarter.
    is_winter = day.month == 1 and (3 in months or 4 in months)
    return Term(day.year, "winter") if is_winter else Term.on(day)


def _term_ended(day: date, months: Collection[int]) -> Term:
    if day.month < 3:  # examinations, or grades that came late
        return Term(day.year - 1, "fall")
    if day.month == 3 and 6 in months:
        return Term(day.year, "winter")
    return Term(day.year, "spring" if day.month < 7 else "summer" if day.month < 10 else "fall")
