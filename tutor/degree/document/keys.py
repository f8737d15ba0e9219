"""What a degree file leaves out, because it follows from a course's key or from the other entries."""

import re

from tutor.degree.curriculum import Course, Rates
from tutor.degree.grades import LETTERS

_COPY = re.compile(r" \(\d+\)$")
PLAIN_CODE = re.compile(r"[A-Z]{2,} \d+[A-Z]*")


def implied_by(key: str, is_slot: bool) -> Course:
    """A key is a slot's name, a code or a title. "(2)" tells it from an earlier one."""
    label = _COPY.sub("", key)
    if is_slot:
        return Course("", "", title=label, slot=label)
    return Course("", "", code=label) if re.search(r"\d", label) else Course("", "", title=label)


def scaled(usual: Rates, passing: float) -> Rates:
    """The usual spread of passing grades, under another pass rate."""
    higher = tuple((grade, round(rate * passing / usual.passing, 4)) for grade, rate in usual.at_least)
    return Rates(passing, higher)


def interpolated(rates: Rates, grade: str, passing_grade: str) -> float:
    """The chance of a grade or better, taking the letters between two known ones to be equally likely."""
    known = {LETTERS.index(g): rate for g, rate in ((passing_grade, rates.passing), *rates.at_least)}
    known[len(LETTERS)], at = 0, LETTERS.index(grade)
    if at in known:
        return known[at]
    below, above = max(place for place in known if place < at), min(place for place in known if place > at)
    return round(known[below] + (known[above] - known[below]) * (at - below) / (above - below), 4)
