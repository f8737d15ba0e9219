"""Transitions, as a matrix or as a graph."""

from collections.abc import Sequence
from itertools import groupby

from tutor.explain.effects import changes
from tutor.explain.pictures import Transition, Transitions
from tutor.language.blocks import Block, Diagram, Table
from tutor.language.grammar import amount, counted
from tutor.language.wording import figures
from tutor.language.words import Words
from tutor.model.variables import State

_MOST_SUCCESSORS = 4


def transitions(words: Words, found: Transitions) -> list[Block]:
    if not found.states:
        more = (
            f"I left out {counted(found.left_out, 'other choice')}: name one to see it."
            if found.left_out
            else ""
        )
        lead = "There are too many situations to show them all. From this one, each choice leads to:"
        return [lead, _graph(words, found) if found.as_graph else _from_here(words, found), more]
    variables = ", ".join(map(words.column, range(len(words.domain.variables))))
    if found.as_graph:
        return [
            f"Each situation ({variables}), its choices with their average reward, and where they lead:",
            _graph(words, found),
        ]
    rows = (
        (
            _name(words, row.state),
            words.brief(row.choice),
            *(figures.number(dict(row.successors).get(after, 0.0), 3) for after in found.states),
            figures.number(row.reward, 3),
        )
        for row in found.rows
    )
    header = ("From", "Choice", *(f"To {_name(words, each)}" for each in found.states), "Reward")
    return [
        f"The chance of each next situation ({variables}), and the average reward:",
        Table(header, tuple(rows)),
    ]


def _name(words: Words, state: State) -> str:
    return ", ".join(words.value(at, position) for at, position in enumerate(state))


def _ways(words: Words, row: Transition, is_whole: bool) -> list[tuple[str, str]]:
    """Each next state's name and chance."""
    shown, rest = (
        (row.successors, ())
        if is_whole
        else (row.successors[:_MOST_SUCCESSORS], row.successors[_MOST_SUCCESSORS:])
    )
    ways = [
        (
            _name(words, after)
            if is_whole
            else words.facts(changes(words.domain, row.state, after), 2) or "no change",
            chance,
        )
        for after, chance in shown
    ]
    ways += [(amount(len(rest), "other"), sum(chance for _, chance in rest))] if rest else []
    return [(name, figures.percent(chance)) for name, chance in ways]


def _from_here(words: Words, found: Transitions) -> Table:
    rows = [
        (*(("", "") if at else (words.brief(row.choice), figures.number(row.reward, 3))), name, chance)
        for row in found.rows
        for at, (name, chance) in enumerate(_ways(words, row, is_whole=False))
    ]
    return Table(("Choice", "Reward", "What changes", "Chance"), tuple(rows))


def _graph(words: Words, found: Transitions) -> Diagram:
    lines = []
    for state, own in groupby(found.rows, lambda row: row.state):
        branches = [
            [
                f"{words.brief(row.choice)} ({figures.signed(figures.number(row.reward, 3))})",
                *_branching(
                    [[f"{chance} → {name}"] for name, chance in _ways(words, row, bool(found.states))]
                ),
            ]
            for row in own
        ]
        lines += [_name(words, state) if found.states else "now", *_branching(branches)]
    return Diagram((("\n".join(lines), False),))


def _branching(branches: Sequence[Sequence[str]]) -> list[str]:
    lines = []
    for at, (first, *rest) in enumerate(branches, 1):
        fork, stem = ("└─ ", "   ") if at == len(branches) else ("├─ ", "│  ")
        lines += [fork + first, *(stem + line for line in rest)]
    return lines
