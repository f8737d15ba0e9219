"""Lines too plain to doubt, whatever names they have: "ok, replace the bearing", "should I wait?"."""

import re

from tutor.language.legacy import Context
from tutor.language.understanding.clause import Clause

_ASSENT = "(?:(?:ok|please|yes|alright|let us) )*"
_CHOICE = "(?:take )?(?:ACT|COURSE)"
_FOR_NOW = r"(?:(?:for |right )?now|yet|today|(?:this|until next) \w+)"
_MORE_OF_A_WISH = (
    f"(?:or|nor|same for) {_CHOICE}|{_CHOICE} (?:either|neither)|(?:i meant?|just|only)(?: for)? {_FOR_NOW}"
)
_LIFTING = f"(?:actually |ok )?(?:i can {_CHOICE}|{_CHOICE} is (?:fine|ok))(?: now| again| after all)?"
_OF_THE_LAST = {
    "i like it": "prefer more",
    "i do not like it": "prefer less",
    "i do not want it": "prefer ban",
}
_FRAGMENT = "(?:ok )?(?:(?:and |or )?(?:the |my |our )?(?:VAR|VAL|THING|REWARD)|(?:and|or) [0-9]+)"
_ORDER = f"{_ASSENT}ACT(?: now| please| then)*"
_QUESTIONS = {
    "define required": "is COURSE(?: required| compulsory| mandatory| optional)?|do i have to take COURSE",
    "why_not": f"(?:so |but |ok )?(?:should|shall|do) (?:i|we) {_CHOICE}(?: it)?(?: now)?"
    f"|{_CHOICE} or {_CHOICE}",
}
_STATEMENTS = {
    "act": f"{_ASSENT}(?:give|play) (?:them |her |him )?(?:the|an?) (?:GROUP|THING|VAL)"
    f"|{_ASSENT}take(?: (?:and )?(?:an? |[0-9]+ |two |three )?COURSE)+"
    "(?: instead(?: of COURSE)?)?(?: please| then)*",
    "prefer ban": "no (?:more )?(?:COURSE|GROUP|REWARD|EVENT)(?: courses| classes)?(?: please| for me)?"
    "|(?:i )?can not do COURSE"
    "|(?:please )?(?:avoid|do not|i do not want(?: to| to lose| to miss)?|i want to avoid)"
    "(?: an?| the| any)? (?:REWARD|EVENT)(?: late)?",
    "prefer skip": rf"(?:please )?(?:do not|(?:i |we )?can not)(?: do)? {_CHOICE}(?: it)? {_FOR_NOW}"
    f"|COURSE is (?:full|not (?:offered|available|running) {_FOR_NOW})",
    "why_not": r"(?:i will )?(?:take|do) COURSE (?:later|next \w+)|drop COURSE",
    "prefer more": "(?:the |my )?REWARD matters? (?:more|most|a lot)(?: to me)?",
    "set_state": "(?:(?:the |my |our |her |his )?VAR (?:is|are) (?:not |too )?(?:VAL|[0-9]+)"
    "|(?:it|we) VAL|(?:i|we|she|he) (?:am|are|is) (?:not )?VAR"
    "|it is (?:not )?(?:VAL|spring|summer|fall|winter))(?: now)?"
    "|(?:remove|delete|take) COURSE (?:from|off) my (?:record|transcript)"
    "|i (?:was not able to|was unable to|have yet to) (?:pass|finish) COURSE"
    "|i am (?:currently taking COURSE|taking COURSE (?:right now|at the moment|currently))",
}


def plain_label(clause: Clause, context: Context) -> str:
    """Blank if the classifier must decide."""
    text, last = clause.text, context.last
    named = {sense.name for mention in clause.mentions.values() for sense in mention.senses}
    # A value's name may be a whole sentence: "the grid is back".
    is_a_sentence = text == "the VAL" and " " in clause.typed[clause.find(("VAL",))]
    if is_a_sentence and not clause.is_question:
        return "set_state"
    if named & {*context.ruled_out} and re.fullmatch(_LIFTING, text) and not clause.is_question:
        return "undo preferences"
    if last and last.intent == "prefer" and re.fullmatch(_MORE_OF_A_WISH, text) and not clause.is_question:
        return "fragment"
    if last and last.actions and not clause.is_question and text in _OF_THE_LAST:
        return _OF_THE_LAST[text]
    if last and (re.fullmatch(_FRAGMENT, text) or clause.bare_number is not None):
        return "fragment"
    if not clause.is_question and re.fullmatch(_ORDER, text):
        is_gerund = clause.typed[clause.find(("ACT",))].split()[0].endswith("ing")
        return "" if is_gerund else "act"
    if clause.words[:2] == ("no", ","):
        return ""
    forms = [*_QUESTIONS.items(), *(() if clause.is_question else _STATEMENTS.items())]
    return next((label for label, form in forms if re.fullmatch(form, text)), "")
