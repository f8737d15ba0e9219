"""How likely something is, and how long it takes."""

import math
import re
from typing import TYPE_CHECKING

from tutor.language.blocks import Bar, Bars, Block
from tutor.language.grammar import amount, is_gerund_phrase, paragraph
from tutor.language.wording import figures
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
    if reach.ever and within:
        span = f"in the next {words.step}" if within == 1 else f"within the next {amount(within, words.step)}"
        text = f"the chance of {name} {span} is {_chance(reach.by_step[within - 1], reach.runs)}."
    elif reach.ever and how_long:
        text = _how_long(words, name, reach)
    elif reach.ever and not is_final:
        text = _over_time(words, name, reach)
    else:
        text = f"the chance of {name} is {_chance(reach.ever, reach.runs)}."
    return paragraph(text, f"That is an estimate from {reach.runs:,} simulated runs." if reach.runs else "")


def _wait(words: Words, reach: "Reach") -> str:
    return (
        f"about {amount(figures.number(reach.steps), words.step)}{figures.give_or_take(reach.steps_margin)}"
    )


def _how_long(words: Words, name: str, reach: "Reach") -> str:
    happens = re.sub("^having ", "you have ", name)
    text = f"expect {_wait(words, reach)} on average before {happens}."
    if reach.ever == 1:
        return text
    return (
        f"{text} That is if it happens at all, and the chance of that is {_chance(reach.ever, reach.runs)}."
    )


def _over_time(words: Words, name: str, reach: "Reach") -> str:
    first, last, ever = reach.by_step[0], reach.by_step[-1], _chance(reach.ever, reach.runs)
    if first == reach.ever:
        return f"the chance of {name} is {ever}, all of it this {words.step}."
    now = f"the chance of {name} is {_chance(first, reach.runs)} this {words.step}"
    if math.isclose(last, reach.ever):
        return f"{now}, and {ever} at some point."
    later = f"{_chance(last, reach.runs)} within {amount(len(reach.by_step), words.step)}"
    return f"{now}, and {later}. {_in_the_long_run(words, reach)}"


def _in_the_long_run(words: Words, reach: "Reach") -> str:
    if reach.ever == 1 and reach.steps > _RARE:
        roughly = figures.number(float(f"{reach.steps:.2g}"))
        return f"It is rare: expect to wait about {amount(roughly, words.step)} for it."
    ever = "bound to happen" if reach.ever == 1 and not reach.runs else _chance(reach.ever, reach.runs)
    return f"In the long run it is {ever}, after {_wait(words, reach)} on average."


def escaping(words: Words, name: str, reach: "Reach", within: int | None) -> str:
    """As `describe`, for the event not happening."""
    chance = 1 - (reach.by_step[within - 1] if within else reach.ever)
    span = f" over the next {amount(within, words.step)}" if within else ""
    negation = "not" if within else "never"
    if not is_gerund_phrase(name):
        negation = "avoiding"
    return f"the chance of {negation} {name}{span} is {_chance(chance, reach.runs)}."


def by_step(words: Words, name: str, reach: "Reach") -> list[Block]:
    stride = math.ceil(len(reach.by_step) / _MOST_ROWS)
    shown = list(enumerate(reach.by_step, 1))[::-stride][::-1]
    write = figures.estimated_percents if reach.runs else figures.percents
    texts = write(*(round(chance, 6) if 1e-6 < chance < 1 - 1e-6 else chance for _, chance in shown))
    rows = (
        Bar(f"within {amount(at, words.step)}", chance, text)
        for (at, chance), text in zip(shown, texts, strict=True)
    )
    return [f"The chance of {name}, as time goes on:", Bars(tuple(rows))] if reach.ever else []
