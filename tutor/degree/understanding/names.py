"""The names of a curriculum's courses, subjects, requirements and columns."""

import re
from collections.abc import Collection, Iterator

from tutor.degree.codes import code_keys
from tutor.degree.curriculum import Course, Curriculum
from tutor.language.understanding.english import bare, listed_words, split, stem, word_class
from tutor.language.understanding.senses import Sense


def course_sense(course: Course) -> Sense:
    return Sense("action", "actions", course.action, own_mask="REQ" if course.slot else "COURSE")


def curriculum_names(curriculum: Curriculum, subjects: Collection[str]) -> Iterator[tuple[Sense, str]]:
    for course in curriculum.courses.values():
        initials = "" if course.slot else _initials(course.title)
        initials = "" if initials.strip() in subjects else initials
        joined = re.sub(r"(?i)\b(pre|micro|macro|bio)[ -](?=\w)", r"\1", course.title).casefold()
        crossed = code_keys(course.code)[1:]
        yield from (
            (course_sense(course), text)
            for text in (course.code, course.title, course.slot, initials, joined, *crossed)
        )
        if course.subject:
            yield Sense("other", "actions", course.subject, own_mask="SUBJ"), course.subject
        for heading, _ in course.details:
            yield Sense("other", "defines", heading, own_mask="COLUMN"), heading
    for requirement in curriculum.requirements:
        words = split(requirement.label)
        short = [word for word in words if stem(word) not in ("elect", "requir", "cours")]
        for text in (words, short, [*short, "elective"] if short else []):
            yield Sense("other", "actions", requirement.label, own_mask="REQ"), " ".join(text)


def _initials(title: str) -> str:
    """As "AI" or "A&P 2", unless they spell a word."""
    words = bare(split(title))
    part = "1" if words[-1:] == ("i",) else stem(words[-1]) if words and stem(words[-1]).isdecimal() else ""
    kept = [word for word in words[: -1 if part else None] if word not in word_class("filler")]
    if len(kept) == 3 and kept[1] == "and":
        return f"{kept[0][0]} and {kept[2][0]} {part}"
    letters = "".join(word[0] for word in kept if word != "and")
    return f"{letters} {part}" if 2 <= len(letters) <= 4 and letters not in listed_words() else ""
