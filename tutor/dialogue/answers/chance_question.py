"""Which event a `chance` request asks about, and what to call it."""

from dataclasses import dataclass

from msgspec import structs

from tutor.dialogue.answers.common.facts import allowed_positions
from tutor.dialogue.answers.exchange import CannotAnswerError, Exchange
from tutor.dialogue.scene import Scene
from tutor.explain import events
from tutor.language.grammar import amount, is_gerund_phrase, listing
from tutor.language.legacy import Fact, Request
from tutor.language.wording import conditions, outcomes
from tutor.model.expression import FALSE, build
from tutor.model.frames import Topic
from tutor.model.preferences import rewards_under
from tutor.model.rules import Reward
from tutor.planning.interface import Event, Holds


@dataclass(frozen=True)
class Question:
    event: Event
    name: str  # follows "the chance of"
    is_final: bool = False  # it can happen only as the episode stops


def question_in(exchange: Exchange) -> Question:
    scene, request, domain = exchange.scene, exchange.request, exchange.scene.domain
    named = {each.name: each for topic in request.concepts for each in rewards_under(domain, topic)}.values()
    if named and (request.outcome_label or not request.facts):
        questions = [_about_a_reward(scene, reward, request.outcome_label) for reward in named]
        if len(questions) > 1 and not request.outcome_label:
            readings = [f"how likely is {question.name}?" for question in questions]
            raise CannotAnswerError("That covers several outcomes. Which do you mean?", readings)
        return questions[0]
    if request.facts:
        return _about_facts(scene, request)
    for topic in request.concepts:
        if question := _about_a_define(scene, topic):
            return question
    has_an_end = domain.rules.end is not FALSE
    outcome = None if request.aspect == "duration" else events.main_outcome(domain)
    if outcome and (outcome.worth > 0 or not has_an_end):
        return _about_a_reward(scene, outcome.reward, "")
    if has_an_end:
        return Question(
            Holds(domain.rules.end), "graduating" if domain.curriculum else "finishing", is_final=True
        )
    return _without_an_end(scene)


def _about_facts(scene: Scene, request: Request) -> Question:
    domain = scene.domain
    spans = [
        (domain.column_at[fact.variable], allowed_positions(domain, _as_a_target(scene, request, fact)))
        for fact in request.facts
    ]
    condition = build("and", *(events.having(domain, *span) for span in spans))
    facts = listing(conditions.values(scene.words, *span) for span in spans)
    return Question(Holds(condition), f"having {facts}")


def _as_a_target(scene: Scene, request: Request, fact: Fact) -> Fact:
    """A quantity has reached 40 once it has passed it."""
    column = scene.domain.column_at[fact.variable]
    variable = scene.domain.columns[column]
    if request.aspect != "duration" or variable.kind != "range" or fact.negated or fact.bound:
        return fact
    change = variable.position(fact.value) - scene.state[column]
    if change == 0:
        return fact
    return structs.replace(fact, bound="at_least" if change > 0 else "at_most")


def _without_an_end(scene: Scene) -> Question:
    lasts = "This goes on without end"
    if scene.steps_left is not None:
        lasts = "This lasts " + amount(scene.steps_left, f"more {scene.words.step}")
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
    if is_gerund_phrase(label):
        name = label
    elif label.startswith(("in ", "at ", "on ")):
        name = f"being {label}"
    else:
        name = f"reaching “{label}”"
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
    return Question(events.paying(reward, worth), outcomes.scenario(words, reward, worth), reward.final)
