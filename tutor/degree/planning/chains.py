"""Chains of prerequisites among the courses of a plan, and how much slack they leave."""

from collections.abc import Mapping, Sequence

from tutor.degree.curriculum import reached
from tutor.degree.planning.edits import allows
from tutor.degree.planning.loads import Opening
from tutor.degree.planning.remaining import Link, Remaining
from tutor.degree.requests.plan import PlaceCourse

Links = Mapping[str, Sequence[Link]]


def waiting_on(links: Links) -> dict[str, list[str]]:
    """For each course, those that wait for it."""
    found: dict[str, list[str]] = {name: [] for name in links}
    for name, each in links.items():
        for link in each:
            found[link.earlier].append(name)
    return found


def held_up(links: Links) -> dict[str, list[str]]:
    """For each course, those that wait for it at any remove."""
    later = waiting_on(links)
    return {name: reached([name], later.__getitem__)[1:] for name in links}


def latest_starts(remaining: Remaining, links: Links, openings: Sequence[Opening]) -> dict[str, int]:
    """The last of these terms in which each course can start, going by its chain, its seasons and edits.

    It is below 0 for a course that is already too late.
    """
    courses = remaining.curriculum.courses

    def last_offered(name: str, by: int) -> int:
        return next((at for at in range(by, -1, -1) if openings[at].admits(courses[name])), min(by, -1))

    latest = {name: last_offered(name, len(openings) - remaining.span(name)) for name in links}
    for edit in remaining.edits:
        if isinstance(edit, PlaceCourse) and edit.relation in ("in", "before"):
            terms = remaining.student.terms(edit.when)
            allowed = [at for at, each in enumerate(openings) if allows(edit.relation, terms, each.term)]
            latest |= {
                n: min(latest[n], allowed[-1])
                for n in remaining.named(edit.actions)
                if n in latest and allowed
            }
    pending = list(links)
    for name in pending:
        for link in links[name]:
            by = latest[name] - (0 if link.is_concurrent else remaining.span(link.earlier))
            if -len(links) < by < latest[link.earlier]:
                latest[link.earlier] = last_offered(link.earlier, by)
                pending.append(link.earlier)
    return latest
