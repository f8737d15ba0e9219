"""Several pasted lines as one question, which is how a turn is stored and a transcript replays it."""

import re

from tutor.language.plain_text import printable

_BREAK = "⏎"


def as_one_question(text: str) -> str:
    """With its line breaks and the gaps between its columns marked."""
    lines = (re.split(r"\t|\s{2,}", line.strip()) for line in as_pasted(text).splitlines() if line.strip())
    return f" {_BREAK} ".join(printable(" | ".join(filter(str.strip, cells))) for cells in lines)


def as_pasted(question: str) -> str:
    return question.replace(_BREAK, "\n")


def has_several_lines(text: str) -> bool:
    return len(as_pasted(text).strip().splitlines()) > 1
