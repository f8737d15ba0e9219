"""`prefer`: reweigh a reward, or favour, rule out or insist on actions; then solve again."""

from collections.abc import Sequence
from dataclasses import replace

from tutor.degree.audit import audit
from tutor.degree.graduation import is_degree
from tutor.degree.wording import courses
from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.common.consequences import advice_change, degree_change
from tutor.dialogue.answers.common.places import solved
from tutor.dialogue.answers.exchange import RECOMMEND, Answer, CannotAnswerError, Exchange
from tutor.dialogue.scene import Scene
from tutor.explain.comparison import Comparison
from tutor.explain.effects import own_action
from tutor.explain.obstacles import allowed, obstacle
from tutor.language.grammar import bullets, listing, paragraph, sentence
from tutor.language.wording import comparing, figures
from tutor.language.wording.obstacles import refusal
from tutor.language.wording.preferences import describe
from tutor.model.frames import Topic
from tutor.model.preferences import Preference, actions_under, rewards_reading, rewards_under, weights

LIST = "list my preferences"
_FACTORS = {"less": 0.5, "ignore": 0.0}  # any other mention of a reward doubles its weight
_GREATEST_FACTOR = 1e6
_NEGLIGIBLE = 1e-5  # as a share of the value
_GOING_ROUND = "I have changed nothing: that would make it pay to go on for ever."
_IMPOSSIBLE = {
    "ban": "I can't rule that out, so I have changed nothing: at some point it would leave no way to go on.",
    "insist": "I have changed nothing: no sound choice here has all that you insist on.",
    "skip": "I have changed nothing: there is no sound choice here without that.",
    "favour": _GOING_ROUND,
    "weight": _GOING_ROUND,
}


def prefer(exchange: Exchange) -> Answer:
    request, held = exchange.request, exchange.place.preferences
    topics = _topics(exchange)
    if request.aspect == "preferences" or not (topics or request.concepts or request.variables):
        return _listed(exchange)
    if not topics:
        raise CannotAnswerError(f"I can't weigh that directly. {_invitation(exchange)}")
    notes: list[str] = []
    new = [_preference(exchange, topic, notes) for topic in topics]
    kept = [each for each in held if each.topic not in topics]
    changed = [each for each in new if (each.kind, each.amount) not in (("weight", 1), ("favour", 0))]
    said = (
        listing(describe(exchange.scenes.words, each) for each in changed) or "treat that as I did at first"
    )
    answer = _applied(exchange, (*kept, *changed), paragraph(*notes, f"I will {said}."))
    return _with_offer_to_insist(exchange, answer) if request.aspect == "more" else answer


def _with_offer_to_insist(exchange: Exchange, answer: Answer) -> Answer:
    """A favoured action may still not be best now, which should not pass in silence."""
    liked, after = exchange.actions, exchange.scenes.at((answer.position or exchange.position).where.place)
    if (
        len(liked) != 1
        or after.ended
        or liked[0] in after.best.choice
        or not after.planner.best_among(after.state, liked)
    ):
        return answer
    name = after.words.mention(after.words.action_topic(liked[0]))
    offer = (
        f"That is not enough to make {name} part of this {after.words.step}'s choice; you can insist on it."
    )
    return replace(answer, blocks=[*answer.blocks, offer])


def drop_preferences(exchange: Exchange) -> Answer:
    held, topics = exchange.place.preferences, _topics(exchange)
    dropped = [each for each in held if each.topic in topics or not topics]
    if not dropped:
        return Answer(["You have no such preference." if held else "You have no preferences to drop."])
    said = listing(describe(exchange.scenes.words, each) for each in dropped)
    return _applied(exchange, [each for each in held if each not in dropped], f"I will no longer {said}.")


def _invitation(exchange: Exchange) -> str:
    words = exchange.scenes.words
    aims = listing((words.named("rewards", each.name) for each in words.domain.rules.rewards), most=8)
    return f"You can favour an action, rule one out, or say that one of these matters more or less: {aims}."


def _listed(exchange: Exchange) -> Answer:
    if not (held := exchange.place.preferences):
        return Answer([f"You have no preferences yet. {_invitation(exchange)}"])
    text = bullets("Your preferences:", (describe(exchange.scenes.words, each) for each in held))
    return Answer([text], ["drop my preferences", ask.WHY, ask.OPTIONS])


def _topics(exchange: Exchange) -> list[Topic]:
    """The rewards and actions meant. A variable stands for its own action, or the reward that reads it."""
    request, domain = exchange.request, exchange.scenes.domain
    topics = [Topic("actions", name) for name in (*request.actions, *request.without)]
    for topic in request.concepts:
        if topic.kind == "rewards":
            topics += [Topic("rewards", each.name) for each in rewards_under(domain, topic)]
        elif actions_under(domain, topic):
            topics.append(topic)
    for name in () if topics else (*request.variables, *(fact.variable for fact in request.facts)):
        column = domain.column_at[name]
        readers = rewards_reading(domain, [column])
        if (action := own_action(domain, column)) is not None:
            topics.append(exchange.words.action_topic(action))
        elif len(readers) == 1:
            topics += readers
    return list(dict.fromkeys(topics))


def _weight(exchange: Exchange, topic: Topic, aspect: str, earlier: float, notes: list[str]) -> Preference:
    request, words = exchange.request, exchange.words
    reward = next(each for each in words.domain.rules.rewards if each.name == topic.name)
    if request.outcome_label and len({each.label for each in reward.payments}) > 1:
        notes.append(
            sentence(f"{request.outcome_label} counts under {words.label(topic)}, which I weigh as a whole")
        )
    factor = _FACTORS.get(aspect, 2.0)
    if request.amount and factor:
        factor = request.amount if (request.amount < 1) == (factor < 1) else 1 / request.amount
    return Preference("weight", topic, min(factor * earlier, _GREATEST_FACTOR))


def _preference(exchange: Exchange, topic: Topic, notes: list[str]) -> Preference:
    """Saying the same again makes it stronger."""
    request, scene = exchange.request, exchange.scene
    aspect = "ban" if topic.name in request.without else request.aspect or "more"
    earlier = {each.kind: each.amount for each in exchange.place.preferences if each.topic == topic}
    if topic.kind == "rewards":
        return _weight(exchange, topic, aspect, earlier.get("weight") or 1.0, notes)
    actions = actions_under(scene.domain, topic)
    if aspect == "ban":
        _check_dispensable(scene, actions)
        return Preference("ban", topic)
    if aspect == "skip":
        return Preference("skip", topic)
    if aspect == "insist":
        plain = exchange.scenes.at(replace(exchange.place, preferences=()))
        if set(actions) & set(allowed(plain.domain, plain.state)) and not plain.ended:
            return Preference("insist", topic)
        notes.append(refusal(plain.words, plain.state, obstacle(plain.domain, plain.state, (actions[0],))))
    change = {"less": -1.0, "ignore": -earlier.get("favour", 0.0)}.get(aspect, 1.0)
    return Preference("favour", topic, earlier.get("favour", 0.0) + change)


def _check_dispensable(scene: Scene, actions: Sequence[int]) -> None:
    if is_degree(scene.domain):
        left = audit(scene.domain, scene.state).left
        if needed := [course for course in scene.words.courses(tuple(actions)) if course in left]:
            raise CannotAnswerError(
                f"You need {courses.names(needed, most=4)} to graduate, so I can't rule that out. "
                "Ask “why not skip it?” to see what putting it off would cost."
            )


def _applied(exchange: Exchange, preferences: Sequence[Preference], opening: str) -> Answer:
    """Preferences are the user's own, so they hold both in reality and in any supposition."""
    where, before, held = exchange.position.where, exchange.scene, tuple(preferences)
    supposed = where.supposed and replace(where.supposed, preferences=held)
    where = replace(where, real=replace(where.real, preferences=held), supposed=supposed)
    try:
        solved(exchange, where.real)
        after = solved(exchange, where.place)
    except CannotAnswerError as error:
        raise CannotAnswerError(_IMPOSSIBLE[held[-1].kind if held else "ban"]) from error
    cost = "" if after.ended else _cost(exchange, after, held)
    return Answer(
        [paragraph(opening, advice_change(before, after)), *filter(None, [cost])],
        [] if after.ended else [ask.WHY, LIST if held else ask.OPTIONS, ask.UNDO],
        position=exchange.position.changed_to(where),
        subject=RECOMMEND,
    )


def _cost(exchange: Exchange, after: Scene, preferences: Sequence[Preference]) -> str:
    """What following the new advice does, by the rewards as the file has them."""
    before, plain = exchange.scene, exchange.scenes.words
    if is_degree(after.domain):
        return degree_change(before, after)
    old, new = weights(exchange.place.preferences), weights(preferences)
    counted = tuple(
        each for each in plain.domain.rules.rewards if old.get(each.name, 1) and new.get(each.name, 1)
    )
    ours, theirs = (
        each.prospects([each.best.choice])[0].unweighted(by) for each, by in ((after, new), (before, old))
    )
    noise = 10 * max(before.tolerance, after.tolerance) + before.best.margin + after.best.margin
    domain = replace(
        plain.domain, discount=after.domain.discount, rules=replace(plain.domain.rules, rewards=counted)
    )
    comparison = Comparison(domain, ours, theirs, noise)
    if abs(comparison.gap) <= noise:
        return paragraph("That costs you nothing.", comparing.shifts(plain, comparison))
    if abs(comparison.gap) < _NEGLIGIBLE * abs(before.ranking.value):
        return "That makes next to no difference."
    size = figures.points(abs(comparison.gap))
    scope = (
        "by the model's own weights"
        if len(counted) == len(plain.domain.rules.rewards)
        else "on everything else"
    )
    subject = "Later choices change, which" if after.best.choice == before.best.choice else "That"
    verdict = f"{subject} {'gains' if comparison.gap > 0 else 'costs'} about {size} {scope}."
    return paragraph(verdict, comparing.shifts(plain, comparison), exchange.caveat(points=True))
