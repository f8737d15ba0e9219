"""`chance`: the true probability of an outcome, or how long it takes."""

import math
from dataclasses import dataclass, replace

from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.exchange import Answer, CannotAnswerError, Exchange, frames_layer, layer
from tutor.dialogue.answers.facts import allowed_positions
from tutor.dialogue.scene import Scene
from tutor.explain import events
from tutor.explain.effects import odds, own_action
from tutor.explain.graduation import graduation, is_degree
from tutor.explain.obstacles import obstacle
from tutor.language import conditions, figures, graduating, likelihood, reasons
from tutor.language.grammar import amount, is_gerund_phrase, listing, lowered, paragraph
from tutor.language.obstacles import refusal
from tutor.language.request import Fact, Request
from tutor.model.expression import FALSE, build
from tutor.model.frames import Topic
from tutor.model.rules import Reward
from tutor.planning.interface import Event, Holds, Option, Reach

_STEPS_AHEAD = 10
_MOST_STEPS = 1_000


@dataclass(frozen=True)
class Question:
    event: Event
    name: str  # follows "the chance of"
    is_final: bool = False  # it can happen only as the episode stops


def chance(exchange: Exchange) -> Answer:
    scene, request, domain = exchange.scene, exchange.request, exchange.scene.domain
    if attempt := _attempt(exchange):
        return attempt
    option = _first_choice(exchange)
    question = _question(exchange)
    if is_degree(domain) and question.is_final and request.steps:
        question = Question(Holds(domain.rules.end), "graduating", is_final=True)
    left = None if domain.horizon is None else domain.horizon - scene.state[-1]
    steps = min(max(request.steps or _STEPS_AHEAD, 1), left or _MOST_STEPS)
    reach = scene.planner.reach(scene.state, option.choice, question.event, steps)
    within = steps if request.steps else None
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
    option = scene.planner.best_among(scene.state, asked, without) if asked or without else scene.best
    if option is None:
        raise CannotAnswerError(
            refusal(scene.words, scene.state, obstacle(scene.domain, scene.state, asked, without))
        )
    if not math.isfinite(option.value):
        raise CannotAnswerError(
            f"If you {scene.words.choice(option.choice)}, you risk never reaching the end."
        )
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
    positions = allowed_positions(scene.domain, replace(fact, negated=fact.negated != request.complement))
    probability = sum(found.chances.get(at, 0.0) for at in positions)
    what = f"ending up with {conditions.values(words, column, positions)}"
    if scene.words.courses((action,)) and positions in (
        [0],
        [*range(1, len(scene.domain.columns[column].values))],
    ):
        what = "not passing" if positions == [0] else "passing"
    basis = (
        f"That rests on {amount(found.observed, 'observation')}."
        if found.observed
        else "That figure rests on an assumption."
    )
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


def _question(exchange: Exchange) -> Question:
    scene, request, words, domain = exchange.scene, exchange.request, exchange.words, exchange.scene.domain
    rewards = {reward.name: reward for reward in domain.rules.rewards}
    for topic in request.concepts:
        if (
            topic.kind == "rewards"
            and topic.name in rewards
            and not (request.facts and not request.outcome_label)
        ):
            return _about_a_reward(scene, rewards[topic.name], request.outcome_label)
    if request.facts:
        spans = [
            (domain.column_at[fact.variable], allowed_positions(domain, _as_a_target(scene, request, fact)))
            for fact in request.facts
        ]
        condition = build("and", *(events.having(domain, column, positions) for column, positions in spans))
        return Question(
            Holds(condition), f"having {listing(conditions.values(words, *span) for span in spans)}"
        )
    for topic in request.concepts:
        if question := _about_a_define(scene, topic):
            return question
    has_an_end = domain.rules.end is not FALSE
    outcome = None if has_an_end and request.aspect == "duration" else events.main_outcome(domain)
    if outcome and (outcome.worth > 0 or not has_an_end) and request.aspect != "duration":
        return _about_a_reward(scene, outcome.reward, "")
    if has_an_end:
        return Question(
            Holds(domain.rules.end), "graduating" if domain.curriculum else "finishing", is_final=True
        )
    return _without_an_end(scene)


def _as_a_target(scene: Scene, request: Request, fact: Fact) -> Fact:
    """A quantity has reached 40 once it has passed it."""
    column = scene.domain.column_at[fact.variable]
    variable = scene.domain.columns[column]
    if request.aspect != "duration" or variable.kind != "range" or fact.negated or fact.bound:
        return fact
    change = variable.position(fact.value) - scene.state[column]
    return replace(fact, bound="at_least" if change > 0 else "at_most" if change < 0 else "")


def _without_an_end(scene: Scene) -> Question:
    words, horizon = scene.words, scene.domain.horizon
    lasts = (
        "This goes on without end"
        if horizon is None
        else "This lasts " + amount(horizon - scene.state[-1], f"more {words.step}")
    )
    labels = dict.fromkeys(
        case.label for reward in scene.domain.rules.rewards for case in reward.payments if case.label
    )
    readings = [f"how likely is {label}?" for label in labels][:3]
    raise CannotAnswerError(f"{lasts}, so tell me which outcome you mean.", readings)


def _about_a_define(scene: Scene, topic: Topic) -> Question | None:
    domain = scene.domain
    condition = domain.rules.defines.get(topic.name) if topic.kind == "defines" else None
    if condition is None or any(leaf.op not in ("variable", "step") for leaf in condition.reads):
        return None
    label = scene.words.label(topic)
    name = (
        label
        if is_gerund_phrase(label)
        else f"being {label}"
        if label.startswith(("in ", "at ", "on "))
        else f"reaching “{label}”"
    )
    is_on_time = domain.curriculum is not None and domain.curriculum.on_time == topic.name
    return Question(Holds(condition), name, is_final=condition is domain.rules.end or is_on_time)


def _about_a_reward(scene: Scene, reward: Reward, label: str) -> Question:
    domain, words = scene.domain, scene.words
    named = next((case for case in reward.payments if label and case.label == label), None)
    worth = named.amount.tag if named and named.amount.op == "const" else events.weightiest(domain, reward)
    if worth is None:
        event = events.paying_anything(
            domain, reward, scene.prospects([scene.best.choice])[0].total(reward.name)
        )
        name = f"{'gaining' if event.high > 0 else 'losing'} points on {words.named('rewards', reward.name)}"
        return Question(event, f"any {label}" if label else name, reward.final)
    return Question(events.paying(reward, worth), reasons.scenario(words, reward, worth), reward.final)
