"""`what_if`: another state, outcome, discount or horizon. The real state stays as it is."""

from dataclasses import replace

from tutor import limits
from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.common.consequences import advice_change, outlook_change
from tutor.dialogue.answers.common.facts import described
from tutor.dialogue.answers.common.places import placed, solved
from tutor.dialogue.answers.common.supposing import supposed_answer
from tutor.dialogue.answers.exchange import Answer, CannotAnswerError, Exchange
from tutor.dialogue.answers.what_if_outcome import is_about_a_step, supposed_outcome
from tutor.dialogue.answers.why_not import why_not
from tutor.explain.effects import changes
from tutor.explain.neighbours import differences
from tutor.language import figures
from tutor.language.grammar import amount, listing, lowered, paragraph, sentence
from tutor.model.expression import FALSE


def what_if(exchange: Exchange) -> Answer:
    request = exchange.request
    if request.aspect == "limit" and not exchange.scene.ended:
        return why_not(exchange)
    if request.discount is not None or request.horizon is not None:
        return _other_outlook(exchange)
    if request.facts and is_about_a_step(exchange) and (answer := supposed_outcome(exchange)):
        return answer
    if request.facts or request.amount or request.aspect in ("situation", "waived", "in_progress"):
        return _other_state(exchange)
    if (request.actions or request.without or request.aspect == "nothing") and not exchange.scene.ended:
        return why_not(exchange)
    raise _which_value(exchange)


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


def _other_state(exchange: Exchange) -> Answer:
    scene, words, where, request = exchange.scene, exchange.words, exchange.position.where, exchange.request
    found = described(scene, exchange.request)
    unstated = changes(scene.domain, scene.state, found.state) or differences(scene.state, found.state)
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
    return supposed_answer(exchange, place, what, blocks, stacks=scene is not real)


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
    return supposed_answer(
        exchange,
        place,
        what,
        [paragraph(f"Suppose {what}.", advice_change(scene, after, would=True), value)],
        stacks=not is_all_that_differs,
    )
