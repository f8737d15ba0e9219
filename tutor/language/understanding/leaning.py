"""Facts that name no variable, and so lean on what came before: "what if I fail it?", "and at 2?"."""

from collections.abc import Iterator, Sequence

from tutor.language.legacy import Fact, Request
from tutor.language.understanding.choices import named_actions
from tutor.language.understanding.clause import Clause
from tutor.language.understanding.english import PUNCTUATION, cue
from tutor.language.understanding.heard import Ambiguous, Heard
from tutor.language.understanding.subjects import strange_code
from tutor.language.understanding.values import opposite, said_of

_EVERY = "all|every|everything"
_ALL_OF_A_KIND = (
    "all (?:of )?(?:my|the) (?!courses|classes|subjects|modules|exams|ones|others|rest|[0-9])\\w+"
)


def leaning_facts(heard: Heard, values: Sequence[int], sure: bool) -> tuple[Fact, ...]:
    """`values` are the positions of values' names, if there are any."""
    clause, links = heard.clause, heard.links
    if strange_code(heard) or clause.says(_ALL_OF_A_KIND):
        return ()
    if place := tuple(_coordinates(heard)):
        return place
    places = values or range(len(clause.words))
    if facts := _said_of_each(heard, places, _meant_variables(heard)):
        return facts
    courses = [links.course_variable[a] for a in _meant_actions(heard, sure) if a in links.course_variable]
    if not all(lacks_object(clause, at) for at, word in enumerate(clause.words) if _is_result(word)):
        return ()
    facts = _said_of_each(heard, [at for at in places if lacks_object(clause, at)], courses)
    if len(facts) < 2 or clause.says(f"(?<!of )(?:them|those|these)|both|they|{_EVERY}"):
        return facts
    if sure:
        actions = (links.course_action[fact.variable] for fact in facts)
        raise Ambiguous([heard.about(Request("define", actions=(action,))) for action in actions])
    return facts[:1]


def _is_result(word: str) -> bool:
    return word in cue("failed") or word in cue("passed")


def lacks_object(clause: Clause, at: int) -> bool:
    """In "I failed pottery" the course is not missing, but strange."""
    after = at + 1 + (clause.word(at + 1) == "in")
    word = clause.word(after)
    known = ("trailing", "pronoun", "padding", "question")
    return not word or word in PUNCTUATION or _is_result(word) or any(word in cue(name) for name in known)


def _said_of_each(heard: Heard, places: Sequence[int], names: Sequence[str]) -> tuple[Fact, ...]:
    found = ([said for at in places if (said := said_of(heard, at, name))] for name in names)
    return tuple(max(sayings, key=lambda said: said.weight).fact for sayings in found if sayings)


def _meant_variables(heard: Heard) -> list[str]:
    links = heard.links
    variables = [variable for variable in links.domain.variables if variable.name not in links.course_action]
    is_all = heard.clause.says(_EVERY) and all(variable.kind == "bool" for variable in variables)
    if is_all or len(links.domain.variables) == 1:
        return [variable.name for variable in variables]
    return [name for name in heard.last_variables() if name not in links.course_action][-1:]


def _meant_actions(heard: Heard, sure: bool) -> tuple[str, ...]:
    """What "it" or "everything" means. A report is of the step just taken, a supposition of the next."""
    context = heard.context
    named = () if heard.last.intent == "act" or heard.clause.says(_EVERY) else heard.last_actions()
    named = () if heard.clause.says("both") and len(named) != 2 else named
    return named or (context.taken if sure else ()) or context.recommended


def _coordinates(heard: Heard) -> Iterator[Fact]:
    """As in "at (3, 2)", where the first two variables are numbers."""
    numbers = [int(word) for word in heard.clause.words if word.isdecimal()]
    variables = heard.links.domain.variables[:2]
    if len(numbers) == 2 and [variable.kind for variable in variables] == ["range", "range"]:
        yield from (Fact(variable.name, given) for variable, given in zip(variables, numbers, strict=True))


def _is_the_action_that_fails(heard: Heard, changed: Sequence[str]) -> bool:
    """As against some other thing: "what if the pump fails?"."""
    clause, links = heard.clause, heard.links
    if things := heard.senses("thing"):
        return any(name in changed for sense in things for name in links.variables_of(sense.topic))
    nouns = (clause.word(at + 1) for at, word in enumerate(clause.words) if word == "the")
    return all(noun in cue("conversation") | cue("step") | {"GROUP", "attempt"} for noun in nouns)


def outcome_facts(heard: Heard) -> tuple[Fact, ...]:
    """That an action which is not a course fails, leaving its variable as it was, or works."""
    clause, links = heard.clause, heard.links
    if not (clause.has("failed", "worked") or clause.says("go(?:es)? wrong|went wrong|stuck|sticks")):
        return ()
    named = [name for names in named_actions(heard).values() for name in names]
    actions = [name for name in named or _meant_actions(heard, False) if name not in links.course_variable]
    changed = [name for action in actions for name in links.changes.get(action, ())]
    for name in changed if named or _is_the_action_that_fails(heard, changed) else ():
        variable = links.variable(name)
        kept = Fact(name, variable.values[links.present(name, heard.context.values)])
        return (opposite(kept, variable) if clause.has("worked") != clause.says("not|never") else kept,)
    return ()
