"""Asking back: each reading of a question, in words that are understood without doubt."""

from collections.abc import Iterable

from tutor.language.legacy import Fact, Request
from tutor.language.understanding.english import bare, split, stem
from tutor.language.understanding.forms import NAMING, SETTING, stock_questions
from tutor.language.understanding.heard import unique
from tutor.language.understanding.lexicon import Lexicon
from tutor.model.frames import Topic

MOST_READINGS = 4
_TAKE_A_VERB = ("act", "why", "why_not", "when")
_SPEAK_FOR_THEMSELVES = ("smalltalk", "help", "level", "quit", "undo", "act")
_COURSE_QUESTIONS = {
    "prerequisites": "what are the prerequisites of {}?",
    "opens": "what does {} unlock?",
    "terms": "when is {} offered?",
    "credits": "how many credits is {}?",
    "required": "is {} required?",
    "pass_rate": "what is the pass rate of {}?",
}


def ask_back(requests: Iterable[Request], lexicon: Lexicon) -> Request:
    texts = (text for request in requests for text in request.readings or [wording(request, lexicon)])
    readings = unique(filter(None, texts))
    return Request("clarify", readings=readings[:MOST_READINGS]) if readings else Request("unknown")


def wording(request: Request, lexicon: Lexicon) -> str:
    """Blank if the request has no fixed form."""
    label = f"{request.intent} {request.aspect}".strip()
    if request.facts and request.intent in ("set_state", "what_if"):
        return _facts(request, lexicon)
    if request.aspect == "situation":
        return f"go to situation {request.term.replace('_', ' ')}" if request.intent == "set_state" else ""
    if request.intent == "what_if":
        return ""
    if request.actions and request.rivals:
        return f"which is better, {_names(request.actions, lexicon)} or {_names(request.rivals, lexicon)}?"
    if request.without and not request.actions:
        return f"what if I skip {_names(request.without, lexicon)}?"
    if request.intent == "define" and request.aspect in _COURSE_QUESTIONS and request.actions:
        return _COURSE_QUESTIONS[request.aspect].format(_names(request.actions, lexicon))
    forms = [form for form, own, _ in NAMING if own == label] or [
        form for form, own, _ in NAMING if own.split()[0] == request.intent
    ]
    if forms and (subject := _subject(request, lexicon, is_verb=request.intent in _TAKE_A_VERB)):
        return forms[0].format(subject)
    stock = stock_questions()
    return next((texts for own, texts in stock.items() if own == label), stock.get(request.intent, [""]))[0]


def is_shown(request: Request, answer: str, lexicon: Lexicon) -> bool:
    """Whether an answer names all that was asked about. Facts are always said back."""
    if request.facts or request.intent in _SPEAK_FOR_THEMSELVES:
        return True
    topics = [
        *(Topic("actions", name) for name in (*request.actions, *request.rivals, *request.without)),
        *(Topic("variables", name) for name in request.variables),
        *request.concepts,
    ]
    said = {*map(stem, split(answer))}
    names = ({*map(stem, split(spoken(topic, lexicon)))} for topic in topics)
    return bool(topics) and all(name <= said for name in names)


def _subject(request: Request, lexicon: Lexicon, is_verb: bool) -> str:
    if request.aspect == "nothing":
        return "do nothing"
    if request.actions:
        is_course = request.actions[0] in lexicon.links.course_variable
        return ("take " if is_verb and is_course else "") + _names(request.actions, lexicon)
    topics = [*(Topic("variables", name) for name in request.variables), *request.concepts]
    return request.outcome_label or (spoken(topics[0], lexicon) if topics else "")


def _names(actions: Iterable[str], lexicon: Lexicon) -> str:
    return " and ".join(spoken(Topic("actions", name), lexicon) for name in actions)


def spoken(topic: Topic, lexicon: Lexicon) -> str:
    """The topic's label if nothing different of its kind goes by that, and otherwise its name."""
    sense = lexicon.sense(topic)
    texts = [lexicon.domain.frames[topic].label, topic.name.replace("_", " ")]
    for text in [text.removeprefix("take ") for text in texts] if sense.role == "course" else texts:
        named = [other.name for other in lexicon.exact.get(bare(split(text)), ()) if other.role == sense.role]
        if named == [sense.name] or lexicon.links.are_alike(named):
            return text
    return topic.name


def _facts(request: Request, lexicon: Lexicon) -> str:
    is_real = request.intent == "set_state"
    fact = request.facts[0]
    if len(request.facts) == 1 and _has_a_value(fact, lexicon) and not (fact.negated or fact.bound):
        form = next(form for form, intent in SETTING if intent == request.intent)
        return form.format(spoken(Topic("variables", fact.variable), lexicon), _value(fact))
    said = " and ".join(_statement(fact, request, lexicon) for fact in request.facts)
    return said if is_real else f"what if {said}?"


def _has_a_value(fact: Fact, lexicon: Lexicon) -> bool:
    """Whether it is more than that a course was passed or failed."""
    if fact.variable not in lexicon.links.course_action:
        return True
    return fact.value not in (lexicon.links.variable(fact.variable).values[0], True)


def _value(fact: Fact) -> str:
    return str(fact.value).lower() if isinstance(fact.value, bool) else str(fact.value).replace("_", " ")


def _statement(fact: Fact, request: Request, lexicon: Lexicon) -> str:
    name = spoken(Topic("variables", fact.variable), lexicon)
    if _has_a_value(fact, lexicon):
        relation = "not " if fact.negated else f"{fact.bound.replace('_', ' ')} ".lstrip()
        return f"{name} is {relation}{_value(fact)}"
    if request.aspect == "waived":
        return f"{name} is waived"
    if request.aspect == "in_progress":
        return f"I am currently taking {name}"
    return f"I {'passed' if fact.negated or fact.value is True else 'failed'} {name}"
