"""Entering a supposition."""

from dataclasses import replace

from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.exchange import RECOMMEND, Answer, Exchange
from tutor.dialogue.position import Place
from tutor.language.grammar import paragraph


def supposed_answer(exchange: Exchange, place: Place, what: str, blocks: list[str], stacks: bool) -> Answer:
    """`stacks`: it adds to the supposition already made, if there is one, as against replacing it."""
    where = exchange.position.where
    everything = f"{where.supposing}; {what}" if stacks and where.supposed else what
    position = exchange.position.changed_to(replace(where, supposed=place, supposing=everything))
    hint = exchange.once(
        "supposing", f"Follow-up questions stay in this supposition until you say “{ask.LEAVE}”."
    )
    blocks[-1] = paragraph(blocks[-1], exchange.caveat(points="point" in blocks[-1]))
    ended = exchange.scenes.at(place).ended
    return Answer(
        [block for block in (*blocks, hint) if block],
        [] if ended else [ask.WHY, ask.PLAN],
        position=position,
        subject=RECOMMEND,
    )
