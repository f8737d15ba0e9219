"""A policy over a grid, as a map of arrows."""

from string import ascii_letters

from tutor.explain.policy_map import PolicyMap
from tutor.language.blocks import Block, Diagram
from tutor.language.grammar import listing
from tutor.language.words import Words
from tutor.model.variables import Choice, State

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
_ENDED, _VOID = "*", "#"


def _symbols(words: Words, grid: PolicyMap) -> dict[Choice, str]:
    """An arrow for each move in a direction, and a letter for any other choice."""
    symbols: dict[Choice, str] = {}
    letters = iter(ascii_letters.swapcase())
    for choice in sorted({each for each in grid.choices if each is not None}):
        verb, *rest = words.choice(choice).lower().split()
        arrow = (
            _ARROWS.get(rest[-1])
            if rest and verb in ("go", "move", "drive", "walk", "step", "head")
            else None
        )
        symbols[choice] = arrow if arrow and arrow not in symbols.values() else next(letters, "?")
    return symbols


def drawn_map(words: Words, state: State, grid: PolicyMap) -> list[Block]:
    symbols = _symbols(words, grid)
    undecided = {True: _ENDED, False: _VOID}
    marks = [
        undecided[ended] if choice is None else symbols[choice]
        for choice, ended in zip(grid.choices, grid.ended, strict=True)
    ]
    cells = iter(marks)
    margin = max(len(words.value(grid.down, row)) for row in grid.rows)
    spans: list[tuple[str, bool]] = []
    for row in grid.rows:
        spans.append((("\n" if spans else "") + words.value(grid.down, row).rjust(margin + 2) + " ", False))
        for column in grid.columns:
            is_here = (row, column) == (state[grid.down], state[grid.across])
            spans.append((f"[{next(cells)}]" if is_here else f" {next(cells)} ", is_here))
    ends = " to ".join(words.value(grid.across, at) for at in (grid.columns[0], grid.columns[-1]))
    fixed = [at for at in range(len(state)) if at not in (grid.down, grid.across)]
    heading = (
        f"The best choice for each {words.column(grid.down)} (down) and {words.column(grid.across)} "
        f"({ends}, across)"
    )
    return [
        heading + (f", with {words.state(state, fixed)}:" if fixed else ":"),
        Diagram(tuple(spans)),
        f"Key: {_key(words, symbols, marks)}.",
    ]


def _key(words: Words, symbols: dict[Choice, str], marks: list[str]) -> str:
    meanings = [(symbol, words.choice(choice)) for choice, symbol in symbols.items()]
    meanings += [
        (mark, meaning) for mark, meaning in ((_ENDED, "an end"), (_VOID, "no choice")) if mark in marks
    ]
    return listing(f"{mark} {meaning}" for mark, meaning in [*meanings, ("[ ]", "where you are")])
