"""The dispatcher: one row for each intent."""

from collections.abc import Callable

from tutor.dialogue.answers.chance import chance
from tutor.dialogue.answers.common.advised import advice_now
from tutor.dialogue.answers.confidence import confidence
from tutor.dialogue.answers.exchange import Answer, Exchange
from tutor.dialogue.answers.maths import maths
from tutor.dialogue.answers.plan import plan
from tutor.dialogue.answers.when import when
from tutor.language.legacy import Intent

Answerer = Callable[[Exchange], Answer]

# These need a decision to talk about, so once the episode has ended they say that.
_ON_THE_DECISION: dict[Intent, Answerer] = {
    "when": when,
    "plan": plan,
    "chance": chance,
    "maths": maths,
    "confidence": confidence,
}
_AT_ANY_TIME: dict[Intent, Answerer] = {}
_FIELDS_ONCE_ENDED: dict[Intent, dict[str, object]] = {
    "why": {"relevance": {}, "reasons": [], "proof": None, "comparison": None},
    "options": {"choices": []},
    "relevance": {"relevance": {}},
}


def dispatch(exchange: Exchange) -> Answer:
    intent = exchange.request.intent
    if intent in _ON_THE_DECISION and exchange.scene.ended:
        return Answer([advice_now(exchange.scene)], extras=lambda: _FIELDS_ONCE_ENDED.get(intent, {}))
    if intent not in _ON_THE_DECISION | _AT_ANY_TIME:
        return Answer(["I can't answer that."])
    return (_ON_THE_DECISION | _AT_ANY_TIME)[intent](exchange)
