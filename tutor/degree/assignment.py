"""Which passed course counts toward which requirement.

A course counts once, unless two requirements share it. An integer program picks options for each
requirement, among the passed courses and the others, so that the fewest credits are left to take and,
after that, the most requirements are met already.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from tutor.degree.curriculum import Course, Curriculum, Requirement

Option = tuple[str, ...]

# The objective's weights, against 1 for each credit left to take.
_LACKING, _MET, _COUNTED = 1000.0, 1e-2, 1e-4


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

    def above_the_least(rule: Requirement, options: tuple[Option, ...]) -> float:
        """The credits that must be added to variable-credit courses, or found elsewhere."""
        lacking = rule.need - sum(_size(curriculum, rule, option, credits) for option in options)
        return max(lacking, 0) if rule.unit == "credits" else 0

    return Assignment(
        tuple(
            _progress(curriculum, requirement, options, credits)
            for requirement, options in zip(curriculum.requirements, picked, strict=True)
        ),
        left,
        sum(courses[name].credits for name in to_take | {course.name for course in left})
        + sum(map(above_the_least, curriculum.requirements, picked)),
    )


def is_complete(curriculum: Curriculum, credits: Mapping[str, float]) -> bool:
    """Whether these passed courses meet every requirement."""
    if any(course.required and name not in credits for name, course in curriculum.courses.items()):
        return False
    return all(each.met for each in assign(curriculum, credits).requirements)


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
    from tutor.degree.planning.program import ONE, ZERO, Program, times, total, value_of

    credits, courses, rules = dict(passed), curriculum.courses, curriculum.requirements
    program = Program()
    picks = [{option: program.variable() for option in rule.options} for rule in rules]
    for at, (rule, picked) in enumerate(zip(rules, picks, strict=True)):
        sized = {option: times(_size(curriculum, rule, option, credits), x) for option, x in picked.items()}
        done = [option for option in picked if all(name in credits for name in option)]
        lacking, met = program.variable(rule.need, whole=False), program.variable()
        program.at_most(times(rule.need, ONE), total(sized.values()) + lacking)
        program.at_most(times(rule.need, met), total(sized[option] for option in done))
        program.charge(_LACKING, lacking)
        program.charge(at * _COUNTED - _MET, met)  # the later of two requirements gives way
        for option, variable in picked.items():
            is_spent = option in done and not any(credits[name] for name in option)  # on free electives
            program.charge(_COUNTED * (1 + is_spent + 2 * (option not in done)), variable)
    taken = {name: program.variable() for rule in rules for name in rule.courses}
    for name, variable in taken.items():
        course = courses[name]
        uses = {
            rule: total(x for option, x in picked.items() if name in option)
            for rule, picked in zip(rules, picks, strict=True)
            if name in rule.courses
        }
        program.charge(0 if name in credits or course.required else course.credits, variable)
        for use in uses.values():
            program.at_most(use, ZERO if _is_barred(course, credits) else variable)
        for one, other in combinations(uses, 2):
            # Hand-written rules decide for themselves when a degree is finished.
            if curriculum.compiled and other.label not in one.shares:
                program.at_most(uses[one] + uses[other], ONE)
        for rival in course.excludes:
            if rival in taken and not {name, rival} & credits.keys():
                program.at_most(variable + taken[rival], ONE)
    solution = program.solve(gap=_COUNTED / 2)
    assert solution is not None  # picking nothing is one
    return tuple(tuple(option for option, x in picked.items() if value_of(x, solution)) for picked in picks)
