"""`what_if` about how a step turns out, as in “what if I fail it?”."""

import numpy as np
from numpy.typing import NDArray

from tutor.degree.wording import courses
from tutor.dialogue.answers.common.advised import advice_now
from tutor.dialogue.answers.common.consequences import outlook_change
from tutor.dialogue.answers.common.facts import matching
from tutor.dialogue.answers.common.places import moved_on, solved
from tutor.dialogue.answers.common.supposing import supposed_answer
from tutor.dialogue.answers.exchange import Answer, Exchange
from tutor.dialogue.position import Place
from tutor.dialogue.scene import Scene
from tutor.explain.effects import affected, own_action, own_actions
from tutor.language.grammar import lowered, paragraph
from tutor.language.wording import advice, figures
from tutor.model.variables import Choice
from tutor.planning.interface import Successors


def is_about_a_step(exchange: Exchange) -> bool:
    """To suppose failing what has not been passed yet is to suppose trying it."""
    scene, request = exchange.scene, exchange.request
    if request.aspect == "outcome" or (request.actions and not request.aspect):
        return True
    columns = exchange.fact_columns
    is_untried = all(scene.state[at] == 0 and own_action(scene.domain, at) is not None for at in columns)
    return is_untried and bool(matching(scene.domain, np.array([scene.state]), request.facts).all())


def supposed_outcome(exchange: Exchange) -> Answer | None:
    """How a step might turn out. None if it can't turn out that way, so that the facts describe a state."""
    origin, columns = _origin(exchange), exchange.fact_columns
    start = exchange.scenes.at(origin)
    step = None if start.ended else _attempt(exchange, start)
    if step is None:
        return None
    scene, choice = step
    words, successors = scene.words, scene.planner.successors(scene.state, choice)
    fits = matching(scene.domain, successors.states, exchange.request.facts)
    if not fits.any():
        return None

    def likeliest(among: NDArray[np.bool_]) -> Place:
        return moved_on(origin, scene, choice, tuple(successors.states[np.argmax(among)].tolist()))

    place = likeliest(fits)
    after = solved(exchange, place)
    result, alike = _result(exchange, successors, fits, after)
    chance = figures.chance_of(float(successors.probabilities[alike].sum()), successors.exact)
    supposition = f"Suppose you {_doing(start, scene, choice)}, then {result} ({chance})."
    blocks = [paragraph(supposition, _advice_after(after, is_one_of_several=alike.sum() > 1))]
    if not fits.all():
        usual, has_passed = solved(exchange, likeliest(~fits)), all(after.state[at] for at in columns)
        other = courses.result(words, usual.state, columns, gerund=True, grades=has_passed)
        blocks.append(f"Compared with {other}, {lowered(outlook_change(usual, after))}")
    stacks = origin != exchange.position.where.real
    return supposed_answer(exchange, place, f"you {result}", blocks, stacks)


def _result(
    exchange: Exchange, successors: Successors, fits: NDArray[np.bool_], after: Scene
) -> tuple[str, NDArray[np.bool_]]:
    """The result in words, and which successors those words cover: maybe fewer than fit what was asked."""
    columns = exchange.fact_columns
    is_any_pass = bool(after.domain.curriculum) and all(fact.negated for fact in exchange.request.facts)
    alike = (successors.states[:, columns] == np.array(after.state)[columns]).all(axis=1)
    if is_any_pass and all(after.state[at] for at in columns):
        alike |= fits
    return courses.result(after.words, after.state, columns, grades=not is_any_pass), alike


def _doing(start: Scene, scene: Scene, choice: Choice) -> str:
    if scene is not start:
        return f"follow the plan until {courses.term(scene.words, scene.state)}"
    return (
        "follow my advice" if len(choice) > 2 and choice == start.best.choice else scene.words.choice(choice)
    )


def _advice_after(after: Scene, is_one_of_several: bool) -> str:
    if after.ended:
        return advice_now(after)
    premise = "If the rest goes as expected," if is_one_of_several else "Then"
    return f"{premise} my advice would be to {advice.choice_with_load(after.words, after.best.choice)}."


def _origin(exchange: Exchange) -> Place:
    """After "what if I fail?", "what if I pass?" is about the same step, but a repeat is about the next."""
    position, place, scene = exchange.position, exchange.place, exchange.scene
    if not (position.where.supposed and position.history and position.history[-1].place.draws < place.draws):
        return place
    domain, facts = scene.domain, exchange.request.facts
    is_same_step = set(exchange.fact_columns) <= set(affected(domain, domain.choice(place.taken)))
    is_so_already = matching(domain, np.array([scene.state]), facts).all()
    return position.history[-1].place if is_same_step and not is_so_already else place


def _attempt(exchange: Exchange, scene: Scene) -> tuple[Scene, Choice] | None:
    """The step that is meant: this one or, for a course that comes later, the one in which it is planned."""
    domain = scene.domain
    attempts = own_actions(domain, (fact.variable for fact in exchange.request.facts))
    wanted = tuple(sorted({*exchange.actions, *attempts}))
    if set(wanted) <= set(scene.best.choice):
        return scene, scene.best.choice
    option = scene.planner.best_among(scene.state, wanted)
    if domain.curriculum and (option is None or not scene.ranking.exact):
        for leg in scene.path().legs:
            if set(wanted) <= set(leg.choice):
                return Scene(scene.words, leg.state), leg.choice
    return (scene, option.choice) if option else None
