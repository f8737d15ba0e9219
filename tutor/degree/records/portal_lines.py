"""Finds the courses in text copied from a portal, each with its term, its section and its cells."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from tutor.degree.grades import read_mark
from tutor.degree.records.marks import number_in
from tutor.degree.records.sheet import is_term_heading
from tutor.degree.terms import Term, read_term
from tutor.importers.spreadsheet.cells import as_shown

_SEASON = r"(?i:fall|autumn|winter|spring|summer)"
_TERM = re.compile(
    rf"\b({_SEASON}[a-zA-Z ,|]{{0,12}}(?:[12] )?\d{{4}}(?:[-/]\d{{2,4}})?"
    rf"|\d{{4}}(?:[-/]\d{{2,4}})?[ |]+{_SEASON}"
    r"|(?:20)?\d\d/?(?:FA|WI|SP|SU))\b"
)
_CODE = re.compile(
    r"(?!GPA|PAGE|TERM|YEAR|ID\b)([A-Z][A-Z&]+(?: [A-Z]{1,4})?|[A-Z][a-z]{1,3}"
    r"|(?!(?:in|of|or|to|and|for|got|the|why|not|take)\b)[a-z]{2,4}(?=[- ]?\d{3}))[-* |]{0,3}"
    r"([A-Z]?\d{1,4}[A-Z]{0,2}|\d(?:---?|XXX?))(?:-\d{1,3})?(?=$|[ |:])"
)
_NOT_A_SUBJECT = re.compile(
    "page|term|year|date|week|box|room|sem|fall|jan|feb|mar|apr|may|june?|july?|aug|sept?|oct|nov|dec", re.I
)
_HEADER = re.compile(r"(subject|course)\b.*\b(grade|credits?|units|hours)\b.*|.{0,30}transcript\W*", re.I)
_COLUMNS = re.compile(r"\b(grades?|grd|marks?|final|mid-?term|credits?|units|hours|attempted)\b", re.I)
TOTALS = re.compile(r"\b(gpa|totals?|cumulative|standing|attempt(ed)?)\b", re.I)
# Each is a status too, but for the last two.
_SECTIONS = {
    "in progress": re.compile(r".*(in[- ]progress|current(ly)? (enrol|regist|courses))", re.I),
    "planned": re.compile(
        r"\W*(planned|future|wait-?listed|remaining|still needed)( courses| classes|\W*$)", re.I
    ),
    "dropped": re.compile(r"\W*(dropped|withdrawn) (courses|classes)", re.I),
    "transfer": re.compile(r"\W*(transfer|test|exam|advanced placement)\w* (credit|course|work)", re.I),
    "": re.compile(r"\W*(institution(al)? credit|beginning of)", re.I),
}
_LEVEL = re.compile(r"^(\w+ \| )?(UG|GR|Undergraduate)\b[ |]*")
_WORDS_AFTER_CREDITS = re.compile(r"(.* \d+\.\d+)(?: (?:credits?|units|hours))?+ (\D+)")
_LABEL = re.compile(r"\b(?:(?:final )?grade|credits?|units|hours): ?", re.I)
_ROW_NUMBER = re.compile(r"^\d+[.)]?(?: \| | )")  # or a section's
MOST_CELLS = 8  # of a course whose cells came on lines of their own


@dataclass(frozen=True)
class Line:
    number: int
    code: str
    rest: str  # with " | " between cells
    term: Term | None
    section: str  # a key of _SECTIONS
    columns: str  # the last line of headings above it


def starts_a_transcript(line: str) -> bool:
    """Whether a line is one that nobody would type as a question."""
    text = _cells(line)
    is_row = _code_in(_TERM.sub("", text).strip(" |")) and " | " in text and "," not in line
    return bool(is_row or _HEADER.fullmatch(text) or (_TERM.fullmatch(text) and is_term_heading(text)))


def _cells(line: str) -> str:
    """Commas part the cells only where one of them is a course's code and no more."""
    by_commas = [cell.strip() for cell in line.split(",")]
    has_commas = len(by_commas) > 1 and any(map(_CODE.fullmatch, by_commas))
    return " | ".join(
        filter(None, map(as_shown, by_commas if has_commas else re.split(r"\t|\s{2,}|\|", line)))
    )


def _code_in(text: str) -> re.Match[str] | None:
    found = _CODE.match(text)
    return found if found and not _NOT_A_SUBJECT.fullmatch(found[1]) else None


def _with_code_first(line: str) -> str:
    """Some portals put a number or the grade before the course."""
    if " | " in line and _code_in(unnumbered := _ROW_NUMBER.sub("", line)):
        return unnumbered
    mark, *rest = re.split(r" \| |(?<=^[A-F]) |(?<=^[A-D][-+]) ", line, maxsplit=1)
    if not (rest and read_mark(mark) and _code_in(rest[0])):
        return line
    return f"{rest[0]}{' | ' if ' | ' in rest[0] else ' '}{mark}"


def course_lines(text: str) -> Iterator[Line]:
    term, section, columns, open_line, is_stacked = None, "", "", None, False
    has_own_section = any(map(_SECTIONS[""].match, text.splitlines()))
    lines = [(number, cells) for number, line in enumerate(text.splitlines(), 1) if (cells := _cells(line))]
    for (number, line), (_, following) in pairwise([*lines, (0, "")]):
        dated = _TERM.search(line)
        bare = _with_code_first(_cells(_TERM.sub("|", line)))
        code = _code_in(bare)
        heading = next((name for name, start in reversed(_SECTIONS.items()) if start.match(line)), None)
        if open_line and not (code or TOTALS.search(line) or open_line.rest.count("|") > MOST_CELLS):
            if not dated and (heading is None or (is_stacked and read_mark(line))):
                open_line = replace(open_line, rest=f"{open_line.rest} | {line}".lstrip(" |"))
                continue
            is_undated = not open_line.term and section != "transfer"
            if dated and is_stacked and not bare and (is_undated or _is_figure_or_mark(following)):
                open_line = replace(open_line, term=read_term(dated[0]))  # one of its cells, and no heading
                continue
        yield from filter(None, [open_line])
        open_line = None
        if code:
            own, rest = read_term(dated[0]) if dated else term, bare[code.end() :].lstrip(" |:-–")
            subject = code[1].upper() if code[1].islower() else code[1]
            found = Line(number, f"{subject} {code[2]}", rest, own, section, columns)
            has_credits = any(number_in(token) is not None and "." in token for token in rest.split())
            is_unfinished = following.lower().startswith(("grade:", "final grade:"))
            if not is_unfinished and (has_credits or ("|" in rest and tail(rest)[1])):
                yield found
            else:
                open_line, is_stacked = found, not rest
        elif heading is not None:
            section = heading
            term = read_term(dated[0]) if dated else term if section == "in progress" else None
        elif dated and len(bare.split()) < 6:
            term = read_term(dated[0])
            is_over = section == "dropped" or (section == "transfer" and not has_own_section)
            section = "" if is_over else section
        elif len(_COLUMNS.findall(line)) > 1 and not re.search(r"\d", line):
            columns = line
    yield from filter(None, [open_line])


def _is_short_mark(token: str) -> bool:
    """Known or not, so that an unknown one is refused and never taken for a blank."""
    is_shaped = re.fullmatch(r"[(\[]?[A-Z]{1,3}[-+−–]?[*#)\]]?|--?", token)
    return bool(is_shaped and not re.fullmatch(r"II+|I?V|VI+", token))


def tail(rest: str) -> tuple[str, list[str]]:
    """The title, and the numbers and marks after it."""
    cells = re.sub(r"[(\[](\d+\.\d+)[)\]]", r"\1", _LEVEL.sub("", _LABEL.sub("", rest))).split(" | ")
    if len(cells) == 1:
        words = re.sub(r"(?i)in progress$", "IP", cells[0]).split()
        at = len(words) - len(list(takewhile(_is_figure_or_mark, reversed(words))))
        if any("." in word for word in words[at:]) and words[at] in ("1", "2", "3"):  # "Calculus 2 B 4.00"
            at += words[at + 1][0].isalpha() and all("." in w for w in words[at + 1 :] if w[0].isdigit())
        if at == len(words) and (graded := _WORDS_AFTER_CREDITS.fullmatch(cells[0])):
            if _is_short_mark(first := graded[2].split()[0]):
                return tail(f"{graded[1]} {first}")
            title, tokens = tail(graded[1])
            is_grade = all(number_in(token) is not None for token in tokens[-2:])  # or where one should be
            return title, [*tokens, *[graded[2]] * is_grade]
        return " ".join(words[:at]), words[at:]
    title, tokens, before = "", list[str](), 0
    for cell in cells:
        if (tokens or title or number_in(cell) is not None or read_mark(cell)) and _are_figures(cell):
            tokens += [cell] if read_mark(cell) else cell.split()
        elif (
            title
            and (tokens or re.search(r"\d\.\d", cell))
            and all(number_in(token) is not None for token in tokens)
        ):
            # Words where a grade should be are one that is not known.
            tokens.append(cell)
        elif not title:
            title, before = cell, len(tokens)
    # A letter before the title is a section's, if a grade comes after it.
    return title, tokens[before:] if any(map(read_mark, tokens[before:])) else tokens


def _are_figures(cell: str) -> bool:
    return bool(read_mark(cell)) or all(map(_is_figure_or_mark, cell.split()))


def _is_figure_or_mark(token: str) -> bool:
    return (
        number_in(token) is not None or _is_short_mark(token) or (len(token) > 3 and bool(read_mark(token)))
    )
