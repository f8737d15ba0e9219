"""Has a request answered and worded by its row of the table."""

from dataclasses import replace

from tutor.dialogue import bridge, legacy_dispatch
from tutor.dialogue.answers import talk
from tutor.dialogue.answers.exchange import Answer, CannotAnswerError, Exchange
from tutor.dialogue.kinds import GENERAL, Kinds, kinds_of
from tutor.errors import StateError, TooLargeError
from tutor.language.request import Request


def dispatch(request: Request, exchange: Exchange) -> Answer:
    try:
        return _answered(request, exchange, kinds_of(exchange.scenes.domain))
    except CannotAnswerError as refusal:
        return talk.asked_back(exchange, refusal.text, refusal.readings)
    except (StateError, TooLargeError) as error:
        # The question was at fault, or asked too much; the conversation can go on.
        return Answer([str(error)])


def _answered(request: Request, exchange: Exchange, kinds: Kinds) -> Answer:
    kind = kinds.get(type(request))
    if kind is None or (kind.needs_a_decision and exchange.scene.ended):
        return legacy_dispatch.dispatch(replace(exchange, request=bridge.to_legacy(request)))
    found = kind.answerer(request, exchange)
    if isinstance(found, Request):
        table = GENERAL if type(found) is type(request) else kinds_of(exchange.scenes.domain)
        return _answered(found, exchange, table)
    speech = kind.wording(found.finding, exchange.voice_at(found.position or exchange.position))
    return Answer(
        [block for block in speech.blocks if block],
        speech.suggestions,
        speech.layers,
        speech.told,
        found.fields,
        found.listed,
        found.position,
        found.subject,
        found.offer,
    )
