"""`relevance`: what matters most, or whether something matters at all."""

from tutor.degree.graduation import is_degree
from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.common.fields import relevance_fields
from tutor.dialogue.answers.common.layers import frames_layer, layer
from tutor.dialogue.answers.common.named import named_columns
from tutor.dialogue.answers.exchange import Answer, Exchange
from tutor.dialogue.scene import Scene
from tutor.explain.relevance import Relevance
from tutor.explain.relevance import relevance as measure_relevance
from tutor.explain.turning_points import single_turns
from tutor.language.blocks import Block
from tutor.language.grammar import agreeing, paragraph, sentence
from tutor.language.wording import advice, charts, comparing, mattering, teaching
from tutor.model.frames import Topic

_MOST_ASKED = 3


def relevance(exchange: Exchange) -> Answer:
    scene, asked = exchange.scene, named_columns(exchange)[:_MOST_ASKED]
    rewards = [topic for topic in exchange.request.concepts if topic.kind == "rewards"]
    if asked:
        return _about_variables(exchange, asked, [_variable(scene, at) for at in asked], charted=0)
    if rewards:
        return Answer(
            [paragraph(*(_reward(scene, topic) for topic in rewards), exchange.caveat(points=True))],
            layers=[frames_layer(scene.words, rewards)],
            extras=lambda: {"relevance": relevance_fields(scene)},
        )
    top = [each for each in scene.relevance[:1] if each.score]
    swings = (mattering.swing(scene.words, each, scene.ranking.exact) for each in top)
    text = paragraph(advice.most_relevant(scene.words, scene.relevance), *swings, _scope(scene))
    return _about_variables(exchange, [each.column for each in top], [text], charted=charts.MOST_BARS)


def _about_variables(exchange: Exchange, columns: list[int], texts: list[str], charted: int) -> Answer:
    """`charted`: how many of the ranked variables to show at once. The rest wait for "more detail"."""
    scene, words, ranked = exchange.scene, exchange.words, exchange.scene.relevance
    lesson = teaching.variable_lesson(words, columns[0], "advanced") if columns else []
    closing = paragraph(texts[-1], teaching.text_of(lesson), exchange.caveat(points=True))

    def chart(part: list[Relevance], *heading: str) -> list[Block]:
        is_telling = part and len(ranked) > 1 and ranked[0].score
        return [*heading, charts.relevance_bars(words, part, ranked[0])] if is_telling else []

    def rest() -> list[Block]:
        return chart(ranked[charted:], "How far each other fact moves the outlook, in points:")

    return Answer(
        [*texts[:-1], closing, *chart(ranked[:charted])],
        [ask.WHEN, ask.what_if(scene), ask.MORE],
        [frames_layer(words, [*map(words.column_topic, columns)]), layer(f"relevance from {charted}", rest)],
        told=[line.key for line in lesson],
        extras=lambda: {"relevance": relevance_fields(scene)},
    )


def _variable(scene: Scene, column: int) -> str:
    words, label, exact = scene.words, scene.words.column(column), scene.ranking.exact
    turn = _nearest_turn(scene, column) if exact else ""
    if found := next((each for each in scene.relevance if each.column == column and each.score), None):
        ahead = sum(each.score > found.score for each in scene.relevance)
        place = f"it ranks {ahead + 1} of {len(scene.relevance)}" if ahead else "nothing matters more here"
        no_turn = "Changing it alone would not change my advice." if exact else ""
        outlooks = mattering.outlooks(words, found, exact)
        return paragraph(f"Yes, {agreeing(label, 'matter')}: {place}.", outlooks, turn or no_turn)
    # It is not ranked if the user sets it, or if it can't plausibly be otherwise. It may still matter.
    alone = measure_relevance(scene.planner, scene.state, scene.tolerance, only=column)
    if alone and alone[0].score:
        return paragraph(mattering.outlooks(words, alone[0], exact), turn, _scope(scene))
    return paragraph(f"Changing only {label} makes no difference to the outlook here.", turn)


def _scope(scene: Scene) -> str:
    return "I rank only courses that you can take now." if is_degree(scene.domain) else ""


def _nearest_turn(scene: Scene, column: int) -> str:
    turns = single_turns(scene.planner, scene.state, [column])
    if not turns:
        return ""
    instead = scene.words.instead(turns[0].choice, scene.best.choice)
    return f"With {scene.words.facts(turns[0].changes)}, my advice would be to {instead}."


def _reward(scene: Scene, topic: Topic) -> str:
    if scene.rival is None or topic.name not in (reward.name for reward in scene.domain.rules.rewards):
        return sentence(f"{scene.words.label(topic)} decides nothing here")
    comparison = scene.comparison(scene.best.choice, scene.rival.choice)
    return comparing.part_played(scene.words, comparison, topic.name)
