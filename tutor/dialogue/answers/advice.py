"""The opening, `recommend`, `options` and `state`."""

from typing import Any

from tutor.degree.graduation import is_degree
from tutor.degree.wording import courses
from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.common.advised import advice_now, outlook
from tutor.dialogue.answers.common.layers import figure_layers, frames_layer
from tutor.dialogue.answers.exchange import RECOMMEND, Answer, Exchange
from tutor.dialogue.scene import Scene
from tutor.language.blocks import Block, Table
from tutor.language.grammar import capitalised, paragraph
from tutor.language.wording import advice, charts, teaching


def opening(exchange: Exchange) -> Answer:
    words, state, first = exchange.words, exchange.scene.state, recommend(exchange)
    about = advice.introduction(words)
    now = [paragraph(advice.story(words, state), advice.situation(words, state)), *first.blocks]
    # A degree's assumptions are many, and would push the advice off a small screen.
    blocks = [*now, about] if is_degree(words.domain) else [about, *now]
    return Answer([block for block in blocks if block], first.suggestions)


def recommend(exchange: Exchange) -> Answer:
    scene = exchange.scene
    if scene.ended:
        return Answer([advice_now(scene)])
    best = scene.best.choice
    lines = teaching.action_lesson(scene.words, best, "advanced") if len(best) == 1 else []
    only = advice.unopposed(scene.ranking) if len(scene.ranking.options) == 1 else ""
    return Answer(
        [paragraph(advice_now(scene), only, teaching.text_of(lines), outlook(scene))],
        [ask.WHY, ask.why_not(scene), ask.PLAN],
        told=[line.key for line in lines],
        subject=RECOMMEND,
    )


def options(exchange: Exchange) -> Answer:
    scene, ranking = exchange.scene, exchange.scene.ranking
    shown = ranking.options[: charts.MOST_BARS]
    heading = advice.ranking_heading(ranking, len(shown))
    risky = (
        "A choice that may never end has no value, so it ranks last." if shown[-1] not in scene.valued else ""
    )
    after = paragraph(advice.ties(scene.words, ranking), risky, exchange.caveat(points=True))
    return Answer(
        [heading, charts.choice_bars(scene.words, ranking, shown), *filter(None, [after])],
        [ask.WHY, ask.why_not(scene), ask.MORE],
        figure_layers(exchange),
        told=["ranking"],
        extras=lambda: {"choices": _choices(scene)},
        listed=[option.choice for option in shown],
    )


def _choices(scene: Scene) -> list[dict[str, Any]]:
    valued = {option.choice for option in scene.valued}
    return [
        {
            "actions": scene.domain.names(option.choice),
            "value": option.value if option.choice in valued else None,
            "tied": option.tied and sum(each.tied for each in scene.ranking.options[:2]) > 1,
            **({} if scene.ranking.exact else {"margin": option.margin}),
        }
        for option in scene.ranking.options
    ]


def state(exchange: Exchange) -> Answer:
    scene, words, domain = exchange.scene, exchange.words, exchange.scene.domain
    asked = [domain.column_at[name] for name in exchange.request.variables]
    columns = asked or range(len(domain.variables))
    lead_in = exchange.position.where.lead_in
    blocks: list[Block]
    if asked:
        blocks = [f"{lead_in}: {words.state(scene.state, asked)}."]
    elif domain.curriculum:
        blocks = [courses.degree_audit(words, scene.state)]
    elif len(columns) <= advice.MOST_FACTS:
        blocks = [advice.situation(words, scene.state, lead_in=lead_in)]
    else:
        rows = tuple((words.column(at), words.value(at, scene.state[at])) for at in columns)
        blocks = [capitalised(words.progress(scene.state) or lead_in) + ":", Table(("fact", "value"), rows)]
    if scene.ended:
        blocks.append(advice_now(scene))
    return Answer(
        blocks,
        [] if scene.ended else ["what should I do?", ask.MATTERS, ask.PLAN],
        [frames_layer(words, [words.column_topic(at) for at in columns[: advice.MOST_FACTS]])],
    )
