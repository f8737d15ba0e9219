"""The rows that a degree adds to the table of request kinds, or puts in place of the general ones."""

from typing import Any

from tutor.dialogue.kind import Kind

# These also serve a hand-written domain with a `curriculum` key.
ON_ANY_COURSES: tuple[Kind[Any, Any], ...] = (
    # Courses
    # The record
)

ON_A_WHOLE_DEGREE: tuple[Kind[Any, Any], ...] = (
    # The advice and the plan
    # Edits
    # Grades
    # The adviser's desk
)
