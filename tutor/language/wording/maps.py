"""Figures over a slice of the states, laid out as a grid, a curve or a table."""

import math
import re
from collections.abc import Sequence
from itertools import product
from string import ascii_letters, ascii_lowercase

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
_WIDTH = 45  # what the app has room for at 80 columns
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
    labels = [words.value(down, at) for at in rows]
    heads: Sequence[str] = [words.value(across, at) for at in columns]
    margin, walls = max(map(len, labels)), cut.map.walls if cut.map else frozenset()
    cells, heads, stride, note = _narrowed(cells, heads, _WIDTH - margin - 1, may_skip=not cut.map)
    # Room is left for the brackets, where they would hide a wall.
    pad = " " if walls else ""
    width, here = max(map(len, [*cells, *heads])) + len(pad), divmod(cut.here, len(columns))
    shown = range(here[1] % stride, len(columns), stride)
    spans = [(" " * (margin + 1) + "".join(f" {heads[at]:>{width}}{pad}" for at in shown), False)]
    for row in range(here[0] % stride, len(rows), stride):
        gaps = {at: "|" if (rows[row], columns[at] - 1) in walls else " " for at in shown}
        line = "".join(f"{gap}{cells[row * len(columns) + at]:>{width}}{pad}" for at, gap in gaps.items())
        spans.append((f"\n{labels[row]:>{margin}} ", False))
        if row != here[0]:
            spans.append((line, False))
            continue
        end, cell = (shown.index(here[1]) + 1) * (width + 1 + len(pad)) - len(pad), cells[cut.here]
        spans += [(line[: end - len(cell) - 1], False), (f"[{cell}]", True), (line[end + 1 :], False)]
    return Diagram((*spans, (note, False)))


def _narrowed(
    cells: Sequence[str], heads: Sequence[str], room: int, may_skip: bool
) -> tuple[Sequence[str], Sequence[str], int, str]:
    """Cells and headings that fit if they can, how many to step by, and a line on what was left out."""

    def width(*texts: str) -> int:
        return max(map(len, texts)) + 1

    note = ""
    is_all_below_0 = {cell[0] == "-" for cell in cells if re.search("[1-9]", cell)} == {True}
    if width(*cells) * len(heads) > room and is_all_below_0:
        cells, note = (
            [cell.removeprefix("-") for cell in cells],
            "\n(All are negative: minus signs are left out.)",
        )
    if width(*cells) * len(heads) <= room < width(*heads) * len(heads) and all(map(str.isdigit, heads)):
        heads, note = (
            [head[-1] for head in heads],
            f"\n(Columns {heads[0]} to {heads[-1]}, by their last digit.)",
        )
    stride = math.ceil(len(heads) / max(room // width(*cells, *heads), 1)) if may_skip else 1
    return cells, heads, stride, note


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
        # Letters count the other way, as a minus sign would double the width.
        is_short = min(numbers.values()) >= -len(ascii_lowercase)
        ordered = sorted(numbers.items(), key=lambda pair: abs(pair[1]))
        return {choice: ascii_lowercase[-n - 1] if n < 0 and is_short else str(n) for choice, n in ordered}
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
    if numbers := number_of(words, [*marks]):
        firsts = {np.sign(numbers[choice]): at for at, choice in reversed([*enumerate(marks)])}
        meanings = [
            (meanings[at][0], meanings[at][1] + (" (and so on)" if sign else ""))
            for sign, at in sorted(firsts.items())
        ]
    return key(cut, cells, meanings)


def curve(words: Words, cut: Slice, numbers: np.ndarray) -> Diagram:
    """Filled from the bottom up. Where points must share a column of dots, it shows the highest."""
    (column,), (positions,) = cut.columns, cut.positions
    known = np.isfinite(numbers)
    low, high = (float(edge(numbers[known])) if known.any() else 0.0 for edge in (np.min, np.max))
    top, bottom = figures.numbers(high, low, digits=3)
    labels, margin = [top, *[""] * (_CURVE_LINES - 2), bottom], max(len(top), len(bottom))
    scaled = np.where(known, numbers - low, 0) / ((high - low) or 1)
    width = min(_WIDTH - margin - 1, len(numbers))
    firsts = np.arange(2 * width) * len(numbers) // (2 * width)
    heights = np.maximum.reduceat(known * (1 + np.rint(scaled * (4 * _CURVE_LINES - 1))), firsts)
    dots = (np.arange(4 * _CURVE_LINES, 0, -1)[:, None] <= heights).reshape(_CURVE_LINES, 4, -1, 2)
    codes = np.einsum("lrcd,rd->lc", dots.astype(int), np.array(_DOTS))
    lines = [
        f"{label:>{margin}}{'┤' if label else '│'}"
        + "".join(chr(_BRAILLE + code) if code else " " for code in row)
        for label, row in zip(labels, codes.tolist(), strict=True)
    ]
    here = (int(np.searchsorted(firsts, cut.here, side="right")) - 1) // 2
    first, middle, last = (words.value(column, positions[at]) for at in (0, len(positions) // 2, -1))
    scale = first + f"{middle:^{width}}"[len(first) : width - len(last)] + last
    lines += [f"{'':>{margin}}└{'─' * here}▲{'─' * (width - here - 1)}", f"{'':>{margin}} {scale}"]
    return Diagram((("\n".join(lines), False),))
