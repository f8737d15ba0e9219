"""Numbers with a meaning of their own: steps, credits, the discount, the horizon, "twice as much"."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil
from typing import Literal, NamedTuple

from tutor.language.legacy import Fact
from tutor.language.understanding.english import cue, number, stem
from tutor.language.understanding.heard import Heard

Unit = Literal["step", "credits", "courses", "years"]
_UNITS: tuple[Unit, ...] = ("step", "credits", "courses", "years")
_BEFORE_UNIT = frozenset(
    {"more", "extra", "additional", "fewer", "less", "full", "transfer", "ap", "elective"}
)
_FACTORS = {"twice": 2.0, "double": 2.0, "doubled": 2.0, "triple": 3.0, "half": 0.5, "halve": 0.5}
_TERMS_A_YEAR = 2
_PART_TIME_CREDITS = 9


class Quantity(NamedTuple):
    at: int
    amount: float
    unit: Unit
    change: int  # 1 for "two more terms", -1 for "two fewer", otherwise 0


def unit_of(heard: Heard, word: str) -> Unit | None:
    if stem(word) == stem(heard.lexicon.domain.step_name.casefold()):
        return "step"
    return next((unit for unit in _UNITS if word in cue(unit)), None)


def quantities(heard: Heard) -> Iterator[Quantity]:
    clause = heard.clause
    if clause.says("part time"):
        yield Quantity(clause.find(("part",)), _PART_TIME_CREDITS, "credits", 0)
    for at, word in enumerate(clause.words):
        between = clause.word(at + 1) if clause.word(at + 1) in _BEFORE_UNIT else ""
        is_one = word in ("another", "single") or (word in ("a", "an") and between)
        amount = 1.0 if is_one else number(word)
        after = at + 1 + bool(between)
        unit = unit_of(heard, clause.word(after))
        if _is_kind_of_course(heard, after) and not unit:
            unit = unit_of(heard, clause.word(after + 1)) or "courses"
        if amount is not None and unit:
            said = {word, between, clause.word(after + 1)}
            yield Quantity(at, amount, unit, bool(said & cue("higher")) - bool(said & {"fewer", "less"}))


def _is_kind_of_course(heard: Heard, at: int) -> bool:
    if heard.clause.word(at) == "COURSE":
        return heard.links.are_alike(sense.name for sense in heard.clause.mentions[at].of("course"))
    return heard.clause.word(at) == "GROUP" and bool(heard.links.course_variable)


def steps(heard: Heard) -> int | None:
    """The number of steps that a question spans."""
    for quantity in quantities(heard):
        if quantity.unit == "step" or (quantity.unit == "years" and heard.links.course_variable):
            return max(_in_steps(heard, quantity), 0)
    return _steps_until(heard)


def _steps_until(heard: Heard) -> int | None:
    """The steps from now to the end of the one in "by term 8"."""
    clause, links, term = heard.clause, heard.links, _setting(heard, "term")
    places = (at for at, word in enumerate(clause.words) if unit_of(heard, word) == "step")
    named = (_numbered(heard, at) for at in places if "by" in clause.before(at, 5))
    if (last := next(filter(None, named), None)) is None or not (term or links.domain.horizon):
        return None
    now = _now(heard, term) if term else links.present("step", heard.context.values) + 1
    return last - now + 1 if last >= now else None


def _now(heard: Heard, name: str) -> int:
    """The present value of a variable that is a number."""
    return heard.links.present(name, heard.context.values) + heard.links.variable(name).low


def names_a_step(heard: Heard, *leads: str) -> bool:
    """Whether one of these words comes before a step, as in "this term"."""
    pairs = pairwise(heard.clause.words)
    return any(word in leads and unit_of(heard, after) == "step" for word, after in pairs)


def _in_steps(heard: Heard, quantity: Quantity) -> int:
    curriculum = heard.lexicon.domain.curriculum
    season = curriculum.settings.season if curriculum else ""
    a_year = len(heard.links.variable(season).values) if season else _TERMS_A_YEAR
    return ceil(quantity.amount * (a_year if quantity.unit == "years" else 1))


def _number_near(heard: Heard, words: frozenset[str]) -> float | None:
    clause = heard.clause
    places = [at for at, word in enumerate(clause.words) if clause.typed.get(at, word) in words]
    numbers = {at: found for at, word in enumerate(clause.words) if (found := number(word)) is not None}
    if not places or not numbers:
        return None
    at = min(
        numbers,
        key=lambda at: (clause.word(at - 1) in ("from", "of") and len(numbers) > 1, abs(at - places[0])),
    )
    return numbers[at] / (100 if clause.word(at + 1) == "percent" else 1)


def discount(heard: Heard) -> float | None:
    clause = heard.clause
    if (given := _number_near(heard, cue("discount"))) is not None or not clause.has("discount"):
        return given
    if clause.has("negation"):
        return 1.0
    now = heard.lexicon.domain.discount
    return (1 + now) / 2 if clause.has("higher") else now / 2 if clause.has("lower") else None


def horizon(heard: Heard) -> int | None:
    """The whole number of steps, given as such or as how many are left."""
    domain = heard.lexicon.domain
    if (given := _number_near(heard, frozenset({"horizon", "lookahead"}))) is not None:
        return int(given)
    for quantity in quantities(heard):
        if quantity.unit in ("step", "years") and not _setting(heard, "target"):
            span = _in_steps(heard, quantity)
            if quantity.change and domain.horizon and not heard.clause.says("only|just"):
                return domain.horizon + quantity.change * span
            return span + heard.links.present("step", heard.context.values)
    return None


def factor(heard: Heard) -> float | None:
    clause = heard.clause
    for at, word in enumerate(clause.words):
        if word in _FACTORS or (clause.word(at + 1) in ("times", "x") and number(word)):
            return _FACTORS.get(word) or number(word)
    return None


def _setting(heard: Heard, name: str) -> str:
    curriculum = heard.lexicon.domain.curriculum
    return str(getattr(curriculum.settings, name)) if curriculum else ""


def settings(heard: Heard) -> Iterator[Fact]:
    """A student's caps and target, and the present step."""
    clause, links = heard.clause, heard.links
    for quantity in quantities(heard):
        name = _setting(
            heard, {"credits": "credit_cap", "courses": "course_cap"}.get(quantity.unit, "target")
        )
        amount = _in_steps(heard, quantity)
        if not name:
            if (
                quantity.unit == "step"
                and (end := links.domain.horizon)
                and clause.says("left|remaining|to go")
            ):
                yield Fact("step", end - amount)
            continue
        if quantity.change and not clause.says("only|just"):
            amount = _now(heard, name) + quantity.change * amount
        elif quantity.unit == "step" and (term := _setting(heard, "term")):
            amount += _now(heard, term) - 1
        yield Fact(name, amount)
    for at, word in enumerate(clause.words):
        if unit_of(heard, word) == "step" and (given := _numbered(heard, at)) is not None:
            if term := _setting(heard, "target" if clause.says("by|target|graduate|finish") else "term"):
                yield Fact(term, given)
            elif heard.lexicon.domain.horizon is not None:
                yield Fact("step", given - 1)


def dated_target(heard: Heard) -> Fact | None:
    """The term meant by "spring of year 5"."""
    clause, target, season = heard.clause, _setting(heard, "target"), _setting(heard, "season")
    at = clause.find(cue("years"))
    year = _numbered(heard, at) if at < len(clause.words) else None
    named = [sense.position for sense in heard.latent("value") if sense.name == season]
    if not (target and year and named):
        return None
    return Fact(target, (year - 1) * len(heard.links.variable(season).values) + named[0] + 1)


def _numbered(heard: Heard, at: int) -> int | None:
    """The number of the step at a position: "term 2", "step is 2", "my second term", "the last term"."""
    clause = heard.clause
    after = at + 1 + (clause.word(at + 1) in ("is", "were", "was", "=", "to"))
    if (given := number(clause.word(after))) is not None and not unit_of(heard, clause.word(after + 1)):
        return int(given)
    places = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
    if (place := stem(clause.word(at - 1))) in places:
        return places.index(place) + 1
    is_last = clause.word(at - 1) in ("last", "final") and clause.word(at - 2) in ("my", "the", "our")
    return heard.lexicon.domain.horizon if is_last else None
