"""`undo`: take back a change, leave a supposition, or start over."""

from dataclasses import replace

from tutor.dialogue.answers.common.advised import advice_now
from tutor.dialogue.answers.common.places import solved
from tutor.dialogue.answers.exchange import RECOMMEND, Answer, Exchange
from tutor.dialogue.answers.prefer import drop_preferences
from tutor.dialogue.position import Position, Whereabouts
from tutor.language.grammar import paragraph
from tutor.language.wording import advice


def undo(exchange: Exchange) -> Answer:
    position, aspect = exchange.position, exchange.request.aspect
    if aspect == "preferences":
        return drop_preferences(exchange)
    if aspect == "restart":
        return _returned(
            exchange, position.back_in_reality().changed_to(Whereabouts(exchange.start)), "Back at the start."
        )
    if aspect == "leave" and position.where.supposed:
        return _returned(exchange, position.back_in_reality(), "Back to the real situation.")
    if aspect == "leave":
        return Answer(
            [paragraph("This is the real situation.", advice.situation(exchange.words, exchange.scene.state))]
        )
    if not position.history:
        return Answer(["There is nothing to undo."])
    *history, earlier = position.history
    has_left = position.where.supposed and not earlier.supposed
    undone = replace(position, where=earlier, history=tuple(history))
    return _returned(
        exchange, undone, "Back to the real situation." if has_left else _undone(position.where, earlier)
    )


def _undone(where: Whereabouts, earlier: Whereabouts) -> str:
    if where.supposing != earlier.supposing:
        return "I have taken back the last supposition."
    if where.place.draws != earlier.place.draws:
        return "I have taken back the last move."
    what = "preference" if where.place.preferences != earlier.place.preferences else "change"
    return f"I have taken back the last {what}."


def _returned(exchange: Exchange, position: Position, opening: str) -> Answer:
    scene = solved(exchange, position.where.place)
    blocks = [
        paragraph(opening, advice.situation(scene.words, scene.state, lead_in=position.where.lead_in)),
        advice_now(scene),
    ]
    return Answer(blocks, position=position, subject=RECOMMEND)
