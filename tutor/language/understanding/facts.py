"""Facts in a question: each word that gives a value goes to the nearest variable that can take it."""

from collections.abc import Iterator, Sequence

from tutor.language.legacy import Fact
from tutor.language.understanding.english import cue
from tutor.language.understanding.heard import Heard, unique
from tutor.language.understanding.leaning import lacks_object, leaning_facts
from tutor.language.understanding.values import Said, failed, is_switch, opposite, passed, said_of

# Distances, in words, that are added for a joint between the two and for a variable already spoken of.
_ACROSS_JOINT, _SECOND_CLAIM = 4, 1.5
_LIST_WORDS = frozenset({"and", "or", ",", "nor", "the", "also", "both"})
_ALL_BUT = r"(?:all|everything)(?: \w+){0,2} (?:except|but|apart from)(?: for| the)? (?:COURSE|VAR)"
_OFF_THE_RECORD = "COURSE (?:from|off) (?:my|the) (?:record|transcript)"
Subjects = dict[int, list[str]]


def stated_facts(heard: Heard, sure: bool = False) -> tuple[Fact, ...]:
    """With `sure`, a pronoun that could mean several courses is ambiguous; otherwise it means the first."""
    subjects = _subjects(heard, sure)
    if not subjects and _has_strange_subject(heard):
        return ()
    if heard.clause.says(_ALL_BUT):
        return _all_but(heard, subjects, sure)
    claimed, used = _claims(heard, subjects)
    found = {
        at: claimed[at].fact
        if at in claimed
        else _shared(heard, at, subjects, claimed) or _bare(heard, at, names)
        for at, names in subjects.items()
    }
    loose = [at for at in _value_places(heard, bool(subjects)) if at not in used and at not in subjects]
    if not subjects and (leaning := leaning_facts(heard, loose, sure)):
        return leaning
    spoken_of = {fact.variable for fact in found.values() if fact}
    found |= {at: _lone_value(heard, at, spoken_of) for at in loose}
    return tuple({fact.variable: fact for at in sorted(found) if (fact := found[at])}.values())


def _has_strange_subject(heard: Heard) -> bool:
    """Whether it is like "the oil is low", where the domain has no oil."""
    clause = heard.clause
    return any(
        clause.word(at - 1) in ("the", "my", "our") and clause.word(at + 1) in ("is", "are", "was", "were")
        for at, word in enumerate(clause.words)
        if at not in clause.mentions and word not in cue("generic") | cue("courses") | {"grade", "reading"}
    )


def _all_but(heard: Heard, subjects: Subjects, sure: bool) -> tuple[Fact, ...]:
    """As in "I passed everything except calculus"."""
    excepted = {names[0] for names in subjects.values()}
    facts = leaning_facts(heard.part(0, heard.clause.find(("except", "but", "apart"))), (), sure)
    if not excepted or not excepted <= {fact.variable for fact in facts}:
        return ()
    return tuple(
        opposite(f, heard.links.variable(f.variable)) if f.variable in excepted else f for f in facts
    )


def _value_places(heard: Heard, has_subjects: bool) -> Iterator[int]:
    """Where a value's name stands for a value even if its variable is not named."""
    clause = heard.clause
    for at, mention in clause.mentions.items():
        if clause.typed[at] in cue("particle") and clause.word(at - 2) not in ("it", "they", "and", ""):
            continue
        if clause.word(at + 1) in ("VAR", "THING"):  # "a good carer" says nothing of any other variable
            continue
        is_distinct = mention.whole and len(mention.senses) == 1 and clause.typed[at] not in cue("true")
        if clause.words[at] == "VAL" or (mention.of("value") and is_distinct and not has_subjects):
            yield at


def _subjects(heard: Heard, sure: bool) -> Subjects:
    """The variables that each mention could be about."""
    clause, links = heard.clause, heard.links
    found: Subjects = {}
    for at, mention in clause.mentions.items():
        mask = clause.words[at]
        if mask == "COURSE":
            found[at] = _courses(heard, at, {name for names in found.values() for name in names}, sure)
        elif mask == "VAR" and len(mention.of("variable")) > 1:
            raise heard.either(at, mention.of("variable"))
        elif mask != "VAL" and (mask.isupper() or mention.whole):
            names = (name for s in mention.of("variable", "thing") for name in links.variables_of(s.topic))
            found[at] = [name for name in unique(names) if name not in links.course_action]
    return {at: names for at, names in found.items() if names}


def _courses(heard: Heard, at: int, used: set[str], sure: bool) -> list[str]:
    mention, links, context = heard.clause.mentions[at], heard.links, heard.context
    actions = [sense.name for sense in mention.of("course")]
    in_view = [action for action in actions if action in context.taken + context.recommended]
    if links.are_alike(actions):
        names = [links.course_variable[action] for action in unique(in_view + actions)]
        return [
            min(
                names,
                key=lambda name: name in used or (not in_view and links.present(name, context.values) > 0),
            )
        ]
    if len(actions) > 1 and not mention.together:
        # A report of a pass could be of any of them; a supposition is most likely of the one advised.
        if len(in_view) != 1 or (sure and not heard.clause.says(_ALL_BUT)):
            raise heard.either(at, mention.of("course"))
        actions = in_view
    return [links.course_variable[action] for action in actions]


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
            if subject != at
            and not _is_of_another(heard, at, subject)
            and (said := _said_of_one(heard, at, names))
        }
        if fitting:
            used.add(at)
            is_of_all = heard.clause.word(at + 1) in ("both", "them", "all")
            for subject in fitting if is_of_all else [min(fitting, key=lambda place: distance(at, place))]:
                if subject not in claimed or fitting[subject].weight > claimed[subject].weight:
                    claimed[subject] = fitting[subject]
    return claimed, used


def _is_of_another(heard: Heard, at: int, subject: int) -> bool:
    """In "I passed 211 but failed the lab", "failed" is not said of 211."""
    clause = heard.clause
    is_after_joint = clause.words[subject] == "COURSE" and clause.find(cue("joint"), subject) < at
    return is_after_joint and not lacks_object(clause, at)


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
        if clause.says(_OFF_THE_RECORD) or (
            clause.has("passed") and clause.part(max(at - 2, 0), at).text == "but not"
        ):
            return failed(variable)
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
