"""What a row's grade and status say happened."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tutor.degree.grades import LETTERS, Status, letter, letter_worth, read_mark
from tutor.importers.spreadsheet import Row
from tutor.importers.spreadsheet.cells import as_meant

NO_GRADE = "no grade"

_NUMBER = re.compile(r"(\d{1,3}(?:[.,]\d+)?|[.,]\d+) ?(%?)")
_MOST_POINTS = 4.34
_TOPS = (5, 10, 20, 100)  # of the scales that scores come on
# How far each letter from D- up starts along the way from the pass mark to the top: from 60, B starts at 83.
_STEPS = (0, 0.075, 0.175, 0.25, 0.325, 0.425, 0.5, 0.575, 0.675, 0.75, 0.825, 0.925)
_EXAM = re.compile(r"(AP|IB|CLEP|A[- ]level)\b\W*[a-z]", re.I)
_EARNING: tuple[Status, ...] = ("passed", "in_progress", "transfer", "waived")


class Mark(NamedTuple):
    status: Status
    grade: str = ""
    said: str = ""  # where that is not the letter

    @property
    def is_failure(self) -> bool:
        return self.status not in _EARNING or self.grade == "F"


def number_in(text: str) -> float | None:
    found = _NUMBER.fullmatch(text)
    return float(found[1].replace(",", ".")) if found else None


@dataclass(frozen=True)
class Scale:
    """How the numbers among one file's grades are read."""

    kind: str = ""  # "points", "scores", or blank if there are none or they can't be read
    pass_mark: float = 0
    top: float = 100
    lowest_pass: str = LETTERS[1]

    @staticmethod
    def of(grades: Iterable[str], pass_mark: float | None, lowest_pass: str) -> "Scale":
        numbers = {text: number for text in grades if (number := number_in(text)) is not None}
        if not numbers:
            return Scale()
        highest, has_sign = max(numbers.values()), any("%" in text for text in numbers)
        if pass_mark is not None:
            tops = (top for top in (1, 4, *_TOPS) if top >= highest and top > pass_mark and not has_sign)
            return Scale("scores", pass_mark, next(tops, 100), lowest_pass)
        may_be_shares = highest <= 1 and not set(numbers.values()) <= {0, 0.67, 0.7, 1}
        return Scale("points" if highest <= _MOST_POINTS and not (has_sign or may_be_shares) else "")

    def mark(self, number: float) -> Mark | None:
        if self.kind == "points":
            return Mark("passed", letter_worth(number), f"{number:g}" if number % 1 else f"{number:.1f}")
        if not self.kind:
            return None
        said = f"{number:g}%" if self.top == 100 else f"{number:g}/{self.top:g}"
        if number < self.pass_mark:
            return Mark("failed", "F", said)
        along = (number - self.pass_mark) / (self.top - self.pass_mark) + 1e-9
        reached = sum(along >= step for step in _STEPS)
        return Mark("passed", LETTERS[max(reached, LETTERS.index(self.lowest_pass))], said)


def _worded(text: str) -> Mark | None:
    found = read_mark(text)
    return found and Mark(*found, "" if letter(text) == text.upper() or text.upper() == "W" else text)


def is_failing(text: str) -> bool:
    return bool((mark := _worded(text)) and mark.is_failure)


def _graded(row: Row, scale: Scale) -> Mark | None:
    text = row["grade"]
    if not as_meant(text):
        # A dash is how a grade still to come is shown, but "#N/A" is a lookup that failed.
        return Mark("withdrawn", said=NO_GRADE) if text.upper() in ("#N/A", "N/A", "NA") else None
    number, course = number_in(text), row.code or row["title"]
    if mark := _worded(text) if number is None else scale.mark(number):
        return mark
    if number is None:
        advice = "Use a letter, grade points, or P, W, IP (in progress), TR (transfer) or waived."
    else:
        advice = "If grades are scores, give the lowest that passes, as in --pass-mark 50."
    raise row.error(f"I don't know the grade '{text:.20}' for {course}. {advice}")


def mark_of(row: Row, scale: Scale) -> Mark | None:
    """None if the row gives no result. Where its cells disagree, the one that earns nothing decides."""
    mark, status = _graded(row, scale), _worded(row["status"])
    if row["status"] and not (status or mark):
        raise row.error(
            f"I don't know the status '{row['status']:.20}'. Use passed, failed, in progress or waived."
        )
    if mark and status:
        mark = _together(mark, status)
    mark = mark or status
    is_brought = "transfer" in row["term"].lower() or _EXAM.match(row.code or row["title"])
    if is_brought and (not mark or (mark.status == "passed" and not mark.is_failure)):
        return mark._replace(status="transfer") if mark else Mark("transfer")
    return mark


def _together(mark: Mark, status: Mark) -> Mark:
    """A registrar may leave a status such as "Enrolled" or "Completed" beside any grade."""
    if status.status == "waived":
        return status
    if mark.is_failure or (status.status in ("passed", "in_progress") and not status.is_failure):
        return mark
    return status if status.is_failure else mark._replace(status=status.status)
