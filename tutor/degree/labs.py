"""Labs, and the shorthand for a lecture with its lab: `CS 101/L`, `CS 101/101L`, `CHEM 102/103`."""

import re
from collections.abc import Mapping

from tutor.degree.codes import code_key
from tutor.degree.curriculum import Course

_LAB = re.compile(r"\b(labs?|lab[a-z]+ory|recitation)\b", re.I)
_PAIR = re.compile(
    r"\b(?P<lecture>(?P<subject>[a-z]{2,}[ -]?)\d+[a-z]?) ?"
    r"(?:[/&+] ?L(?:ab)?|/ ?(?P<other>[a-z]{2,}[ -]?)?(?P<number>\d+[a-z]{0,2}))\b",
    re.I,
)


def is_lab(course: Course) -> bool:
    return course.credits <= 2 and bool(_LAB.search(course.title) or re.search(r"\d\w*L$", course.code, re.I))


def with_pairs_spelt(text: str, courses: Mapping[str, Course], form: str) -> str:
    """Puts the two codes of each pair into `form`. `courses` are by `code_key`."""

    def spelt(found: re.Match[str]) -> str:
        lecture = found["lecture"]
        lab = (found["other"] or found["subject"]) + found["number"] if found["number"] else f"{lecture}L"
        first, second = courses.get(code_key(lecture)), courses.get(code_key(lab))
        if first and first is courses.get(code_key(found[0])):  # one row lists them both
            return found[0]
        is_pair = code_key(lab) == code_key(f"{lecture}L") or (
            first and second and is_lab(second) and not is_lab(first)
        )
        return form.format(lecture, lab) if is_pair else found[0]

    return _PAIR.sub(spelt, text)
