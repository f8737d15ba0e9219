"""The date from which a conversation plans."""

from dataclasses import replace

from tutor.degree.attempts import attempts_among
from tutor.degree.audit import curriculum_of
from tutor.degree.entries import Start
from tutor.degree.standpoint import standpoint_at
from tutor.degree.terms import Term, read_term
from tutor.dialogue.position import Place
from tutor.errors import TutorError
from tutor.language.grammar import listing
from tutor.model.domain import Domain


def dated_place(domain: Domain, place: Place, start: str | None) -> Place:
    """With the date of the coming term: `start`, or else the term after the record, or else after today.

    A start that the record has already passed is when the student began, so the record decides.
    """
    if start is not None:
        curriculum, term = curriculum_of(domain), read_start(domain, start)
        if not any(
            each.term and each.term.is_dated and each.term >= term for each in attempts_among(place.entries)
        ):
            values = dict(place.values)
            values |= dict.fromkeys(values.keys() & {curriculum.settings.season}, term.season)
            return starting_in(replace(place, values=tuple(values.items())), term)
    return starting_in(place, standpoint_at(domain, place).student.term)


def starting_in(place: Place, term: Term) -> Place:
    return replace(
        place, entries=(Start(term), *(each for each in place.entries if not isinstance(each, Start)))
    )


def read_start(domain: Domain, start: str) -> Term:
    term, seasons = read_term(start), curriculum_of(domain).seasons
    if term is None or not term.is_dated or term.year >= 2200:
        raise TutorError(
            f"The start '{start}' is not a term with its year, such as '{Term(2027, seasons[0])}'."
        )
    if term.season not in seasons:
        raise TutorError(f"A plan can't start in {term}: this degree's terms are {listing(seasons)}.")
    return term
