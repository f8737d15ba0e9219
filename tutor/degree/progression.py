"""How far through their studies a record puts a student."""

from collections.abc import Iterable
from dataclasses import dataclass

from tutor.degree.attempts import Attempt
from tutor.degree.curriculum import Curriculum
from tutor.degree.earned import Earned
from tutor.degree.terms import SEASONS, Term, terms_replaced


@dataclass(frozen=True)
class ComingTerm:
    number: int  # counted from 1, without summers and terms away
    season: str
    date: Term | None  # the one after the record's last, if its terms are in the calendar


def terms_attended(attempts: Iterable[Attempt]) -> list[Term]:
    """Oldest first, summers included. Credit from elsewhere is dated when it was granted, so is left out."""
    return sorted({attempt.term for attempt in attempts if attempt.term and _was_taken_here(attempt)})


def _was_taken_here(attempt: Attempt) -> bool:
    is_granted = attempt.counts_as and attempt.status == "passed" and attempt.mark.upper() == "CR"
    return not is_granted and attempt.status in ("passed", "failed", "withdrawn", "in_progress")


def coming_term(curriculum: Curriculum, attempts: Iterable[Attempt], found: Earned) -> ComingTerm | None:
    """The term after the last one attended, or None if no attempt has a term."""
    if not (terms := terms_attended(attempts)):
        return None
    year = [season for season in SEASONS if season in curriculum.seasons] or ["fall", "spring"]
    attended = sum(term.season in ("", "fall", "spring", *year) for term in terms)
    brought = sum(found.credits[c.name] for attempt, c in found.counted if attempt.status == "transfer")
    number = 1 + attended + terms_replaced(brought / curriculum.usual_load, len(year))
    if not terms[-1].season:  # such terms are taken to have run on from the start of a year
        return ComingTerm(number, year[len(terms) % len(year)], None)
    following = terms[-1].next(year)
    return ComingTerm(number, following.season, following if following.is_dated else None)
