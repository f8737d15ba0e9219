"""When a course runs, as catalogues word it: "F/S", "every autumn", "no spring" or "full year"."""

import re
from dataclasses import dataclass

from tutor.degree.catalog.sheet import NO
from tutor.degree.terms import SEASONS, season_named
from tutor.importers.spreadsheet import Row

_EVERY_TERM = re.compile(r"\b(all year|(all|any|every|each|both) (term|semester|quarter|season)s?)\b", re.I)
_YEAR_LONG = re.compile(r"\b((full|whole)[- ]year|year[- ]?long|two[- ](term|semester)s?)\b|^y(ea)?r?$", re.I)
_ALWAYS = (
    "all",
    "any",
    "every",
    "each",
    "both",
    "always",
    "annual",
    "annually",
    "yearly",
)  # unless a season is named too
_IRREGULAR = re.compile(r"odd|even|alternate|other|varies|demand|needed|occasional\w*|irregular\w*|tb[ad]")
_SEMESTER = re.compile(r"\b(?:s|sem(?:ester)?s?)\.? ?([12])(?:(?:,| and| or| &|/) ?([12]))?\b", re.I)
# "Fall and occasionally spring": a plan can count only on the fall.
_UNRELIABLE = re.compile(r"(?<=\w)\W+(?:and |but )?(?:occasionally|sometimes)\b[^;()]*", re.I)
_SKIPPED_YEAR = re.compile(r"\(?\bnot offered (?:in )?\d{4}[\d/–-]*\)?", re.I)
_NEGATIONS = ("no", "not", "never", "except", "excluding")
_FILLER = re.compile(
    "a|also|and|as|but|course|during|for|in|including|is|offered|on|only|or|round|runs|sometimes|taught"
    f"|the|typically|usually|(quarter|season|semester|session|term|year)s?|{'|'.join(_ALWAYS)}"
)


@dataclass(frozen=True)
class Offering:
    seasons: tuple[str, ...]  # empty if it runs every term
    in_summer: bool | None  # None if the row doesn't say
    is_by_exception: bool  # the row only says when it doesn't run
    is_irregular: bool
    is_year_long: bool
    is_numbered: bool  # by semesters 1 and 2
    is_whole: bool  # nothing in the cell went unread


def read_offering(row: Row) -> Offering:
    cell = row["offered"] or ("" if re.search(r"\d", row["term"]) else row["term"])
    certain = _SKIPPED_YEAR.sub("", _UNRELIABLE.sub("", cell))
    spelt = _SEMESTER.sub(_semesters_as_seasons, certain)
    text = _YEAR_LONG.sub("", spelt)
    # "Fall, not summer" has two parts, and "not fall, spring" has one.
    pieces = re.split(rf"[;()]|(?:,| - )(?= ?(?:but )?(?:{'|'.join(_NEGATIONS)}|only)\b)", text, flags=re.I)
    parts = [_words(piece) for piece in pieces]
    words = {word for part in parts for word in part}
    found = [_seasons(part) for part in parts]
    named, excepted = ({s for part in found if part for s in part[side]} for side in (0, 1))
    # A remark that is not understood does no harm, unless it may bear on a season.
    if any(
        seasons is None and {*SEASONS, *_NEGATIONS} & set(part)
        for seasons, part in zip(found, parts, strict=True)
    ):
        named, excepted = set(), set()
    is_always = _EVERY_TERM.search(text) or (not named and words.intersection(_ALWAYS))
    is_irregular = any(map(_IRREGULAR.fullmatch, words))
    if text == spelt and text and not (words.intersection(SEASONS) or is_irregular or is_always):
        raise row.error(
            f"I can't tell when '{text:.40}' is. Write seasons, such as 'fall, spring', or leave it blank."
        )
    ticked = {season for season in SEASONS if row[season] and row[season].lower() not in NO}
    listed = set() if is_always else ticked | named
    seasons = (listed or set(SEASONS)) - excepted if excepted else listed
    if excepted and not seasons:
        raise row.error(f"'{text:.40}' leaves no season in which the course runs.")
    return Offering(
        tuple(season for season in SEASONS if season in seasons),
        in_summer=True if "summer" in named | ticked else False if listed or "summer" in excepted else None,
        is_by_exception=bool(excepted and not listed),
        is_irregular=is_irregular,
        is_year_long=text != spelt or bool(re.search(rf"\({_YEAR_LONG.pattern}\)", row["title"], re.I)),
        is_numbered=spelt != certain,
        is_whole=None not in found and certain == cell,
    )


def _semesters_as_seasons(found: re.Match[str]) -> str:
    return " ".join(("fall", "spring")[int(number) - 1] for number in found.groups() if number)


def _words(text: str) -> list[str]:
    """In lower case, with each season under its usual name."""
    words = [part for word in re.findall(r"[^\W\d]+", text) for part in _seasons_run_together(word)]
    return [season_named(word) or season_named(word.removesuffix("s")) or word.lower() for word in words]


def _seasons_run_together(word: str) -> list[str]:
    return re.findall(r"S[pu]|[FWS]", word) if re.fullmatch(r"(S[pu]|[FWS])+", word) else [word]


def _seasons(words: list[str]) -> tuple[set[str], set[str]] | None:
    """The seasons in which it runs, then those in which it doesn't. None unless every word is understood."""
    telling = [word for word in words if not (_FILLER.fullmatch(word) or _IRREGULAR.fullmatch(word))]
    turn = next((at for at, word in enumerate(telling) if word in _NEGATIONS), len(telling))
    runs, does_not = set(telling[:turn]), set(telling[turn + 1 :])
    is_clear = runs | does_not <= set(SEASONS) and (does_not or turn == len(telling))
    return (runs, does_not) if is_clear else None
