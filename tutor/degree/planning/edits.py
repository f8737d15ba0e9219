"""Edits to a plan. Each is a constraint: a request whose terms are absolute, or one of the user's preferences."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tutor.degree.requests.parts import ANY_TIME
from tutor.degree.requests.plan import (
    FillElective,
    FinishBy,
    LoadLimit,
    PairCourses,
    PlaceCourse,
    ReshapePlan,
    TermAway,
    UseSummers,
)
from tutor.degree.student import Student, dated
from tutor.degree.terms import Term
from tutor.model.domain import Domain
from tutor.model.preferences import Preference, actions_under


class Liking(Struct, frozen=True, tag="liking", tag_field="kind"):
    """Liked courses are chosen first and taken sooner. Below 0, last and later."""

    actions: tuple[str, ...]
    amount: float = 1.0


class Ban(Struct, frozen=True, tag="ban", tag_field="kind"):
    """None of these is ever taken."""

    actions: tuple[str, ...]


class Demand(Struct, frozen=True, tag="demand", tag_field="kind"):
    """At least one of these is taken in the term."""

    actions: tuple[str, ...]
    term: Term


class Weight(Struct, frozen=True, tag="weight", tag_field="kind"):
    """One of the degree's rewards matters so many times as much."""

    reward: str
    factor: float


Asked = PlaceCourse | PairCourses | FillElective | TermAway | LoadLimit | UseSummers | FinishBy | ReshapePlan
Edit = Asked | Liking | Ban | Demand | Weight
Edits = tuple[Edit, ...]

AnyAsked = TypeVar("AnyAsked", bound=Asked)


def as_edit(request: AnyAsked, student: Student, final: Term | None = None) -> AnyAsked:
    """The request as it is kept: with absolute terms, and not marked as supposed."""
    if isinstance(request, PairCourses):
        return replace(request, supposed=False)
    is_lighter = isinstance(request, ReshapePlan) and request.goal == "lighter"
    means_now = request.when == ANY_TIME and (is_lighter or isinstance(request, TermAway))
    when = dated(student.term) if means_now else student.absolute(request.when, final)
    return replace(request, when=when, supposed=False)


def edits_among(entries: Iterable[object]) -> Edits:
    return tuple(entry for entry in entries if isinstance(entry, Edit))


def preference_edits(domain: Domain, preferences: Iterable[Preference], student: Student) -> Edits:
    def edit(preference: Preference) -> Edit:
        if preference.kind == "weight":
            return Weight(preference.topic.name, preference.amount)
        actions = tuple(sorted(domain.names(tuple(actions_under(domain, preference.topic)))))
        if preference.kind == "favour":
            return Liking(actions, preference.amount)
        if preference.kind == "skip":
            return PlaceCourse(actions, dated(student.term), "not_in")
        return Ban(actions) if preference.kind == "ban" else Demand(actions, student.term)

    return tuple(map(edit, preferences))
