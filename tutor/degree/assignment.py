"""Which passed course counts toward which requirement.

A course counts once, unless two requirements share it. An integer program picks options for each
requirement, among the passed courses and the others, so that the fewest credits are left to take and,
after that, the most requirements are met already.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from tutor.degree.curriculum import Course, Curriculum, Requirement

Option = tuple[str, ...]
_Sum = dict[Hashable, float]  # a coefficient for each of the program's variables

# The objective's weights, against 1 for each credit left to take.
_UNMEETABLE, _MET, _COUNTED = 1000.0, 1e-2, 1e-4


@dataclass(frozen=True)
class Progress:
    requirement: Requirement
    done: float  # in the requirement's unit
    counted: tuple[Course, ...]  # the passed courses that count toward it
    choices: tuple[Course, ...]  # its courses that are neither passed nor barred by a passed one

    @property
    def left(self) -> float:
        return max(self.requirement.need - self.done, 0)

    @property
    def met(self) -> bool:
        return not self.left


@dataclass(frozen=True)
class Assignment:
    requirements: tuple[Progress, ...]
    left: tuple[Course, ...]  # required, and not passed
    credits_left: float  # those, and the smallest options that would meet every requirement

    def counted_for(self, name: str) -> list[Requirement]:
        return [each.requirement for each in self.requirements if name in (c.name for c in each.counted)]


def assign(curriculum: Curriculum, credits: Mapping[str, float]) -> Assignment:
    """`credits` are those of each passed course, by its name."""
    courses = curriculum.courses
    listed = {name for requirement in curriculum.requirements for name in requirement.courses}
    bearing = frozenset(pair for pair in credits.items() if pair[0] in listed or courses[pair[0]].excludes)
    picked = _picked(curriculum, bearing) if listed else ((),) * len(curriculum.requirements)
    left = tuple(course for name, course in courses.items() if course.required and name not in credits)
    to_take = {name for options in picked for option in options for name in option if name not in credits}
    return Assignment(
        tuple(
            _progress(curriculum, requirement, options, credits)
            for requirement, options in zip(curriculum.requirements, picked, strict=True)
        ),
        left,
        sum(courses[name].credits for name in to_take | {course.name for course in left}),
    )


def _size(curriculum: Curriculum, rule: Requirement, option: Option, credits: Mapping[str, float]) -> float:
    if rule.unit == "courses":
        return 1
    return sum(credits.get(name, curriculum.courses[name].credits) for name in option)


def _is_barred(course: Course, credits: Mapping[str, float]) -> bool:
    return course.name not in credits and any(other in credits for other in course.excludes)


def _progress(
    curriculum: Curriculum, rule: Requirement, picked: tuple[Option, ...], credits: Mapping[str, float]
) -> Progress:
    """A sequence adds to what is done only when it is whole."""
    whole = [option for option in picked if all(name in credits for name in option)]
    used = {name for option in picked for name in option}
    courses = [curriculum.courses[name] for name in rule.courses]
    return Progress(
        rule,
        done=sum(_size(curriculum, rule, option, credits) for option in whole),
        counted=tuple(course for course in courses if course.name in used and course.name in credits),
        choices=tuple(c for c in courses if c.name not in credits and not _is_barred(c, credits)),
    )


@lru_cache(maxsize=1024)
def _picked(curriculum: Curriculum, passed: frozenset[tuple[str, float]]) -> tuple[tuple[Option, ...], ...]:
    """The options that go toward each requirement."""
    credits, courses, rules = dict(passed), curriculum.courses, curriculum.requirements
    costs: _Sum = {}
    limits: list[tuple[_Sum, float]] = []  # each sum is at most its bound
    uses: dict[str, dict[int, _Sum]] = {}  # of each course, by requirement
    for at, rule in enumerate(rules):
        # The later of two requirements gives way, so that the same record always gets the same audit.
        costs["unmeetable", at], costs["met", at] = _UNMEETABLE, -_MET + at * _COUNTED
        planned: _Sum = {("unmeetable", at): -rule.need}
        done: _Sum = {("met", at): rule.need}
        for option in rule.options:
            costs[at, option], planned[at, option] = _COUNTED, -_size(curriculum, rule, option, credits)
            if all(name in credits for name in option):
                costs[at, option], done[at, option] = _COUNTED / 2, planned[at, option]
            for name in option:
                uses.setdefault(name, {}).setdefault(at, {})[at, option] = 1
        limits += [(planned, -rule.need), (done, 0)]
    for name, by_rule in uses.items():
        course = courses[name]
        costs[name] = 0 if name in credits or course.required else course.credits
        limits += [({**use, name: -1}, 0) for use in by_rule.values()]
        limits += [
            (by_rule[one] | by_rule[other], 1)
            for one, other in combinations(by_rule, 2)
            # Hand-written rules decide for themselves when a degree is finished.
            if curriculum.compiled and rules[other].label not in rules[one].shares
        ]
        if _is_barred(course, credits):
            limits.append(({name: 1}, 0))
        elif name not in credits:
            limits += [({name: 1, other: 1}, 1) for other in course.excludes if other in uses]
    chosen = _cheapest(costs, limits)
    return tuple(
        tuple(
            option
            for option in rule.options
            if (at, option) in chosen or (("unmeetable", at) in chosen and _is_spare(option, uses, chosen))
        )
        for at, rule in enumerate(rules)
    )


def _is_spare(option: Option, uses: Mapping[str, Mapping[int, _Sum]], chosen: set[Hashable]) -> bool:
    return all(chosen.isdisjoint(use) for name in option for use in uses[name].values())


def _cheapest(costs: _Sum, limits: list[tuple[_Sum, float]]) -> set[Hashable]:
    """The variables that are 1 in the cheapest 0-1 solution."""
    from scipy.optimize import Bounds, LinearConstraint, milp
    from scipy.sparse import coo_array

    column = {key: at for at, key in enumerate(costs)}
    cells = [(value, row, column[key]) for row, (sums, _) in enumerate(limits) for key, value in sums.items()]
    values, rows, columns = zip(*cells, strict=True)
    matrix = coo_array((values, (rows, columns)), shape=(len(limits), len(costs)), dtype=float)
    result = milp(
        list(costs.values()),
        constraints=LinearConstraint(matrix, ub=[bound for _, bound in limits]),
        integrality=[1] * len(costs),
        bounds=Bounds(0, 1),
        options={"mip_rel_gap": 0},
    )
    return {key for key, at in column.items() if result.x[at] > 0.5}
