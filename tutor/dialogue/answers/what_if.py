"""`what_if`: another state, outcome, discount or horizon. The real state stays as it is."""

from dataclasses import replace

from tutor import limits
from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.common.consequences import advice_change, outlook_change
from tutor.dialogue.answers.common.facts import described, describes_a_state
from tutor.dialogue.answers.common.places import placed, solved
from tutor.dialogue.answers.common.supposing import supposed_answer
from tutor.dialogue.answers.exchange import Answer, CannotAnswerError, Exchange
from tutor.dialogue.answers.what_if_outcome import is_about_a_step, supposed_outcome
from tutor.dialogue.answers.why_not import why_not
from tutor.dialogue.scene import Scene
from tutor.explain.effects import changes
from tutor.explain.neighbours import differences
from tutor.explain.verdict import goes_on_for_ever
from tutor.language.grammar import amount, listing, lowered, paragraph, sentence
from tutor.language.wording import figures
from tutor.model.parameters import Override, Parameter


def what_if(exchange: Exchange) -> Answer:
    request = exchange.request
    if request.aspect == "limit" and not exchange.scene.ended:
        return why_not(exchange)
    if request.discount is not None or request.horizon is not None:
        return _other_outlook(exchange)
    if request.facts and is_about_a_step(exchange) and (answer := supposed_outcome(exchange)):
        return answer
    if describes_a_state(request):
        return _other_state(exchange)
    if (request.actions or request.without or request.aspect == "nothing") and not exchange.scene.ended:
        return why_not(exchange)
    raise _which_value(exchange)


def _which_value(exchange: Exchange) -> CannotAnswerError:
    scene, words, named = exchange.scene, exchange.words, exchange.request.variables
    if not named:
        return CannotAnswerError("Tell me what to suppose: a fact and its value, or how this step turns out.")
    column = scene.domain.column_at[named[0]]
    now, size = scene.state[column], len(scene.domain.columns[column].values)
    near = [at for at in (now - 2, now - 1, now + 1, now + 2) if 0 <= at < size]
    readings = [ask.supposing(words, column, at) for at in near]
    return CannotAnswerError(f"Which value of {words.column(column)} do you mean?", readings)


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
    elif where.supposed and (place.draws, place.overrides) == (where.real.draws, ()):
        # The supposition is all that differs from reality, however many questions it took to get there.
        what, scene = words.facts(differences(real.state, found.state), most=6) or what, real
    after = solved(exchange, place)
    premise = f"With {what}" if scene is real else f"With {what} as well"
    verdict = f"{premise}, {lowered(advice_change(scene, after, would=True))}"
    blocks = [paragraph(verdict, *map(sentence, found.notes)), outlook_change(scene, after)]
    return supposed_answer(exchange, place, what, blocks, stacks=scene is not real)


def _other_outlook(exchange: Exchange) -> Answer:
    request, real = exchange.request, exchange.position.where.real
    held = {each.parameter.of: each.value for each in exchange.place.overrides}
    discount = held.get("discount") if request.discount is None else request.discount
    horizon = held.get("horizon") if request.horizon is None else request.horizon
    _check_outlook(exchange.scene, discount, horizon)
    place = replace(
        exchange.place,
        overrides=tuple(
            Override(Parameter(of), value)
            for of, value in (("discount", discount), ("horizon", horizon))
            if value
        ),
    )
    after, is_all_that_differs = solved(exchange, place), place.values == real.values
    before = exchange.scenes.at(real) if is_all_that_differs else exchange.scene
    parts = [
        "" if discount is None else f"a discount of {figures.number(discount, 6)}",
        "" if horizon is None else f"{amount(horizon, exchange.words.step)} in all",
    ]
    what = listing(filter(None, parts))
    old, new = figures.scores(before.ranking.value, after.ranking.value)
    against = "" if old == new else f", against {old} before"
    worth = f"This situation would be worth {amount(new, 'point')}{against}."
    text = paragraph(f"Suppose {what}.", advice_change(before, after, would=True), worth)
    return supposed_answer(exchange, place, what, [text], stacks=not is_all_that_differs)


def _check_outlook(scene: Scene, discount: float | None, horizon: int | None) -> None:
    if discount is not None and not 0 < discount <= 1:
        raise CannotAnswerError("A discount must be above 0 and at most 1.")
    step, steps = scene.domain.step(scene.state) or 0, scene.words.steps
    if horizon is not None and not step < horizon <= limits.HORIZON:
        raise CannotAnswerError(
            f"The horizon counts all the {steps}, so must be from {step + 1} to {limits.HORIZON:,}."
        )
    if discount == 1 and not horizon and goes_on_for_ever(scene.planner):
        raise CannotAnswerError(
            "With a discount of 1 and no end, the points would add up for ever. Try 0.99, or a horizon."
        )
