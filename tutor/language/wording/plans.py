"""A likely path as a timeline, with how it ends and its main risk."""

from collections.abc import Sequence
from itertools import groupby

from tutor.degree.graduation import is_degree
from tutor.degree.wording import courses
from tutor.degree.wording.words import course_names
from tutor.explain.effects import affected, changes
from tutor.explain.path import Leg, Path, Risk
from tutor.language.blocks import Block, Stop, Timeline
from tutor.language.grammar import (
    capitalised,
    counted,
    listing,
    paragraph,
)
from tutor.language.wording import advice, figures
from tutor.language.words import Words, only_in
from tutor.model.variables import Choice

_MOST_CHANGES = 3
_ENDINGS = {
    "settles": "From there, things most likely stay as they are.",
    "repeats": "From there the pattern repeats.",
    "goes_on": "It goes on from there.",
}


def timeline(words: Words, path: Path, starts_as_advised: bool) -> list[Block]:
    if words.domain.curriculum:
        heading = "The plan, if you pass everything:" if _all_pass(words, path) else "A likely path:"
        return [heading, _terms(words, path)]
    when = "" if starts_as_advised else " after this step"
    return [f"A likely path, if you follow my advice{when}:", Timeline(_stops(words, path))]


def _when(words: Words, at: int, leg: Leg) -> str:
    if is_degree(words.domain):
        return courses.term(words, leg.state)
    step = words.domain.step(leg.state)
    if step is not None:
        return f"{words.step} {step + 1}"
    return "then" if at else "now"


def _stops(words: Words, path: Path) -> tuple[Stop, ...]:
    """A run of the same choice is one stop."""
    stops = []
    for choice, numbered in groupby(enumerate(path.legs), key=lambda pair: pair[1].choice):
        (at, first), *rest = run = list(numbered)
        result = words.facts(changes(words.domain, first.state, run[-1][1].outcome), _MOST_CHANGES)
        waits = any(leg.waits for _, leg in run)
        repeats = f", for {counted(len(run), words.step)}" if rest and not waits else ""
        note = f"{'until' if waits else 'giving'} {result}" if result else ""
        stops.append(Stop(capitalised(_when(words, at, first)), words.choice(choice) + repeats, note))
    return tuple(stops)


def _all_pass(words: Words, path: Path) -> bool:
    return all(len(changes(words.domain, leg.state, leg.outcome)) >= len(leg.choice) for leg in path.legs)


def _terms(words: Words, path: Path) -> Timeline:
    stops = []
    for at, leg in enumerate(path.legs):
        taken = words.courses(leg.choice)
        load = courses.credits(sum(course.credits for course in taken)) if taken else ""
        stops.append(
            Stop(capitalised(_when(words, at, leg)), course_names(taken) or "nothing on offer", load)
        )
    return Timeline(tuple(stops))


def ending(words: Words, path: Path) -> str:
    if path.ending != "ends":
        return _ENDINGS[path.ending]
    if is_degree(words.domain):
        return ""
    results = advice.results(words, path.legs[-1].outcome)
    return f"That ends it. The result: {results}." if results else "That ends it."


def main_risk(words: Words, path: Path) -> str:
    if path.risk is None:
        return ""
    risk, leg = path.risk, path.legs[path.risk.leg]
    columns = [at for at, _ in changes(words.domain, leg.outcome, risk.outcome)]
    surprise = courses.result(words, risk.outcome, columns, gerund=True)
    label = _when(words, risk.leg, leg)
    when = {"now": "now", "then": f"later, when you {words.choice(leg.choice)}"}.get(label, f"in {label}")
    return paragraph(
        f"The main risk comes {when}: {surprise} ({figures.chance_of(risk.chance, risk.exact)}).",
        _fallback(words, leg, risk, columns),
    )


def _fallback(words: Words, leg: Leg, risk: Risk, columns: Sequence[int]) -> str:
    """What to do if the risk comes true. `columns` are the variables that it is about."""
    if risk.fallback is None:
        return "That would end it." if words.domain.ended(risk.outcome) else ""
    if not is_degree(words.domain):
        return f"Then {words.choice(risk.fallback)}."
    failed = {at for at in leg.choice if set(affected(words.domain, (at,))) & set(columns)}
    if failed <= set(risk.fallback):
        return f"You would retake it the next {words.step}."
    instead = words.choice(risk.fallback) if risk.fallback else "have to wait"
    return f"The next {words.step} you would {instead}."


def schedule(words: Words, path: Path, asked: Choice) -> tuple[str, str]:
    """A sentence on when the path takes each of some courses, and one on those that it never takes."""
    planned, left = [], asked
    for leg in path.legs:
        if taken := tuple(at for at in left if at in leg.choice):
            planned.append(f"{words.choice(taken)} in {courses.term(words, leg.state)}")
            left = only_in(left, taken)
    return (
        f"If all goes as expected, you {listing(planned)}." if planned else "",
        f"If all goes as expected, my plan never has you {words.choice(left)}." if left else "",
    )
