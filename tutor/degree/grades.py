"""Letter grades, and what the other marks on a transcript mean."""

from typing import Literal

LETTERS = ("F", "D-", "D", "D+", "C-", "C", "C+", "B-", "B", "B+", "A-", "A", "A+")
POINTS = dict(zip(LETTERS, (0, 0.7, 1, 1.3, 1.7, 2, 2.3, 2.7, 3, 3.3, 3.7, 4, 4), strict=True))
# A pass without a letter, and transfer credit, are commonly given only for a C or better.
UNGRADED_PASS = "C"

Status = Literal["passed", "failed", "withdrawn", "in_progress", "transfer", "waived", "audited", "not_taken"]

_MARKS: dict[Status, str] = {
    "passed": "P PS PASS PASSED S SAT SATISFACTORY CR CREDIT COMPLETE COMPLETED DONE TAKEN MET YES TRUE",
    "failed": "E FX FN FA XF FAIL FAILED NP N NC NCR NOPASS NOTPASSED NOCREDIT U UNSATISFACTORY NS NO FALSE"
    " NOTCOMPLETED NOTMET",
    "withdrawn": "W WD WF WP WU WX Q DR DROP DROPPED WITHDRAW WITHDREW WITHDRAWN WITHDRAWAL I INC INCOMPLETE"
    " CANCELLED CANCELED",
    "in_progress": "IP INPROGRESS CURRENT ENROLLED ENROLED REGISTERED TAKING NR NG",
    "transfer": "T TR TC TA TB TP TRANSFER TRANSFERRED TRANSFERCREDIT AP IB CLEP",
    "waived": "WV WAIVED WAIVE WAIVER EX EXEMPT EXEMPTED",
    "audited": "AU AUD AUDIT AUDITED PLANNED",
}
_AS_AN_F = {"E", "FX", "FN", "FA", "XF", "WF"}  # in the GPA, unlike NP and U
_STATUS_OF = {mark: status for status, marks in _MARKS.items() for mark in marks.split()}
# Some registrars give half steps two letters.
_HALF_STEPS = {"AB": "B+", "BC": "C+", "CD": "D+"}
_TIDY = str.maketrans("−–—‐‑", "-----", " \N{NO-BREAK SPACE}_*")


def letter(text: str) -> str | None:
    """The letter grade that `text` spells, if it is one."""
    tidy = text.upper().translate(_TIDY)
    return tidy if tidy in LETTERS else _HALF_STEPS.get(tidy)


def letter_worth(points: float) -> str:
    """The best letter that so many grade points reach, allowing for 3.67 and 3.7."""
    return max((grade for grade in LETTERS[:-1] if POINTS[grade] <= points + 0.04), key=LETTERS.index)


def at_least(grade: str, lowest: str) -> bool:
    return LETTERS.index(grade) >= LETTERS.index(lowest)


def read_mark(text: str) -> tuple[Status, str] | None:
    """What a mark says happened, with its letter if it has one. Whether a letter passes is left open."""
    if grade := letter(text):
        return "passed", grade
    tidy = text.upper().translate(_TIDY).replace("-", "")
    status = _STATUS_OF.get(tidy) or _STATUS_OF.get(tidy.partition("/")[0])  # as in S/P and U/F
    if tidy in _AS_AN_F:
        return "failed", "F"
    return (status, "") if status else None
