"""Facts in a question: each word that gives a value goes to the nearest variable that can take it."""

from collections.abc import Iterator, Sequence

from tutor.language.request import Fact, Request
from tutor.language.understanding.choices import named_actions
from tutor.language.understanding.classifier import is_known
from tutor.language.understanding.english import cue
from tutor.language.understanding.heard import Ambiguous, Heard, unique
from tutor.language.understanding.subjects import strange_code
from tutor.language.understanding.values import Said, failed, is_switch, opposite, passed, said_of

# Distances, in words, that are added for a joint between the two and for a variable already spoken of.
_ACROSS_JOINT, _SECOND_CLAIM = 4, 1.5
_LIST_WORDS = frozenset({"and", "or", ",", "nor", "the", "also", "both"})
Subjects = dict[int, list[str]]


def stated_facts(heard: Heard, sure: bool = False) -> tuple[Fact, ...]:
    """With `sure`, a pronoun that could mean several courses is ambiguous; otherwise it means the first."""
    subjects = _subjects(heard)
    claimed, used = _claims(heard, subjects)
    found = {at: said.fact for at, said in claimed.items()}
    for at in subjects:
        if at not in found and (
            fact := _shared(heard, at, subjects, claimed) or _bare(heard, at, subjects[at])
        ):
            found[at] = fact
    loose = [at for at in _value_places(heard, bool(subjects)) if at not in used and at not in subjects]
    if not subjects and (leaning := tuple(_coordinates(heard)) or _leaning(heard, loose, sure)):
        return leaning
    found |= {
        at: fact for at in loose if (fact := _lone_value(heard, at, {f.variable for f in found.values()}))
    }
    return tuple({fact.variable: fact for _, fact in sorted(found.items())}.values())


def _value_places(heard: Heard, has_subjects: bool) -> Iterator[int]:
    """Where a value's name stands for a value even if its variable is not named."""
    clause = heard.clause
    for at, mention in clause.mentions.items():
        if clause.typed[at] in cue("particle") and clause.word(at - 2) not in ("it", "they", "and", ""):
            continue
        is_distinct = mention.whole and len(mention.senses) == 1 and clause.typed[at] not in cue("true")
        if clause.words[at] == "VAL" or (mention.of("value") and is_distinct and not has_subjects):
            yield at


def _subjects(heard: Heard) -> Subjects:
    """The variables that each mention could be about."""
    clause, links = heard.clause, heard.links
    found: Subjects = {}
    for at, mention in clause.mentions.items():
        mask = clause.words[at]
        if mask == "COURSE":
            found[at] = _courses(heard, at, {name for names in found.values() for name in names})
        elif mask == "VAR" and len(mention.of("variable")) > 1:
            raise heard.either(at, mention.of("variable"))
        elif mask != "VAL" and (mask.isupper() or mention.whole):
            names = (name for s in mention.of("variable", "thing") for name in links.variables_of(s.topic))
            found[at] = [name for name in unique(names) if name not in links.course_action]
    return {at: names for at, names in found.items() if names}


def _courses(heard: Heard, at: int, used: set[str]) -> list[str]:
    mention, links = heard.clause.mentions[at], heard.links
    actions = [sense.name for sense in mention.of("course")]
    names = [links.course_variable[action] for action in actions]
    if len(names) < 2 or mention.together:
        return names
    if not heard.links.are_alike(actions):
        raise heard.either(at, mention.of("course"))
    in_view = [
        links.course_variable.get(action) for action in heard.context.taken + heard.context.recommended
    ]
    is_done = {name: links.present(name, heard.context.values) > 0 for name in names}
    return [min(names, key=lambda name: (name in used, name not in in_view, is_done[name]))]


def _claims(heard: Heard, subjects: Subjects) -> tuple[dict[int, Said], set[int]]:
    """What is said of each subject, and the positions of the words that say anything of one."""
    words = heard.clause.words
    claimed: dict[int, Said] = {}
    used: set[int] = set()

    def distance(at: int, subject: int) -> float:
        between = words[min(at, subject) + 1 : max(at, subject)]
        joints = sum(word in cue("joint") for word in between)
        return len(between) + _ACROSS_JOINT * joints + _SECOND_CLAIM * (subject in claimed)

    for at in range(len(words)):
        if at in subjects and words[at].isupper():
            continue
        fitting = {
            subject: said
            for subject, names in subjects.items()
            if subject != at and (said := _said_of_one(heard, at, names))
        }
        if fitting:
            used.add(at)
            is_of_all = heard.clause.word(at + 1) in ("both", "them", "all")
            for subject in fitting if is_of_all else [min(fitting, key=lambda place: distance(at, place))]:
                if subject not in claimed or _weight(fitting[subject]) > _weight(claimed[subject]):
                    claimed[subject] = fitting[subject]
    return claimed, used


def _weight(said: Said) -> tuple[int, bool]:
    return said.strength, not said.fact.negated


def _said_of_one(heard: Heard, at: int, names: Sequence[str]) -> Said | None:
    """What a word says of the one variable among these that it fits best."""
    found = [said for name in names if (said := said_of(heard, at, name))]
    best = [said for said in found if said.strength == max(other.strength for other in found)]
    return best[0] if len(best) == 1 else None


def _shared(heard: Heard, at: int, subjects: Subjects, claimed: dict[int, Said]) -> Fact | None:
    """What is said of another in the same list: "I failed 241 and 233"."""
    words = heard.clause.words
    for other in sorted(claimed, key=lambda other: (other > at, abs(other - at))):
        between = range(min(at, other) + 1, max(at, other))
        if all(words[place] in _LIST_WORDS or place in subjects for place in between):
            like = claimed[other].fact.variable
            places = [p for p in range(len(words)) if said_of(heard, p, like) == claimed[other]]
            if said := _said_of_one(heard, min(places, key=lambda p: abs(p - other)), subjects[at]):
                return said.fact
    return None


def _bare(heard: Heard, at: int, names: Sequence[str]) -> Fact | None:
    """What naming a variable says by itself: "no rush order", "I already have CS 225"."""
    clause, variable = heard.clause, heard.links.variable(names[0])
    before = clause.before(at, 4)
    if clause.words[at] == "COURSE":
        speaks = bool({"have", "had", "already", "got"} & set(before)) and "to" not in before
        speaks |= clause.has("waived", "in_progress") or clause.says("taking|is already|(?:on|to) my")
    else:
        speaks = (
            clause.words[at] == "VAR" and is_switch(variable) and not clause.says("change[ds]?|different")
        )
    is_denied = not cue("negation").isdisjoint(before) or "not" in clause.words[at + 1 : at + 3]
    return (failed(variable) if is_denied else passed(variable)) if speaks else None


def _lone_value(heard: Heard, at: int, spoken_of: set[str]) -> Fact | None:
    senses = heard.clause.mentions[at].of("value")
    senses = [sense for sense in senses if sense.name not in spoken_of]
    if len(senses) > 1 and spoken_of:
        return None
    if len(senses) > 1:
        raise heard.either(at, senses)
    said = said_of(heard, at, senses[0].name) if senses else None
    return said.fact if said else None


def _leaning(heard: Heard, values: Sequence[int], sure: bool) -> tuple[Fact, ...]:
    """Facts that name no variable, and so lean on what came before: "what if I fail it?", "and at 2?"."""
    clause, links = heard.clause, heard.links
    # In "I failed pottery" the subject is not missing, but strange.
    places = values or [
        at for at in range(len(clause.words)) if all(map(is_known, clause.words[at + 1 : at + 3]))
    ]
    if strange_code(heard):
        return ()
    is_plural = clause.says("(?<!of )(?:them|those|these)|both|all|every|everything|they")
    courses = [links.course_variable[a] for a in _meant_actions(heard, sure) if a in links.course_variable]
    for names in (_meant_variables(heard, is_plural), courses):
        found = [[said for at in places if (said := said_of(heard, at, name))] for name in names]
        facts = [max(sayings, key=_weight).fact for sayings in found if sayings]
        if len(facts) > 1 and not is_plural and sure:
            actions = (links.course_action[fact.variable] for fact in facts)
            raise Ambiguous([heard.about(Request("define", actions=(action,))) for action in actions])
        if facts:
            return tuple(facts if is_plural else facts[:1])
    return ()


def _meant_variables(heard: Heard, is_plural: bool) -> list[str]:
    links = heard.links
    variables = [variable for variable in links.domain.variables if variable.name not in links.course_action]
    is_all = (
        is_plural and heard.clause.says("all|every|everything") and all(v.kind == "bool" for v in variables)
    )
    if is_all or len(links.domain.variables) == 1:
        return [variable.name for variable in variables]
    return [name for name in heard.last_variables() if name not in links.course_action][-1:]


def _coordinates(heard: Heard) -> Iterator[Fact]:
    """As in "at (3, 2)", where the first two variables are numbers."""
    numbers = [int(word) for word in heard.clause.words if word.isdecimal()]
    variables = heard.links.domain.variables[:2]
    if len(numbers) == 2 and [variable.kind for variable in variables] == ["range", "range"]:
        yield from (Fact(variable.name, given) for variable, given in zip(variables, numbers, strict=True))


def _meant_actions(heard: Heard, sure: bool) -> tuple[str, ...]:
    context = heard.context
    if heard.last.intent == "act":
        return (context.taken if sure else ()) or context.recommended
    return heard.last_actions() or (context.taken if sure else ()) or context.recommended


def outcome_facts(heard: Heard) -> tuple[Fact, ...]:
    """That an action which is not a course fails, leaving its variable as it was, or works."""
    clause, links = heard.clause, heard.links
    if not (clause.has("failed", "worked") or clause.says("go(?:es)? wrong|went wrong|stuck|sticks")):
        return ()
    named = [name for names in named_actions(heard).values() for name in names]
    actions = [name for name in named or _meant_actions(heard, False) if name not in links.course_variable]
    for name in (name for action in actions for name in links.changes.get(action, ())):
        variable = links.variable(name)
        kept = Fact(name, variable.values[links.present(name, heard.context.values)])
        return (opposite(kept, variable) if clause.has("worked") != clause.says("not|never") else kept,)
    return ()
