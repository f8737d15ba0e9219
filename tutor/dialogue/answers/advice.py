"""The opening, `recommend`, `options` and `state`."""

from typing import Any

from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.common.advised import advice_now, outlook
from tutor.dialogue.answers.common.layers import figure_layers, frames_layer
from tutor.dialogue.answers.exchange import RECOMMEND, Answer, Exchange
from tutor.dialogue.scene import Scene
from tutor.explain.graduation import is_degree
from tutor.language import advice, charts, courses, teaching
from tutor.language.blocks import Block, Table
from tutor.language.grammar import amount, capitalised, counted, paragraph, sentence


def opening(exchange: Exchange) -> Answer:
    scene, domain = exchange.scene, exchange.scene.domain
    story = next((each.about for each in domain.situations.values() if each.state == scene.state), "")
    first = recommend(exchange)
    blocks = [
        paragraph(sentence(domain.title), sentence(domain.about)),
        paragraph(sentence(story), advice.situation(scene.words, scene.state)),
        *first.blocks,
    ]
    if is_degree(domain):
        # Its assumptions are many, and would push the advice off a small screen.
        blocks.append(blocks.pop(0))
    return Answer([block for block in blocks if block], first.suggestions)


def recommend(exchange: Exchange) -> Answer:
    scene = exchange.scene
    if scene.ended:
        return Answer([advice_now(scene)])
    lines = (
        teaching.action_lesson(scene.words, scene.best.choice, "advanced")
        if len(scene.best.choice) == 1
        else []
    )
    only = advice.unopposed(scene.ranking) if len(scene.ranking.options) == 1 else ""
    return Answer(
        [paragraph(advice_now(scene), only, *(line.text for line in lines), outlook(scene))],
        [ask.WHY, ask.why_not(scene), ask.PLAN],
        told=[line.key for line in lines],
        subject=RECOMMEND,
    )


def options(exchange: Exchange) -> Answer:
    scene, ranking = exchange.scene, exchange.scene.ranking
    shown, total = ranking.options[: charts.MOST_BARS], len(ranking.options)
    if total == 1:
        heading = f"There is only one choice{'' if ranking.exact else ' that I tried'}."
    else:
        which = counted(total, "choice") if ranking.exact else f"{amount(total, 'plan')} that I tried"
        heading = (
            f"The {which}, best first" if total == len(shown) else f"The best {len(shown)} of the {which}"
        )
        heading += ", with their points:" if ranking.exact else ", with the points that each gives up:"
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
    lead_in = exchange.here
    blocks: list[Block]
    if asked:
        blocks = [f"{lead_in}: {words.state(scene.state, asked)}."]
    elif domain.curriculum:
        blocks = [*courses.degree_audit(words, scene.state)]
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
