"""Figures as text. Different figures never look alike, and nothing rounds to 0% or 100% that isn't.

Points, counts and chances are noted as they are written, with `what` they are if that is given.
"""

import math
from collections.abc import Callable, Sequence

from tutor.language.grammar import amount
from tutor.language.meanings import note

LEAST_COUNT = 0.01  # anything rarer is not worth a figure
_NOISE = 1e-9
_MOST_DIGITS = 12


def _fixed(value: float, decimals: int) -> str:
    text = f"{value:,.{decimals}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def _significant(value: float, digits: int) -> str:
    if abs(value) < _NOISE:
        return "0"
    return _fixed(value, max(0, digits - 1 - math.floor(math.log10(abs(value)))))


def _told_apart(values: Sequence[float], write: Callable[[float, int], str], least: int) -> list[str]:
    """Only the figures that would look alike get more digits."""
    texts = [write(value, least) for value in values]
    for digits in range(least + 1, _MOST_DIGITS):
        alike: dict[str, list[float]] = {}
        for text, value in zip(texts, values, strict=True):
            alike.setdefault(text, []).append(value)
        clashing = {
            text
            for text, group in alike.items()
            if not math.isclose(min(group), max(group), rel_tol=_NOISE, abs_tol=_NOISE)
        }
        if not clashing:
            break
        texts = [
            write(value, digits) if text in clashing else text
            for text, value in zip(texts, values, strict=True)
        ]
    return texts


def numbers(*values: float, digits: int = 2) -> list[str]:
    return _told_apart(values, _significant, digits)


def number(value: float, digits: int = 2) -> str:
    return _significant(value, digits)


def points(value: float, digits: int = 2, what: str = "") -> str:
    return amount(note(number(value, digits), "points", what), "point")


def tiny(value: float, what: str = "") -> str:
    """Points too few for decimals, as in "1.6e-9"."""
    return note(f"{value:.2g}".replace("e-0", "e-"), "points", what)


def counts(*values: float, what: str = "", weighted: bool = False) -> list[str]:
    """Expected numbers of times or steps. `weighted`: later steps count for less."""
    texts = numbers(*values)
    return [
        f"under {LEAST_COUNT}"
        if text != "0" and abs(value) < LEAST_COUNT
        else note(text, "weighted" if weighted else "count", what)
        for text, value in zip(texts, values, strict=True)
    ]


def scores(*values: float, what: str = "") -> list[str]:
    """Values of whole choices, which often differ only a little."""
    return [note(text, "points", what) for text in numbers(*values, digits=3)]


def column(values: Sequence[float]) -> list[str]:
    """Scores to the same number of decimals, to stand one above another."""
    decimals = max((len(text.partition(".")[2]) for text in scores(*values)), default=0)
    return [note(f"{round(value, decimals) + 0.0:,.{decimals}f}", "points") for value in values]


def signed(text: str) -> str:
    return text if text.startswith("-") or text == "0" else f"+{text}"


def _percent(chance: float, decimals: int) -> str:
    if chance <= 0 or abs(chance - 1) < 1e-12:
        return f"{round(chance):.0%}"
    for places in range(decimals, max(decimals, 2) + 1):
        if (text := _fixed(100 * min(chance, 1), places)) not in ("0", "100"):
            return f"{text}%"
    edge = 10.0**-places
    return f"under {_fixed(edge, places)}%" if chance < 0.5 else f"over {_fixed(100 - edge, places)}%"


def percents(*chances: float, what: str = "") -> list[str]:
    return [note(text, "chance", what) for text in _told_apart(chances, _percent, 0)]


def percent(chance: float, what: str = "") -> str:
    return note(_percent(chance, 0), "chance", what)


def chance_of(chance: float, exact: bool) -> str:
    return f"a chance of {percent(chance)}" if exact else f"a chance of about {percent(chance)}"


def estimated_percents(*chances: float) -> list[str]:
    """A simulation that saw no exception has not shown that there is none."""
    bounds = {"0%": "close to 0%", "100%": "close to 100%"}
    return [bounds.get(text, text) for text in percents(*chances)]


def give_or_take(margin: float, as_percent: bool = False) -> str:
    """What follows an estimate; nothing for an exact figure."""
    if margin <= 0:
        return ""
    return f" (±{number(100 * margin, 1)}%)" if as_percent else f" (±{number(margin, 1)})"
