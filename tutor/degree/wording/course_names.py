"""Courses and slots, as a sentence names them."""

import re
from collections.abc import Iterable

from tutor.degree.curriculum import Course
from tutor.language.grammar import counted, listing

_LONGEST_ABBREVIATION = 5
_PROPER = ("African", "American", "Asian", "English", "European", "French", "German", "Latin", "Spanish")


def course_names(courses: Iterable[Course], most: int | None = None, determiner: str = "any") -> str:
    """Identical slots are said once: "CS 125 and any two free electives"."""
    groups: dict[str, list[Course]] = {}
    for course in courses:
        groups.setdefault(course.label, []).append(course)
    return listing((_course_name(group[0], len(group), determiner) for group in groups.values()), most=most)


def _course_name(course: Course, count: int, determiner: str) -> str:
    if course.code or not course.slot:
        return course.label if count == 1 else f"{course.label} (×{count})"
    if re.fullmatch(r"[A-Z]+ \d[A-Z]", course.slot):  # a category's code
        return f"{determiner} {counted(count, f'{course.slot} course')}".lstrip()
    if re.search(r"\d", course.slot):  # a code in all but name
        return course.slot if count == 1 else f"{course.slot} (×{count})"
    kind = " ".join(word.lower() if _is_plain(word) else word for word in course.slot.split())
    kind = re.sub(r" requirements?$", "", kind)
    kind = re.sub(r"\b(ELECT?|elect?)\.?( courses?)?$", "elective", kind)
    noun = re.sub(r"(elective|course|lab|seminar)s$", r"\1", kind).replace("elective course", "elective")
    noun += "" if noun.endswith(("elective", "course", "lab", "seminar")) else " course"
    if "," in noun:  # or it would read as several items of the list that it is in
        noun = "“{}” {}".format(*noun.rsplit(" ", 1))
    return f"{determiner} {noun if determiner and count == 1 else counted(count, noun)}".lstrip()


def _is_plain(word: str) -> bool:
    """Whether its capitals mean nothing, unlike those of "II" and "PSY"."""
    is_shouted = word.isupper() and (len(word) > _LONGEST_ABBREVIATION or word in ("AND", "OR", "OF"))
    is_initials = bool(re.fullmatch(r"([A-Z]\.)+", word))
    return len(word) > 1 and not is_initials and (word.istitle() or is_shouted) and word not in _PROPER
