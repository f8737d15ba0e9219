"""Which courses every student needs, and one sensible way to meet each choice."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from tutor.degree.catalog.entries import Entries, Report, labels
from tutor.degree.catalog.inference import counts_as_course, part_before
from tutor.degree.catalog.links import bundle
from tutor.degree.curriculum import Needs, Requirement, reached, total_credits

_USUAL_TOTALS = (60, 120, 180)
_GATEWAY_TO = 4  # courses, at the least

# The prerequisites by which a course is reached. Each is paired with the choice that it meets, or itself.
Route = tuple[tuple[Needs, Needs], ...]


@dataclass(frozen=True)
class Selection:
    planned: frozenset[str]  # the courses of a usual path through the degree
    routes: Mapping[str, Route]
    gateways: frozenset[str]  # required courses that much else waits for, best taken as soon as they are open
    sequels: Mapping[str, str]  # required course → the part before it, which should still be fresh

    def before(self, name: str) -> list[str]:
        return [leaf.course for leaf, _ in self.routes[name]]


def with_additional(entries: Entries, choice: str | None, report: Report) -> Entries:
    """Additional Courses are required if that brings the total nearer to a usual one."""
    extra = [entry for entry in entries.values() if entry.is_additional and entry.required]
    if not extra:
        return entries
    main = total_credits(entry for entry in entries.values() if entry.required and not entry.is_additional)
    usual = next((total for total in _USUAL_TOTALS if main <= total * 1.15), main)
    are_needed = (
        choice == "required" if choice else abs(main + total_credits(extra) - usual) < abs(main - usual)
    )
    verdict, other = ("required", "optional") if are_needed else ("optional", "required")
    report.add(
        "Credits",
        f"The Additional Courses ({labels(extra)}) are taken as {verdict}; the rest make {main:g} credits."
        f" --additional {other} changes that.",
        caveat=f"The file's Additional Courses are taken as {verdict}.",
    )
    return entries | {entry.name: replace(entry, required=are_needed) for entry in extra}


def with_unavoidable(entries: Entries, report: Report) -> Entries:
    """An optional course that a required one can't do without is required too."""
    required = (name for name, entry in entries.items() if entry.required)
    needed = reached(required, lambda name: entries[name].unavoidable)
    if added := [entries[name] for name in needed if not entries[name].required]:
        report.add("Requirements", f"Required after all, as required courses need them: {labels(added)}.")
    return entries | {entry.name: replace(entry, required=True) for entry in added}


def with_partners(requirement: Requirement, entries: Entries) -> Requirement:
    """A lecture counts together with its lab."""
    options = (
        tuple(dict.fromkeys(partner.name for name in option for partner in bundle(entries, name)))
        for option in requirement.options
    )
    whole = replace(requirement, options=tuple(dict.fromkeys(options)))
    return whole if whole.done(entries, entries) >= whole.need else requirement


def select(entries: Entries, requirements: Sequence[Requirement], depth: Mapping[str, int]) -> Selection:
    """Meets each choice with what adds the fewest credits, fits in most easily, or is listed first."""
    routes: dict[str, Route] = {}
    listed = {name for requirement in requirements for name in requirement.courses}

    def closure(names: Iterable[str]) -> set[str]:
        return set(
            reached(
                names, lambda n: [*(leaf.course for leaf, _ in routes.get(n, ())), *entries[n].corequisites]
            )
        )

    def cost(names: Iterable[str], have: Collection[str]) -> float:
        return total_credits(entries[name] for name in closure(names) if name not in have)

    def route(needs: Needs, term: int) -> list[Needs]:
        if not needs.any_of:
            return [needs] if needs.course else [leaf for part in needs.parts for leaf in route(part, term)]
        ways = [route(part, term) for part in needs.parts if not part.unmet(lambda x: depth[x.course] < term)]
        return min(
            ways, key=lambda way: (cost((x.course for x in way), required), way[0].course not in listed)
        )

    def effort(requirement: Requirement, option: tuple[str, ...]) -> tuple[float, bool, bool]:
        per_unit = cost(option, planned) / max(requirement.done(option, entries), 0.01)
        has_optional_prerequisite = not required.issuperset(closure(option) - set(option))
        return per_unit, any(entries[name].offered for name in option), has_optional_prerequisite

    required = {name for name, entry in entries.items() if entry.required}
    for name in sorted(entries, key=depth.__getitem__):
        parts = (*entries[name].needs.conjuncts, *map(Needs, entries[name].follows))
        routes[name] = tuple((leaf, part) for part in parts for leaf in route(part, depth[name]))
    planned = closure(required)
    for requirement in sorted(requirements, key=lambda requirement: len(requirement.options)):
        while requirement.done(planned, entries) < requirement.need:
            left = [option for option in requirement.options if not planned.issuperset(option)]
            planned |= closure(min(left, key=partial(effort, requirement)))
    return Selection(frozenset(planned), routes, _gateways(entries, planned, routes), _sequels(entries))


def _sequels(entries: Entries) -> dict[str, str]:
    """A term that the file states is left to decide."""
    return {
        name: first
        for name, entry in entries.items()
        if entry.required and not entry.has_stated_term and counts_as_course(entry, entries)
        if (first := part_before(entry, entries) or next(iter(entry.follows), None))
    }


def _gateways(entries: Entries, planned: set[str], routes: Mapping[str, Route]) -> frozenset[str]:
    def before(name: str) -> list[str]:
        return [leaf.course for leaf, _ in routes[name]]

    waiting = Counter(earlier for name in planned for earlier in reached(before(name), before))
    least = max(_GATEWAY_TO, len(planned) // 10)
    return frozenset(
        name
        for name, count in waiting.items()
        if count >= least and entries[name].required and counts_as_course(entries[name], entries)
    )
