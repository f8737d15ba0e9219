"""How likely something is, and how long it takes."""

import math
import re
from typing import TYPE_CHECKING

from tutor.language import figures
from tutor.language.blocks import Bar, Bars, Block
from tutor.language.grammar import amount, is_gerund_phrase, paragraph
from tutor.language.words import Words

if TYPE_CHECKING:
    from tutor.planning.interface import Reach

_MOST_ROWS = 12
_Z95 = 1.96
_RARE = 500  # steps


def _chance(chance: float, runs: int) -> str:
    if not runs:
        return figures.percent(chance)
    if chance in (0, 1):
        return f"close to {chance:.0%}"
    margin = _Z95 * math.sqrt(chance * (1 - chance) / runs)
    return f"about {figures.percent(chance)}{figures.give_or_take(margin, as_percent=True)}"


def describe(
    words: Words, name: str, reach: "Reach", within: int | None, how_long: bool, is_final: bool
) -> str:
    """The rest of a sentence that starts with its premise, and what follows."""
    estimate = f"That is an estimate from {reach.runs:,} simulated runs." if reach.runs else ""
    ever = _chance(reach.ever, reach.runs)
    if reach.ever == 0:
        return paragraph(f"the chance of {name} is {ever}.", estimate)
    wait = (
        f"about {amount(figures.number(reach.steps), words.step)}{figures.give_or_take(reach.steps_margin)}"
    )
    is_certain = reach.ever == 1
    if within:
        soon = _chance(reach.by_step[within - 1], reach.runs)
        span = f"in the next {words.step}" if within == 1 else f"within the next {amount(within, words.step)}"
        return paragraph(f"the chance of {name} {span} is {soon}.", estimate)
    if how_long:
        happens = re.sub("^having ", "you have ", name)
        proviso = "" if is_certain else f" That is if it happens at all, and the chance of that is {ever}."
        return paragraph(f"expect {wait} on average before {happens}.{proviso}", estimate)
    if is_final:
        return paragraph(f"the chance of {name} is {ever}.", estimate)
    first, last = reach.by_step[0], reach.by_step[-1]
    if first == reach.ever:
        return paragraph(f"the chance of {name} is {ever}, all of it this {words.step}.", estimate)
    now = f"{_chance(first, reach.runs)} this {words.step}"
    if math.isclose(last, reach.ever):
        return paragraph(f"the chance of {name} is {now}, and {ever} at some point.", estimate)
    later = f"{_chance(last, reach.runs)} within {amount(len(reach.by_step), words.step)}"
    if is_certain and reach.steps > _RARE:
        rarely = (
            "It is rare: expect to wait about "
            f"{amount(figures.number(float(f'{reach.steps:.2g}')), words.step)} for it."
        )
        return paragraph(f"the chance of {name} is {now}, and {later}.", rarely, estimate)
    in_the_end = (
        "In the long run it is bound to happen"
        if is_certain and not reach.runs
        else f"In the long run it is {ever}"
    )
    return paragraph(
        f"the chance of {name} is {now}, and {later}.", f"{in_the_end}, after {wait} on average.", estimate
    )


def escaping(words: Words, name: str, reach: "Reach", within: int | None) -> str:
    """As `describe`, for the event not happening."""
    chance = 1 - (reach.by_step[within - 1] if within else reach.ever)
    span = f" over the next {amount(within, words.step)}" if within else ""
    negation = "avoiding" if not is_gerund_phrase(name) else "not" if within else "never"
    return f"the chance of {negation} {name}{span} is {_chance(chance, reach.runs)}."


def by_step(words: Words, name: str, reach: "Reach") -> list[Block]:
    stride = -(-len(reach.by_step) // _MOST_ROWS)
    shown = list(enumerate(reach.by_step, 1))[::-stride][::-1]
    write = figures.estimated_percents if reach.runs else figures.percents
    texts = write(*(round(chance, 6) if 1e-6 < chance < 1 - 1e-6 else chance for _, chance in shown))
    rows = (
        Bar(f"within {amount(at, words.step)}", chance, text)
        for (at, chance), text in zip(shown, texts, strict=True)
    )
    return [f"The chance of {name}, as time goes on:", Bars(tuple(rows))] if reach.ever else []
