"""Findings as pictures."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tutor.explain.comparison import Comparison
from tutor.explain.prospects import Prospect, measures
from tutor.explain.relevance import Relevance
from tutor.language import figures, reasons
from tutor.language.blocks import Balance, Bar, Bars, Diagram, Table
from tutor.language.grammar import capitalised
from tutor.language.words import Words
from tutor.model.domain import SCHEMATIC_SLOT
from tutor.model.variables import State

if TYPE_CHECKING:
    from tutor.planning.interface import Option, Ranking

MOST_BARS = 8
_SHORTEST = 0.1
_FAINTEST = 0.02  # of the largest difference


def choice_bars(words: Words, ranking: "Ranking", options: Sequence["Option"], first: int = 0) -> Bars:
    worths = [ranking.value if each.tied else each.value for each in options]
    finite = [worth for worth in worths if math.isfinite(worth)]
    texts = dict(zip(finite, figures.column(finite), strict=True))
    low, high = min(finite, default=0.0), max([ranking.value, *finite])
    best = ranking.options[0].choice if ranking.options else ()
    rows = []
    for option, worth in zip(options, worths, strict=True):
        is_best = option.choice == best
        label = words.brief(option.choice) if ranking.exact or is_best else words.instead(option.choice, best)
        if ranking.exact and option.choice and set(option.choice) < set(best):
            label = f"only {label}"
        figure = texts.get(worth, "may never end")
        if not ranking.exact and worth in texts:
            behind = (
                f"{figures.number(ranking.value - worth)} behind{figures.give_or_take(option.gap_margin)}"
            )
            figure = "best found" if is_best else "as good" if option.tied else behind
        rows.append(Bar(label, _length(worth, low, high), figure, is_best))
    return Bars(tuple(rows), numbered=first == 0)


def _length(worth: float, low: float, high: float) -> float:
    """In proportion, so that a close call looks close. Where the values straddle 0, from the worst up."""
    if not math.isfinite(worth):
        return 0.0
    if low > 0 or high < 0:
        return worth / high if low > 0 else high / worth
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
    only_ours, only_theirs = (
        tuple(at for at in a if at not in b) for a, b in ((ours, theirs), (theirs, ours))
    )
    if only_ours and only_theirs:
        return Balance(words.brief(only_theirs), words.brief(only_ours), tuple(rows))
    return Balance(words.instead(theirs, ours), words.instead(ours, theirs), tuple(rows))


def outcome_table(words: Words, prospects: Sequence[Prospect], values: Sequence[float]) -> Table:
    """A row for each outcome that can happen, and a column for each choice."""
    rows = []
    for reward in words.domain.rules.rewards:
        for measure in measures(words.domain, reward):
            if any(row := [measure.of(each) for each in prospects]):
                texts = reasons.bare_figures(words, measure, *row, estimated=bool(prospects[0].margins))
                rows.append((capitalised(reasons.row_name(words, measure)), *texts))
    rows.append(("Points in all", *figures.scores(*values)))
    first = prospects[0].choice
    is_long = len(first) > 2
    names = [
        words.instead(each.choice, first) if is_long and at else words.brief(each.choice)
        for at, each in enumerate(prospects)
    ]
    names[0] = "the better plan" if is_long else names[0]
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
