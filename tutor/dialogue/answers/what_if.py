"""`what_if`: another state, outcome, discount or horizon. The real state stays as it is."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tutor import limits
from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.advice import advice_now
from tutor.dialogue.answers.consequences import advice_change, outlook_change, placed, solved
from tutor.dialogue.answers.exchange import Answer, CannotAnswerError, Exchange
from tutor.dialogue.answers.facts import described
from tutor.dialogue.answers.moves import matching, moved_on
from tutor.dialogue.answers.plan import changes
from tutor.dialogue.answers.why_not import why_not
from tutor.dialogue.position import Place
from tutor.dialogue.scene import Scene
from tutor.explain.effects import own_action
from tutor.explain.neighbours import differences
from tutor.language import advice, courses, figures
from tutor.language.grammar import amount, listing, lowered, paragraph, sentence
from tutor.language.request import Request
from tutor.model.expression import FALSE
from tutor.model.variables import Choice


def what_if(exchange: Exchange) -> Answer:
    request = exchange.request
    if request.aspect == "limit" and not exchange.scene.ended:
        return why_not(exchange)
    if request.discount is not None or request.horizon is not None:
        return _other_outlook(exchange)
    if request.facts and _is_about_a_step(exchange) and (answer := _outcome(exchange)):
        return answer
    if request.facts or request.amount or request.aspect in ("situation", "waived", "in_progress"):
        return _other_state(exchange)
    if (request.actions or request.without or request.aspect == "nothing") and not exchange.scene.ended:
        return why_not(exchange)
    raise _which_value(exchange)


def _is_about_a_step(exchange: Exchange) -> bool:
    """To suppose failing what has not been passed yet is to suppose trying it."""
    scene, request = exchange.scene, exchange.request
    if request.aspect == "outcome" or (request.actions and not request.aspect):
        return True
    columns = [scene.domain.column_at[fact.variable] for fact in request.facts]
    is_untried = all(scene.state[at] == 0 and own_action(scene.domain, at) is not None for at in columns)
    return is_untried and bool(matching(scene.domain, np.array([scene.state]), request.facts).all())


def _which_value(exchange: Exchange) -> CannotAnswerError:
    scene, words = exchange.scene, exchange.words
    for name in exchange.request.variables:
        column = scene.domain.column_at[name]
        near = range(
            max(scene.state[column] - 2, 0),
            min(scene.state[column] + 3, len(scene.domain.columns[column].values)),
        )
        readings = [ask.supposing(words, column, at) for at in near if at != scene.state[column]]
        return CannotAnswerError(f"Which value of {words.column(column)} do you mean?", readings)
    return CannotAnswerError("Tell me what to suppose: a fact and its value, or how this step turns out.")


def _supposing(exchange: Exchange, place: Place, what: str, blocks: list[str], stacks: bool = True) -> Answer:
    where = exchange.position.where
    everything = f"{where.supposing}; {what}" if stacks and where.supposed else what
    position = exchange.position.changed_to(replace(where, supposed=place, supposing=everything))
    hint = exchange.once(
        "supposing", f"Follow-up questions stay in this supposition until you say “{ask.LEAVE}”."
    )
    blocks[-1] = paragraph(blocks[-1], exchange.caveat(points="point" in blocks[-1]))
    ended = exchange.scenes.at(place).ended
    return Answer(
        [block for block in (*blocks, hint) if block],
        [] if ended else [ask.WHY, ask.PLAN],
        position=position,
        subject=Request("recommend"),
    )


def _other_state(exchange: Exchange) -> Answer:
    scene, words, where, request = exchange.scene, exchange.words, exchange.position.where, exchange.request
    found = described(scene, exchange.request)
    unstated = changes(scene, scene.state, found.state) or differences(scene.state, found.state)
    what = words.facts(found.stated or unstated, most=6)
    if found.state == scene.state:
        return Answer([f"That is already so{': ' + what if what else ''}. {advice_change(scene, scene)}"])
    place = placed(exchange, found.state)
    real = exchange.scenes.at(where.real)
    if request.amount and not found.stated:
        what = f"{amount(figures.number(request.amount, 4), request.unit.removesuffix('s'))} more"
    elif where.supposed and (place.draws, place.discount, place.horizon) == (where.real.draws, None, None):
        # The supposition is all that differs from reality, however many questions it took to get there.
        what, scene = words.facts(differences(real.state, found.state), most=6) or what, real
    after = solved(exchange, place)
    verdict = (
        f"With {what}{'' if scene is real else ' as well'}, "
        f"{lowered(advice_change(scene, after, would=True))}"
    )
    blocks = [paragraph(verdict, *map(sentence, found.notes)), outlook_change(scene, after)]
    return _supposing(exchange, place, what, blocks, stacks=scene is not real)


def _outcome(exchange: Exchange) -> Answer | None:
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
    return _supposing(exchange, place, f"you {result}", blocks, stacks=origin != exchange.position.where.real)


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


def _other_outlook(exchange: Exchange) -> Answer:
    scene, request, words, place = exchange.scene, exchange.request, exchange.words, exchange.place
    discount = place.discount if request.discount is None else request.discount
    horizon = place.horizon if request.horizon is None else request.horizon
    if discount is not None and not 0 < discount <= 1:
        raise CannotAnswerError("A discount must be above 0 and at most 1.")
    step = scene.domain.step(scene.state) or 0
    if horizon is not None and not step < horizon <= limits.HORIZON:
        raise CannotAnswerError(
            f"The horizon counts all the {words.steps}, so must be from {step + 1} to {limits.HORIZON:,}."
        )
    if discount == 1 and not (horizon or scene.domain.horizon) and scene.domain.rules.end is FALSE:
        raise CannotAnswerError(
            "With a discount of 1 and no end, the points would add up for ever. Try 0.99, or a horizon."
        )
    place = replace(place, discount=discount, horizon=horizon)
    after = solved(exchange, place)
    parts = [
        "" if discount is None else f"a discount of {figures.number(discount, 6)}",
        "" if horizon is None else f"{amount(horizon, words.step)} in all",
    ]
    what = listing(filter(None, parts))
    is_all_that_differs = place.values == exchange.position.where.real.values
    scene = exchange.scenes.at(exchange.position.where.real) if is_all_that_differs else scene
    old, new = figures.scores(scene.ranking.value, after.ranking.value)
    value = f"This situation would be worth {amount(new, 'point')}" + (
        "." if old == new else f", against {old} before."
    )
    return _supposing(
        exchange,
        place,
        what,
        [paragraph(f"Suppose {what}.", advice_change(scene, after, would=True), value)],
        stacks=not is_all_that_differs,
    )
