"""Which of a curriculum's placeholders any course may fill."""

import re

from tutor.degree.curriculum import Course

_FREE_SLOT = re.compile(
    r"((free|general|open|unrestricted|university|any) )?electives?( courses?| credits?)?( #?\d{1,2})?", re.I
)


def is_free_slot(course: Course) -> bool:
    """Whether any course at all fills it."""
    return bool(_FREE_SLOT.fullmatch(course.slot))
