"""The frames of an imported degree: course, then slot or area, then course in general."""

from collections import Counter

from tutor.degree.catalog.conditions import Conditions
from tutor.degree.catalog.entries import Entry, Report
from tutor.degree.catalog.expressions import value_name
from tutor.degree.catalog.programme import Programme
from tutor.degree.catalog.rates import GOOD_GRADE
from tutor.degree.catalog.standing import Standing
from tutor.importers.domain_text import Identifiers

Frame = dict[str, object]

_SETTINGS = {
    "season": ("season", ["semester", "time of year"], "The season of the coming term."),
    "term": ("term", ["term number"], "The coming term, counted from 1."),
    "target": (
        "target term",
        ["target", "target date", "deadline"],
        "The last term in which graduating is on time.",
    ),
    "credit_cap": (
        "credit cap",
        ["credit limit", "max credits", "credits per term"],
        "The most credits that you take in a term.",
    ),
    "course_cap": (
        "course cap",
        ["course limit", "max courses", "courses per term"],
        "The most courses that you take in a term. A lecture and its lab count as one.",
    ),
}
_REWARDS = {
    "time": (
        "time to graduate",
        ["time", "speed", "graduating early", "finishing fast"],
        "Every further term counts against a plan.",
    ),
    "timely": (
        "graduating on time",
        ["on time", "finishing on time"],
        "Graduating by your target term counts for as much as a term saved.",
    ),
    "workload": (
        "workload",
        ["load", "stress", "heavy terms", "free time"],
        "Heavy terms count against a plan. They are also riskier than the pass rates show.",
    ),
    "grades": (
        "grades",
        ["GPA", "marks", "easy courses"],
        f"Each expected grade below {GOOD_GRADE} counts a little against a plan.",
    ),
    "order": (
        "the usual order",
        ["order", "sequence"],
        "First-year courses, gateways and the next part of a sequence are best not put off, and electives are"
        " best spread over the degree.",
    ),
}
_DEFINES = {
    "graduated": ("graduating", ["graduate", "graduation", "finish", "finishing the degree"]),
    "on_time": ("graduating on time", ["on time", "finish on time", "graduate on time"]),
    "credits_done": ("credits passed", ["credits earned"]),
    "credits_taken": ("credits this term", []),
    "courses_taken": ("courses this term", []),
    "weak_grades": (f"expected grades below {GOOD_GRADE}", []),
}


def about(programme: Programme, report: Report) -> str:
    calendar = programme.calendar
    size = (
        f"A degree of {calendar.total:g} credits, to finish in {programme.target} terms at up to"
        f" {calendar.cap} credits a term."
    )
    load = "Pass rates are course averages that ignore load, so a heavy term is riskier than it looks here."
    return " ".join([size, programme.facts.get("about", ""), *report.caveats, load])


def frames(conditions: Conditions, names: Identifiers) -> dict[str, dict[str, Frame]]:
    programme = conditions.programme
    root, result, degree = names.new("course"), names.new("course_result"), names.new("degree")
    actions: dict[str, Frame] = {
        root: {
            "label": "course",
            "about": "A course that you don't pass can be taken again.",
            "affects": [degree],
        }
    }
    components: dict[str, Frame] = {
        degree: {"label": "degree", "about": f"The degree takes {programme.calendar.total:g} credits."}
    }
    variables: dict[str, Frame] = {result: {"label": "course result", "of": degree}}
    concepts: dict[tuple[str, str], str] = {}

    def concept(kind: str, label: str, above: str, frame: Frame) -> str:
        if (kind, label) not in concepts:
            concepts[kind, label] = names.new(f"{label[:40]}_{kind}".lower())
            actions[concepts[kind, label]] = {"is_a": above, **frame}
        return concepts[kind, label]

    slots = Counter(entry.slot for entry in programme.entries.values())
    for name, entry in programme.entries.items():
        above = root
        if area := entry.area or ("" if entry.slot else entry.code.removesuffix(entry.number).strip(" -")):
            aliases = [area] if entry.area else None
            above = concept("course", area, above, {"label": f"{area} course", "aliases": aliases})
        if entry.slot and slots[entry.slot] > 1:
            count = f"The degree has {slots[entry.slot]} such slots, and any of them will do."
            above = concept("slot", entry.slot, above, {"label": entry.slot, "about": count})
        aliases = [entry.title] if entry.title not in ("", entry.label) else None
        actions[entry.action] = {
            "is_a": above,
            "label": entry.label,
            "aliases": aliases,
            "about": " ".join([_about(entry), *_cautions(entry)]),
        }
        variables[name] = {
            "is_a": result,
            "label": entry.label,
            "aliases": aliases,
            **_values(name, conditions),
        }
    variables[result] |= {
        "values": {"true": ["passed", "done"], "false": ["not passed"], "not_passed": ["not passed"]},
        "phrases": {"true": "{label} passed", "false": "{label} not passed"},
    }
    variables |= {name: _frame(*words) | {"setting": True} for name, words in _SETTINGS.items()}
    defines = {name: _frame(*words) for name, words in _DEFINES.items()}
    defines |= {name: _frame(label) for name, label in conditions.labels.items()}
    defines |= {standing.name: _standing(standing) for standing in programme.standings.values()}
    rewards = {name: _frame(*words) for name, words in _REWARDS.items()}
    return {
        "actions": actions,
        "components": components,
        "variables": variables,
        "rewards": rewards,
        "defines": defines,
    }


def _frame(label: str, aliases: list[str] | None = None, about: str | None = None) -> Frame:
    return {"label": label, "aliases": aliases or None, "about": about}


def _about(entry: Entry) -> str:
    credits = f"{entry.credits:g} credit{'s' * (entry.credits != 1)}"
    if entry.slot:
        return f"{entry.slot} is a slot of {credits}, for a course of your choice."
    return (
        f"{entry.label} is {entry.title}, {credits}."
        if entry.code and entry.title
        else f"{entry.label} is {credits}."
    )


def _cautions(entry: Entry) -> list[str]:
    summer = "It runs in the summer, so it is listed with the term before that."
    unchecked = f"I can't check all that the catalogue asks for it: “{entry.wording.rstrip('.')}”."
    return [text for text, applies in ((summer, entry.summer), (unchecked, entry.wording)) if applies]


def _values(name: str, conditions: Conditions) -> Frame:
    if not (grades := conditions.grades.get(name)):
        return {}
    labels = {"not_passed": "not passed", "passed": f"passed below {grades[1]}"}
    labels |= {value_name(grade): f"passed with {grade} or better" for grade in grades[1:]}
    return {
        "values": {value: [label] for value, label in labels.items()},
        "phrases": {value: f"{{label}} {label}" for value, label in labels.items()},
    }


def _standing(standing: Standing) -> Frame:
    if standing.is_inferred:
        return _frame(
            standing.label,
            about="This is inferred from the course's level or title; an adviser may waive it.",
        )
    if standing.term:
        return _frame(
            standing.label, about=f"You reach it in term {standing.term}, or with {standing.credits} credits."
        )
    return _frame(standing.label)
