"""Checks on requests that change the state, which the classifier alone is never trusted with."""

from tutor.language.request import Aspect, Request
from tutor.language.understanding.classifier import classifier
from tutor.language.understanding.english import cue, stem
from tutor.language.understanding.heard import Heard

_POLITE = r"^(?:\w+ )?(?:can|could|would|will) you"
_DOUBTED_FACT = (
    "maybe|might|perhaps|afraid|worried|scared|will|going to|hope|want|wish|should|would|could|must"
)
_REFUSED = (
    "(?:not|never)(?: \\w+){0,2} (?:quit|exit|undo|leave|leaving|done|finished|reset|restart|start|go back)"
)


def is_ruled_out(heard: Heard, intent: str, aspect: Aspect) -> bool:
    """A question or a supposition takes no action, reports no fact and states no preference."""
    clause = heard.clause
    if intent not in ("act", "set_state", "prefer") or aspect == "preferences" or clause.says(_POLITE):
        return False
    if intent == "prefer":
        return clause.is_question and not clause.says(r"^(?:\w+ )?(?:can|could) we")
    return clause.is_question or (clause.has("supposing") and not clause.says("you say|to say|and say"))


def is_rash(heard: Heard, request: Request) -> bool:
    """Whether the words leave room for doubt that the change is wanted."""
    clause = heard.clause
    if request.intent == "act":
        return _is_rash_act(heard, request)
    if request.intent == "set_state":
        is_cap = not request.facts or all(heard.links.is_setting(fact.variable) for fact in request.facts)
        return (
            not is_cap
            and clause.says(_DOUBTED_FACT)
            and not clause.says(f"{_POLITE}|should (?:know|mention|count)")
        )
    if request.intent == "prefer":
        return clause.says("maybe|wonder|wondering|whether")
    asks_how = clause.says("^(?:what|why|how|when)")
    return asks_how or clause.says(_REFUSED) or not clause.has(request.intent)


def _is_rash_act(heard: Heard, request: Request) -> bool:
    clause = heard.clause
    if clause.has("unsure") or clause.is_question:
        return True
    named = clause.masked("action", "course", "group")
    first = min(named, default=len(clause.words))
    if not cue("negation").isdisjoint(clause.words[clause.word(1) == "," : first]):
        return True
    if not named:
        return not (clause.has("assent") or request.actions) or not all(map(_is_known, clause.words))
    return any(_has_strange_object(heard, at) for at in named) or clause.says(
        "later|tomorrow|eventually|someday"
    )


def _is_known(word: str) -> bool:
    return word.isdecimal() or classifier().knows(word)


def _has_strange_object(heard: Heard, at: int) -> bool:
    """ "Order a pizza" is not the action `order`."""
    clause = heard.clause
    if clause.word(at + 1) not in ("a", "an", "the", "my", "some"):
        return False
    noun = clause.word(at + 2)
    return not (
        noun.isupper()
        or noun in cue("step") | cue("vague")
        or stem(noun) in heard.lexicon.with_stem
        or noun in heard.lexicon.words
    )
