"""Figures over a slice of the states, laid out as a grid, a curve or a table."""

import math
from collections.abc import Sequence
from itertools import product
from string import ascii_letters

import numpy as np

from tutor.explain.slices import Slice
from tutor.language.blocks import Diagram
from tutor.language.grammar import listing
from tutor.language.wording import figures
from tutor.language.words import Words
from tutor.model.grid import PLAIN
from tutor.model.variables import Choice

ENDED, VOID = "*", "#"
_ARROWS = {
    "up": "↑",
    "north": "↑",
    "down": "↓",
    "south": "↓",
    "left": "←",
    "west": "←",
    "right": "→",
    "east": "→",
}
_MOVING = ("go", "move", "drive", "walk", "step", "head")
_CURVE_LINES = 7
# A Braille character is a block of dots, two wide and four high. These are their bits, from the top left.
_BRAILLE, _DOTS = 0x2800, ((1, 8), (2, 16), (4, 32), (64, 128))


def axes(words: Words, cut: Slice) -> str:
    """As in "for each row (down) and column (across), with the passenger at red"."""
    names = [words.column(at) for at in cut.columns]
    text = f"for each {names[0]} (down) and {names[1]} (across)" if cut.is_grid else f"by {listing(names)}"
    held = [at for at in range(len(cut.state)) if at not in cut.columns]
    if len(held) > 3:
        return f"{text}, with all else as it is now"
    return f"{text}, with {words.state(cut.state, held)}" if held else text


def grid(words: Words, cut: Slice, cells: Sequence[str]) -> Diagram:
    """Brackets mark the present cell, in the gaps on either side of it."""
    (down, across), (rows, columns) = cut.columns, cut.positions
    labels, heads = [words.value(down, at) for at in rows], [words.value(across, at) for at in columns]
    margin, width = max(map(len, labels)), max(map(len, [*cells, *heads]))
    walls = cut.map.walls if cut.map else frozenset()
    # Room is left for the brackets, where they would hide a wall.
    pad = " " if walls else ""
    cells, heads = [cell + pad for cell in cells], [head + pad for head in heads]
    width += 2 * len(pad)
    spans = [(" " * (margin + 1) + "".join(f" {head:>{width}}" for head in heads), False)]
    for row, label in enumerate(labels):
        first = row * len(columns)
        gaps = ("|" if (rows[row], at - 1) in walls else " " for at in columns)
        line = "".join(f"{gap}{cell:>{width}}" for gap, cell in zip(gaps, cells[first:], strict=False))
        spans.append((f"\n{label:>{margin}} ", False))
        if not first <= cut.here < first + len(columns):
            spans.append((line, False))
            continue
        end, cell = (cut.here - first + 1) * (width + 1) - len(pad), cells[cut.here].removesuffix(pad)
        spans += [(line[: end - len(cell) - 1], False), (f"[{cell}]", True), (line[end + 1 :], False)]
    return Diagram(tuple(spans))


def decimals_for(cut: Slice, numbers: np.ndarray) -> int:
    """As many as suit the largest figure, and the width of a grid."""
    largest = float(np.abs(numbers[np.isfinite(numbers)]).max(initial=0))
    if not largest or largest >= (10 if cut.is_grid and len(cut.positions[1]) > 8 else 100):
        return 0
    return 1 if largest >= 10 and cut.is_grid else max(2, 1 - math.floor(math.log10(largest)))


def numbered(cut: Slice, numbers: np.ndarray, decimals: int | None = None) -> list[str]:
    decimals = decimals_for(cut, numbers) if decimals is None else decimals
    return [
        mark if math.isnan(each) or (ended and not each) else f"{round(each, decimals) + 0.0:.{decimals}f}"
        for each, ended, mark in zip(numbers.tolist(), cut.ended, terrain(cut, plain=VOID), strict=True)
    ]


def terrain(cut: Slice, plain: str = PLAIN) -> list[str]:
    """What each cell is: its letter on the domain's map, or else whether it is an end."""
    marks = [
        ENDED if ended else plain if exists else VOID
        for ended, exists in zip(cut.ended, cut.exists, strict=True)
    ]
    if not (known := cut.map):
        return marks
    letters = (known.letters[row][column] for row, column in product(*cut.positions))
    return [letter if letter in known.legend else mark for letter, mark in zip(letters, marks, strict=True)]


def number_of(words: Words, choices: Sequence[Choice | None]) -> dict[Choice, int] | None:
    """Each choice's figure, if they are actions over a range.

    A second range counts downwards, as moving the other way does, and a lone other action is 0.
    """
    if any(len(each) != 1 for each in choices if each is not None):
        return None
    every = words.domain.rules.actions
    signs = dict(zip(dict.fromkeys(each.family for each in every if each.family), (1, -1), strict=False))
    found = {c: signs.get(every[c[0]].family, 0) * (every[c[0]].number or 0) for c in filter(None, choices)}
    return found if any(found.values()) and len({*found.values()}) == len(found) else None


def family(words: Words) -> str:
    return words.named("actions", next(each.family for each in words.domain.rules.actions if each.family))


def symbols(words: Words, choices: Sequence[Choice | None]) -> dict[Choice, str]:
    """A figure for an action over a range, an arrow for a move in a direction, and otherwise a letter."""
    if numbers := number_of(words, choices):
        return {choice: str(number) for choice, number in sorted(numbers.items(), key=lambda pair: pair[1])}
    found: dict[Choice, str] = {}
    taken = words.domain.grid.legend if words.domain.grid else {}
    letters = (letter for letter in ascii_letters.swapcase() if letter not in taken)
    for choice in sorted({each for each in choices if each is not None}):
        verb, *rest = words.choice(choice).lower().split()
        arrow = _ARROWS.get(rest[-1]) if rest and verb in _MOVING else None
        found[choice] = arrow if arrow and arrow not in found.values() else next(letters, "?")
    return found


def marked(cut: Slice, choices: Sequence[Choice | None], marks: dict[Choice, str]) -> list[str]:
    return [
        mark if c is None else marks[c] for c, mark in zip(choices, terrain(cut, plain=VOID), strict=True)
    ]


def key(cut: Slice, cells: Sequence[str], meanings: Sequence[tuple[str, str]] = ()) -> str:
    legend = {ENDED: "an end", VOID: "not possible", **(cut.map.legend if cut.map else {})}
    usual = [(mark, meaning) for mark, meaning in legend.items() if mark in cells]
    usual += [("|", "a wall")] if cut.map and cut.map.walls else []
    entries = [*meanings, *usual, ("[ ]", "where you are")]
    return f"Key: {listing(f'{mark} {meaning}' for mark, meaning in entries)}."


def key_to_choices(words: Words, cut: Slice, cells: Sequence[str], marks: dict[Choice, str]) -> str:
    meanings = [(mark, words.choice(choice)) for choice, mark in marks.items()]
    return key(cut, cells, meanings[:: max(len(meanings) - 1, 1)] if number_of(words, [*marks]) else meanings)


def curve(words: Words, cut: Slice, numbers: np.ndarray) -> Diagram:
    """Filled from the bottom up, with a dot column for each point, or several if they are few."""
    (column,), (positions,) = cut.columns, cut.positions
    known, stretch = np.isfinite(numbers), max(1, 88 // len(numbers))
    low, high = (float(edge(numbers[known])) if known.any() else 0.0 for edge in (np.min, np.max))
    scaled = np.where(known, numbers - low, 0) / ((high - low) or 1)
    heights = np.repeat(known * (1 + np.rint(scaled * (4 * _CURVE_LINES - 1))), stretch)
    heights = np.append(heights, [0] * (len(heights) % 2))
    dots = (np.arange(4 * _CURVE_LINES, 0, -1)[:, None] <= heights).reshape(_CURVE_LINES, 4, -1, 2)
    codes = np.einsum("lrcd,rd->lc", dots.astype(int), np.array(_DOTS))
    top, bottom = figures.numbers(high, low, digits=3)
    labels, margin = [top, *[""] * (_CURVE_LINES - 2), bottom], max(len(top), len(bottom))
    lines = [
        f"{label:>{margin}}{'┤' if label else '│'}"
        + "".join(chr(_BRAILLE + code) if code else " " for code in row)
        for label, row in zip(labels, codes.tolist(), strict=True)
    ]
    width, here = codes.shape[1], (cut.here * stretch + stretch // 2) // 2
    first, middle, last = (words.value(column, positions[at]) for at in (0, len(positions) // 2, -1))
    scale = first + f"{middle:^{width}}"[len(first) : width - len(last)] + last
    lines += [f"{'':>{margin}}└{'─' * here}▲{'─' * (width - here - 1)}", f"{'':>{margin}} {scale}"]
    return Diagram((("\n".join(lines), False),))
