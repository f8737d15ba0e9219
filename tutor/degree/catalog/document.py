"""A programme as the contents of a domain file."""

from collections.abc import Mapping
from dataclasses import asdict
from itertools import pairwise

from tutor import limits
from tutor.degree.catalog.aims import aim_defines, final_rewards, rewards
from tutor.degree.catalog.conditions import Conditions
from tutor.degree.catalog.entries import Entry
from tutor.degree.catalog.expressions import all_of, value_name, weighted
from tutor.degree.catalog.inference import counts_as_course
from tutor.degree.catalog.programme import Programme
from tutor.degree.catalog.rates import GOOD_GRADE, Odds
from tutor.degree.catalog.situations import situations
from tutor.degree.catalog.words import frames
from tutor.degree.curriculum import Needs, Settings
from tutor.degree.terms import SEASONS
from tutor.importers.domain_text import Identifiers

SETTINGS = Settings("credit_cap", "course_cap", "season", "term", "target")
# Names that no course may take.
RESERVED = (
    *asdict(SETTINGS).values(),
    *SEASONS,
    *("passed", "not_passed", "graduated", "on_time", "out_of_order", "weak_grades"),
    *("credits_done", "credits_taken", "courses_taken"),
)

_MOST_COURSES = 12


def document(programme: Programme, about: str, names: Identifiers) -> dict[str, object]:
    entries, seasons = programme.entries, programme.calendar.seasons
    conditions = Conditions(programme, names)
    twins = _earlier_twins(programme)
    actions = {entry.action: _action(entry, conditions, twins.get(name)) for name, entry in entries.items()}
    caps = ["credits_taken <= credit_cap", "courses_taken <= course_cap", *conditions.choice_caps()]
    most = max(_MOST_COURSES, *(len(entry.corequisites) + 1 for entry in entries.values()))
    steps = [f"{after} if season == {season} else " for season, after in pairwise(seasons)]
    return {
        "format": 1,
        "title": programme.title,
        "about": about,
        "step_name": "term",
        "variables": _variables(conditions, most),
        "start": {"target": programme.target, "credit_cap": programme.calendar.cap, "course_cap": most},
        "define": _defines(conditions),
        "dynamics": {"season": "".join(steps) + seasons[0], "term": "up(term)"},
        "actions": actions,
        "choose": {"min": 0, "max": most, "when": all_of(caps)},
        "end": "graduated",
        "plausible": [
            f"{conditions.unpassed(name)} or {conditions.holds(entry.needs, graded=False)}"
            for name, entry in entries.items()
            if entry.needs
        ],
        "rewards": rewards(programme.calendar.full_load),
        "final_rewards": final_rewards(),
        "frames": frames(conditions, names),
        "situations": situations(conditions),
        "curriculum": _curriculum(conditions),
    }


def _variables(conditions: Conditions, most: int) -> dict[str, object]:
    calendar = conditions.programme.calendar
    courses: dict[str, object] = dict.fromkeys(conditions.entries, "bool")
    for name, grades in conditions.grades.items():
        courses[name] = ["not_passed", "passed", *map(value_name, grades[1:])]
    return courses | {
        "season": list(calendar.seasons),
        "term": {"range": [1, limits.TERMS]},
        "target": {"range": [1, limits.TERMS - 2]},  # the count of terms stops at its top, which must be late
        "credit_cap": {"range": [1, max(calendar.cap, round(2 * calendar.full_load))]},
        "course_cap": {"range": [1, most]},
    }


def _defines(conditions: Conditions) -> dict[str, str]:
    programme, courses = conditions.programme, conditions.entries.values()
    standings = sorted(
        set(programme.standings.values()), key=lambda standing: (standing.credits, standing.name)
    )
    required = (conditions.passed(entry.name) for entry in courses if entry.required)
    return {
        "credits_done": weighted((entry.credits, conditions.passed(entry.name)) for entry in courses),
        "credits_taken": weighted((entry.credits, entry.action) for entry in courses),
        "courses_taken": weighted(
            (1, entry.action) for entry in courses if counts_as_course(entry, programme.entries)
        ),
        **aim_defines(conditions),
        **{
            s.name: f"term >= {s.term} or " * bool(s.term) + f"credits_done >= {s.credits}" for s in standings
        },
        **conditions.defines,
        "graduated": all_of([*required, *conditions.choices.met]),
        "on_time": "graduated and term <= target + 1",
    }


def _earlier_twins(programme: Programme) -> dict[str, str]:
    """For each slot, the action of the identical one before it. Taking them in order makes them one plan."""
    linked = {other for entry in programme.entries.values() for other in (*entry.before, *entry.corequisites)}
    linked |= {name for requirement in programme.requirements for name in requirement.courses}
    last: dict[object, str] = {}
    twins = {}
    for name in sorted(programme.entries, key=lambda name: -programme.priorities[name]):
        entry = programme.entries[name]
        if entry.slot and entry.required and not (entry.code or entry.corequisites or name in linked):
            kind = (entry.slot, entry.credits, entry.needs, entry.offered, programme.standings.get(name))
            if kind in last:
                twins[name] = last[kind]
            last[kind] = entry.action
    return twins


def _action(entry: Entry, conditions: Conditions, twin: str | None) -> dict[str, object]:
    programme = conditions.programme
    cases = [_case(entry, programme.rates.odds[entry.name], conditions)]
    if (
        influence := programme.rates.influences.get(entry.name)
    ) and influence.prerequisite in conditions.grades:
        after_good = {"if": conditions.passed(influence.prerequisite, GOOD_GRADE)}
        cases = [
            after_good | _case(entry, influence.after_good, conditions),
            _case(entry, influence.after_weak, conditions),
        ]
    wanted, rank = conditions.is_wanted(entry.name), programme.priorities[entry.name]
    partners = [programme.entries[other].action for other in entry.corequisites]
    return {
        "when": conditions.is_open(entry),
        "effects": {entry.name: cases if cases[0]["observed"] else cases[0]["then"]},
        "with": partners or ([twin] if twin else None),
        "priority": 0 if wanted == "false" else f"{rank} if {wanted} else 0" if wanted else rank,
    }


def _case(entry: Entry, odds: Odds, conditions: Conditions) -> dict[str, object]:
    """A retake never lowers the grade."""
    name, grades = entry.name, conditions.grades.get(entry.name)
    if not grades:
        outcomes = {"true": round(odds.of(conditions.programme.passing_grade), 4), "false": "rest"}
        return {"then": outcomes, "observed": odds.observed}
    values = [f"max({name}, {value})" for value in ("passed", *map(value_name, grades[1:-1]))]
    tails = [*(round(odds.of(grade), 4) for grade in grades), 0]
    shares = [round(tail - above, 4) for tail, above in pairwise(tails)]
    outcomes = dict(zip([*values, value_name(grades[-1])], shares, strict=True))
    return {"then": outcomes | {name: "rest"}, "observed": odds.observed}


def _needs(needs: Needs) -> object:
    if needs.course:
        return {"course": needs.course, "grade": needs.grade} if needs.grade else needs.course
    parts = [_needs(part) for part in needs.parts]
    return {"any": parts} if needs.any_of else parts


def _course(entry: Entry, conditions: Conditions) -> dict[str, object]:
    programme = conditions.programme
    odds, standing = programme.rates.odds[entry.name], programme.standings.get(entry.name)
    facts = {
        "action": entry.action if entry.action != f"take_{entry.name}" else "",
        "code": entry.code,
        "title": entry.title,
        "slot": entry.slot,
        "area": entry.area,
        "offered": [season for season in entry.offered if season in programme.calendar.seasons],
        "needs": _needs(entry.needs),
        "follows": entry.follows,
        "corequisites": entry.corequisites,
        "standing": standing and standing.name,
        "usual_term": entry.usual_term,
        "grades": conditions.grades.get(entry.name),
        "pass_rate": round(odds.of(programme.passing_grade), 4),
        "observed": odds.observed,
        "summer": entry.summer,
    }
    stated = {key: fact for key, fact in facts.items() if fact}
    return stated | {"credits": entry.credits, "required": None if entry.required else False}


def _curriculum(conditions: Conditions) -> Mapping[str, object]:
    programme = conditions.programme
    requirements = {
        requirement.label: {
            requirement.unit: requirement.need,
            "from": [option if len(option) > 1 else option[0] for option in requirement.options],
        }
        for requirement in programme.requirements
    }
    return {
        "passing_grade": programme.passing_grade,
        "on_time": "on_time",
        "rates_from": programme.rates.source or None,
        "settings": asdict(SETTINGS),
        "requirements": requirements or None,
        "courses": {name: _course(entry, conditions) for name, entry in programme.entries.items()},
    }
