"""The rows that a degree adds to the table of request kinds, or puts in place of the general ones."""

from typing import Any

from tutor.degree.answers import programme, sheet
from tutor.degree.requests import desk
from tutor.degree.wording import manners as manner_words
from tutor.degree.wording import programme as programme_words
from tutor.degree.wording import sheet as sheet_words
from tutor.dialogue.answers import manners
from tutor.dialogue.kind import Kind
from tutor.language.request import talk

# These also serve a hand-written domain with a `curriculum` key.
ON_ANY_COURSES: tuple[Kind[Any, Any], ...] = (
    Kind(talk.Decline, manners.decline, manner_words.declined),
    # Courses
    # The record
)

ON_A_WHOLE_DEGREE: tuple[Kind[Any, Any], ...] = (
    Kind(talk.Help, manners.help_, manner_words.helped, "What can be asked", ["help"]),
    # The advice and the plan
    # Edits
    # Grades
    # The adviser's desk
    Kind(
        desk.OtherProgramme,
        programme.other_programme,
        programme_words.programme_changed,
        "Another major, or a minor",
        ["what if I add a statistics minor?"],
        "degree",
    ),
    Kind(desk.ShowBoard, sheet.show_board, sheet_words.written, "The board", ["show the board"]),
    Kind(
        desk.MakeSheet,
        sheet.make_sheet,
        sheet_words.written,
        "A sheet to take away",
        ["print my plan"],
        "degree",
    ),
)
