"""Stock lines, such as "why?" and "do it". They are the same in every domain, and need no weights."""

import json
from functools import cache

from tutor.language.understanding.english import DATA, bare, lines, split, word_class
from tutor.language.understanding.spelling import spelt_out


@cache
def _stock(is_training: bool) -> dict[tuple[str, ...], str]:
    rows = (line for line in lines(DATA / "stock.txt") if is_training or '"coach"' not in line)
    halves = (line.rpartition("}:") for line in rows)
    return {_plain(split(text)): f"{request}}}" for request, _, texts in halves for text in texts.split("|")}


def _plain(words: list[str]) -> tuple[str, ...]:
    return bare(spelt_out(words))


def stock_request(words: list[str], is_training: bool) -> dict[str, object] | None:
    """In its JSON form."""
    said, stock = _plain(words), _stock(is_training)
    if said[0] in ("wait", "right") and said[1:] and said[1] in word_class("question") | {"thanks"}:
        said = said[1:]  # even where it is an action's name
    while (
        said not in stock
        and said
        and (said[0] in word_class("padding") or (said[-1] in ("please", "again") and said[0] != "do"))
    ):
        said = said[1:] if said[0] in word_class("padding") else said[:-1]
    found: dict[str, object] | None = json.loads(stock[said]) if said in stock else None
    return None if found and found["kind"] == "act" and "?" in words else found
