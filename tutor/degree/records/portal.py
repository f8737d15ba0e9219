"""A transcript as a student copies it from a portal: terms as headings, and a course on each line."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from operator import itemgetter

from tutor import limits
from tutor.degree.attempts import Attempt
from tutor.degree.grades import POINTS, letter, read_mark
from tutor.degree.records.marks import NO_GRADE, Mark, Scale, mark_of, number_in
from tutor.degree.records.sheet import Layout, Records, StudentRecord, is_term_heading, with_blanks_settled
from tutor.degree.terms import Term, read_term
from tutor.degree.wording import reading
from tutor.errors import DomainError, TooLargeError, TutorError
from tutor.importers.spreadsheet import Row
from tutor.importers.spreadsheet.cells import as_meant, as_shown

_SEASON = r"(?i:fall|autumn|winter|spring|summer)"
_TERM = re.compile(
    rf"\b({_SEASON}[a-zA-Z ,|]{{0,12}}(?:[12] )?\d{{4}}(?:[-/]\d{{2,4}})?"
    rf"|\d{{4}}(?:[-/]\d{{2,4}})?[ |]+{_SEASON}"
    r"|(?:20)?\d\d/?(?:FA|WI|SP|SU))\b"
)
_CODE = re.compile(
    r"(?!GPA|PAGE|TERM|YEAR|ID\b)([A-Z][A-Z&]+(?: [A-Z]{1,4})?|[A-Z][a-z]{1,3})[-* |]{0,3}"
    r"([A-Z]?\d{1,4}[A-Z]{0,2}|\d(?:---?|XXX?))(?:-\d{1,3})?(?=$|[ |:])"
)
_NOT_A_SUBJECT = {
    "Page",
    "Term",
    "Year",
    "Date",
    "Week",
    "Box",
    "Room",
    "Sem",
    "Jan",
    "Feb",
    "Mar",
    "Apr",
    "May",
}
_NOT_A_SUBJECT |= {"Jun", "June", "Jul", "July", "Aug", "Sep", "Sept", "Oct", "Nov", "Dec", "Fall"}
_LIKE_A_COURSE = re.compile(r"[A-Z]{2}[ -]?\d{3,4}(?!\d).*[a-zA-Z]|[a-zA-Z].*\b\d\.\d+\b")
_HEADER = re.compile(r"(subject|course)\b.*\b(grade|credits?|units|hours)\b.*|.{0,30}transcript\W*", re.I)
_TOTALS = re.compile(r"\b(gpa|totals?|cumulative|standing|attempt(ed)?)\b", re.I)
_IN_PROGRESS = re.compile(r"in[- ]progress|current(ly)? (enrol|regist|courses)", re.I)
_BROUGHT = re.compile(r"\W*(transfer|test|exam|advanced placement)\w* (credit|course|work)", re.I)
_OWN = re.compile(r"\W*(institution(al)? credit|beginning of)", re.I)
_LEVEL = re.compile(r"^(\w+ \| )?(UG|GR|Undergraduate)\b[ |]*")
_MOST_CREDITS = 30
_MOST_CELLS = 8  # of a course whose cells came on lines of their own


@dataclass(frozen=True)
class _Line:
    number: int
    code: str
    rest: str  # with " | " between cells
    term: Term | None
    section: str  # "transfer", "in progress", or blank


def starts_a_transcript(line: str) -> bool:
    """Whether a line is one that nobody would type as a question."""
    text = _cells(line)
    is_row = _code_in(_TERM.sub("", text).strip(" |")) and " | " in text
    return bool(is_row or _HEADER.fullmatch(text) or (_TERM.fullmatch(text) and is_term_heading(text)))


def is_transcript(text: str) -> bool:
    """Whether it has lines that are courses with their grades or credits."""
    rows = sum(bool(_tail(line.rest)[1]) for line in _course_lines(text[: limits.PASTED_CHARACTERS]))
    return rows > 1 or (rows == 1 and any(map(starts_a_transcript, text.splitlines())))


def read_portal_text(text: str, source: str, layout: Layout, lowest_pass: str) -> Records:
    if len(text) > limits.PASTED_CHARACTERS:
        raise TooLargeError(f"{source} is over the limit of {limits.PASTED_CHARACTERS:,} characters.")
    lines = list(_course_lines(text))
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
        if number not in read and _LIKE_A_COURSE.search(line) and not _TOTALS.search(line)
    ]
    return Records([StudentRecord(attempts=with_blanks_settled(attempts))], reading.lines_not_read(skipped))


def _cells(line: str) -> str:
    return " | ".join(filter(None, map(as_shown, re.split(r"\t|\s{2,}|\|", line))))


def _code_in(text: str) -> re.Match[str] | None:
    found = _CODE.match(text)
    return found if found and found[1].title() not in _NOT_A_SUBJECT else None


def _course_lines(text: str) -> Iterator[_Line]:
    term, section, open_line = None, "", None
    has_own_section = any(map(_OWN.match, text.splitlines()))
    for number, line in filter(itemgetter(1), enumerate(map(_cells, text.splitlines()), 1)):
        dated = _TERM.search(line)
        bare = _cells(_TERM.sub("|", line))
        code = _code_in(bare)
        if open_line and not (
            code or dated or _TOTALS.search(line) or open_line.rest.count("|") > _MOST_CELLS
        ):
            open_line = replace(open_line, rest=f"{open_line.rest} | {line}".lstrip(" |"))
            continue
        yield from filter(None, [open_line])
        open_line = None
        if code:
            own = read_term(dated[0]) if dated else term
            found = _Line(number, f"{code[1]} {code[2]}", bare[code.end() :].lstrip(" |:-–"), own, section)
            if any(number_in(token) is not None and "." in token for token in found.rest.split()) or (
                "|" in found.rest and _tail(found.rest)[1]
            ):
                yield found
            else:
                open_line = found
        elif _BROUGHT.match(line) or _OWN.match(line) or _IN_PROGRESS.search(line):
            section = "transfer" if _BROUGHT.match(line) else "" if _OWN.match(line) else "in progress"
            term = read_term(dated[0]) if dated else term if section == "in progress" else None
        elif dated and len(bare.split()) < 6:
            term = read_term(dated[0])
            section = "" if section == "transfer" and not has_own_section else section
    yield from filter(None, [open_line])


def _is_short_mark(token: str) -> bool:
    """Known or not, so that an unknown one is refused and never taken for a blank."""
    is_shaped = re.fullmatch(r"[(\[]?[A-Z]{1,3}[-+−–]?[*#)\]]?|--?", token)
    return bool(is_shaped and not re.fullmatch(r"II+|I?V|VI+", token))


def _tail(rest: str) -> tuple[str, list[str]]:
    """The title, and the numbers and marks after it."""
    cells = re.sub(r"[(\[](\d+\.\d+)[)\]]", r"\1", _LEVEL.sub("", rest)).split(" | ")
    if len(cells) == 1:
        words = re.sub(r"(?i)in progress$", "IP", cells[0]).split()
        at = len(words) - len(list(takewhile(_is_figure_or_mark, reversed(words))))
        if any("." in word for word in words[at:]) and words[at] in ("1", "2", "3"):  # "Calculus 2 B 4.00"
            at += words[at + 1][0].isalpha() and all("." in w for w in words[at + 1 :] if w[0].isdigit())
        return " ".join(words[:at]), words[at:]
    title, tokens = "", list[str]()
    for cell in cells:
        if (tokens or title or number_in(cell) is not None or read_mark(cell)) and _are_figures(cell):
            tokens += [cell] if read_mark(cell) else cell.split()
        elif title and (tokens or re.search(r"\d\.\d", cell)) and "g" not in _shape(tokens):
            # Words where a grade should be are one that is not known.
            tokens.append(cell)
        else:
            title = title or cell
    return title, tokens


def _are_figures(cell: str) -> bool:
    return bool(read_mark(cell)) or all(map(_is_figure_or_mark, cell.split()))


def _is_figure_or_mark(token: str) -> bool:
    return (
        number_in(token) is not None or _is_short_mark(token) or (len(token) > 3 and bool(read_mark(token)))
    )


def _shape(tokens: Sequence[str]) -> str:
    return "".join("g" if number_in(token) is None else "n" for token in tokens)


def _with_one_grade(shape: str) -> set[str]:
    parts = (shape[start:end] for end in range(min(len(shape), _MOST_CELLS) + 1) for start in range(end))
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


def _rows(lines: Sequence[_Line], source: str, has_scores: bool) -> list[Row]:
    """A title may end as a grade or a number does ("Physics A", "Calculus 2"), so the usual line decides."""
    tails = [_tail(line.rest) for line in lines]
    shapes = Counter(part for _, tokens in tails for part in _with_one_grade(_shape(tokens)))
    usual = max(sorted(shapes), key=lambda shape: (shapes[shape] * len(shape), len(shape)), default="")
    rows, has_points = [], _starts_with_points([tokens for _, tokens in tails])
    for line, (title, tokens) in zip(lines, tails, strict=True):
        if "|" not in line.rest and usual:
            title, tokens = _with_title_whole(title, tokens, usual, line.section == "in progress")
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
            "grade": next(iter(marks), ""),
            "credits": next((each for each in numbers if (number_in(each) or 0) <= _MOST_CREDITS), ""),
            "status": line.section if line.section == "in progress" else "",
            "term": line.section if line.section == "transfer" else "",
        }
        rows.append(Row(source, line.number, cells, line.code))
    return rows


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
