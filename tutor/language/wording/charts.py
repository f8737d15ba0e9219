"""Findings as pictures."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tutor.explain.comparison import Comparison
from tutor.explain.prospects import Prospect, measures
from tutor.explain.relevance import Relevance
from tutor.language.blocks import Balance, Bar, Bars, Diagram, Table
from tutor.language.grammar import capitalised
from tutor.language.wording import figures, outcomes
from tutor.language.words import Words, only_in
from tutor.model.domain import SCHEMATIC_SLOT
from tutor.model.variables import Choice, State

if TYPE_CHECKING:
    from tutor.planning.interface import Option, Ranking

MOST_BARS = 8
_SHOWN_WHOLE = 6  # lines of a schematic
_SHORTEST = 0.1
_FAINTEST = 0.02  # of the largest difference


def choice_bars(words: Words, ranking: "Ranking", options: Sequence["Option"], numbered: bool = True) -> Bars:
    worths = [ranking.value if each.tied else each.value for each in options]
    finite = [worth for worth in worths if math.isfinite(worth)]
    scores = dict(zip(finite, figures.column(finite), strict=True))
    low, high = min(finite, default=0.0), max([ranking.value, *finite])
    rows = []
    for option, worth in zip(options, worths, strict=True):
        if worth not in scores:
            figure = "may never end"
        else:
            figure = scores[worth] if ranking.exact else _shortfall(ranking, option)
        is_best = option.choice == ranking.options[0].choice
        rows.append(
            Bar(choice_label(words, ranking, option.choice), _length(worth, low, high), figure, is_best)
        )
    return Bars(tuple(rows), numbered)


def choice_label(words: Words, ranking: "Ranking", choice: Choice) -> str:
    """A simulated plan is long, so is shown as a change to the best one."""
    best = ranking.options[0].choice
    if not ranking.exact and choice != best:
        return words.instead(choice, best)
    return f"only {words.brief(choice)}" if choice and set(choice) < set(best) else words.brief(choice)


def _shortfall(ranking: "Ranking", option: "Option") -> str:
    if option.choice == ranking.options[0].choice:
        return "best found"
    if option.tied:
        return "as good"
    return f"{figures.number(ranking.value - option.value)} behind{figures.give_or_take(option.gap_margin)}"


def _length(worth: float, low: float, high: float) -> float:
    """In proportion, so that a close call looks close. Where the values straddle 0, from the worst up."""
    if not math.isfinite(worth):
        return 0.0
    if low > 0:
        return worth / high
    if high < 0:
        return high / worth
    return _SHORTEST + (1 - _SHORTEST) * (worth - low) / (high - low) if high > low else 1.0


def relevance_bars(words: Words, ranked: Sequence[Relevance], highest: Relevance) -> Bars:
    # Identical slots are shown once.
    ranked = list({words.column(each.column): each for each in reversed(ranked)}.values())
    ranked = sorted(ranked, key=lambda each: (-each.score, each.column))
    texts = figures.scores(*(each.score for each in ranked))
    return Bars(
        tuple(
            Bar(words.column(each.column), each.score / (highest.score or 1), text, each is highest)
            for each, text in zip(ranked, texts, strict=True)
        )
    )


def balance(words: Words, comparison: Comparison) -> Balance:
    """Each reward's share of the gap, in points."""
    differences = {
        name: size for name, size in comparison.differences.items() if abs(size) > comparison.tolerance
    }
    largest = sorted(differences, key=lambda name: -abs(differences[name]))[:MOST_BARS]
    visible = (name for name in largest if abs(differences[name]) >= _FAINTEST * abs(differences[largest[0]]))
    names = sorted(visible, key=lambda name: -differences[name])
    texts = figures.numbers(*(differences[name] for name in names))
    rows = (
        Bar(
            words.named("rewards", name),
            differences[name] / abs(differences[largest[0]]),
            figures.signed(text),
        )
        for name, text in zip(names, texts, strict=True)
    )
    ours, theirs = comparison.ours.choice, comparison.theirs.choice
    only_ours, only_theirs = only_in(ours, theirs), only_in(theirs, ours)
    if only_ours and only_theirs:
        return Balance(words.brief(only_theirs), words.brief(only_ours), tuple(rows))
    return Balance(words.instead(theirs, ours), words.instead(ours, theirs), tuple(rows))


def outcome_table(words: Words, prospects: Sequence[Prospect], values: Sequence[float]) -> Table:
    """A row for each outcome that can happen, and a column for each choice."""
    rows = []
    for reward in words.domain.rules.rewards:
        for measure in measures(words.domain, reward):
            if any(row := [measure.of(each) for each in prospects]):
                texts = outcomes.bare_figures(words, measure, *row, estimated=bool(prospects[0].margins))
                rows.append((capitalised(outcomes.row_name(words, measure)), *texts))
    rows.append(("Points in all", *figures.scores(*values)))
    first, *others = (each.choice for each in prospects)
    if len(first) > 2:
        names = ["the better plan", *(words.instead(choice, first) for choice in others)]
    else:
        names = [words.brief(choice) for choice in (first, *others)]
    return Table(("", *names), tuple(rows))


def schematic(words: Words, state: State, relevant: int | None) -> Diagram | None:
    domain = words.domain
    if not domain.schematic:
        return None
    spans, pieces = [], SCHEMATIC_SLOT.split(domain.schematic)
    for at, piece in enumerate(pieces):
        if at % 2 == 0:
            spans.append((piece, False))
            continue
        column = domain.column_at[piece]
        spans.append((words.value(column, state[column]), column == relevant))
        if pieces[at + 1].startswith("  "):
            # The author is lining up columns, so every value takes the same room.
            last = len(domain.columns[column].values) - 1
            widest = max(len(words.value(column, each)) for each in (*range(min(last, 50)), last))
            spans.append((" " * (widest - len(spans[-1][0])), False))
    return Diagram(tuple(spans))


def lit_part(schematic: Diagram) -> Diagram | None:
    """The lines around the first highlight, since a tall schematic would push the lesson off the screen."""
    lines = schematic.lines()
    if len(lines) <= _SHOWN_WHOLE:
        return schematic
    lit = next((at for at, line in enumerate(lines) if any(is_lit for _, is_lit in line)), None)
    if lit is None:
        return None
    near = [line for line in lines[max(lit - 1, 0) : lit + 2] if any(text.strip() for text, _ in line)]
    return Diagram(tuple(span for line in near for span in (("\n", False), *line))[1:])
