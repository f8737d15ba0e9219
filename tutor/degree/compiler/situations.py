"""Named starting points for a demo, drawn from the usual path through the degree."""

from collections.abc import Iterable, Mapping

from tutor.degree.compiler.names import value_name
from tutor.degree.curriculum import Course, Curriculum, total_credits
from tutor.degree.links import bundle
from tutor.degree.terms import terms_replaced
from tutor.model.domain import Domain, Situation


def situations(domain: Domain, curriculum: Curriculum, usual: Mapping[str, int]) -> dict[str, Situation]:
    year, target = len(curriculum.seasons), curriculum.terms
    planned = [curriculum.courses[name] for name in sorted(usual, key=usual.__getitem__)]

    def after(about: str, courses: Iterable[Course], terms: int) -> Situation:
        passed = {c.name: value_name(c.grades[-1]) if c.grades else True for c in courses}
        return Situation(about, domain.state({**passed, "term": terms + 1}))

    found = {}
    last_year = (target - 1) // year * year
    for name, terms, about in (
        ("second_year", year, "You have passed the usual first-year courses."),
        ("final_year", last_year, "You have kept to the usual plan, and are starting your last year."),
    ):
        done = [course for course in planned if usual[course.name] <= terms]
        if done and len(done) < len(planned) and year <= terms <= last_year:
            found[name] = after(about, done, terms)
    total = total_credits(planned)
    if target > 2 * year and total and (credit := _transferable(planned, usual)):
        credits = total_credits(credit)
        about = f"You are transferring in with {credits:g} credits of first-year and general courses."
        found["transfer"] = after(about, credit, terms_replaced(credits / total * target, year))
    largest = max(total_credits(bundle(curriculum.courses, name)) for name in usual)
    cap = round(max(curriculum.usual_load * 0.6, largest + 0.49))
    if cap < curriculum.max_load and target < 19:
        about = f"You are a new student taking up to {cap} credits a term, with twice the usual time."
        found["part_time"] = Situation(about, domain.state({"credit_cap": cap, "target": 2 * target}))
    return found


def _transferable(planned: list[Course], usual: Mapping[str, int]) -> list[Course]:
    """First-year courses and general slots, up to half of the degree."""
    credit: dict[str, Course] = {}
    half = total_credits(planned) / 2
    for course in planned:
        is_early = course.level == 1 or usual[course.name] <= 2
        is_wanted = total_credits(credit.values()) < half or not credit.keys().isdisjoint(course.corequisites)
        is_ready = credit.keys() >= set(course.follows) and not course.needs.unmet(
            lambda x: x.course in credit
        )
        if is_early and is_ready and is_wanted:
            credit[course.name] = course
    return list(credit.values())
