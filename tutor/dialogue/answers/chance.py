"""`chance`: the true probability of an outcome, or how long it takes."""

import math

from msgspec import structs

from tutor.degree.graduation import graduation, is_degree, with_the_plan
from tutor.degree.wording import graduating
from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.chance_question import Question, question_in
from tutor.dialogue.answers.common.facts import allowed_positions
from tutor.dialogue.answers.common.layers import frames_layer, layer
from tutor.dialogue.answers.common.named import best_with
from tutor.dialogue.answers.exchange import Answer, CannotAnswerError, Exchange
from tutor.explain.effects import odds, own_action
from tutor.explain.obstacles import obstacle
from tutor.language.grammar import amount, lowered, paragraph
from tutor.language.wording import advice, conditions, figures, likelihood
from tutor.language.wording.obstacles import refusal
from tutor.language.words import Words
from tutor.planning.interface import Holds, Option, Reach

_STEPS_AHEAD = 10
_MOST_STEPS = 1_000


def chance(exchange: Exchange) -> Answer:
    scene, request, domain = exchange.scene, exchange.request, exchange.scene.domain
    if attempt := _attempt(exchange):
        return attempt
    option = _first_choice(exchange)
    question = question_in(exchange)
    if is_degree(domain) and question.is_final and request.steps:
        question = Question(Holds(domain.rules.end), "graduating", is_final=True)
    steps = min(max(request.steps or _STEPS_AHEAD, 1), scene.steps_left or _MOST_STEPS)
    reach = scene.planner.reach(scene.state, option.choice, question.event, steps)
    within = steps if request.steps else None
    if is_degree(domain) and question.is_final:
        reach = with_the_plan(scene.planner, scene.state, option.choice, question.event, reach, within)
    probability = reach.by_step[-1] if within else reach.ever
    layers = [
        layer(
            f"chance of {question.name} after {option.choice}",
            lambda: likelihood.by_step(scene.words, question.name, reach),
        ),
        frames_layer(scene.words, request.concepts),
    ]
    return Answer(
        [_worded(exchange, option, question, reach, within)],
        [ask.MORE, ask.PLAN, ask.SURE],
        layers,
        extras=lambda: {
            "chance": 1 - probability if request.complement else probability,
            "steps": reach.steps if math.isfinite(reach.steps) else None,
        },
    )


def _worded(exchange: Exchange, option: Option, question: Question, reach: Reach, within: int | None) -> str:
    scene, request, words = exchange.scene, exchange.request, exchange.words
    premise = "Following my advice"
    if option.choice != scene.best.choice:
        premise = (
            f"If you {words.instead(option.choice, scene.best.choice)} now and follow my advice after that"
        )
    is_graduating = is_degree(scene.domain) and question.is_final
    if is_graduating and within and (cause := graduating.out_of_reach(words, scene.state, within)):
        return f"You can't graduate that soon: {cause}."
    if request.complement:
        return f"{premise}, {likelihood.escaping(words, question.name, reach, within)}"
    if is_graduating and not within:
        expected = graduating.outlook(
            words, scene.state, graduation(scene.planner, scene.state, option.choice)
        )
        return paragraph(f"{premise}, and {lowered(expected)}", exchange.rates_caveat())
    if request.aspect == "duration" and not reach.ever and not reach.runs and scene.steps_left:
        left = amount(scene.steps_left, words.step)
        return f"{premise}, there is no chance of {question.name} in the {left} left."
    body = likelihood.describe(
        words, question.name, reach, within, request.aspect == "duration", question.is_final
    )
    is_so_now = isinstance(question.event, Holds) and scene.domain.holds(
        question.event.condition, scene.state
    )
    return paragraph(
        f"That is so now, so I count from the next {words.step}." if is_so_now else "", f"{premise}, {body}"
    )


def _first_choice(exchange: Exchange) -> Option:
    scene, asked = exchange.scene, exchange.actions
    without = scene.domain.choice(exchange.request.without)
    if exchange.request.aspect == "nothing":
        without = tuple(range(len(scene.domain.rules.actions)))
    option = best_with(scene, asked, without)
    if not math.isfinite(option.value):
        raise CannotAnswerError(f"{advice.may_never_end(scene.words, option.choice)}.")
    return option


def _attempt(exchange: Exchange) -> Answer | None:
    """ "Will I pass X?" asks about one try at it, whether or not the advice is to try."""
    scene, request, words = exchange.scene, exchange.request, exchange.words
    if len(request.facts) != 1 or request.aspect == "duration" or request.steps:
        return None
    (fact,) = request.facts
    column = scene.domain.column_at[fact.variable]
    action = own_action(scene.domain, column)
    found = None if action is None else odds(scene.domain, scene.state, action, column)
    if action is None or found is None:
        return None
    positions = allowed_positions(
        scene.domain, structs.replace(fact, negated=fact.negated != request.complement)
    )
    probability = sum(found.chances.get(at, 0.0) for at in positions)
    what = _result(words, action, column, positions)
    basis = "That figure rests on an assumption."
    if found.observed:
        basis = f"That rests on {amount(found.observed, 'observation')}."
    blocked = obstacle(scene.domain, scene.state, (action,))
    text = paragraph(
        f"If you {words.action(action)}, the chance of {what} is {figures.percent(probability)}.",
        basis if 0 < probability < 1 else "",
        refusal(words, scene.state, blocked) if blocked.kind == "precondition" else "",
    )
    return Answer(
        [text],
        [ask.SURE, ask.what_if(scene), ask.PLAN],
        [frames_layer(words, [words.action_topic(action)])],
        extras=lambda: {"chance": probability, "steps": None},
    )


def _result(words: Words, action: int, column: int, positions: list[int]) -> str:
    passes = list(range(1, len(words.domain.columns[column].values)))
    if words.courses((action,)) and positions in ([0], passes):
        return "not passing" if positions == [0] else "passing"
    return f"ending up with {conditions.values(words, column, positions)}"
