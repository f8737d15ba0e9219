"""The names in a typed request, which may be written as a student would write them."""

from collections.abc import Iterable

from tutor.degree.codes import code_key
from tutor.degree.curriculum import Curriculum
from tutor.degree.grades import LETTERS, letter
from tutor.degree.matching import matcher_for
from tutor.errors import StateError, did_you_mean


def proper_name(curriculum: Curriculum, title: str, name: str) -> str:
    """`title` says what it is the name of."""
    courses = curriculum.courses.values()
    if title == "action" and name not in curriculum.by_action:
        return next((course.action for course in matcher_for(curriculum).named(name)), name)
    if title == "grade":
        return _among(title, letter(name) or name, LETTERS, key=False)
    if title == "requirement":
        return _among(title, name, requirement_labels(curriculum))
    if title in ("subject", "area"):  # one that the catalogue lacks simply finds no course
        known = (getattr(course, title) for course in courses)
        return next((each for each in known if code_key(each) == code_key(name)), name)
    return name


def requirement_labels(curriculum: Curriculum) -> list[str]:
    """Those of the lists to choose from, and of the kinds of slot."""
    slots = (course.slot for course in curriculum.courses.values() if course.slot)
    return list(dict.fromkeys([*(each.label for each in curriculum.requirements), *slots]))


def _among(title: str, name: str, known: Iterable[str], key: bool = True) -> str:
    options = list(known)
    if name in options:
        return name
    stem = code_key(name).removesuffix("s")
    close = [each for each in options if key and code_key(each).startswith(stem)]
    same = [each for each in close if code_key(each).removesuffix("s") == stem] or close
    if len(same) != 1:
        raise StateError(f"There is no {title} '{name}'.{did_you_mean(name, options)}")
    return same[0]
