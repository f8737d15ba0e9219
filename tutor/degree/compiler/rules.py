"""A degree's rules as expressions: when a course is open, how it may end, and what a student aims for."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, islice, pairwise

from tutor import limits
from tutor.degree.compiler.names import RESERVED, progress_name, standing_name
from tutor.degree.curriculum import GOOD_GRADE, Course, Curriculum, Rates, Requirement
from tutor.degree.levels import counts_as_course
from tutor.degree.needs import Needs, Standing
from tutor.importers.domain_text import Identifiers
from tutor.model.expression import FALSE, TRUE, Expr, build, const, first_match, leaf
from tutor.model.rules import Action, Case, Change, Outcome, Payment, Reward, Rules
from tutor.model.variables import Variable

_TERM_COST = 20
_MOST_OVERLAPS = 300  # sets of requirements that are checked for competing over the same courses


def _all(parts: Iterable[Expr]) -> Expr:
    return build("and", *parts)


def _any(parts: Iterable[Expr]) -> Expr:
    return build("or", *parts)


def _sum(terms: Iterable[tuple[float, Expr]]) -> Expr:
    return build("add", FALSE, *(build("mul", const(weight), term) for weight, term in terms))


def _at_least(amount: Expr, least: float) -> Expr:
    return build("ge", amount, const(least))


def _certainly(value: Expr) -> Change:
    return (Case(TRUE, (Outcome(value, TRUE),)),)


class RuleWriter:
    def __init__(self, curriculum: Curriculum, variables: Sequence[Variable]) -> None:
        self._curriculum, self._courses, self._columns = curriculum, curriculum.courses, variables
        self._variable = {variable.name: leaf("variable", at) for at, variable in enumerate(variables)}
        self._taken = {name: leaf("action", at) for at, name in enumerate(self._courses)}
        self.names = Identifiers([*RESERVED, *self._variable, *curriculum.by_action])
        self.labels: dict[str, str] = {}  # of the defines that only some degrees have
        self.standings: dict[Standing, str] = {}
        self._defines: dict[str, Expr] = {}
        courses = self._courses.values()
        self._define("credits_done", _sum((course.credits, self._passed(course.name)) for course in courses))
        self._met = {each: self._requirement(each) for each in curriculum.requirements}

    def rules(self) -> Rules:
        courses, season, term = self._courses.values(), self._variable["season"], self._variable["term"]
        required = (self._passed(course.name) for course in courses if course.required)
        end = self._define("graduated", _all([*required, *self._met.values(), *self._counted_once()]))
        in_time = build("le", term, build("add", self._variable["target"], TRUE))
        self._define("on_time", _all([end, in_time]))
        later = range(1, len(self._curriculum.seasons))
        next_season = first_match(((build("eq", season, const(at - 1)), const(at)) for at in later), FALSE)
        next_term = build("min", build("add", term, TRUE), const(limits.TERMS))
        cap = self._cap()
        return Rules(
            actions=tuple(map(self._action, courses)),
            rewards=self._rewards(),
            dynamics={season.tag: _certainly(next_season), term.tag: _certainly(next_term)},
            defines=self._defines,
            fewest=0,
            most=min(self._columns[-1].high, len(courses)),
            cap=cap,
            end=end,
            plausible=tuple(
                _any([self._unpassed(c.name), self._holds(c.needs, lambda x: self._passed(x.course), True)])
                for c in courses
                if c.needs
            ),
        )

    def _define(self, name: str, expr: Expr) -> Expr:
        self._defines[name] = build("define", expr, tag=name)
        return self._defines[name]

    def _new_define(self, stem: str, expr: Expr, label: str) -> Expr:
        self.labels[name := self.names.new(stem.lower())] = label
        return self._define(name, expr)

    def _passed(self, name: str, grade: str = "") -> Expr:
        grades = self._courses[name].grades
        least = grades.index(grade) + 1 if grade in grades else 1
        return _at_least(self._variable[name], least) if grades else self._variable[name]

    def _unpassed(self, name: str) -> Expr:
        result = self._variable[name]
        return build("eq", result, FALSE) if self._courses[name].grades else build("not", result)

    def _stands(self, standing: Standing) -> Expr:
        if standing not in self.standings:
            by_term = _at_least(self._variable["term"], standing.term) if standing.term else FALSE
            self.standings[standing] = name = self.names.new(standing_name(standing))
            self._define(name, _any([by_term, _at_least(self._defines["credits_done"], standing.credits)]))
        return self._defines[self.standings[standing]]

    def _holds(self, needs: Needs, is_met: Callable[[Needs], Expr], any_standing: bool = False) -> Expr:
        if needs.course:
            return is_met(needs)
        if needs.standing:
            return TRUE if any_standing else self._stands(needs.standing)
        parts = [self._holds(part, is_met, any_standing) for part in needs.parts]
        if needs.count > 1:
            return _at_least(build("add", *parts), needs.count)
        return _any(parts) if needs.count else _all(parts)

    def _met_or(self, now: Callable[[str], Expr]) -> Callable[[Needs], Expr]:
        """A course counts if passed well enough or, where the same term will do, if `now` holds of it."""
        return lambda x: _any([self._passed(x.course, x.grade), now(x.course) if x.concurrent else FALSE])

    def _requirement(self, requirement: Requirement) -> Expr:
        done = _sum(
            (requirement.done(option, self._courses), _all(map(self._passed, option)))
            for option in requirement.options
        )
        label = f"the {requirement.label} requirement"
        return self._new_define(f"{requirement.label[:40]}_met", _at_least(done, requirement.need), label)

    def _counted_once(self) -> Iterator[Expr]:
        """Hall's condition: requirements that share nothing have courses and credits enough for them all."""
        requirements = self._curriculum.requirements
        rivals = {
            (one, other)
            for one, other in combinations(requirements, 2)
            if other.label not in one.shares and not set(one.courses).isdisjoint(other.courses)
        }
        competing = [each for each in requirements if any(each in pair for pair in rivals)]
        groups = (group for size in range(2, len(competing) + 1) for group in combinations(competing, size))
        for group in islice(groups, _MOST_OVERLAPS):
            pairs = list(combinations(group, 2))
            if rivals.isdisjoint(pairs) or any(other.label in one.shares for one, other in pairs):
                continue
            listed = [self._courses[n] for n in dict.fromkeys(n for each in group for n in each.courses)]
            courses, credits = map(sum, zip(*map(self._least_for, group), strict=True))
            yield _at_least(_sum((1, self._passed(course.name)) for course in listed), courses)
            yield _at_least(_sum((course.credits, self._passed(course.name)) for course in listed), credits)

    def _least_for(self, requirement: Requirement) -> tuple[float, float]:
        """The fewest courses, and the fewest credits, that could meet it."""
        sizes = sorted(self._courses[name].credits for name in requirement.courses)
        if requirement.unit == "credits":
            return math.ceil(requirement.need / (sizes[-1] or 1)), requirement.need
        return requirement.need, sum(sizes[: int(requirement.need)])

    def _ready(self, course: Course, now: Callable[[str], Expr]) -> list[Expr]:
        seasons = self._curriculum.seasons
        runs = (
            build("eq", self._variable["season"], const(seasons.index(s)))
            for s in course.offered
            if s in seasons
        )
        return [
            *(self._holds(part, self._met_or(now)) for part in course.needs.conjuncts),
            *map(self._passed, course.follows),
            *map(self._unpassed, course.excludes),
            self._stands(course.standing) if course.standing else TRUE,
            _any(runs) if course.offered else TRUE,
        ]

    def _is_open(self, course: Course) -> Expr:
        def could_join(name: str) -> Expr:
            return _all(self._ready(self._courses[name], lambda _: TRUE))

        own = self._ready(course, could_join)
        for other in course.corequisites:
            theirs = _all(part for part in self._ready(self._courses[other], could_join) if part not in own)
            own = [*own, _any([self._passed(other), theirs])]
        return _all(
            [
                _any([self._unpassed(course.name), self._is_retaken(course)]),
                _any([_all(own), self._is_begun(course)]),
            ]
        )

    def _is_begun(self, course: Course) -> Expr:
        return _at_least(self._variable[progress_name(course.name)], 1) if course.span > 1 else FALSE

    def _is_retaken(self, course: Course) -> Expr:
        """A passed course is open again while its grade is too low for a course that may yet be wanted."""
        is_met = self._met_or(lambda _: FALSE)
        cases = [
            _all(
                [
                    self._unpassed(later),
                    self._is_wanted(later),
                    build("not", _any([is_met(x), self._holds(part, is_met)])),
                ]
            )
            for later in (self._curriculum.opens[course.name] if course.grades else ())
            for part in self._courses[later].needs.conjuncts
            for x in part.leaves()
            if x.course == course.name and x.grade
        ]
        label = f"{course.label} being needed for a later course"
        return self._new_define(f"{course.name}_needed", _any(cases), label) if cases else FALSE

    def _is_wanted(self, name: str) -> Expr:
        lists = [met for requirement, met in self._met.items() if name in requirement.courses]
        is_option = lists and not (self._courses[name].required or self._curriculum.opens[name])
        return build("not", _all(lists)) if is_option else TRUE

    def _action(self, course: Course) -> Action:
        rates, dependence = course.rates or Rates(1), course.dependence
        cases = [(TRUE, rates)]
        if dependence and self._courses[dependence.prerequisite].grades:
            after_good = self._passed(dependence.prerequisite, GOOD_GRADE)
            cases = [(after_good, dependence.after_good), (TRUE, dependence.after_weak)]
        effects, is_last = {}, TRUE
        if course.span > 1:
            done = self._variable[progress_name(course.name)]
            is_last = build("eq", done, const(course.span - 1))
            effects[done.tag] = _certainly(first_match([(is_last, FALSE)], build("add", done, TRUE)))
        effects[self._variable[course.name].tag] = tuple(
            Case(_all([is_last, when]), self._outcomes(course, rates), rates.observed)
            for when, rates in cases
        )
        companions = tuple(self._taken[other].tag for other in course.corequisites)
        return Action(course.action, self._is_open(course), effects, companions)

    def _outcomes(self, course: Course, rates: Rates) -> tuple[Outcome, ...]:
        """A retake never lowers the grade."""
        result, top = self._variable[course.name], len(course.grades)
        values = [TRUE, FALSE]
        if course.grades:
            values = [*(build("max", result, const(at)) for at in range(1, top)), const(top), result]
        tails = [rates.passing, *map(rates.of, course.grades[1:]), 0]
        shares = [*(tail - above for tail, above in pairwise(tails)), 1 - rates.passing]
        return tuple(Outcome(v, const(round(share, 10))) for v, share in zip(values, shares, strict=True))

    def _cap(self) -> Expr:
        courses, taken = self._courses.values(), self._taken
        credits = self._define("credits_taken", _sum((c.credits / c.span, taken[c.name]) for c in courses))
        counted = _sum((1, taken[c.name]) for c in courses if counts_as_course(c, self._courses))
        apart = ((c.name, other) for c in courses for other in (*c.excludes, *c.not_with) if c.name < other)
        return _all(
            [
                build("le", credits, self._variable["credit_cap"]),
                build("le", self._define("courses_taken", counted), self._variable["course_cap"]),
                *(build("le", build("add", taken[one], taken[other]), TRUE) for one, other in apart),
                *(
                    _any([build("not", taken[c.name]), self._holds(part, self._met_or(taken.__getitem__))])
                    for c in courses
                    for part in c.needs.conjuncts
                    if any(x.concurrent for x in part.leaves())
                ),
            ]
        )

    def _rewards(self) -> tuple[Reward, ...]:
        load, credits = self._curriculum.usual_load, self._defines["credits_taken"]
        weak = _sum(
            (round((1 - course.rates.of(GOOD_GRADE)) / course.span, 3), self._taken[name])
            for name, course in self._courses.items()
            if course.rates
        )
        heavy = ((load * 17 / 15, -1.5, "a very heavy term"), (load, -0.5, "a heavy term"))
        weak_grades = build("neg", self._define("weak_grades", weak))
        on_time = Payment(self._defines["on_time"], const(_TERM_COST), "graduating on time")
        return (
            Reward("time", (Payment(TRUE, const(-_TERM_COST), "a term of study"),)),
            Reward(
                "workload",
                tuple(
                    Payment(build("gt", credits, const(over)), const(pay), label)
                    for over, pay, label in heavy
                ),
            ),
            Reward("grades", (Payment(TRUE, weak_grades, f"grades below {GOOD_GRADE}"),)),
            Reward("timely", (on_time,), final=True),
        )
