"""Fragments: a name alone, or after "and" or "what about", asks the last question of something else."""

from dataclasses import replace

from msgspec import structs

from tutor.language.legacy import Aspect, Fact, Request
from tutor.language.understanding import quantities, questions
from tutor.language.understanding.facts import stated_facts
from tutor.language.understanding.heard import Heard
from tutor.language.understanding.subjects import has_subject, with_subjects
from tutor.language.understanding.suppositions import is_outcome, what_if


def fragment(heard: Heard, _: Aspect) -> Request | None:
    clause, last = heard.clause, heard.last
    if last.intent == "prefer" and not clause.is_question and (wish := _more_of_a_wish(heard)):
        return wish
    if clause.masked("action", "course", "group"):
        return _of_actions(heard)
    if last.intent == "chance" and (span := quantities.steps(heard)):
        return replace(last, steps=span, guessed=True)
    if renumbered := _of_a_number(heard):
        return renumbered
    supposed = what_if(heard)
    is_bare = clause.says("(?:^|and |about |the |or )VAR$")
    if supposed and (supposed.facts or supposed.term) and (last.intent == "what_if" or not is_bare):
        return replace(last, facts=supposed.facts, guessed=True) if last.intent == "chance" else supposed
    if is_bare and (last.intent in ("why_not", "why") or clause.has("versus")):
        # "And m3?", after "why not reboot m1?"
        asked = questions.why_not(heard)
        if asked and asked.actions and _is_named_after(heard, asked.actions[0]):
            return asked
    return _of_things(heard) or supposed


def _more_of_a_wish(heard: Heard) -> Request | None:
    """After "no graphics": "425 either" adds to it, and "just this term" shortens it."""
    clause, last = heard.clause, heard.last
    if clause.masked("action", "course") and clause.says("^n?or|same|either|neither"):
        return Request("prefer", last.aspect, with_subjects(heard, last).actions)
    return replace(last, aspect="skip") if last.aspect == "ban" and clause.says("this|now") else None


def _of_a_number(heard: Heard) -> Request | None:
    """A number alone, as in "and 0.5?", takes the place of the last question's, or picks a listed choice."""
    last, figure = heard.last, heard.clause.bare_number
    listed = heard.context.listed
    if last.intent == "options" and (
        choice := next((c for at, c in enumerate(listed, 1) if at == figure), ())
    ):
        return Request("why" if figure == 1 else "why_not", actions=choice)
    if figure is None or last.intent not in ("chance", "what_if"):
        return None
    if last.discount is not None:
        return replace(last, discount=figure, guessed=True)
    if not figure.is_integer():
        return None
    if last.intent == "chance":
        return replace(last, steps=int(figure), guessed=True) if last.steps else None
    if len(last.facts) == 1 and type(last.facts[0].value) is int:
        return replace(last, facts=(structs.replace(last.facts[0], value=int(figure)),), guessed=True)
    return None


def _is_named_after(heard: Heard, action: str) -> bool:
    return any(action.endswith(f"_{variable}") for variable in heard.variables())


def _of_actions(heard: Heard) -> Request | None:
    clause, last = heard.clause, heard.last
    if clause.masked("course") and not clause.says("take|taking|instead"):
        is_also = last.intent == "set_state" and clause.says("too|as well|also") and not clause.is_question
        if (is_also or last.intent in ("what_if", "chance")) and (repeated := _same_facts(heard)):
            return repeated
        if last.intent == "relevance" and last.variables:
            return questions.relevance(heard)
    asks_of_action = last.intent == "chance" or (last.intent in ("define", "when", "maths") and last.actions)
    if asks_of_action and not clause.has("versus"):
        named = with_subjects(heard, last)
        concepts = last.concepts if last.intent == "chance" else named.concepts
        return replace(last, actions=named.actions, concepts=concepts, guessed=True)
    return questions.why(heard) if last.intent == "why" else questions.why_not(heard)


def _same_facts(heard: Heard) -> Request | None:
    """What was last supposed of one course, of another."""
    links, last = heard.links, heard.last
    if not last.facts or last.facts[0].variable not in links.course_action:
        return None
    old = last.facts[0]
    position = links.variable(old.variable).position(old.value)
    actions = with_subjects(heard, last).actions
    variables = [links.variable(links.course_variable[a]) for a in actions if a in links.course_variable]
    facts = stated_facts(heard) or tuple(
        Fact(variable.name, variable.values[min(position, len(variable.values) - 1)], old.negated)
        for variable in variables
    )
    if last.intent == "what_if":
        last = replace(last, aspect="outcome" if is_outcome(heard, facts) else "")
    elif last.aspect == "outcome":
        return None
    return replace(last, facts=facts, guessed=True) if facts else None


def _of_things(heard: Heard) -> Request | None:
    last = heard.last
    request = with_subjects(heard, Request("define", guessed=True))
    if not has_subject(request):
        return None
    if last.intent == "chance" and request.concepts:
        return questions.chance(heard, last.aspect)
    if last.intent in ("define", "state") and has_subject(last):
        return replace(request, intent=last.intent)
    continues = heard.clause.says(r"^(?:\w+ )?(?:and|same|now|also)|about|or")
    return (
        questions.relevance(heard)
        if last.intent == "relevance" or (continues and request.variables)
        else request
    )
