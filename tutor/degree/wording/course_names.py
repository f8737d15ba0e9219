"""Courses and slots, as a sentence names them."""

import re
from collections.abc import Iterable

from tutor.degree.curriculum import Course
from tutor.language.grammar import counted, listing

_LONGEST_ABBREVIATION = 5


def course_names(courses: Iterable[Course], most: int | None = None, determiner: str = "any") -> str:
    """Identical slots are said once: "CS 125 and any two free electives"."""
    groups: dict[str, list[Course]] = {}
    for course in courses:
        groups.setdefault(course.label, []).append(course)
    return listing((_course_name(group[0], len(group), determiner) for group in groups.values()), most=most)


def _course_name(course: Course, count: int, determiner: str) -> str:
    if course.code or not course.slot:
        return course.label if count == 1 else f"{course.label} (×{count})"
    if re.search(r"\d", course.slot):  # a code in all but name
        return course.slot if count == 1 else f"{course.slot} (×{count})"
    kind = " ".join(word.lower() if _is_plain(word) else word for word in course.slot.split())
    noun = re.sub(r"(elective|course|lab|seminar)s$", r"\1", kind)
    noun += "" if noun.endswith(("elective", "course", "lab", "seminar")) else " course"
    return f"{determiner} {noun if determiner and count == 1 else counted(count, noun)}".lstrip()


def _is_plain(word: str) -> bool:
    """Whether its capitals mean nothing, unlike those of "II" and "PSY"."""
    is_shouted = word.isupper() and len(word) > _LONGEST_ABBREVIATION
    return len(word) > 1 and (word.istitle() or is_shouted)
