"""A degree file → its domain."""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast, get_args

from tutor import limits
from tutor.degree.compiler import compile_degree
from tutor.degree.compiler.variables import with_grades
from tutor.degree.curriculum import GOOD_GRADE, Course, Curriculum, GpaEffect, Rates, Requirement, RetakeRule
from tutor.degree.document.courses import CourseReader
from tutor.degree.document.keys import interpolated
from tutor.degree.document.values import between, one_of, read_rates, seasons_in, up_to
from tutor.degree.grades import LETTERS, at_least
from tutor.degree.links import RuleError, with_sharing
from tutor.degree.needs import YEAR_NAMES
from tutor.model.document import Node
from tutor.model.domain import Domain
from tutor.model.reader import read_situations

_WORDS = ("title", "about", "contact", "rates_from")
_SETTINGS = ("seasons", "terms", "usual_load", "max_load", "summer_load", "passing_grade", "retakes")
_USUAL_RATES = Rates(0.95)


def read_degree(root: Node) -> Domain:
    top = root.fields(
        "format",
        *_WORDS,
        *_SETTINGS,
        "gpa_effect",
        "usual_rates",
        "standings",
        "requirements",
        "situations",
        required=["courses"],
    )
    degree = _settings(top)
    usual = (
        read_rates(top["usual_rates"], None, degree.passing_grade) if "usual_rates" in top else _USUAL_RATES
    )
    reader = CourseReader(top["courses"], degree, _years(top.get("standings"), degree), usual)
    if not reader.keys:
        raise top["courses"].error("A degree needs at least one entry under 'courses'.")
    listed = top["requirements"].entries() if "requirements" in top else ()
    requirements = _requirements({key.text(): node for key, node in listed}, reader)
    courses = reader.courses({name for requirement in requirements for name in requirement.courses})
    if not (requirements or any(course.required for course in courses.values())):
        raise top["courses"].error("No course is required, so there is nothing to plan.")
    degree = with_grades(replace(degree, courses=courses, requirements=requirements))
    degree = replace(degree, courses={n: _with_every_rate(c, degree) for n, c in degree.courses.items()})
    try:
        domain = compile_degree(degree, root.file)
    except RuleError as error:
        raise (reader.keys | {key.text(): key for key, _ in listed})[error.name].error(error.cause) from error
    own = read_situations(top["situations"], domain) if "situations" in top else {}
    return replace(domain, situations={**domain.situations, **own})


def _settings(top: Mapping[str, Node]) -> Curriculum:
    usual = Curriculum({})
    seasons = tuple(seasons_in(top["seasons"])) if "seasons" in top else ()
    retakes = (
        one_of(top["retakes"], get_args(RetakeRule), "retake rule") if "retakes" in top else usual.retakes
    )
    passing = top.get("passing_grade")
    return replace(
        usual,
        **{key: top[key].words() for key in _WORDS if key in top},  # type: ignore[arg-type]
        seasons=seasons or usual.seasons,
        terms=up_to(top["terms"], limits.TERMS - 2) if "terms" in top else usual.terms,
        usual_load=between(top["usual_load"], 1, 200) if "usual_load" in top else usual.usual_load,
        max_load=up_to(top["max_load"], 1000) if "max_load" in top else usual.max_load,
        summer_load=between(top["summer_load"], 0, 200) if "summer_load" in top else usual.summer_load,
        passing_grade=one_of(passing, LETTERS[1:], "passing grade") if passing else usual.passing_grade,
        retakes=cast(RetakeRule, retakes),
        gpa_effect=_gpa_effect(top["gpa_effect"]) if "gpa_effect" in top else usual.gpa_effect,
    )


def _gpa_effect(node: Node) -> GpaEffect:
    found, usual = node.fields("mean", "spread", "observed", required=["slope"]), GpaEffect()
    return GpaEffect(
        between(found["slope"], GpaEffect.STEEPEST, 0),
        between(found["mean"], 0, 4.3) if "mean" in found else usual.mean,
        between(found["spread"], 0.1, 2.2) if "spread" in found else usual.spread,
        found["observed"].whole(0) if "observed" in found else None,
    )


def _years(node: Node | None, degree: Curriculum) -> dict[int, float]:
    """The credits of each year's standing: unless stated, its share of the usual loads."""
    years = {name: year for year, name in YEAR_NAMES.items() if year > 1}
    stated = node.fields(*years) if node else {}
    whole = degree.terms * degree.usual_load
    return {
        year: between(stated[name], 0, 2000) if name in stated else int(whole * (year - 1) / 4)
        for name, year in years.items()
    }


def _requirements(listed: Mapping[str, Node], reader: CourseReader) -> tuple[Requirement, ...]:
    requirements, sharing = [], []
    for label, node in listed.items():
        with node.noting():
            found = node.fields("courses", "credits", "shares_with", required=["from"])
            if ("courses" in found) == ("credits" in found):
                raise node.error("Say either how many 'courses' or how many 'credits' the requirement needs.")
            options: list[tuple[str, ...]] = []
            for option in found["from"].list():
                names = [name for item in option.list() for name in reader.named(item)]
                options += (
                    [tuple(dict.fromkeys(names))] if option.is_list and names else [(n,) for n in names]
                )
            others = found["shares_with"].list() if "shares_with" in found else []
            sharing += [(label, one_of(other, listed, "requirement")) for other in others]
            need = (
                up_to(found["courses"], limits.COURSES)
                if "courses" in found
                else between(found["credits"], 0.5, 2000)
            )
            unique = tuple(dict.fromkeys(options))
            requirements.append(
                Requirement(label, unique, need, "courses" if "courses" in found else "credits")
            )
    return tuple(with_sharing(requirements, sharing))


def _with_every_rate(course: Course, degree: Curriculum) -> Course:
    """Estimates the chance of any grade that a rule reads and the file doesn't give."""
    passing = degree.passing_grade
    read = sorted({g for g in (*course.grades, GOOD_GRADE) if not at_least(passing, g)}, key=LETTERS.index)

    def filled(rates: Rates) -> Rates:
        return replace(rates, at_least=tuple((grade, interpolated(rates, grade, passing)) for grade in read))

    after = course.dependence
    after = after and replace(after, after_good=filled(after.after_good), after_weak=filled(after.after_weak))
    return replace(course, rates=course.rates and filled(course.rates), dependence=after)
