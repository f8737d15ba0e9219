"""The layers of “more detail” that several answers offer."""

from collections.abc import Callable, Collection, Sequence

from tutor.dialogue.answers.exchange import Exchange, Layer
from tutor.language.blocks import Block
from tutor.language.grammar import bullets
from tutor.language.wording import charts, teaching
from tutor.language.words import Words
from tutor.model.frames import Topic

_MOST_COMPARED = 3
_MOST_LISTED = 100


def layer(key: str, blocks: Callable[[], Sequence[Block]]) -> Layer:
    return lambda told: ((), ()) if key in told else (blocks(), [key])


def frames_layer(words: Words, topics: Sequence[Topic]) -> Layer:
    def deepen(told: Collection[str]) -> tuple[Sequence[Block], Sequence[str]]:
        lines = teaching.next_frames(words, topics, told)
        return [bullets("", (line.text for line in lines))] if lines else [], [line.key for line in lines]

    return deepen


def figure_layers(exchange: Exchange) -> list[Layer]:
    """The figures for all the choices: the leading ones outcome by outcome, and the rest by their points."""
    scene, words, ranking = exchange.scene, exchange.words, exchange.scene.ranking
    leading, rest = scene.valued[:_MOST_COMPARED], ranking.options[charts.MOST_BARS : _MOST_LISTED]

    def outcomes() -> list[Block]:
        prospects = scene.prospects([option.choice for option in leading])
        which = "each choice" if len(leading) == len(ranking.options) else "the leading choices"
        table = charts.outcome_table(words, prospects, [option.value for option in leading])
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
