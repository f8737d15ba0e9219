"""When a course runs, as catalogues word it: "F/S", "every autumn" or "all terms except summer"."""

import re
from dataclasses import dataclass

from tutor.degree.catalog.sheet import NO
from tutor.degree.terms import SEASONS, season_named
from tutor.importers.spreadsheet import Row

_EVERY_TERM = re.compile(r"\b(all year|(all|any|every|each|both) (term|semester|quarter|season)s?)\b", re.I)
_ALWAYS = re.compile(r"\b(all|any|every|each|both|always)\b", re.I)  # unless a season is named too
_IRREGULAR = re.compile(
    r"\b(odd|even|alternate|other|varies|demand|occasional\w*|irregular\w*|tb[ad])\b", re.I
)
_EXCEPTION = re.compile(r"\b(?:not|except)\b(.*)", re.I)


@dataclass(frozen=True)
class Offering:
    seasons: tuple[str, ...]  # empty if it runs every term
    is_by_exception: bool  # the row only says when it doesn't run
    is_irregular: bool


def read_offering(row: Row) -> Offering:
    text = row["offered"] or ("" if re.search(r"\d", row["term"]) else row["term"])
    ticked = {season for season in SEASONS if row[season] and row[season].lower() not in NO}
    named = _seasons_in(_EXCEPTION.sub("", text))
    excepted = _seasons_in("".join(_EXCEPTION.findall(text))) - named
    is_always = (_EVERY_TERM if named else _ALWAYS).search(text)
    listed = set() if is_always else ticked | named
    if text and not (listed or excepted or is_always or _IRREGULAR.search(text)):
        raise row.error(
            f"I can't tell when '{text:.40}' is. Write seasons, such as 'fall, spring', or leave it blank."
        )
    seasons = (listed or set(SEASONS)) - excepted if excepted else listed
    return Offering(
        tuple(season for season in SEASONS if season in seasons),
        is_by_exception=bool(excepted and not listed),
        is_irregular=bool(_IRREGULAR.search(row["offered"])),
    )


def _seasons_in(text: str) -> set[str]:
    words = [part for word in re.findall(r"[^\W\d]+", text) for part in _seasons_run_together(word)]
    return set(filter(None, map(season_named, words)))


def _seasons_run_together(word: str) -> list[str]:
    return re.findall(r"S[pu]|[FWS]", word) if re.fullmatch(r"(S[pu]|[FWS])+", word) else [word]
