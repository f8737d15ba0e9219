"""`what_if` about how a step turns out, as in “what if I fail it?”."""

import numpy as np
from numpy.typing import NDArray

from tutor.dialogue.answers.common.advised import advice_now
from tutor.dialogue.answers.common.consequences import outlook_change
from tutor.dialogue.answers.common.facts import matching
from tutor.dialogue.answers.common.places import moved_on, solved
from tutor.dialogue.answers.common.supposing import supposed_answer
from tutor.dialogue.answers.exchange import Answer, Exchange
from tutor.dialogue.position import Place
from tutor.dialogue.scene import Scene
from tutor.explain.effects import own_action
from tutor.language import advice, courses, figures
from tutor.language.grammar import lowered
from tutor.model.variables import Choice


def is_about_a_step(exchange: Exchange) -> bool:
    """To suppose failing what has not been passed yet is to suppose trying it."""
    scene, request = exchange.scene, exchange.request
    if request.aspect == "outcome" or (request.actions and not request.aspect):
        return True
    columns = [scene.domain.column_at[fact.variable] for fact in request.facts]
    is_untried = all(scene.state[at] == 0 and own_action(scene.domain, at) is not None for at in columns)
    return is_untried and bool(matching(scene.domain, np.array([scene.state]), request.facts).all())


def supposed_outcome(exchange: Exchange) -> Answer | None:
    """How a step might turn out. None if it can't turn out that way, so that the facts describe a state."""
    origin, facts = _origin(exchange), exchange.request.facts
    start = exchange.scenes.at(origin)
    if start.ended or not (found := _attempt(exchange, start)):
        return None
    scene, choice = found
    successors = scene.planner.successors(scene.state, choice)
    fits = matching(scene.domain, successors.states, facts)
    if not fits.any():
        return None

    def likeliest(among: NDArray[np.bool_]) -> tuple[Place, Scene]:
        place = moved_on(origin, scene, choice, tuple(successors.states[np.argmax(among)].tolist()))
        return place, solved(exchange, place)

    words, (place, after) = scene.words, likeliest(fits)
    columns = [scene.domain.column_at[fact.variable] for fact in facts]
    is_any_pass = bool(scene.domain.curriculum) and all(fact.negated for fact in facts)
    result = courses.result(words, after.state, columns, grades=not is_any_pass)
    # The chance is that of the result as it is worded, which may be narrower than what was asked.
    alike = (successors.states[:, columns] == np.array(after.state)[columns]).all(axis=1)
    alike |= fits & (is_any_pass and min(after.state[at] for at in columns) > 0)
    chance = ("" if successors.exact else "about ") + figures.percent(
        float(successors.probabilities[alike].sum())
    )
    doing = "follow my advice" if len(choice) > 2 and choice == start.best.choice else words.choice(choice)
    if scene is not start:
        doing = f"follow the plan until {courses.term(words, scene.state)}"
    rest = "If the rest goes as expected, my" if alike.sum() > 1 else "Then my"
    next_up = (
        advice_now(after)
        if after.ended
        else f"{rest} advice would be to {advice.choice_with_load(words, after.best.choice)}."
    )
    blocks = [f"Suppose you {doing}, then {result} (a chance of {chance}). {next_up}"]
    if not fits.all():
        _, usual = likeliest(~fits)
        other = courses.result(
            words, usual.state, columns, gerund=True, grades=all(after.state[at] for at in columns)
        )
        blocks.append(f"Compared with {other}, {lowered(outlook_change(usual, after))}")
    return supposed_answer(
        exchange, place, f"you {result}", blocks, stacks=origin != exchange.position.where.real
    )


def _origin(exchange: Exchange) -> Place:
    """After "what if I fail?", "what if I pass?" is about the same step, but a repeat is about the next."""
    position, place, scene = exchange.position, exchange.place, exchange.scene
    if not (position.where.supposed and position.history and position.history[-1].place.draws < place.draws):
        return place
    domain, facts = scene.domain, exchange.request.facts
    tried = {at for action in domain.choice(place.taken) for at in domain.rules.actions[action].effects}
    is_same_step = all(domain.column_at[fact.variable] in tried for fact in facts)
    is_so_already = matching(domain, np.array([scene.state]), facts).all()
    return position.history[-1].place if is_same_step and not is_so_already else place


def _attempt(exchange: Exchange, scene: Scene) -> tuple[Scene, Choice] | None:
    """The step that is meant: this one or, for a course that comes later, the one in which it is planned."""
    domain = scene.domain
    attempts = (own_action(domain, domain.column_at[fact.variable]) for fact in exchange.request.facts)
    wanted = tuple(sorted({*exchange.actions, *(at for at in attempts if at is not None)}))
    if set(wanted) <= set(scene.best.choice):
        return scene, scene.best.choice
    option = scene.planner.best_among(scene.state, wanted)
    if domain.curriculum and (option is None or not scene.ranking.exact):
        for leg in scene.path().legs:
            if set(wanted) <= set(leg.choice):
                return Scene(scene.words, leg.state), leg.choice
    return (scene, option.choice) if option else None
