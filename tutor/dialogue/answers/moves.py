"""`act`, `set_state` and `undo`: the answers that change where things stand."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.advice import advice_now, outlook
from tutor.dialogue.answers.consequences import advice_change, placed, solved
from tutor.dialogue.answers.exchange import Answer, CannotAnswerError, Exchange
from tutor.dialogue.answers.facts import allowed_positions, described
from tutor.dialogue.answers.plan import changes
from tutor.dialogue.answers.prefer import drop_preferences
from tutor.dialogue.position import Place, Position, Whereabouts
from tutor.dialogue.scene import Scene, values_of
from tutor.explain.effects import own_action
from tutor.explain.graduation import is_degree
from tutor.explain.neighbours import altered
from tutor.explain.obstacles import obstacle_to_whole
from tutor.language import advice, courses, figures
from tutor.language.grammar import amount, listing, paragraph, sentence
from tutor.language.obstacles import refusal
from tutor.language.request import Fact, Request
from tutor.model.choices import is_legal
from tutor.model.domain import Domain
from tutor.model.variables import Choice, State, States
from tutor.planning.interface import Option

_RECOMMEND = Request("recommend")


def matching(domain: Domain, states: States, facts: Sequence[Fact]) -> NDArray[np.bool_]:
    fits = np.ones(len(states), dtype=np.bool_)
    for fact in facts:
        fits &= np.isin(states[:, domain.column_at[fact.variable]], allowed_positions(domain, fact))
    return fits


def moved_on(place: Place, scene: Scene, choice: Choice, state: State) -> Place:
    """The place after a step. An insistence was about that step alone."""
    return replace(
        place,
        values=values_of(scene.domain, state),
        preferences=tuple(each for each in place.preferences if each.kind != "insist"),
        taken=tuple(scene.domain.names(choice)),
        draws=place.draws + 1,
    )


def act(exchange: Exchange) -> Answer:
    scene, words, position = exchange.scene, exchange.words, exchange.position
    option = _chosen(exchange)
    state = _drawn(exchange, option.choice)
    place = moved_on(exchange.place, scene, option.choice, state)
    after = solved(exchange, place)
    # No change is news only where a change was expected.
    expected = scene.planner.successors(scene.state, option.choice).states[0]
    effects = (at for action in option.choice for at in scene.domain.rules.actions[action].effects)
    attempted = [at for at in effects if expected[at] != scene.state[at] or scene.domain.curriculum]
    changed = [at for at, _ in changes(scene, scene.state, state)]
    # A course that is still not passed has been failed, which is a result like any other.
    columns = list(dict.fromkeys([*attempted, *changed])) if scene.domain.curriculum else changed
    stuck = listing(words.column(at) for at in attempted if at not in columns)
    result = paragraph(
        f"This time there is no change in {stuck}." if stuck else "",
        f"You {courses.result(words, state, columns)}." if columns else "",
    )
    clock = courses.term(words, state) if scene.domain.curriculum else words.progress(state)
    happened = paragraph(
        f"{'In this supposition, you' if position.where.supposed else 'You'} {words.choice(option.choice)}.",
        result or "Nothing changes.",
        f"It is now {clock}." if clock and not after.ended else "",
    )
    return Answer(
        [happened, paragraph(_verdict(exchange, option), advice_now(after), outlook(after))],
        [] if after.ended else [ask.WHY, ask.DO_IT, ask.UNDO],
        position=position.changed_to(position.where.moved_to(place)),
        subject=_RECOMMEND,
    )


def _chosen(exchange: Exchange) -> Option:
    scene, choice = exchange.scene, exchange.actions
    if not choice and exchange.request.aspect != "nothing":
        return scene.best
    if option := scene.planner.option(scene.state, choice):
        return option
    why = refusal(scene.words, scene.state, obstacle_to_whole(scene.domain, scene.state, choice))
    fuller = scene.planner.best_among(scene.state, choice) if choice else None
    raise CannotAnswerError(why, [scene.words.choice(fuller.choice)] if fuller else [])


def _drawn(exchange: Exchange, choice: Choice) -> State:
    """An outcome, among those that fit what the user says happened."""
    scene, facts = exchange.scene, exchange.request.facts
    successors = scene.planner.successors(scene.state, choice)
    fits = matching(scene.domain, successors.states, facts)
    if not fits.any() and successors.exact:
        what = scene.words.facts(described(scene, exchange.request).stated)
        raise CannotAnswerError(
            f"If you {scene.words.choice(choice)}, you can't end up with {what}, so I have changed nothing."
        )
    weights = successors.probabilities * fits if fits.any() else successors.probabilities
    # In the states' own order, so that rounding in the probabilities can't change what a seed draws.
    order = np.lexsort(successors.states.T).tolist()
    (row,) = random.Random(f"{exchange.seed}:{exchange.place.draws}").choices(order, weights[order].tolist())
    state = tuple(successors.states[row].tolist())
    return state if fits.any() else altered(state, described(scene, exchange.request).stated)


def _verdict(exchange: Exchange, option: Option) -> str:
    scene = exchange.scene
    if option.tied:
        return ""
    better = f"I would have had you {scene.words.instead(scene.best.choice, option.choice)}"
    if not math.isfinite(option.value):
        return f"{better}: your choice risked never reaching the end."
    return (
        f"{better}, which averages "
        f"{amount(figures.number(scene.ranking.value - option.value), 'point')} more."
    )


def set_state(exchange: Exchange) -> Answer:
    """A report is about the real world, so it ends any supposition."""
    position = exchange.position.back_in_reality()
    real = replace(exchange, position=position, noted=exchange.noted)
    scene, request = real.scene, exchange.request
    if not (request.facts or request.amount or request.aspect in ("situation", "waived", "in_progress")):
        example = f"set {scene.words.column(0)} to {scene.words.value(0, scene.state[0])}"
        raise CannotAnswerError(f"Tell me the fact and its value, as in “{example}”.")
    if _reports_the_whole_term(scene, request) and not real.place.taken:
        return act(replace(real, request=replace(request, actions=(), aspect="")))
    found = described(scene, request)
    unstated = [] if request.amount else changes(scene, scene.state, found.state)
    what = scene.words.facts(found.stated or unstated, most=8)
    back = "Back in the real situation." if exchange.position.where.supposed else ""
    if found.state == scene.state:
        known = paragraph(f"I already have that{': ' + what if what else ''}.", *found.notes)
        return Answer(
            [paragraph(back, known), advice_change(scene, scene)], position=position, subject=_RECOMMEND
        )
    place = placed(real, found.state)
    if request.aspect == "in_progress" and not place.taken and (later := _next_term(scene, found.state)):
        # The advice is for the term after the one in progress.
        attempts = (
            own_action(scene.domain, column) for column, _ in changes(scene, scene.state, found.state)
        )
        place = moved_on(place, scene, tuple(at for at in attempts if at is not None), later)
        found.notes.append(
            f"My advice is for {courses.term(scene.words, later)}, so name any others that you are taking."
        )
    after = solved(exchange, place)
    noted = (
        advice.situation(scene.words, found.state)
        if request.aspect == "situation"
        else f"Noted: {what}."
        if what
        else ""
    )
    return Answer(
        [
            paragraph(back, noted, *map(sentence, found.notes)),
            paragraph(advice_change(scene, after), outlook(after)),
        ],
        [] if after.ended else [ask.WHY, ask.PLAN, ask.UNDO],
        position=position.changed_to(Whereabouts(place)),
        subject=_RECOMMEND,
    )


def _reports_the_whole_term(scene: Scene, request: Request) -> bool:
    """A result for each of the recommended courses means that the term is over."""
    reported = {own_action(scene.domain, scene.domain.column_at[fact.variable]) for fact in request.facts}
    return (
        not scene.ended
        and len(reported) > 1
        and reported == set(scene.best.choice)
        and request.aspect in ("", "outcome")
    )


def _next_term(scene: Scene, state: State) -> State | None:
    """The state after a term in which nothing more is taken."""
    if not (is_degree(scene.domain) and is_legal(scene.domain, state, ())):
        return None
    return tuple(scene.planner.successors(state, ()).states[0].tolist())


def undo(exchange: Exchange) -> Answer:
    position, aspect = exchange.position, exchange.request.aspect
    if aspect == "preferences":
        return drop_preferences(exchange)
    if aspect == "restart":
        return _returned(
            exchange, position.back_in_reality().changed_to(Whereabouts(exchange.start)), "Back at the start."
        )
    if aspect == "leave" and position.where.supposed:
        return _returned(exchange, position.back_in_reality(), "Back to the real situation.")
    if aspect == "leave":
        return Answer(
            [paragraph("This is the real situation.", advice.situation(exchange.words, exchange.scene.state))]
        )
    if not position.history:
        return Answer(["There is nothing to undo."])
    *history, earlier = position.history
    has_left = position.where.supposed and not earlier.supposed
    undone = replace(position, where=earlier, history=tuple(history))
    return _returned(
        exchange, undone, "Back to the real situation." if has_left else _undone(position.where, earlier)
    )


def _undone(where: Whereabouts, earlier: Whereabouts) -> str:
    if where.supposing != earlier.supposing:
        return "I have taken back the last supposition."
    if where.place.draws != earlier.place.draws:
        return "I have taken back the last move."
    what = "preference" if where.place.preferences != earlier.place.preferences else "change"
    return f"I have taken back the last {what}."


def _returned(exchange: Exchange, position: Position, opening: str) -> Answer:
    scene = solved(exchange, position.where.place)
    lead_in = "In this supposition" if position.where.supposed else "Right now"
    blocks = [
        paragraph(opening, advice.situation(scene.words, scene.state, lead_in=lead_in)),
        advice_now(scene),
    ]
    return Answer(blocks, position=position, subject=_RECOMMEND)
