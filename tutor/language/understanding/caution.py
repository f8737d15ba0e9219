"""Checks on requests that change the state, which the classifier alone is never trusted with."""

import re

from tutor.language.legacy import Request
from tutor.language.understanding.choices import order_and_result
from tutor.language.understanding.classifier import is_known
from tutor.language.understanding.clause import Clause
from tutor.language.understanding.english import cue, number, stem
from tutor.language.understanding.heard import Heard
from tutor.language.understanding.quantities import unit_of

_POLITE = r"^(?:\w+ )?(?:can|could|would|will) you"
_STATEMENT = r"^(?:\w+ ){0,2}(?:VAR|THING|it) (?:is|are|was|were|got|has|have|just)"
_OTHER_PEOPLE = (
    "friends?|roommate|classmates?|people|everyone|everybody|someone|nobody|students|brother|sister"
    "|cousin|colleague|coworker|neighbou?r|buddy"
)
_DOUBTED_FACT = (
    "ought|claims?|used to|not sure|as long as|should(?! know| mention| count| say| have said)"
    "|^VAL (?:VAR|THING) (?:is|are)|i (?:fail|flunk|bomb|ace)(?!.* already)"
    "|(?:need|needs|have|has|going|plan|trying|like) to(?! retake| take)|^(?:keep|get|bring|we need|tell me)"
)
_QUOTED = (
    "(?:you|they|it) (?:say|says|said|think)(?: i| we| (?:the )?VAR)|^so (?:i|we) (?:take|ACT)"
    "|(?:ACT|COURSE)(?: it)? (?:you|they) sa(?:y|id)$|huh$"
)
# "My blood pressure" is not the drum's.
_STRANGE_KIND = "^(?:my|her|his) (?!current |present |new |real |actual |own |overall )[a-z]+ VAR (?:is|are)"
_REPEATED = "twice|thrice|(?:[2-9]|two|three|four|five) times"
_DOUBTED_WISH = f"maybe|wonder|wondering|whether|(?:did|has|was) not|{_OTHER_PEOPLE}"
_DOUBLE_NEGATIVE = (
    "(?:not|never) (?:really )?(?:hate|dislike|avoid|ban|exclude|ignore|rule|skip|mind (?:ACT|COURSE))"
)
_NOT_NOW = (
    "later|(?:ACT|COURSE) next (?:term|semester|year)|tomorrow|yesterday|eventually|someday"
    "|usually|normally|always|take it (?:that|[A-Z]+)"
)
_REFUSED = (
    r"(?:not|never)(?: (?!that)\w+){0,2} "
    "(?:quit|exit|undo|leave|leaving|done|finished|reset|restart|start|go back)"
)


def in_mood(label: str, clause: Clause) -> str:
    """The label, or the one that it becomes: a question or a supposition changes nothing."""
    kind, asks, supposes = label.split()[0], clause.is_question, _supposes(clause)
    if label == "prefer preferences" or clause.says(_POLITE):
        return label
    if kind == "prefer" and clause.says(_DOUBLE_NEGATIVE):
        return "aside"  # "I do not hate it" asks for nothing
    if kind == "act" and (asks or supposes):
        return "why_not"
    if kind == "act" and clause.says("never (?:take )?(?:ACT|COURSE)"):
        return "prefer ban"
    if kind == "set_state" and (asks or supposes or clause.says(_OTHER_PEOPLE)):
        return "what_if" if supposes or clause.says("^and") else "state" if asks else "aside"
    if kind == "prefer" and asks and not clause.says(r"^(?:\w+ )?(?:can|could) we"):
        return "why_not" if clause.masked("action", "course", "group") else "relevance"
    is_open = asks or supposes or clause.has("question") or clause.says("^and|were|instead")
    return "set_state" if kind in ("state", "what_if") and clause.says(_STATEMENT) and not is_open else label


def _supposes(clause: Clause) -> bool:
    is_speech = clause.says(
        "(?:you|to|and|ACT|they|should) say|you (?:are )?assum\\w+|if (?:possible|(?:you|i|we) can)"
    )
    return (clause.has("supposing") and not is_speech) or clause.says("(?:in|worst|best) case|on paper")


def is_rash(heard: Heard, request: Request) -> bool:
    """Whether the words leave room for doubt that the change is wanted."""
    clause = heard.clause
    if request.intent == "act":
        return _is_rash_act(heard, request)
    if request.intent == "set_state":
        is_cap = all(heard.links.is_setting(fact.variable) for fact in request.facts)
        is_vague = not clause.masked("variable", "course", "thing") and not all(map(is_known, clause.words))
        is_vague |= clause.says(_STRANGE_KIND)
        return is_vague or (not is_cap and not clause.says(_POLITE) and _is_unreal(heard, request))
    if request.intent == "prefer":
        return clause.says(_DOUBTED_WISH) or _supposes(clause) or _is_only_a_report(clause)
    means_otherwise = clause.says(
        r"^(?:what|why|how|when)|(?:quit|stop) (?!chatting|talking|pretending|supposing|imagining)\w+ing"
    )
    if request == Request("undo") and (clause.says(f"{_REPEATED}|both") or _cancels_something_else(heard)):
        return True
    return (
        means_otherwise
        or clause.says(_REFUSED)
        or _is_of_something_else(clause, cue(request.intent) - {"undo"})
    )


def _cancels_something_else(heard: Heard) -> bool:
    """Whether it is like "cancel the order" when no order has just been placed."""
    named = {sense.name for sense in heard.latent("action")} if heard.clause.masked("action") else set()
    return bool(named) and named.isdisjoint(heard.context.taken)


def _is_unreal(heard: Heard, request: Request) -> bool:
    """Whether a fact is doubted, wished for, quoted or out of date. A course once passed stays so."""
    clause = heard.clause
    can_lapse = any(fact.variable not in heard.links.course_action for fact in request.facts)
    is_stale = can_lapse and clause.has("past") and not clause.says("now|is|are|has been")
    return is_stale or clause.has("unreal") or clause.says(f"{_DOUBTED_FACT}|{_QUOTED}")


def _is_of_something_else(clause: Clause, verbs: frozenset[str]) -> bool:
    """Whether it is like "close the door" or "go for a walk", which are not about the conversation."""
    own = cue("conversation") | cue("step") | cue("courses") | cue("undo") | cue("quit")
    nouns = (
        clause.word(at + 1)
        for at, word in enumerate(clause.words)
        if word in ("the", "my", "your", "a") and clause.word(at - 1) in verbs
    )
    return any(noun == "THING" or (noun.islower() and noun not in own) for noun in nouns)


def lacks_its_word(clause: Clause, intent: str) -> bool:
    """Undoing and quitting are never read into a line that has no word for them."""
    if intent == "quit" and clause.masked("action", "course") and not clause.says("quit|exit|bye|goodbye"):
        return True
    if clause.says("do over"):
        return intent == "quit"
    return intent in ("undo", "quit") and {*map(stem, cue(intent))}.isdisjoint(map(stem, clause.words))


def _is_only_a_report(clause: Clause) -> bool:
    """Whether it is like "output is down", which says nothing of how much output matters."""
    is_of_a_reward = clause.says("^(?:the |my |our )?(?:REWARD|EVENT) (?:is|are|was|were)")
    return is_of_a_reward and not (clause.has("mattering", "ranking") or clause.says("i|me|us|we|my"))


def is_backwards(clause: Clause, request: Request) -> bool:
    """Whether the words lean the other way from a preference."""
    if request.intent != "prefer" or request.aspect == "preferences":
        return False
    denies = clause.says("not|never|(?<!^)no(?! matter)|^no (?:more )?[A-Z]+")
    if request.aspect in ("less", "ignore", "ban", "skip"):
        return not (denies or clause.has("against"))
    is_of_actions = not any(topic.kind == "rewards" for topic in request.concepts)
    return is_of_actions and (
        (denies and not clause.says("but not [A-Z]+$")) or clause.says("hate|dislike|avoid|less|fewer")
    )


def _is_plain_order(clause: Clause) -> bool:
    """Whether nothing but words of command stand before an action, back to the last comma."""
    first = min(clause.masked("action", "course", "group"), default=None)
    if first is None:
        return False
    start = max((at + 1 for at in range(first) if clause.words[at] == ","), default=0)
    lead = clause.words[start:first]
    return (
        all(word in cue("command") or word in cue("padding") for word in lead)
        and clause.word(first - 1) != "all"
    )


def _is_rash_act(heard: Heard, request: Request) -> bool:
    if heard.clause.has("unsure") or heard.clause.is_question or heard.clause.says(f"{_NOT_NOW}|{_QUOTED}"):
        return True
    if heard.clause.says(_REPEATED) or _is_acknowledgement(heard.clause):
        return True
    if any(_has_a_count(heard.clause, at) for at in heard.clause.masked("action")):
        return True
    order, _ = order_and_result(heard)
    clause = order.clause
    if named := clause.masked("action", "course", "group"):
        is_remark = clause.says("(?:ACT|COURSE) (?:is|was|seems|sounds|looks|it is (?:the|a|better))")
        return is_remark or not _is_plain_order(clause) or any(_has_strange_object(order, at) for at in named)
    is_assent = (clause.has("assent") or bool(request.actions)) and not clause.has("negation")
    is_strange = not request.actions and _is_of_something_else(clause, cue("command"))
    return not is_assent or is_strange or not all(map(is_known, clause.words))


def _has_a_count(clause: Clause, at: int) -> bool:
    """Whether it is like "order two spares", where the action orders one."""
    inside = [] if clause.mentions[at].whole else clause.typed[at].split()[1:-1]
    after = [clause.word(at + 1)] if clause.word(at + 2) == "VAR" else []
    return any((number(word) or 0) > 1 for word in (*inside, *after))


def _is_acknowledgement(clause: Clause) -> bool:
    """Whether it is like "ok right" or "wait...", where a domain has actions of those names."""
    typed = " ".join(clause.typed.get(at, word) for at, word in enumerate(clause.words))
    return (
        re.fullmatch(
            r"(?:ok|yes|oh|ah)(?: ,)? right|right(?: ,)? (?:ok|thanks)|(?:wait|right) \. \.[ .]*", typed
        )
        is not None
    )


def _has_strange_object(heard: Heard, at: int) -> bool:
    """Whether it is like "order a pizza", which is not the action `order`."""
    clause = heard.clause
    if clause.word(at + 1) not in ("a", "an", "the", "my", "some", "this", "your"):
        return False
    noun = clause.word(at + 2)
    is_own = noun.isupper() or stem(noun) in heard.lexicon.with_stem
    return not (is_own or unit_of(heard, noun) or noun in cue("vague"))
