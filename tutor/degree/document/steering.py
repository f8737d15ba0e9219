"""The priorities and helper defines with which a long-form degree steered a greedy rule.

A plan has no need of them, so they may be dropped, but only while they are as the importer wrote them.
"""

import math
import re
from collections.abc import Iterator
from statistics import median

from tutor.degree.curriculum import Course, Curriculum, Requirement
from tutor.degree.states import position_after
from tutor.importers.domain_text import Identifiers
from tutor.model.domain import Domain
from tutor.model.expression import FALSE, Expr, addends, build, leaf

ORDER_DEFINE = "out_of_order"


def define_name(expr: Expr) -> str:
    return expr.tag or "" if expr.op == "define" else ""


class Steering:
    def __init__(self, domain: Domain, curriculum: Curriculum) -> None:
        self._domain, self._curriculum, self._defines = domain, curriculum, domain.rules.defines
        # Each helper's role, and what it is about.
        self._of_lists = dict(self._requirement_helpers())
        self._of_courses = {
            name: (found[2], curriculum.courses[found[1]])
            for name in self._defines
            if (found := re.fullmatch(r"(\w+)_(needed|pursued|distance)(_\d+)?", name))
            and found[1] in curriculum.courses
        }
        self._roles = {name: role for name, (role, _) in (self._of_lists | self._of_courses).items()}
        self.names = {ORDER_DEFINE, *self._roles}

    def _requirement_helpers(self) -> Iterator[tuple[str, tuple[str, Requirement]]]:
        names = Identifiers()
        for requirement in self._curriculum.requirements:
            for role in ("room", "left", "taken", "begun", "most"):
                if (name := names.new(f"{requirement.label[:40]}_{role}".lower())) in self._defines:
                    yield name, (role, requirement)

    def is_retake(self, expr: Expr) -> bool:
        """In these rules or in the compiled ones, which may offer a retake where these did not."""
        name = define_name(expr)
        is_new = name not in self._defines and name.removesuffix("_needed") in self._curriculum.courses
        return is_new or self._roles.get(name) == "needed"

    def is_hedging_cap(self, expr: Expr) -> bool:
        """As "no more options in a term than are still needed" is."""
        if expr.op != "le" or self._roles.get(define_name(expr.args[0])) not in ("taken", "begun"):
            return False
        most = expr.args[1]
        bounds = most.args if most.op == "max" else (most,)
        return all(self._roles.get(define_name(bound)) in ("room", "most") for bound in bounds)

    @property
    def is_as_written(self) -> bool:
        return (
            self._has_plain_ranks()
            and all(map(self._is_order_term, addends(self._defines[ORDER_DEFINE])))
            and all(self._fits_list(self._defines[name], *about) for name, about in self._of_lists.items())
            and all(
                self._is_need_of(self._defines[name], course)
                for name, (role, course) in self._of_courses.items()
                if role == "needed"
            )
        )

    def _has_plain_ranks(self) -> bool:
        """Each course had a rank of its own, up to their number. An option had it only while wanted."""
        actions, ranks = self._domain.rules.actions, []
        for action in actions:
            rank, course = action.priority, self._curriculum.by_action[action.name]
            if rank is FALSE and not course.required:
                continue
            if rank and not course.required:
                if rank.op != "cases" or rank.args[2:] != (FALSE,) or not self._is_wish(rank.args[0]):
                    return False
                rank = rank.args[1]
            if not rank or rank.op != "const":
                return False
            ranks.append(rank.tag)
        return len(set(ranks) & set(range(1, len(actions) + 1))) == len(ranks)

    def _is_wish(self, expr: Expr) -> bool:
        if expr.op == "or":
            return all(map(self._is_wish, expr.args))
        if expr.op == "gt":
            return expr.args[1] is FALSE and self._roles.get(define_name(expr.args[0])) == "room"
        return self._roles.get(define_name(expr)) in ("needed", "pursued")

    def _is_order_term(self, term: Expr) -> bool:
        """Each counted a course left out while it was due, one taken too early, or a crowd of slots."""
        weight, gate, rest = 1.0, "", []
        for factor in _factors(term):
            if factor.op == "const":
                weight *= factor.tag
            elif factor.op in ("ge", "lt") and define_name(factor.args[0]) == "credits_done":
                gate = factor.op
            else:
                rest.append(factor)
        if len(rest) != 1:
            return False
        if gate:
            parts = addends(rest[0])
            if gate == "lt":
                return weight == 1 and all(part.op == "action" for part in parts)
            return weight == 1 and all(map(self._is_order_term, parts))
        actions = [self._domain.rules.actions[at] for at in rest[0].indices("action")]
        courses = [self._curriculum.by_action[action.name] for action in actions]
        if rest[0].op == "max":
            return weight == 0.5 and all(course.slot for course in courses)
        # A course that may be retaken was written as "unpassed or needed and not taken".
        left_out = rest[0].args[-1] if rest[0].op == "or" else rest[0]
        if len(actions) != 1 or left_out.op != "and":
            return False
        not_taken = build("not", leaf("action", self._domain.action_at[actions[0].name]))
        return (
            not_taken in left_out.args
            and rest[0].reads - not_taken.reads <= actions[0].when.reads
            and weight in (1, 2, round(courses[0].credits / self._curriculum.usual_load, 2))
        )

    def _fits_list(self, define: Expr, role: str, requirement: Requirement) -> bool:
        """The places left in a requirement must fall as its options are passed, one after another."""
        courses = self._curriculum.courses
        if role == "taken":
            own = {leaf("action", self._domain.action_at[courses[n].action]) for n in requirement.courses}
            return set(addends(define)) <= own
        if role not in ("room", "left"):
            return True
        certain = {name for name in requirement.courses if courses[name].required}
        options = [option for option in requirement.options if not certain.issuperset(option)]
        size = max(math.ceil(median([requirement.done(each, courses) for each in options] or [1])), 1)
        for count in range(len(options) + 1):
            passed = certain.union(*options[:count])
            left = requirement.need - requirement.done(passed, courses)
            expected = left if role == "left" else max((left + size - 0.01) // size, 0)
            if not math.isclose(self._value(define, passed), expected, abs_tol=1e-6):
                return False
        return True

    def _is_need_of(self, define: Expr, course: Course) -> bool:
        """A course was needed only until it was passed well, and only for another that was not passed."""
        courses = self._curriculum.courses
        columns = {self._domain.column_at[name] for name in courses}
        return (
            self._domain.column_at[course.name] in define.indices("variable")
            and set(define.indices("variable")) <= columns
            and not self._value(define, {course.name})
            and not self._value(define, set(courses) - {course.name})
        )

    def _value(self, expr: Expr, passed: set[str]) -> float:
        """With just these courses passed, each with the best grade."""
        state = list(self._domain.start)
        for name, course in self._curriculum.courses.items():
            state[self._domain.column_at[name]] = position_after(course, "A+" if name in passed else None)
        return float(self._domain.scope(tuple(state))(expr))


def _factors(expr: Expr) -> list[Expr]:
    return [factor for arg in expr.args for factor in _factors(arg)] if expr.op == "mul" else [expr]
