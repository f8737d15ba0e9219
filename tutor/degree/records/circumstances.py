"""What a record says of the student's coming term: its number and season, and their caps and target."""

from collections.abc import Sequence

from tutor.degree import credit
from tutor.degree.audit import curriculum_of
from tutor.degree.records.attempts import Attempt
from tutor.degree.records.placement import Placement
from tutor.degree.terms import SEASONS, Term, season_named, terms_replaced
from tutor.errors import StateError
from tutor.model.domain import Domain
from tutor.model.variables import State

_STATED = ("credit_cap", "course_cap", "target", "season")


def with_circumstances(domain: Domain, attempts: Sequence[Attempt], placement: Placement) -> State:
    settings, state = curriculum_of(domain).settings, placement.state
    seasons = (
        list(map(str, domain.columns[domain.column_at[settings.season]].values)) if settings.season else []
    )
    terms = sorted(
        {
            attempt.term
            for attempt in attempts
            if attempt.term and attempt.status not in ("transfer", "waived", "audited")
        }
    )
    if terms:
        # Summers and terms away don't count.
        attended = sum(term.season in ("", *seasons) or term.season in ("fall", "spring") for term in terms)
        year = len(seasons) or 1
        brought = sum(course.credits for attempt, course in placement.counted if attempt.status == "transfer")
        replaced = terms_replaced(credit.terms_worth(domain, brought), year)
        state = credit.with_setting(domain, state, "term", 1 + attended + replaced)
        if seasons:
            state = domain.state({settings.season: _season_after(terms, seasons)}, over=state)
    elif placement.counted:
        state = credit.with_term_from_credits(domain, state)
    return _with_stated(domain, attempts, state)


def unclear_terms(domain: Domain, attempts: Sequence[Attempt]) -> list[str]:
    """Codes such as 202410, any of which may be a summer. A small number is a count of terms."""
    settings = curriculum_of(domain).settings
    codes = {a.order.year for a in attempts if not a.order.season and a.order.year > 99}
    return list(map(str, sorted(codes))) if settings.term or settings.season else []


def _season_after(terms: list[Term], seasons: list[str]) -> str:
    """Terms that name no season are taken to have run on from the start of a year."""
    if not terms[-1].season:
        return seasons[len(terms) % len(seasons)]
    later = SEASONS[SEASONS.index(terms[-1].season) + 1 :]
    return next((season for season in seasons if season.lower() in later), seasons[0])


def _with_stated(domain: Domain, attempts: Sequence[Attempt], state: State) -> State:
    settings = curriculum_of(domain).settings
    for role in _STATED:
        row = next((attempt.row for attempt in reversed(attempts) if attempt.row[role]), None)
        if row and (name := getattr(settings, role)):
            try:
                state = domain.state({name: season_named(row[role]) or row[role]}, over=state)
            except StateError as error:
                raise row.error(str(error)) from error
    return state
