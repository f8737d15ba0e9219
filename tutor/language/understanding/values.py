"""What one word says of a variable: a value, a number, a grade, a change, or yes or no."""

from typing import Literal, NamedTuple

from msgspec import structs

from tutor.degree.grades import at_least, letter
from tutor.language.legacy import Fact
from tutor.language.understanding.english import PUNCTUATION, cue, number, split
from tutor.language.understanding.heard import Heard
from tutor.language.understanding.quantities import unit_of
from tutor.model.variables import Variable

# Where several words speak of one variable, the strongest counts: "I took it and got a C".
_VAGUE, _PLAIN, _FAILURE, _QUALITY, _EXACT = range(1, 6)
_NEGATION_REACH = 5
_USING = ("used", "sold", "spent", "consumed", "lost")


class Said(NamedTuple):
    fact: Fact
    strength: int

    @property
    def weight(self) -> tuple[int, bool]:
        return self.strength, not self.fact.negated


def said_of(heard: Heard, at: int, name: str) -> Said | None:
    clause, variable = heard.clause, heard.links.variable(name)
    if _is_preposition(heard, at) or _is_article(heard, at, name):
        return None
    readers = (_named, _number, _truth) if variable.kind == "bool" else (_named, _changed, _number, _extreme)
    readers = (_named, _result, _regraded) if name in heard.links.course_action else readers
    found = next(filter(None, (read(heard, at, variable) for read in readers)), None)
    if (
        found
        and found.strength == _EXACT
        and not heard.links.is_setting(name)
        and (bounded := _bounded(heard, at, found.fact))
    ):
        return Said(bounded, _EXACT)
    if not found or clause.part(max(at - 2, 0), at).says("(?:from|than|instead of)$"):
        return None
    if not _is_denied(heard, at):
        return found
    if found.strength == _QUALITY and found.fact.value == variable.values[-1] and clause.says("i passed"):
        return _at(variable, 1, _QUALITY)  # not well, but passed
    # "I took it but did not pass" is a failure, which outweighs the taking.
    is_a_failure = name in heard.links.course_action and found.strength == _PLAIN
    return Said(opposite(found.fact, variable), _FAILURE if is_a_failure else min(found.strength, _FAILURE))


def _is_denied(heard: Heard, at: int) -> bool:
    """Whether a "not" before the word is left over for it. The "no" of "no, it is high" never is."""
    before = heard.clause.before(at, _NEGATION_REACH)
    if heard.clause.word(at + 1) in ("neither", "none"):
        return True
    for word, later in zip(before, ["", *before], strict=False):
        if word in ("not", "never", "without", "unable") or (word, later) in (
            ("no", "longer"),
            ("yet", "to"),
        ):
            return True
        if word in ("VAL", "i", "we") or number(word) is not None or (word, later) == ("it", "is"):
            break
    return False


def _bounded(heard: Heard, at: int, fact: Fact) -> Fact | None:
    """As in "above 3", "at least high", "a B or better" and "reaches 40"."""
    variable = heard.links.variable(fact.variable)
    if fact.value not in variable.values or len(variable.values) < 3:
        return None
    before, after = heard.clause.part(max(at - 3, 0), at), heard.clause.part(at + 1, at + 3)
    position = variable.values.index(fact.value)
    if before.says("(?:above|over|beyond|exceeds?|(?:more|higher|greater|better) than)(?: an?)?$"):
        return _beyond(variable, position + 1, "at_least")
    if before.says("(?:below|under|(?:less|lower|fewer|worse) than)(?: an?)?$"):
        return _beyond(variable, position - 1, "at_most")
    if before.says("at least(?: an?)?$") or after.says("^or (?:more|higher|above|better)"):
        return _beyond(variable, position, "at_least")
    if before.says("at most(?: an?)?$") or after.says("^or (?:less|lower|fewer|below|worse)"):
        return _beyond(variable, position, "at_most")
    if variable.kind == "range" and before.says("(?:reach|reaches|reaching|hit|hits|hitting)$"):
        is_above = position >= heard.links.present(variable.name, heard.context.values)
        return _beyond(variable, position, "at_least" if is_above else "at_most")
    return None


def _beyond(variable: Variable, position: int, bound: Literal["at_least", "at_most"]) -> Fact:
    fact = _at(variable, position, _EXACT).fact
    is_end = position >= len(variable.values) - 1 if bound == "at_least" else position <= 0
    return fact if is_end else structs.replace(fact, bound=bound)


def _is_article(heard: Heard, at: int, name: str) -> bool:
    """Whether it is an "a" that is neither a grade nor, before a variable, the number one."""
    clause = heard.clause
    if _word(heard, at) != "a" or heard.links.variable(name).kind == "range" or clause.word(at - 1) == "an":
        return False
    is_last = clause.word(at + 1) in ("in", "on", "for", "and", "or", "grade", "", *PUNCTUATION)
    return not is_last or clause.word(at - 1) in cue("failed") | cue("passed")


def _is_preposition(heard: Heard, at: int) -> bool:
    """As "on" is in "soap on his hands", but not in "she turned on the tap"."""
    has_object = heard.clause.word(at + 1) in cue("determiner") and heard.clause.word(at - 1) not in cue(
        "turning"
    )
    return has_object and _word(heard, at) in cue("particle")


def opposite(fact: Fact, variable: Variable) -> Fact:
    if len(variable.values) == 2 and fact.value in variable.values:
        return Fact(fact.variable, variable.values[1 - variable.values.index(fact.value)])
    return Fact(fact.variable, fact.value, not fact.negated)


def failed(variable: Variable) -> Fact:
    return Fact(variable.name, variable.values[0])


def passed(variable: Variable) -> Fact:
    return opposite(failed(variable), variable)


def is_switch(variable: Variable) -> bool:
    """Whether merely naming it says something: "there is a rush order"."""
    return variable.kind == "bool" or (len(variable.values) == 2 and variable.values[0] in cue("absence"))


def _at(variable: Variable, position: int, strength: int) -> Said:
    return Said(
        Fact(variable.name, variable.values[min(max(position, 0), len(variable.values) - 1)]), strength
    )


def _named(heard: Heard, at: int, variable: Variable) -> Said | None:
    mention = heard.clause.mentions.get(at)
    own = [sense for sense in mention.of("value") if sense.name == variable.name] if mention else []
    if not own and mention and mention.of("value"):
        # "Very high" is still high, where that is as high as it goes.
        senses = heard.lexicon.exact.get(tuple(heard.clause.typed[at].split()[-1:]), [])
        own = [sense for sense in senses if sense.role == "value" and sense.name == variable.name]
    if own and mention and not mention.whole and (changed := _changed(heard, at, variable)):
        return changed
    return _at(variable, own[0].position, _EXACT) if own else None


def _word(heard: Heard, at: int) -> str:
    """The word at a position, seen through the mask of a value, or of a concept named like a result."""
    word, typed = heard.clause.word(at), heard.clause.typed.get(at, "")
    is_a_result = word in ("THING", "REWARD") and typed in cue("passed") | cue("failed")
    return typed if word == "VAL" or is_a_result else word


def _number(heard: Heard, at: int, variable: Variable) -> Said | None:
    word, before, after = (heard.clause.word(place) for place in (at, at - 1, at + 1))
    if word in ("negative", "positive") and variable.kind == "range" and variable.low <= 0:
        is_up = word == "positive"
        return Said(
            _beyond(variable, (1 if is_up else -1) - variable.low, "at_least" if is_up else "at_most"), _PLAIN
        )
    is_change = before in ("by", *_USING) or after in ("more", "extra", "less", "fewer", "higher", "lower")
    if (given := number(word)) is None or is_change or unit_of(heard, after) or before in ("that", "this"):
        return None
    if variable.kind == "range":  # a number that it cannot take is refused later, with the reason
        return Said(Fact(variable.name, int(given) if given.is_integer() else word), _EXACT)
    if variable.kind == "bool":
        return _at(variable, int(given), _VAGUE) if word in ("0", "1") else None
    return Said(Fact(variable.name, word), _EXACT) if word in variable.values else None


def _changed(heard: Heard, at: int, variable: Variable) -> Said | None:
    clause, word = heard.clause, _word(heard, at)
    direction = (word in cue("higher")) - (word in cue("lower"))
    if not direction or clause.word(at - 1) == "no" or (is_switch(variable) and _is_of_a_component(heard)):
        return None
    size = number(clause.word(at - 1)) or (clause.word(at + 1) == "by" and number(clause.word(at + 2)))
    size = size or (word in _USING and number(clause.word(at + 1)))
    size = size or (2 if clause.word(at - 1) in ("much", "lot", "way", "far") else 1)
    return _at(
        variable, heard.links.present(variable.name, heard.context.values) + direction * int(size), _PLAIN
    )


def _extreme(heard: Heard, at: int, variable: Variable) -> Said | None:
    word = _word(heard, at)
    if is_switch(variable):
        return _truth(heard, at, variable)
    if word in cue("top") or word == "high":
        return _at(variable, len(variable.values) - 1, _VAGUE)
    if variable.values[0] in cue("absence") and word in ("no", "without"):
        return _at(variable, 0, 0) if heard.clause.word(at + 1) == "VAR" else None
    if variable.kind == "range" and word in ("no", "without", "not", "a", "an") and variable.low <= 0:
        ahead = heard.clause.words[at + 1 : at + (4 if word == "not" else 3)]
        return _at(variable, (word in ("a", "an")) - variable.low, 0) if "VAR" in ahead else None
    return _at(variable, 0, _VAGUE) if word in cue("bottom") or word == "low" else None


def _is_of_a_component(heard: Heard) -> bool:
    """Then "up" or "down" could mean either value of a switch: the grid is down, so the outage is on."""
    return bool(heard.clause.masked("thing")) and not heard.clause.masked("variable")


def _truth(heard: Heard, at: int, variable: Variable) -> Said | None:
    word = _word(heard, at)
    if _is_of_a_component(heard) or word not in cue("true") | cue("false") | cue("failed"):
        return None
    truth = word in cue("true")
    # "Working" is false of a variable called `broken`.
    if word not in ("true", "false", "yes") and not cue("false").isdisjoint(split(variable.name)):
        truth = not truth
    return _at(variable, truth, _PLAIN if word in ("true", "false", "down", "off") else _VAGUE)


def _result(heard: Heard, at: int, variable: Variable) -> Said | None:
    """How a course went."""
    clause, word = heard.clause, _word(heard, at)
    if clause.part(max(at - 2, 0), at + 3).says("pass (?:or )?fail"):
        return None
    if word == "did" and clause.word(at + 1) in cue("negation"):
        return None  # the verb that follows says what was not done
    is_how_it_went = clause.word(at + 1) in cue("excelled") | cue("scraped") | {"that", "so", "too", "very"}
    if (
        word in ("take", "do", "finish")
        and not is_how_it_went
        and clause.part(max(at - 3, 0), at).says(r"did not(?: \w+)?$")
    ):
        return Said(passed(variable), _PLAIN)  # which the "not" then reverses
    if len(word.rstrip("+-")) == 1 and (grade := letter(word)):
        return _at(variable, _band(heard, variable, grade), _EXACT)
    is_idiom = clause.part(max(at - 1, 0), at + 1).says("a w|(?:goes|went|go) (?:wrong|sideways|south)")
    if word in cue("failed") or word in ("dropped", "false") or is_idiom:
        return Said(failed(variable), _FAILURE)
    if word in cue("excelled") and at > 0:
        return _at(variable, len(variable.values) - 1, _QUALITY)
    if word in cue("scraped"):
        return _at(variable, 1, _QUALITY)
    if word in ("need", "needs", "missing", "owe") and not clause.has("waived"):
        return Said(failed(variable), _VAGUE)
    if word in cue("passed") or word in cue("waived") or word == "true":
        return Said(passed(variable), _PLAIN)
    return None


def _regraded(heard: Heard, at: int, variable: Variable) -> Said | None:
    direction = {"better": 1, "stronger": 1, "higher": 1, "worse": -1, "weaker": -1, "lower": -1}.get(
        _word(heard, at)
    )
    present = heard.links.present(variable.name, heard.context.values)
    return _at(variable, present + direction, _VAGUE) if direction and present else None


def _band(heard: Heard, variable: Variable, grade: str) -> int:
    curriculum = heard.lexicon.domain.curriculum
    if curriculum and variable.name in curriculum.courses:
        lowest = curriculum.courses[variable.name].grades or (curriculum.passing_grade,)
        return sum(at_least(grade, floor) for floor in lowest)
    return len(variable.values) - 1 if at_least(grade, "B-") else int(grade != "F")
