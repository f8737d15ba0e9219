"""The actions, variables and choices that a request is about."""

from collections.abc import Iterator

from tutor.dialogue.answers.exchange import CannotAnswerError, Exchange
from tutor.dialogue.scene import Scene
from tutor.explain.effects import affected, own_actions
from tutor.explain.obstacles import allowed, obstacle
from tutor.language.wording.obstacles import refusal
from tutor.language.words import Words
from tutor.model.frames import Topic
from tutor.model.preferences import actions_under
from tutor.model.variables import Choice
from tutor.planning.automatic import planner_for
from tutor.planning.interface import Option

AGAINST_PREFERENCES = "That goes against what you insisted on or ruled out. “Drop my preferences” lifts that."


def breaks_a_preference(scene: Scene, including: Choice, excluding: Choice) -> bool:
    """Whether a choice that the scene's planner refuses would be allowed but for the user's own wish."""
    return scene.is_bound and bool(planner_for(scene.domain).best_among(scene.state, including, excluding))


def best_with(scene: Scene, including: Choice, excluding: Choice = ()) -> Option:
    """The best choice that fits. If none does, the answer is why not."""
    if not (including or excluding):
        return scene.best
    if option := scene.planner.best_among(scene.state, including, excluding):
        return option
    if breaks_a_preference(scene, including, excluding):
        raise CannotAnswerError(AGAINST_PREFERENCES)
    found = obstacle(scene.domain, scene.state, including, excluding)
    raise CannotAnswerError(refusal(scene.words, scene.state, found))


def named_actions(exchange: Exchange) -> Choice:
    """A course's variable stands for taking it, and a concept for the best action under it."""
    scene, request = exchange.scene, exchange.request
    if named := exchange.actions or own_actions(scene.domain, request.variables):
        return named
    under = [at for topic in request.concepts for at in actions_under(scene.domain, topic)]
    ranked = [at for option in scene.ranking.options for at in option.choice]
    best_first = (*ranked, *allowed(scene.domain, scene.state), *under)
    return next(((at,) for at in best_first if at in under), ())


def named_columns(exchange: Exchange) -> list[int]:
    """The variables asked about: by name, by value, as what an action changes, or under a concept."""
    domain, request = exchange.scene.domain, exchange.request
    columns = (
        [*(domain.column_at[name] for name in request.variables), *exchange.fact_columns]
        or affected(domain, exchange.actions)
        or [at for topic in request.concepts for at in _columns_under(exchange.words, topic)]
    )
    return list(dict.fromkeys(columns))


def _columns_under(words: Words, topic: Topic) -> Iterator[int]:
    domain, frames = words.domain, words.domain.frames
    if topic.kind == "defines" and topic.name in domain.rules.defines:
        yield from domain.rules.defines[topic.name].indices("variable")
    for at in range(len(domain.variables)):
        own = words.column_topic(at)
        if any(topic in frames.lineage(each) for each in (own, *frames.components(own))):
            yield at
