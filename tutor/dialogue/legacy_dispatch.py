"""The dispatcher: one row for each intent."""

from collections.abc import Callable
from dataclasses import replace

from tutor.dialogue.answers import advice, talk
from tutor.dialogue.answers.act import act
from tutor.dialogue.answers.chance import chance
from tutor.dialogue.answers.common.advised import advice_now
from tutor.dialogue.answers.confidence import confidence
from tutor.dialogue.answers.define import define
from tutor.dialogue.answers.exchange import Answer, CannotAnswerError, Exchange
from tutor.dialogue.answers.maths import maths
from tutor.dialogue.answers.plan import plan
from tutor.dialogue.answers.prefer import prefer
from tutor.dialogue.answers.relevance import relevance
from tutor.dialogue.answers.set_state import set_state
from tutor.dialogue.answers.undo import undo
from tutor.dialogue.answers.what_if import what_if
from tutor.dialogue.answers.when import when
from tutor.dialogue.answers.why_not import why_not, why_or_why_not
from tutor.errors import StateError, TooLargeError
from tutor.language.legacy import Intent

Answerer = Callable[[Exchange], Answer]

# These need a decision to talk about, so once the episode has ended they say that.
_ON_THE_DECISION: dict[Intent, Answerer] = {
    "why": why_or_why_not,
    "why_not": why_not,
    "relevance": relevance,
    "options": advice.options,
    "when": when,
    "plan": plan,
    "chance": chance,
    "maths": maths,
    "confidence": confidence,
    "act": act,
}
_AT_ANY_TIME: dict[Intent, Answerer] = {
    "recommend": advice.recommend,
    "more_detail": talk.more_detail,
    "what_if": what_if,
    "define": define,
    "state": advice.state,
    "set_state": set_state,
    "prefer": prefer,
    "undo": undo,
    "level": talk.level,
    "help": talk.help_,
    "quit": talk.quit_,
    "smalltalk": talk.smalltalk,
    "clarify": talk.clarify,
    "unknown": talk.unknown,
}
_FIELDS_ONCE_ENDED: dict[Intent, dict[str, object]] = {
    "why": {"relevance": {}, "reasons": [], "proof": None, "comparison": None},
    "options": {"choices": []},
    "relevance": {"relevance": {}},
}


def dispatch(exchange: Exchange) -> Answer:
    intent = exchange.request.intent
    if intent in _ON_THE_DECISION and exchange.scene.ended:
        return Answer([advice_now(exchange.scene)], extras=lambda: _FIELDS_ONCE_ENDED.get(intent, {}))
    try:
        answer = (_ON_THE_DECISION | _AT_ANY_TIME)[intent](exchange)
    except CannotAnswerError as refusal:
        return talk.asked_back(exchange, refusal.text, refusal.readings)
    except (StateError, TooLargeError) as error:
        # The question was at fault, or asked too much; the conversation can go on.
        return Answer([str(error)])
    supposing = exchange.position.where.supposing
    if supposing and intent in (*_ON_THE_DECISION, "recommend") and intent != "act":
        return replace(answer, blocks=[*answer.blocks, f"(Still supposing {supposing}.)"])
    return answer
