"""One plain way through a degree, found without search.

It sizes the degree, shows that the rules can be kept, and gives the named situations. Advice never uses it.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from tutor import limits
from tutor.degree.curriculum import Course, Curriculum, Requirement, reached, total_credits
from tutor.degree.links import RuleError, bundle, depths
from tutor.degree.needs import Needs, joined


@dataclass(frozen=True)
class UsualPath:
    courses: Mapping[str, Course]  # those on the path, each after its prerequisites
    routes: Mapping[str, tuple[Needs, ...]]  # for every course, the requisites by which it is reached

    def before(self, name: str) -> list[str]:
        return [leaf.course for leaf in self.routes[name] if not leaf.concurrent]

    def beside(self, name: str, passed: Collection[str]) -> list[str]:
        """The course, and those that must be taken with it once these are passed."""
        return reached(
            [name],
            lambda one: (x.course for x in self.routes[one] if x.concurrent and x.course not in passed),
        )

    @cached_property
    def chains(self) -> dict[str, int]:
        """The terms that the longest chain from each course takes, its own included."""
        length = {name: course.span for name, course in self.courses.items()}
        for name in reversed(list(self.courses)):
            for partner in self.beside(name, ()):
                length[partner] = max(length[partner], length[name])
                for earlier in self.before(partner):
                    length[earlier] = max(length[earlier], length[partner] + self.courses[earlier].span)
        return length


def usual_path(courses: Mapping[str, Course], requirements: Sequence[Requirement]) -> UsualPath:
    """Meets each choice with what adds the fewest credits."""
    depth = depths(courses)
    _check_seasons(courses)
    routes: dict[str, tuple[Needs, ...]] = {}
    required = {name for name, course in courses.items() if course.required}

    def closure(names: Iterable[str]) -> set[str]:
        return set(reached(names, lambda name: (leaf.course for leaf in routes.get(name, ()))))

    def cost(names: set[str], have: set[str]) -> tuple[bool, float]:
        is_barred = any(other in have or other in names for name in names for other in courses[name].excludes)
        return is_barred, total_credits(courses[name] for name in names - have)

    def route(needs: Needs, term: int) -> list[Needs]:
        if not needs.parts:
            return [needs] if needs.course else []
        in_time = (
            p for p in needs.parts if not p.unmet(lambda x: depth[x.course] < term + x.concurrent, bool)
        )
        ways = [route(part, term) for part in in_time]
        if needs.count:
            ways.sort(key=lambda way: (cost(closure(leaf.course for leaf in way), required), not way))
        return [leaf for way in ways[: needs.count or None] for leaf in way]

    for name, term in depth.items():
        partners = (Needs(other, concurrent=True) for other in courses[name].corequisites)
        routes[name] = (*route(courses[name].needs, term), *map(Needs, courses[name].follows), *partners)
    chosen = closure(required)
    needed_for = cache(closure)
    counted: dict[str, set[str]] = {name: set() for name in courses}
    for requirement in sorted(requirements, key=lambda each: (len(each.options), each.label)):
        free = [o for o in requirement.options if all(counted[n] <= set(requirement.shares) for n in o)]
        taken: set[str] = set()
        while requirement.done(taken, courses) < requirement.need:
            left = [o for o in free if not taken.issuperset(o)]
            if not left:
                chosen |= closure(_assigned(courses, requirements, requirement))
                break
            option = min(left, key=lambda o: (cost(needed_for(o), chosen), bool(courses[o[0]].offered), o))
            taken.update(option)
            chosen |= needed_for(option)
        for name in taken:
            counted[name].add(requirement.label)
    return UsualPath({name: courses[name] for name in depth if name in chosen}, routes)


def _check_seasons(courses: Mapping[str, Course]) -> None:
    for name, course in courses.items():
        for other in bundle(courses, name) if course.offered else ():
            if other.offered and set(course.offered).isdisjoint(other.offered):
                cause = "must be taken together, but never run in the same term"
                raise RuleError(name, f"{course.label} and {other.label} {cause}.")


def _assigned(
    courses: Mapping[str, Course], requirements: Sequence[Requirement], short: Requirement
) -> list[str]:
    """The courses for a requirement that lost its own to others, from a search over all assignments."""
    from tutor.degree.assignment import assign

    credits = {name: course.credits for name, course in courses.items()}
    found = assign(Curriculum(courses, tuple(requirements), compiled=True), credits)
    if all(progress.met for progress in found.requirements):
        return [name for name in courses if found.counted_for(name)]
    rivals = [
        f"'{other.label}'"
        for other in requirements
        if other.label not in (short.label, *short.shares) and set(other.courses) & set(short.courses)
    ]
    cause = f"it needs {short.need:g} {short.unit}, but lists only {short.done(courses, courses):g}"
    if short.done(courses, courses) >= short.need:
        cause = f"a course counts once, and {' and '.join(rivals)} must have its courses too. Let them share"
    raise RuleError(short.label, f"'{short.label}' can't be met: {cause}.")


def usual_terms(curriculum: Curriculum, path: UsualPath) -> dict[str, int]:
    """The term in which each course on the path is passed, taking the most pressing first."""
    courses, seasons = path.courses, curriculum.seasons
    latest = {name: curriculum.terms + 1 - chain for name, chain in path.chains.items()}
    waiting = sorted(courses, key=_due(curriculum, courses, latest).__getitem__)
    ends: dict[str, int] = {}
    term = 0
    while waiting := [name for name in waiting if name not in ends]:
        term += 1
        idle = term - max(ends.values(), default=0)
        if idle > limits.TERMS + len(seasons):
            cause = "can never be taken, given the seasons, its standing and the credit cap"
            first = next(name for name in courses if name not in ends)
            raise RuleError(first, f"{courses[first].label} {cause}.")
        passed = {name for name, end in ends.items() if end < term}
        # Where the path has too few credits for a standing, courses off it can make them up.
        earned = (
            total_credits(courses[name] for name in passed)
            if idle <= len(seasons)
            else _most_credits(curriculum)
        )
        load = sum(courses[name].credits / courses[name].span for name in ends.keys() - passed)
        share = total_credits(courses[name] for name in waiting) / max(curriculum.terms - term + 1, 1)
        season = seasons[(term - 1) % len(seasons)]
        for name in waiting:
            group = [courses[other] for other in path.beside(name, ends)] if name not in ends else []
            credits = sum(course.credits / course.span for course in group)
            is_pressing = not load or latest[name] <= term or courses[name].stated_term == term
            if load + credits > curriculum.max_load or not (is_pressing or load + credits / 2 <= share):
                continue
            if all(
                passed.issuperset(path.before(course.name))
                and season in (course.offered or seasons)
                and _stands(course, earned, term, passed)
                and all(ends.get(other, 0) < term for other in course.not_with)
                for course in group
            ):
                ends |= {course.name: term + course.span - 1 for course in group}
                load += credits
    return ends


def _stands(course: Course, credits: float, term: int, passed: Collection[str]) -> bool:
    """Whether it has its standing, and any among its prerequisites that no passed course stands in for."""
    needs = joined([course.needs, Needs(standing=course.standing)])
    return not needs.unmet(lambda x: x.course in passed or x.concurrent, lambda s: s.holds(credits, term))


@lru_cache(maxsize=1)
def _most_credits(curriculum: Curriculum) -> float:
    """Of all the courses that can be reached."""
    passed: dict[str, Course] = {}
    while opened := {
        name: course
        for credits in [total_credits(passed.values())]
        for name, course in curriculum.courses.items()
        if name not in passed and _stands(course, credits, limits.TERMS, passed)
    }:
        passed |= opened
    return total_credits(passed.values())


def _due(
    curriculum: Curriculum, courses: Mapping[str, Course], latest: Mapping[str, int]
) -> dict[str, tuple[float, str]]:
    """By the department's plan, or else by level and chain. Slots of a kind are spread over the terms."""
    slots: dict[str, list[Course]] = {}
    for course in sorted(courses.values(), key=lambda course: (course.level, course.credits, course.name)):
        slots.setdefault(course.slot, []).append(course)
    due = {}
    for slot, alike in slots.items():
        for at, course in enumerate(alike):
            part = max((at + 0.5) / len(alike), (course.level - 1) / 4) if slot else (course.level - 0.75) / 4
            waiting = curriculum.terms - latest[course.name]  # the terms of the chain that it starts
            by_chain = min(part * curriculum.terms - waiting, latest[course.name] - 2)
            due[course.name] = (course.stated_term or (0 if course.first_year else by_chain), course.name)
    return due
