"""Answers about the conversation itself: more detail, the level, help, and what was not understood."""

from dataclasses import replace

from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers import why
from tutor.dialogue.answers.exchange import Answer, Exchange
from tutor.dialogue.setup import LEVELS
from tutor.language.grammar import listing
from tutor.language.request.decision import Why

_WHY = Why()
_PROMISES = {
    "novice": "I will explain from the basics.",
    "intermediate": "I will give some background, but not all of it.",
    "advanced": "I will keep to the reasons and the figures.",
}


def more_detail(exchange: Exchange) -> Answer:
    subject, told = exchange.position.subject, exchange.position.told
    if not exchange.scene.ended:
        if exchange.request.aspect == "proof":
            return why.prove(exchange)
        if subject is None or subject.intent == "recommend":
            return replace(why.explain(exchange, already_told=told), subject=_WHY)
    earlier = exchange.recall(subject) if subject else Answer([])
    others = [each for each in earlier.suggestions if each != ask.MORE]
    for layer in earlier.layers:
        blocks, keys = layer(told)
        if blocks:
            return Answer(blocks, [ask.MORE, *others], told=keys, subject=subject)
    fresh = next(filter(None, others), ask.STATE if exchange.scene.ended else ask.PLAN)
    return Answer([f"I have no more detail on that. You could ask: {fresh}"], others, subject=subject)


def level(exchange: Exchange) -> Answer:
    position, aspect = exchange.position, exchange.request.aspect
    at = LEVELS.index(position.level) + {"simpler": -1, "deeper": 1}.get(aspect, 0)
    chosen = aspect if aspect in LEVELS else LEVELS[min(max(at, 0), len(LEVELS) - 1)]
    if not aspect:
        others = [f"level {each}" for each in LEVELS if each != chosen]
        return Answer([f"The level is {chosen}. The levels are {listing(LEVELS)}."], others)
    changed = replace(position, level=chosen)
    text = f"The level is {'already' if chosen == position.level else 'now'} {chosen}: {_PROMISES[chosen]}"
    if position.subject == _WHY and chosen != position.level and not exchange.scene.ended:
        again = why.explain(replace(exchange, position=changed))
        return replace(again, blocks=[text, *again.blocks], position=changed, subject=_WHY)
    return Answer([text], position=changed)
