"""Lines too plain to doubt, whatever names they have: "ok, replace the bearing", "should I wait?"."""

import re

from tutor.language.request import Request
from tutor.language.understanding.clause import Clause

_ASSENT = "(?:(?:ok|please|yes|alright|let us) )*"
_CHOICE = "(?:take )?(?:ACT|COURSE)"
_FRAGMENT = "(?:ok )?(?:(?:and |or )?(?:the |my |our )?(?:VAR|VAL|THING|REWARD)|(?:and|or) [0-9]+)"
_ORDER = f"{_ASSENT}ACT(?: now| please| then)*"
_QUESTIONS = {
    "define": "is COURSE(?: required| compulsory| mandatory| optional)?",
    "why_not": f"(?:so |but |ok )?(?:should|shall|do) (?:i|we) {_CHOICE}(?: it)?(?: now)?"
    f"|{_CHOICE} or {_CHOICE}",
}
_STATEMENTS = {
    "act": f"{_ASSENT}(?:give|play) (?:them |her |him )?(?:the|an?) (?:GROUP|THING|VAL)"
    f"|{_ASSENT}take(?: (?:and )?(?:an? |[0-9]+ |two |three )?COURSE)+"
    "(?: instead(?: of COURSE)?)?(?: please| then)*",
    "prefer ban": "no (?:more )?(?:COURSE|GROUP|REWARD|EVENT)(?: courses| classes)?(?: please| for me)?"
    "|(?:please )?(?:avoid|do not|i do not want(?: to)?|i want to avoid)"
    "(?: an?| the| any)? (?:REWARD|EVENT)",
    "prefer skip": f"(?:please )?(?:do not|i can not) {_CHOICE} (?:for now|yet|this (?:step|term|time))",
    "prefer more": "(?:the |my )?REWARD matters? (?:more|most|a lot)(?: to me)?",
    "set_state": "(?:(?:the |my |our |her |his )?VAR (?:is|are) (?:not |too )?(?:VAL|[0-9]+)"
    "|(?:it|we) VAL|(?:i|we|she|he) (?:am|are|is) (?:not )?VAR"
    "|it is (?:not )?(?:VAL|spring|summer|fall|winter))(?: now)?"
    "|i am (?:currently taking COURSE|taking COURSE (?:right now|at the moment|currently))",
}


def plain_label(clause: Clause, last: Request | None) -> str:
    """Blank if the classifier must decide."""
    text = clause.text
    # A value's name may be a whole sentence: "the grid is back".
    is_a_sentence = text == "the VAL" and " " in clause.typed[clause.find(("VAL",))]
    if is_a_sentence and not clause.is_question:
        return "set_state"
    if last and (re.fullmatch(_FRAGMENT, text) or clause.bare_number is not None):
        return "fragment"
    if not clause.is_question and re.fullmatch(_ORDER, text):
        is_gerund = clause.typed[clause.find(("ACT",))].split()[0].endswith("ing")
        return "" if is_gerund else "act"
    if clause.words[:2] == ("no", ","):
        return ""
    forms = _QUESTIONS if clause.is_question else _QUESTIONS | _STATEMENTS
    return next((label for label, form in forms.items() if re.fullmatch(form, text)), "")
