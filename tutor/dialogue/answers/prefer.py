"""Reweighing a reward, or favouring, ruling out or insisting on actions; then solving again."""

from collections.abc import Sequence
from dataclasses import replace

from tutor.dialogue.answers.common.places import solved
from tutor.dialogue.answers.exchange import RECOMMEND, CannotAnswerError, Exchange, Found
from tutor.dialogue.position import Position
from tutor.dialogue.scene import Scene
from tutor.explain.comparison import Comparison
from tutor.explain.effects import own_action
from tutor.explain.obstacles import Obstacle, allowed, obstacle
from tutor.explain.standing import Preferred, Price
from tutor.language.request import Request
from tutor.language.request.changes import DropPreferences, ListPreferences, Prefer
from tutor.language.wording import preferences as wording
from tutor.model.domain import Domain
from tutor.model.frames import Topic
from tutor.model.preferences import Preference, actions_under, rewards_reading, rewards_under, weights

_FACTORS = {"less": 0.5, "ignore": 0.0}  # any other mention of a reward doubles its weight
_GREATEST_FACTOR = 1e6
_NEGLIGIBLE = 1e-5  # as a share of the value

Preferences = tuple[Preference, ...]


def prefer(request: Prefer, exchange: Exchange) -> Found[Preferred] | Request:
    if not (request.actions or request.concepts or request.variables):
        return ListPreferences()
    held, changed = exchange.place.preferences, preferences_after(request, exchange)
    position = with_preferences(exchange, changed)
    topics, after = (
        preferred_topics(request, exchange.scenes.domain),
        exchange.scenes.at(position.where.place),
    )
    finding = replace(
        _finding(exchange, position),
        added=tuple(each for each in changed if each.topic in topics),
        dropped=(),
        whole_reward=_whole_reward(request, after.domain, topics),
        obstacle=next(filter(None, (_obstacle(request, exchange, topic) for topic in topics)), None),
        passed_over=_passed_over(request, after),
    )
    return Found(finding, position if changed != held else None, RECOMMEND)


def drop_preferences(request: DropPreferences, exchange: Exchange) -> Found[Preferred]:
    held, topics = exchange.place.preferences, preferred_topics(request, exchange.scenes.domain)
    is_all = not (request.actions or request.concepts or request.variables)
    kept = tuple(each for each in held if not is_all and each.topic not in topics)
    if kept == held:
        raise CannotAnswerError(wording.nothing_to_drop(has_others=bool(held)))
    position = with_preferences(exchange, kept)
    return Found(_finding(exchange, position), position, RECOMMEND)


def list_preferences(_: ListPreferences, exchange: Exchange) -> Found[tuple[Preferences, Domain]]:
    return Found((exchange.place.preferences, exchange.scenes.domain))


def preferred_topics(request: Prefer | DropPreferences, domain: Domain) -> list[Topic]:
    """The rewards and actions meant. A variable stands for its own action, or the reward that reads it."""
    topics = [Topic("actions", name) for name in request.actions]
    for topic in request.concepts:
        if topic.kind == "rewards":
            topics += [Topic("rewards", each.name) for each in rewards_under(domain, topic)]
        elif actions_under(domain, topic):
            topics.append(topic)
    for column in () if topics else map(domain.column_at.__getitem__, request.variables):
        readers = rewards_reading(domain, [column])
        if (action := own_action(domain, column)) is not None:
            topics.append(Topic("actions", domain.rules.actions[action].name))
        elif len(readers) == 1:
            topics += readers
    return list(dict.fromkeys(topics))


def preferences_after(request: Prefer, exchange: Exchange) -> Preferences:
    if not (topics := preferred_topics(request, exchange.scenes.domain)):
        raise CannotAnswerError(wording.not_weighable(exchange.scenes.words))
    new = (_preference(request, exchange, topic) for topic in topics)
    return (
        *(each for each in exchange.place.preferences if each.topic not in topics),
        *(each for each in new if (each.kind, each.amount) not in (("weight", 1), ("favour", 0))),
    )


def _preference(request: Prefer, exchange: Exchange, topic: Topic) -> Preference:
    """Saying the same again makes it stronger."""
    stance = request.stance
    earlier = {each.kind: each.amount for each in exchange.place.preferences if each.topic == topic}
    if topic.kind == "rewards":
        factor = _FACTORS.get(stance, 2.0)
        if request.factor and factor:
            factor = request.factor if (request.factor < 1) == (factor < 1) else 1 / request.factor
        return Preference("weight", topic, min(factor * (earlier.get("weight") or 1.0), _GREATEST_FACTOR))
    if stance in ("ban", "skip", "insist") and not _obstacle(request, exchange, topic):
        return Preference(stance, topic)
    change = {"less": -1.0, "ignore": -earlier.get("favour", 0.0)}.get(stance, 1.0)
    return Preference("favour", topic, earlier.get("favour", 0.0) + change)


def _obstacle(request: Prefer, exchange: Exchange, topic: Topic) -> Obstacle | None:
    """To insisting on an action now."""
    if request.stance != "insist" or topic.kind == "rewards":
        return None
    plain = exchange.scenes.at(replace(exchange.place, preferences=()))
    actions = actions_under(plain.domain, topic)
    if set(actions) & set(allowed(plain.domain, plain.state)) and not plain.ended:
        return None
    return obstacle(plain.domain, plain.state, (actions[0],))


def _whole_reward(request: Prefer, domain: Domain, topics: Sequence[Topic]) -> tuple[str, Topic] | None:
    for reward in domain.rules.rewards if request.case else ():
        if (topic := Topic("rewards", reward.name)) in topics and len({e.label for e in reward.payments}) > 1:
            return request.case, topic
    return None


def _passed_over(request: Prefer, after: Scene) -> int | None:
    liked = after.domain.choice(request.actions)
    if request.stance != "more" or len(liked) != 1 or after.ended or liked[0] in after.best.choice:
        return None
    return liked[0] if after.planner.best_among(after.state, liked) else None


def with_preferences(exchange: Exchange, held: Preferences) -> Position:
    """Preferences are the user's own, so they hold both in reality and in any supposition."""
    where = exchange.position.where
    supposed = where.supposed and replace(where.supposed, preferences=held)
    where = replace(where, real=replace(where.real, preferences=held), supposed=supposed)
    try:
        solved(exchange, where.real)
        solved(exchange, where.place)
    except CannotAnswerError as error:
        raise CannotAnswerError(wording.IMPOSSIBLE[held[-1].kind if held else "ban"]) from error
    return exchange.position.changed_to(where)


def _finding(exchange: Exchange, position: Position) -> Preferred:
    old, new = exchange.place.preferences, position.where.place.preferences
    after = exchange.scenes.at(position.where.place)
    price = None if after.ended else _price(exchange, after, new)
    dropped = tuple(each for each in old if each not in new)
    return Preferred(exchange.scenes.domain, (), dropped, exchange.scene.standing, after.standing, price)


def _price(exchange: Exchange, after: Scene, preferences: Preferences) -> Price:
    before, plain = exchange.scene, exchange.scenes.at(replace(exchange.place, preferences=())).domain
    old, new = weights(exchange.place.preferences), weights(preferences)
    counted = tuple(each for each in plain.rules.rewards if old.get(each.name, 1) and new.get(each.name, 1))
    ours, theirs = (
        each.prospects([each.best.choice])[0].unweighted(by) for each, by in ((after, new), (before, old))
    )
    noise = 10 * max(before.tolerance, after.tolerance) + before.best.margin + after.best.margin
    comparison = Comparison(replace(plain, rules=replace(plain.rules, rewards=counted)), ours, theirs, noise)
    gap = abs(comparison.gap)
    return Price(
        comparison,
        "nothing"
        if gap <= noise
        else "negligible"
        if gap < _NEGLIGIBLE * abs(before.ranking.value)
        else "some",
        on_every_reward=len(counted) == len(plain.rules.rewards),
    )
