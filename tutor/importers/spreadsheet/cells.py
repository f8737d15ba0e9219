"""A cell's text, without what saving it has added."""

import html
import re
import unicodedata
from functools import lru_cache

# What people and programs write for an empty cell.
FILLERS = {"", "-", "--", "—", "–", "n/a", "#n/a", "na", "null", "none", "nan", "\\n"}
UNSAVED = "#UNSAVED!"  # stands for a formula whose value the workbook does not hold
FAULTS = {UNSAVED, "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}

_INVISIBLE = dict.fromkeys(
    [*range(9), *range(14, 32), *range(0x7F, 0xA0), 0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF]
)


@lru_cache(maxsize=16384)  # most cells of a long file repeat
def as_shown(cell: str) -> str:
    if not (cell.isascii() and cell.isprintable()):
        cell = unicodedata.normalize("NFC", cell).translate(_INVISIBLE)
    text = " ".join(cell.split())
    if text[:1] in ("=", "'"):  # how spreadsheets are made to keep a cell as text
        text = re.sub(r"""^="(.*)"$|^'(?=[\d=+@-])""", r"\1", text)
    return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def as_meant(text: str) -> str:
    """With a number spelt plainly, and a filler blank."""
    if text.endswith(".0") and text[:-2].isdecimal():  # how data frames save whole numbers
        return text[:-2]
    if "E+" in text and re.fullmatch(r"\d(\.\d+)?E\+0[0-3]", text):  # a column formatted as scientific
        return f"{float(text):g}"
    return "" if text.lower() in FILLERS else text


def column_letters(at: int) -> str:
    """As a spreadsheet names the column at this index."""
    return (column_letters(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)
