"""Degrees in the long form that `import catalog` used to write, with every rule spelt out as expressions.

Such a file is a whole degree if its expressions are those that its `curriculum` key compiles to, apart from
pass rates, words and starting values, which are carried over. Otherwise it was edited, and keeps its rules.
"""

import re
from collections.abc import Hashable, Iterable
from dataclasses import replace

from tutor.degree.compiler import compile_degree
from tutor.degree.compiler.names import SETTINGS
from tutor.degree.curriculum import GOOD_GRADE, Course, Curriculum, Dependence, Rates
from tutor.degree.document.steering import ORDER_DEFINE, Steering, define_name
from tutor.degree.grades import LETTERS, at_least
from tutor.degree.levels import with_levels, with_order_hints
from tutor.degree.links import RuleError
from tutor.degree.needs import YEAR_NAMES, Standing
from tutor.model.domain import Domain
from tutor.model.expression import FALSE, Expr, addends
from tutor.model.frames import Frames, Topic
from tutor.model.rules import Case, Change, Rules

_ORDER_REWARD = "order"


class _EditedError(Exception):
    """The file has something that the importer never wrote."""


def as_whole_degree(domain: Domain, described: Curriculum) -> Domain | None:
    """The compiled degree, or None if the file's own rules differ from it."""
    is_plain = domain.discount == 1 and domain.horizon is None and not domain.rules.draws
    if not is_plain or described.settings != SETTINGS or ORDER_DEFINE not in domain.rules.defines:
        return None
    try:
        curriculum = _curriculum(domain, described)
        compiled = compile_degree(curriculum, domain.source)
    except (_EditedError, RuleError):
        return None
    if compiled.variables != domain.variables or list(compiled.action_at) != list(domain.action_at):
        return None
    steering = Steering(domain, curriculum)
    shared = sorted(compiled.rules.defines.keys() & domain.rules.defines.keys() - steering.names)
    ours, theirs = (_shape_of(each.rules, described, steering, shared) for each in (compiled, domain))
    if ours != theirs or not steering.is_as_written:
        return None
    own = {name: expr for name, expr in domain.rules.defines.items() if name not in steering.names}
    rules = replace(compiled.rules, defines={**own, **compiled.rules.defines})
    words = {
        topic: frame
        for topic, frame in domain.frames.by_topic.items()
        if topic != Topic("rewards", _ORDER_REWARD)
        and (topic.kind != "defines" or topic.name in rules.defines)
    }
    frames = Frames({**compiled.frames.by_topic, **words})
    return replace(domain, rules=rules, frames=frames, extension=compiled.extension, recipe=None)


def _curriculum(domain: Domain, described: Curriculum) -> Curriculum:
    workload = next((reward for reward in domain.rules.rewards if reward.name == "workload"), None)
    load = _constant(workload.payments[-1].condition.args[-1:] if workload and workload.payments else ())
    weak = _coefficients(domain.rules.defines.get("weak_grades", FALSE))
    has_terms = _has_stated_terms(domain.rules.defines[ORDER_DEFINE])
    courses = {}
    for name, course in described.courses.items():
        good = 1 - weak.get(domain.action_at[course.action], 0)
        about = domain.frames[Topic("actions", course.action)].about
        courses[name] = replace(
            _with_rates(course, domain, good, described.passing_grade),
            standing=_standing(course.standing_define, domain) if course.standing_define else None,
            standing_define="",
            stated_term=course.stated_term if has_terms else None,
            unread="".join(re.findall("asks for it: “(.*)”", about)[:1]),
        )
    return replace(
        described,
        courses=with_order_hints(with_levels(courses)),
        usual_load=load,
        summer_load=Curriculum.summer_load * load / Curriculum.usual_load,
    )


def _constant(exprs: Iterable[Expr]) -> float:
    match list(exprs):
        case [Expr(op="const", tag=number)]:
            return float(number)
    raise _EditedError


def _coefficients(total: Expr) -> dict[int, float]:
    """Of each action in a weighted sum of actions."""
    found = {}
    for term in addends(total.args[0] if total.op == "define" else total):
        *factors, action = term.args if term.op == "mul" else (term,)
        if action.op != "action":
            raise _EditedError
        found[action.tag] = _constant(factors) if factors else 1
    return found


def _has_stated_terms(order: Expr) -> bool:
    """Only falling behind the department's own terms was weighed by a fraction of a condition."""
    if order.op == "mul" and order.args[0].op == "const" and order.args[1].op == "and":
        return bool(order.args[0].tag < 1)
    return any(map(_has_stated_terms, order.args))


def _standing(name: str, domain: Domain) -> Standing:
    body = domain.rules.defines[name].args[:1]
    tests = body[0].args if body and body[0].op == "or" else body
    if not tests:
        raise _EditedError
    term = int(_constant(tests[0].args[1:])) if len(tests) > 1 else None
    year = next((year for year, word in YEAR_NAMES.items() if name == f"{word}_standing"), None)
    return Standing(_constant(tests[-1].args[1:]), term, year, inferred=not (term or year))


def _with_rates(course: Course, domain: Domain, good: float, passing_grade: str) -> Course:
    def rates(case: Case) -> Rates:
        shares = [_constant([outcome.probability]) for outcome in case.outcomes[:-1]]
        tails = {grade: round(sum(shares[at:]), 10) for at, grade in enumerate(course.grades) if at}
        if not at_least(passing_grade, GOOD_GRADE):
            tails.setdefault(GOOD_GRADE, round(min(good, sum(shares)), 10))
        higher = tuple(sorted(tails.items(), key=lambda tail: LETTERS.index(tail[0])))
        return Rates(round(sum(shares), 10), higher, case.observed)

    match domain.rules.actions[domain.action_at[course.action]].effects.get(domain.column_at[course.name]):
        case (only,):
            return replace(course, rates=rates(only))
        case (first, second) if course.rates and len(read := first.condition.indices("variable")) == 1:
            after = Dependence(domain.variables[read[0]].name, rates(first), rates(second))
            if after.prerequisite in course.before:
                return replace(
                    course, rates=replace(course.rates, at_least=((GOOD_GRADE, good),)), dependence=after
                )
    raise _EditedError


def _shape_of(rules: Rules, curriculum: Curriculum, steering: Steering, defines: list[str]) -> object:
    """The rules without line numbers, the order of their terms, or the long form's steering."""
    known: dict[Expr, Hashable] = {}
    slots = [curriculum.by_action[action.name].slot for action in rules.actions]

    def shape(expr: Expr) -> Hashable:
        if expr not in known:
            known[expr] = _shape(expr, [shape(part) for part in _parts(expr, steering)])
        return known[expr]

    def change(cases: Change) -> object:
        return [
            (shape(c.condition), [(shape(o.value), shape(o.probability)) for o in c.outcomes]) for c in cases
        ]

    def twins(at: int) -> set[int]:
        """Slots that differ only in name were taken in order."""
        return {other for other in rules.actions[at].companions if slots[other] == slots[at] != ""}

    return (
        [
            (
                a.name,
                shape(a.when),
                {at: change(c) for at, c in a.effects.items()},
                set(a.companions) - twins(at),
            )
            for at, a in enumerate(rules.actions)
        ],
        {
            reward.name: (
                reward.final,
                [(shape(p.condition), shape(p.amount), p.label) for p in reward.payments],
            )
            for reward in rules.rewards
            if not (
                reward.name == _ORDER_REWARD and [_order_cost(p.amount) for p in reward.payments] == [True]
            )
        },
        {at: change(cases) for at, cases in rules.dynamics.items()},
        [shape(rules.defines[name]) for name in defines],
        (rules.fewest, rules.most, shape(rules.cap), shape(rules.end), set(map(shape, rules.plausible))),
    )


def _order_cost(amount: Expr) -> bool:
    return amount.op == "const" or [part.tag for part in amount.args] == [-4, ORDER_DEFINE]


def _parts(expr: Expr, steering: Steering) -> list[Expr]:
    if define_name(expr) == "weak_grades":
        return []  # its coefficients were carried over
    parts = [
        part
        for arg in expr.args
        for part in (_parts(arg, steering) if arg.op == expr.op in ("and", "or", "add") else [arg])
    ]
    if expr.op == "and":
        return [part for part in parts if not steering.is_hedging_cap(part)]
    return [part for part in parts if not (expr.op == "or" and steering.is_retake(part))]


def _shape(expr: Expr, parts: list[Hashable]) -> Hashable:
    if expr.op in ("define", "and", "or") and len(parts) == 1:
        return parts[0]
    if expr.op in ("and", "or"):
        return expr.op, frozenset(parts)
    return expr.op, round(expr.tag, 4) if expr.op == "const" else expr.tag, tuple(parts)
