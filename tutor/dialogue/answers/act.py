"""`act`: take a step, and draw its outcome."""

import math
import random

import numpy as np

from tutor.degree.wording import courses
from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.common.advised import advice_now, outlook
from tutor.dialogue.answers.common.facts import described, matching
from tutor.dialogue.answers.common.named import best_with
from tutor.dialogue.answers.common.places import moved_on, solved
from tutor.dialogue.answers.exchange import RECOMMEND, Answer, CannotAnswerError, Exchange
from tutor.dialogue.scene import Scene
from tutor.explain.effects import affected, changes
from tutor.explain.neighbours import altered
from tutor.explain.obstacles import obstacle_to_whole
from tutor.language.grammar import listing, paragraph
from tutor.language.wording import figures
from tutor.language.wording.obstacles import refusal
from tutor.model.variables import Choice, State
from tutor.planning.interface import Option


def act(exchange: Exchange) -> Answer:
    scene, words, position = exchange.scene, exchange.words, exchange.position
    option = _chosen(exchange)
    state = _drawn(exchange, option.choice)
    place = moved_on(exchange.place, scene, option.choice, state)
    after = solved(exchange, place)
    you = "In this supposition, you" if position.where.supposed else "You"
    clock = courses.term(words, state) if scene.domain.curriculum else words.progress(state)
    happened = paragraph(
        f"{you} {words.choice(option.choice)}.",
        _result(scene, option.choice, state) or "Nothing changes.",
        f"It is now {clock}." if clock and not after.ended else "",
    )
    return Answer(
        [happened, paragraph(_verdict(scene, option), advice_now(after), outlook(after))],
        [] if after.ended else [ask.WHY, ask.DO_IT, ask.UNDO],
        position=position.changed_to(position.where.moved_to(place)),
        subject=RECOMMEND,
    )


def _result(scene: Scene, choice: Choice, state: State) -> str:
    words, attempted = scene.words, affected(scene.domain, choice)
    columns, stuck = [at for at, _ in changes(scene.domain, scene.state, state)], []
    if scene.domain.curriculum:
        # A course that is still not passed has been failed, which is a result like any other.
        columns = list(dict.fromkeys([*attempted, *columns]))
    else:
        # No change is news only where a change was expected.
        expected = scene.planner.successors(scene.state, choice).states[0]
        stuck = [at for at in attempted if expected[at] != scene.state[at] and at not in columns]
    return paragraph(
        f"This time there is no change in {listing(map(words.column, stuck))}." if stuck else "",
        f"You {courses.result(words, state, columns)}." if columns else "",
    )


def _chosen(exchange: Exchange) -> Option:
    scene, choice = exchange.scene, exchange.actions
    if not choice and exchange.request.aspect != "nothing":
        return scene.best
    if exchange.request.aspect == "swap":
        return best_with(scene, choice, scene.domain.choice(exchange.request.without))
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


def _verdict(scene: Scene, option: Option) -> str:
    if option.tied:
        return ""
    better = f"I would have had you {scene.words.instead(scene.best.choice, option.choice)}"
    if not math.isfinite(option.value):
        return f"{better}: your choice risked never reaching the end."
    return f"{better}, which averages {figures.points(scene.ranking.value - option.value)} more."
