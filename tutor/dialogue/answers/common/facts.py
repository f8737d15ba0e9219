"""From the facts in a request to the state that they describe."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tutor.degree import audit, credit
from tutor.degree.wording import courses
from tutor.degree.wording.course_names import course_names
from tutor.dialogue.answers.exchange import CannotAnswerError
from tutor.dialogue.scene import Scene
from tutor.explain.effects import odds, own_action
from tutor.explain.neighbours import altered
from tutor.language.grammar import amount
from tutor.language.legacy import Fact, Request
from tutor.language.wording import refusals
from tutor.language.wording.conditions import UNSPEAKABLE, describe
from tutor.model.domain import Domain
from tutor.model.variables import State, States

_MOST_READINGS = 5
_MOST_ALTERNATIVES = 1_000
_USUAL_CREDITS = 3
_RELATIONS = {
    "": operator.eq,
    "below": operator.lt,
    "at_most": operator.le,
    "at_least": operator.ge,
    "above": operator.gt,
}


@dataclass(frozen=True)
class Described:
    state: State
    stated: list[tuple[int, int]]  # the columns that the user spoke of, with their positions
    notes: list[str]  # what was assumed on the way


def allowed_positions(domain: Domain, fact: Fact) -> list[int]:
    variable = domain.columns[domain.column_at[fact.variable]]
    position = variable.position(fact.value)
    if not (fact.negated or fact.bound):
        return [position]
    if len(variable.values) > _MOST_ALTERNATIVES:
        raise CannotAnswerError(refusals.one_value(variable.name))
    fits = _RELATIONS[fact.bound]
    if positions := [at for at in range(len(variable.values)) if fits(at, position) != fact.negated]:
        return positions
    raise CannotAnswerError(refusals.NO_SUCH_VALUE)


def matching(domain: Domain, states: States, facts: Sequence[Fact]) -> NDArray[np.bool_]:
    fits = np.ones(len(states), dtype=np.bool_)
    for fact in facts:
        fits &= np.isin(states[:, domain.column_at[fact.variable]], allowed_positions(domain, fact))
    return fits


def describes_a_state(request: Request) -> bool:
    return bool(request.facts or request.amount or request.aspect in ("situation", "waived", "in_progress"))


def described(scene: Scene, request: Request) -> Described:
    domain, notes = scene.domain, list[str]()
    if request.aspect == "limit":
        raise CannotAnswerError(
            f"This model has no such limit to set. You can ask what it costs for this {scene.words.step}.",
            [f"why not {amount(int(request.amount or 0), request.unit.removesuffix('s') or 'action')}?"],
        )
    if request.aspect == "situation":
        return Described(domain.situation(request.term).state, [], [domain.situation(request.term).about])
    stated = [
        (domain.column_at[fact.variable], _position(scene, request, fact, notes)) for fact in request.facts
    ]
    state = altered(scene.state, stated)
    if domain.curriculum:
        state = _with_credit(scene, request, state, notes)
        stated = [(column, state[column]) for column, _ in stated]
    else:
        notes += _if_implausible(scene, state)
    return Described(state, stated, notes)


def _if_implausible(scene: Scene, state: State) -> list[str]:
    domain, unexpected = scene.domain, "That is not a state that the model expects"
    for rule in domain.rules.plausible:
        if domain.holds(rule, scene.state) and not domain.holds(rule, state):
            needs = describe(scene.words, rule)
            return [f"{unexpected}." if needs == UNSPEAKABLE else f"{unexpected}: it expects {needs}."]
    return []


def _position(scene: Scene, request: Request, fact: Fact, notes: list[str]) -> int:
    """A fact such as "passed" or "not broken" may leave several values open."""
    domain, words = scene.domain, scene.words
    column, positions = domain.column_at[fact.variable], allowed_positions(domain, fact)
    if scene.state[column] in positions:
        return scene.state[column]
    if len(positions) == 1:
        return positions[0]
    action = own_action(domain, column)
    if action is not None and (found := odds(domain, scene.state, action, column)):
        likeliest = max(positions, key=lambda at: found.chances.get(at, 0.0))
        if request.aspect not in ("waived", "in_progress"):
            notes.append(f"That is the likeliest case for {words.column(column)}; tell me if it is wrong.")
        return likeliest
    variable = domain.columns[column]
    nearest = sorted(positions, key=lambda at: abs(at - scene.state[column]))[:_MOST_READINGS]
    form = "what if {} were {}?" if request.intent == "what_if" else "set {} to {}"
    readings = [form.format(words.column(column), words.value(column, at)) for at in sorted(nearest)]
    raise CannotAnswerError(
        f"Which value of {words.named('variables', variable.name)} do you mean?", readings
    )


def _with_credit(scene: Scene, request: Request, state: State, notes: list[str]) -> State:
    """What follows for a student: waivers, elective credit and implied prerequisites."""
    domain, curriculum = scene.domain, audit.curriculum_of(scene.domain)
    named = [fact.variable for fact in request.facts if fact.variable in curriculum.courses]
    if request.aspect in ("waived", "in_progress"):
        named += [course.name for course in scene.words.courses(domain.choice(request.actions))]
        for name in named:
            state = credit.with_waiver(domain, state, name)
        if request.aspect == "in_progress":
            notes.append("I count courses in progress as passed; tell me if one goes badly.")
    if request.amount and request.unit in ("credits", "courses") and not request.facts:
        state = _with_slots(scene, request, state, notes)
    state, implied = credit.with_implied(domain, state, named)
    if implied:
        met = courses.names(curriculum.courses[name] for name in implied)
        notes.append(
            f"I take {met} as met too, since {'it comes' if len(implied) == 1 else 'they come'} first."
        )
    if request.intent == "set_state" and any(not audit.has_passed(domain, state, name) for name in named):
        notes.append(f"A pass takes a {curriculum.passing_grade} or better.")
    stated, settings = {fact.variable for fact in request.facts}, curriculum.settings
    if settings.term in stated and settings.season and settings.season not in stated:
        column = domain.column_at[settings.season]
        notes.append(
            f"I take that term to be in {scene.words.value(column, state[column])}; tell me if it is not."
        )
    if oversized := audit.too_large(domain, state):
        raise CannotAnswerError(
            f"With that limit you could never take {courses.names(oversized, most=4)}, so could not graduate."
        )
    return state


def _with_slots(scene: Scene, request: Request, state: State, notes: list[str]) -> State:
    domain = scene.domain
    labels = [scene.words.label(topic).casefold() for topic in request.concepts]
    slots = {course.slot.casefold() for course in audit.curriculum_of(domain).courses.values() if course.slot}
    kind = next((label for label in labels if label in slots), "")
    count = (request.amount or 0) * (_USUAL_CREDITS if request.unit == "courses" else 1)
    state, filled, spare = credit.fill_slots(domain, state, count, kind)
    if not filled:
        raise CannotAnswerError(
            "There is no open elective slot for that to fill. Tell me which courses you passed."
        )
    slots_filled = course_names(filled, determiner="your")
    notes.append(f"That fills {slots_filled}.")
    if spare:
        notes.append(f"No open slot fits the other {courses.credits(spare)}.")
    return state
