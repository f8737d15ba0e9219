"""The layers of “more detail” that several answers offer."""

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tutor.explain.prospects import Prospect
from tutor.language.blocks import Block
from tutor.language.wording import charts, teaching
from tutor.language.wording.speech import Layer
from tutor.language.words import Words
from tutor.model.frames import Topic
from tutor.model.variables import Choice

if TYPE_CHECKING:
    from tutor.planning.interface import Ranking

Forecaster = Callable[[Sequence[Choice]], Sequence[Prospect]]

_MOST_COMPARED = 3
_MOST_LISTED = 100


def layer(key: str, blocks: Callable[[], Sequence[Block]]) -> Layer:
    return lambda told: ((), ()) if key in told else (blocks(), [key])


def frames_layer(words: Words, topics: Sequence[Topic]) -> Layer:
    return lambda told: teaching.next_frames(words, topics, told)


def figure_layers(words: Words, ranking: "Ranking", prospects: Forecaster) -> list[Layer]:
    """The figures for all the choices: the leading ones outcome by outcome, and the rest by their points."""
    leading = [option for option in ranking.options if math.isfinite(option.value)][:_MOST_COMPARED]
    rest = ranking.options[charts.MOST_BARS : _MOST_LISTED]

    def outcomes() -> list[Block]:
        which = "each choice" if len(leading) == len(ranking.options) else "the leading choices"
        table = charts.outcome_table(
            words, prospects([option.choice for option in leading]), [option.value for option in leading]
        )
        return [f"What to expect from {which}, if you follow the advice afterwards:", table]

    def leaders() -> list[Block]:
        shown = ranking.options[: charts.MOST_BARS]
        if len(shown) <= len(leading):
            return []
        return ["The ranking, in points:", charts.choice_bars(words, ranking, shown)]

    def others() -> list[Block]:
        left_out = len(ranking.options) - _MOST_LISTED
        heading = "The remaining choices" + (f", but for the last {left_out:,}:" if left_out > 0 else ":")
        return [heading, charts.choice_bars(words, ranking, rest, numbered=False)] if rest else []

    return [layer("outcomes", outcomes), layer("ranking", leaders), layer("others", others)]
