"""The `curriculum` key of a domain file, which describes rules that the file itself spells out."""

from collections.abc import Collection, Sequence
from dataclasses import fields, replace

from tutor.degree.curriculum import Course, Curriculum, Rates, Requirement, Settings
from tutor.degree.document.values import between, one_of
from tutor.degree.grades import LETTERS
from tutor.degree.levels import with_levels, with_order_hints
from tutor.degree.links import with_sharing
from tutor.degree.needs import NOTHING, Needs, joined
from tutor.degree.plugin import Degree
from tutor.model.document import Node
from tutor.model.domain import Domain
from tutor.model.variables import Variable

_WORDS = ("code", "title", "slot", "area")
_COURSE_KEYS = (
    *_WORDS,
    *("action", "credits", "offered", "needs", "follows", "corequisites", "standing", "usual_term"),
    *("grades", "pass_rate", "observed", "summer", "required"),
)


def _each(node: Node | None, known: Collection[str], what: str) -> tuple[str, ...]:
    return tuple(one_of(entry, known, what) for entry in node.list()) if node else ()


def _needs(node: Node, names: Collection[str]) -> Needs:
    if node.is_list or node.is_empty:
        return joined([_needs(part, names) for part in node.list()])
    if node.is_text:
        return Needs(one_of(node, names, "course"))
    if choices := node.fields("any", "course", "grade").get("any"):
        return joined([_needs(part, names) for part in choices.list()], 1)
    found = node.fields(required=("course", "grade"))
    return Needs(one_of(found["course"], names, "course"), one_of(found["grade"], LETTERS, "grade"))


def _grades(node: Node | None, variable: Variable, owner: Node) -> tuple[str, ...]:
    grades = _each(node, LETTERS, "grade")
    wanted = len(variable.values) - 1
    rising = list(grades) == sorted(set(grades), key=LETTERS.index)
    if not rising or (len(grades) != wanted and (grades or wanted > 1)):
        raise (node or owner).error(
            f"'grades' must give the lowest letter of each value of {variable.name} after the first:"
            f" {wanted} in all, in rising order."
        )
    return grades


def _course(
    node: Node,
    variable: Variable,
    names: Collection[str],
    actions: Collection[str],
    defines: Collection[str],
    seasons: Collection[str] | None,
) -> Course:
    found = node.fields(*_COURSE_KEYS)
    action = found.get("action") or Node(node.file, node.line, f"take_{variable.name}")
    words = {key: found[key].words() if key in found else "" for key in _WORDS}
    offered = found.get("offered")
    observed = found["observed"].whole(0) if "observed" in found else None
    return Course(
        name=variable.name,
        action=one_of(action, actions, "action"),
        code=words["code"],
        title=words["title"],
        slot=words["slot"],
        area=words["area"],
        credits=between(found["credits"], 0, 1000) if "credits" in found else Course.credits,
        offered=_each(offered, seasons or [s.text() for s in offered.list()], "season") if offered else (),
        needs=_needs(found["needs"], names) if "needs" in found else NOTHING,
        stated_corequisites=tuple(
            (name, False) for name in _each(found.get("corequisites"), names, "course")
        ),
        follows=_each(found.get("follows"), names, "course"),
        corequisites=_each(found.get("corequisites"), names, "course"),
        standing_define=one_of(found["standing"], defines, "define") if "standing" in found else "",
        stated_term=found["usual_term"].whole(1) if "usual_term" in found else None,
        grades=_grades(found.get("grades"), variable, node),
        rates=Rates(between(found["pass_rate"], 0, 1), (), observed) if "pass_rate" in found else None,
        summer="summer" in found and found["summer"].truth(),
        required=found["required"].truth() if "required" in found else True,
    )


def _requirement(label: str, node: Node, names: Collection[str]) -> Requirement:
    found = node.fields("courses", "credits", required=("from",))
    options = tuple(_each(option, names, "course") for option in found["from"].list())
    if ("courses" in found) == ("credits" in found):
        raise node.error("Say either how many 'courses' or how many 'credits' the requirement needs.")
    if "courses" in found:
        return Requirement(label, options, found["courses"].whole(1))
    return Requirement(label, options, between(found["credits"], 0, 1000), "credits")


def _settings(node: Node | None, variables: Sequence[Variable]) -> Settings:
    named = {}
    for key, value in node.fields(*(setting.name for setting in fields(Settings))).items() if node else ():
        kind = "named" if key == "season" else "range"
        fitting = [variable.name for variable in variables if variable.kind == kind]
        named[key] = one_of(value, fitting, f"{kind} variable")
    return Settings(**named)


def with_curriculum(domain: Domain, node: Node) -> Domain:
    """The domain, extended with what the key says of its courses."""
    curriculum = _with_start(_read(node, domain), domain)
    if curriculum.settings.term:
        from tutor.degree.document.expanded import as_whole_degree

        if whole := as_whole_degree(domain, curriculum):
            return whole
    return replace(domain, extension=Degree(curriculum))


def _with_start(curriculum: Curriculum, domain: Domain) -> Curriculum:
    """The calendar and the credit cap, where variables hold them."""
    settings, start = curriculum.settings, domain.values(domain.start)
    seasons = domain.variables[domain.column_at[settings.season]].values if settings.season else ()
    return replace(
        curriculum,
        title=domain.title,
        seasons=tuple(map(str, seasons)) or curriculum.seasons,
        terms=int(start.get(settings.target, curriculum.terms)),
        max_load=int(start.get(settings.credit_cap, curriculum.max_load)),
    )


def _read(node: Node, domain: Domain) -> Curriculum:
    """Checks the key's names against the domain's own."""
    variables, actions, defines = domain.variables, domain.action_at, domain.rules.defines
    found = node.fields(
        "requirements", "settings", "passing_grade", "on_time", "rates_from", "contact", required=["courses"]
    )
    by_name = {variable.name: variable for variable in variables}
    settings = _settings(found.get("settings"), variables)
    seasons = [str(value) for value in by_name[settings.season].values] if settings.season else None
    entries = {one_of(key, by_name, "variable"): value for key, value in found["courses"].entries()}
    listed = found["requirements"].items() if "requirements" in found else ()
    passing = found.get("passing_grade")
    courses = {
        name: _course(entry, by_name[name], entries, actions, defines, seasons)
        for name, entry in entries.items()
    }
    # The domain's own rules decide whether a course counts twice, and the key can't say that it doesn't.
    requirements = [_requirement(label, entry, entries) for label, entry in listed]
    return Curriculum(
        courses=with_order_hints(with_levels(courses)) if courses else {},
        requirements=tuple(with_sharing(requirements, [[label for label, _ in listed]])),
        settings=settings,
        passing_grade=one_of(passing, LETTERS[1:], "passing grade") if passing else Curriculum.passing_grade,
        on_time=one_of(found["on_time"], defines, "define") if "on_time" in found else "",
        contact=found["contact"].words() if "contact" in found else "",
        rates_from=found["rates_from"].words() if "rates_from" in found else "",
    )
