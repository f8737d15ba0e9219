"""The rewards of a degree: graduating soon and on time; and less so, grades, workload and order."""

import math
from collections.abc import Iterable

from tutor.degree.catalog.conditions import Conditions
from tutor.degree.catalog.entries import Entry
from tutor.degree.catalog.expressions import weighted
from tutor.degree.catalog.inference import counts_as_course, is_introductory
from tutor.degree.catalog.rates import GOOD_GRADE

_TERM_COST = 20
# More than a better fit under the credit cap can gain, so that the order is not traded for one.
_ORDER_COST = 4
_GATEWAY_WEIGHT, _SEQUEL_WEIGHT = 2, 1
_SLOTS_AT_ONCE = 2
_SLOT_LEEWAY = 2  # how many terms ahead of the usual plan a slot may be filled


def aim_defines(conditions: Conditions) -> dict[str, str]:
    odds, courses = conditions.programme.rates.odds, conditions.entries.values()
    return {
        "weak_grades": weighted(
            (round(1 - odds[entry.name].of(GOOD_GRADE), 3), entry.action) for entry in courses
        ),
        "out_of_order": " + ".join(
            [
                *_passed_over(conditions),
                *_put_off(conditions),
                *_behind_plan(conditions),
                *_premature(conditions),
                *_crowded(conditions),
            ]
        )
        or "0",
    }


def rewards(full_load: float) -> dict[str, object]:
    return {
        "time": [{"reward": -_TERM_COST, "label": "a term of study"}],
        "workload": [
            {"if": f"credits_taken > {full_load * 17 / 15:g}", "reward": -1.5, "label": "a very heavy term"},
            {"if": f"credits_taken > {full_load:g}", "reward": -0.5, "label": "a heavy term"},
        ],
        "grades": [{"reward": "-weak_grades", "label": f"grades below {GOOD_GRADE}"}],
        "order": [{"reward": f"-{_ORDER_COST} * out_of_order", "label": "a course out of its usual order"}],
    }


def final_rewards() -> dict[str, object]:
    return {"timely": [{"if": "on_time", "reward": _TERM_COST, "label": "graduating on time"}]}


def _passed_over(conditions: Conditions) -> list[str]:
    """Counts the gateways and the sequels that are open but not taken."""
    selection = conditions.programme.selection
    weights = dict.fromkeys(selection.sequels, _SEQUEL_WEIGHT)
    weights |= dict.fromkeys(selection.gateways, _GATEWAY_WEIGHT)
    return [
        weighted([(weights[name], f"{conditions.is_open(entry)} and not {entry.action}")])
        for name, entry in conditions.entries.items()
        if name in weights
    ]


def _put_off(conditions: Conditions) -> list[str]:
    """Counts the first-year courses put off: the first term's at once, and the others after a term."""
    calendar, entries = conditions.programme.calendar, conditions.entries
    return _counted(
        ">=",
        (
            ((term - 0.3) * calendar.load * (term > 1), _left_out(entry, conditions), 1)
            for entry in entries.values()
            if (term := entry.usual_term) and term <= calendar.terms / 2
            if entry.name not in conditions.programme.selection.gateways
            if entry.required and is_introductory(entry) and counts_as_course(entry, entries)
        ),
    )


def _behind_plan(conditions: Conditions) -> list[str]:
    """Counts, in full terms' worth, the courses left past the term that the file gives them."""
    calendar = conditions.programme.calendar
    return _counted(
        ">=",
        (
            (
                max(term - 1.3, 0) * calendar.load,
                _left_out(entry, conditions),
                entry.credits / calendar.full_load,
            )
            for entry in conditions.entries.values()
            if entry.required and entry.has_stated_term and (term := entry.usual_term)
        ),
    )


def _left_out(entry: Entry, conditions: Conditions) -> str:
    return f"{conditions.unpassed(entry.name)} and not {entry.action}"


def _premature(conditions: Conditions) -> list[str]:
    """Counts the slots, and the courses that no prerequisite holds back, taken long before their time."""
    load = conditions.programme.calendar.load
    return _counted(
        "<",
        (
            ((early - 1.3) * load, entry.action, 1)
            for entry in conditions.entries.values()
            if (entry.slot or (entry.level > 1 and not entry.before))
            if (early := (entry.usual_term or 0) - (_SLOT_LEEWAY if entry.slot else 1)) > 1
        ),
    )


def _crowded(conditions: Conditions) -> list[str]:
    """Counts, at half weight, a term's slots of one kind beyond the usual share."""
    kinds: dict[str, list[tuple[float, str]]] = {}
    for entry in conditions.entries.values():
        kinds.setdefault(entry.slot, []).append((1, entry.action))
    terms = conditions.programme.calendar.terms
    shares = {slot: max(_SLOTS_AT_ONCE, math.ceil(len(same) / terms)) for slot, same in kinds.items() if slot}
    return [
        f"0.5 * max(0, {weighted(kinds[slot])} - {share})"
        for slot, share in shares.items()
        if len(kinds[slot]) > share
    ]


def _counted(comparison: str, cases: Iterable[tuple[float, str, float]]) -> list[str]:
    """The weights of the conditions that hold, each only on one side of its number of credits."""
    by_credits: dict[int, list[tuple[float, str]]] = {}
    for credits, condition, weight in cases:
        by_credits.setdefault(round(credits), []).append((round(weight, 2), condition))
    return [
        f"(credits_done {comparison} {credits}) * ({weighted(terms)})" if credits else weighted(terms)
        for credits, terms in sorted(by_credits.items())
    ]
