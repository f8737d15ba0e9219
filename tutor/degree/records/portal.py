"""A transcript as a student copies it from a portal: terms as headings, and a course on each line."""

import re
from collections import Counter
from collections.abc import Sequence

from tutor import limits
from tutor.degree.attempts import Attempt
from tutor.degree.grades import POINTS, letter
from tutor.degree.records.marks import NO_GRADE, Mark, Scale, is_failing, mark_of, number_in
from tutor.degree.records.portal_lines import (
    MOST_CELLS,
    TOTALS,
    Line,
    course_lines,
    starts_a_transcript,
    tail,
)
from tutor.degree.records.sheet import Layout, Records, StudentRecord, with_blanks_settled
from tutor.degree.wording import reading
from tutor.errors import DomainError, TooLargeError, TutorError
from tutor.importers.spreadsheet import Row
from tutor.importers.spreadsheet.cells import as_meant, as_shown

_LIKE_A_COURSE = re.compile(r"[A-Z]{2}[ -]?\d{3,4}(?!\d).*[a-zA-Z]|[a-zA-Z].*\b\d\.\d+\b")
_MOST_CREDITS = 30


def is_transcript(text: str) -> bool:
    """Whether it has lines that are courses with their grades or credits."""
    rows = sum(bool(tail(line.rest)[1]) for line in course_lines(text[: limits.PASTED_CHARACTERS]))
    return rows > 1 or (rows == 1 and any(map(starts_a_transcript, text.splitlines())))


def read_portal_text(text: str, source: str, layout: Layout, lowest_pass: str) -> Records:
    if len(text) > limits.PASTED_CHARACTERS:
        raise TooLargeError(f"{source} is over the limit of {limits.PASTED_CHARACTERS:,} characters.")
    lines = list(course_lines(text))
    rows = _rows(lines, source, layout.pass_mark is not None)
    if not any(row["grade"] or row["status"] or row["term"] for row in rows):
        raise TutorError(
            f"I found no grades in {source}. Each course needs a line such as: CS 101 Programming 4.0 B+"
        )
    scale, attempts = Scale.of({row["grade"] for row in rows}, layout.pass_mark, lowest_pass), []
    for line, row in zip(lines, rows, strict=True):
        status, grade, said = mark_of(row, scale) or Mark("in_progress", said=NO_GRADE)
        credits = row.amount("credits", "credits")
        attempts.append(Attempt(line.code, status, grade, line.term, credits, row["title"], mark=said))
    read = {line.number for line in lines}
    skipped = [
        as_shown(line)
        for number, line in enumerate(text.splitlines(), 1)
        if number not in read and _LIKE_A_COURSE.search(line) and not TOTALS.search(line)
    ]
    return Records([StudentRecord(attempts=with_blanks_settled(attempts))], reading.lines_not_read(skipped))


def _shape(tokens: Sequence[str]) -> str:
    return "".join("g" if number_in(token) is None else "n" for token in tokens)


def _with_one_grade(shape: str) -> set[str]:
    parts = (shape[start:end] for end in range(min(len(shape), MOST_CELLS) + 1) for start in range(end))
    return {part for part in parts if part.count("g") == 1}


def _starts_with_points(tails: Sequence[Sequence[str]]) -> bool:
    """Whether the first number of each line is what its letter is worth, and not its credits."""
    graded = [
        (POINTS[grade], numbers)
        for tokens in tails
        if (grade := next(filter(None, map(letter, tokens)), None))
        if (numbers := [number for token in tokens if (number := number_in(token)) is not None])
    ]
    is_telling = any(points not in (3, 4) for points, _ in graded)
    return is_telling and all(len(each) > 1 and abs(each[0] - points) < 0.05 for points, each in graded)


def _rows(lines: Sequence[Line], source: str, has_scores: bool) -> list[Row]:
    """A title may end as a grade or a number does ("Physics A", "Calculus 2"), so the usual line decides."""
    tails = [tail(line.rest) for line in lines]
    shapes = Counter(part for _, tokens in tails for part in _with_one_grade(_shape(tokens)))
    usual = max(sorted(shapes), key=lambda shape: (shapes[shape] * len(shape), len(shape)), default="")
    rows, has_points = [], _starts_with_points([tokens for _, tokens in tails])
    for line, (title, tokens) in zip(lines, tails, strict=True):
        if "|" not in line.rest and usual:
            title, tokens = _with_title_whole(title, tokens, usual, line.section not in ("", "transfer"))
        marks = [token.strip("()[]#") for token in tokens if number_in(token) is None and as_meant(token)]
        numbers = [token for token in tokens if number_in(token) is not None]
        numbers = numbers[bool(has_points and marks and letter(marks[0])) :]
        if not shapes and len(numbers) > 1 and line.section != "in progress":
            marks, numbers = _numeric_grade(
                numbers, has_scores, DomainError(source, line.number, _NO_LETTERS)
            )
        cells = {
            "code": line.code,
            "title": title,
            "grade": _grade_among(marks, line, source),
            "credits": next((each for each in numbers if (number_in(each) or 0) <= _MOST_CREDITS), ""),
            "status": line.section if line.section != "transfer" else "",
            "term": line.section if line.section == "transfer" else "",
        }
        rows.append(Row(source, line.number, cells, line.code))
    return rows


def _grade_among(marks: Sequence[str], line: Line, source: str) -> str:
    """The first, unless it is a midterm's. Later ones may be a class's average, or flags such as E."""
    if len(marks) > 1 and re.search(r"\b(mid\W?term|interim)\b.*\b(final|grade)\b", line.columns, re.I):
        return marks[1]
    if len(marks) > 1 and len(marks[0]) > 3 and not is_failing(marks[0]):
        return marks[1]  # after a status, such as "Completed"
    if {"F", "W"} & set(marks[1:]) and not is_failing(marks[0]):
        both = " or ".join(marks[:3])
        raise DomainError(
            source,
            line.number,
            f"I can't tell whether the grade in {line.code} is {both}. Keep only the final one.",
        )
    return next(iter(marks), "")


_NO_LETTERS = (
    "I can't tell which number here is the grade. If grades are scores, give --pass-mark. Otherwise put the"
    " courses in a spreadsheet, with columns headed Course and Grade."
)


def _numeric_grade(numbers: list[str], has_scores: bool, unsure: DomainError) -> tuple[list[str], list[str]]:
    scores = [each for each in numbers if "%" in each or (number_in(each) or 0) > _MOST_CREDITS]
    if not has_scores or len(scores) > 1:
        raise unsure
    score = scores[0] if scores else numbers[-1]
    return [score], [each for each in numbers if each is not score]


def _with_title_whole(title: str, tokens: list[str], usual: str, is_ungraded: bool) -> tuple[str, list[str]]:
    shape = _shape(tokens)
    if is_ungraded or (usual.startswith("n") and "ng" not in shape):
        extra = len(shape) - len(shape.lstrip("g")) if "n" in shape else 0
    else:
        extra = max(shape.rfind(usual), 0)
    return " ".join([title, *tokens[:extra]]).strip(), tokens[extra:]
