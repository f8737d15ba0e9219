"""`relevance`: what matters most, or whether something matters at all."""

from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.common.fields import relevance_fields
from tutor.dialogue.answers.common.layers import frames_layer, layer
from tutor.dialogue.answers.common.named import named_columns
from tutor.dialogue.answers.exchange import Answer, Exchange
from tutor.dialogue.scene import Scene
from tutor.explain.relevance import Relevance
from tutor.explain.relevance import relevance as measure_relevance
from tutor.explain.turning_points import single_changes
from tutor.language import advice, charts, figures, reasons, teaching
from tutor.language.blocks import Block
from tutor.language.grammar import agreeing, amount, listing, paragraph, sentence
from tutor.model.frames import Topic

_MOST_ASKED = 3


def relevance(exchange: Exchange) -> Answer:
    scene, words = exchange.scene, exchange.words
    ranked, asked = scene.telling, named_columns(exchange)[:_MOST_ASKED]
    rewards = [topic for topic in exchange.request.concepts if topic.kind == "rewards"]
    if rewards and not asked:
        return Answer(
            [paragraph(*(_reward(scene, topic) for topic in rewards), exchange.caveat(points=True))],
            layers=[frames_layer(words, rewards)],
            extras=lambda: {"relevance": relevance_fields(scene)},
        )
    columns = asked or [each.column for each in ranked[:1] if each.score]
    lesson = [line for at in columns[:1] for line in teaching.variable_lesson(words, at, "advanced")]
    blocks: list[Block] = [*(_variable(scene, at) for at in asked)]
    if not asked:
        subject = agreeing(words.column(ranked[0].column), "move") if columns else ""
        swing = sentence(f"{subject} the outlook {_swing(scene, ranked[0])}") if columns else ""
        blocks = [paragraph(advice.most_relevant(words, ranked), swing)]
    blocks[-1] = paragraph(str(blocks[-1]), *(line.text for line in lesson), exchange.caveat(points=True))
    shown = 0 if asked else charts.MOST_BARS

    def chart(first: int, last: int | None) -> list[Block]:
        part = ranked[first:last]
        return (
            [charts.relevance_bars(words, part, ranked[0])]
            if part and len(ranked) > 1 and ranked[0].score
            else []
        )

    def rest() -> list[Block]:
        return (
            ["How far each other fact moves the outlook, in points:", *bars]
            if (bars := chart(shown, None))
            else []
        )

    return Answer(
        [*blocks, *chart(0, shown)],
        [ask.WHEN, ask.what_if(scene), ask.MORE],
        [frames_layer(words, [*map(words.column_topic, columns)]), layer(f"relevance from {shown}", rest)],
        [line.key for line in lesson],
        lambda: {"relevance": relevance_fields(scene)},
    )


def _swing(scene: Scene, found: Relevance) -> str:
    best, worst = (scene.words.fact(found.column, position) for position in (found.best, found.worst))
    size = amount(figures.number(found.score, 3), "point")
    return f"by {'' if scene.ranking.exact else 'about '}{size}: best with {best}, and worst with {worst}"


def _variable(scene: Scene, column: int) -> str:
    words, label = scene.words, scene.words.column(column)
    turns = [
        each
        for each in single_changes(scene.planner, scene.state, [column])
        if each.choice != scene.best.choice
    ]
    choice = "Changing it alone would not change my advice." if scene.ranking.exact else ""
    if turns and scene.ranking.exact:
        choice = (
            f"With {words.facts(turns[0].changes)}, "
            f"my advice would be to {words.instead(turns[0].choice, scene.best.choice)}."
        )
    if found := next((each for each in scene.relevance if each.column == column and each.score), None):
        ahead = sum(each.score > found.score for each in scene.relevance)
        place = f"it ranks {ahead + 1} of {len(scene.relevance)}" if ahead else "nothing matters more here"
        return paragraph(f"Yes, {agreeing(label, 'matter')}: {place}.", _outlooks(scene, found), choice)
    # It is not ranked if the user sets it, or if it can't plausibly be otherwise. It may still matter.
    (alone,) = measure_relevance(scene.planner, scene.state, scene.tolerance, only=column)
    verdict = f"Changing only {label} makes no difference to the outlook here."
    return paragraph(_outlooks(scene, alone) if alone.score else verdict, choice if turns else "")


def _outlooks(scene: Scene, found: Relevance) -> str:
    if not (found.outlooks and scene.ranking.exact):
        return sentence(
            f"{agreeing(scene.words.column(found.column), 'move')} the outlook {_swing(scene, found)}"
        )
    first, *others = figures.scores(*(value for _, value in found.outlooks))
    facts = (scene.words.fact(found.column, position) for position, _ in found.outlooks)
    parts = (
        f"{text} with {fact}" for text, fact in zip([amount(first, "point"), *others], facts, strict=True)
    )
    return f"The outlook is {listing(parts)}."


def _reward(scene: Scene, topic: Topic) -> str:
    words, label = scene.words, scene.words.label(topic)
    if scene.rival is None or topic.name not in (reward.name for reward in scene.domain.rules.rewards):
        return sentence(f"{label} decides nothing here")
    comparison = scene.comparison(scene.best.choice, scene.rival.choice)
    rival, opposite = words.instead(scene.rival.choice, scene.best.choice), comparison.reversed()
    if topic.name in comparison.advantages:
        verdict = (
            "is a deciding reason" if topic.name in comparison.decisive else "counts, but does not decide it"
        )
        return sentence(
            f"{label} {verdict}. My choice {reasons.lead(words, comparison.contrast(topic.name), rival)}"
        )
    if topic.name in opposite.advantages:
        lead = reasons.lead(words, opposite.contrast(topic.name))
        return sentence(f"{label} counts against my choice, but is outweighed. To {rival} {lead}")
    return sentence(f"{label} does not decide it: it comes out the same if you {rival}")
