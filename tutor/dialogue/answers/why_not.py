"""`why_not`: another choice against the recommendation, or two choices against each other."""

import math
from dataclasses import replace

from tutor.degree.answers import reasons as degree
from tutor.degree.graduation import is_degree
from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers import why
from tutor.dialogue.answers.common.fields import comparison_fields
from tutor.dialogue.answers.common.layers import frames_layer, layer
from tutor.dialogue.answers.common.named import AGAINST_PREFERENCES, breaks_a_preference, named_actions
from tutor.dialogue.answers.exchange import Answer, Exchange
from tutor.dialogue.scene import Scene
from tutor.explain.obstacles import allowed, obstacle
from tutor.language.blocks import Block
from tutor.language.grammar import amount, paragraph
from tutor.language.wording import advice, charts, comparing, figures, teaching
from tutor.language.wording.obstacles import indispensable, refusal
from tutor.language.words import only_in
from tutor.model.variables import Choice
from tutor.planning.interface import Option


def why_or_why_not(exchange: Exchange) -> Answer:
    """People ask "why X?" of what is not recommended, and "why not X?" of what is."""
    request, best = exchange.request, exchange.scene.best.choice
    asked = named_actions(exchange)
    is_about_the_advice = (
        set(asked) <= set(best)
        and request.aspect not in ("alone", "limit")
        and not (request.aspect == "nothing" and best)
    )
    if request.rivals or request.without or not is_about_the_advice:
        return why_not(exchange)
    return why.prove(exchange) if request.aspect == "proof" else why.explain(exchange, asked)


def why_not(exchange: Exchange) -> Answer:
    scene, request = exchange.scene, exchange.request
    asked, rivals = named_actions(exchange), scene.domain.choice(request.rivals)
    if request.aspect == "limit" and request.amount is not None:
        return _of_a_size(exchange, int(request.amount))
    if asked and (rivals or request.aspect == "nothing"):
        return _between(exchange, _another_slot(scene, asked, rivals), rivals)
    asked, without = asked or rivals, scene.domain.choice(request.without)
    if request.aspect in ("nothing", "alone"):
        without = tuple(at for at in range(len(scene.domain.rules.actions)) if at not in asked)
    if asked or without:
        other = scene.planner.best_among(scene.state, asked, without)
    elif len(scene.ranking.options) > 1:
        other = scene.rival or scene.ranking.options[1]
    else:
        return Answer(
            [paragraph(advice.recommendation(scene.words, scene.ranking), advice.unopposed(scene.ranking))]
        )
    if other is None:
        return _refused(exchange, asked, without)
    return _against_the_advice(exchange, other, asked)


def _against_the_advice(exchange: Exchange, other: Option, asked: Choice) -> Answer:
    if other.choice == exchange.scene.best.choice:
        return _already_advised(exchange, asked)
    return _compared(exchange, exchange.scene.best, other, asked)


def _of_a_size(exchange: Exchange, size: int) -> Answer:
    """As in "why not three courses?"."""
    scene, words = exchange.scene, exchange.words
    in_credits = exchange.request.unit == "credits"
    for option in scene.ranking.options:
        load = sum(each.credits for each in words.courses(option.choice))
        if size == (load if in_credits else len(option.choice)):
            return _against_the_advice(exchange, option, ())
    thing = "course" if scene.domain.curriculum else "action"
    what = amount(size, "credit" if in_credits else thing)
    found = "that is allowed now" if scene.ranking.exact else "that I tried"
    return Answer([f"No choice {found} has exactly {what}."], [ask.OPTIONS, ask.WHY])


def _another_slot(scene: Scene, asked: Choice, rivals: Choice) -> Choice:
    """To swap in a kind of slot that the advice has already is to take one more of that kind."""
    words, best = scene.words, scene.best.choice
    if len(asked) == 1 and {*asked, *rivals} <= {*best}:
        twins = (
            at for at in allowed(scene.domain, scene.state) if words.action(at) == words.action(asked[0])
        )
        return next(((at,) for at in twins if at not in best), asked)
    return asked


def _between(exchange: Exchange, first: Choice, second: Choice) -> Answer:
    scene, both = exchange.scene, tuple(sorted({*first, *second}))
    everything = tuple(range(len(scene.domain.rules.actions)))
    sides = [
        (first, only_in(second, first)),
        (second, only_in(first, second) if second else everything),
    ]
    if second and set(both) <= set(scene.best.choice):
        return Answer([f"You need not choose. {advice.recommendation(scene.words, scene.ranking)}"])
    options = []
    for including, excluding in sides:
        option = scene.planner.best_among(scene.state, including, excluding)
        if option is None:
            return _refused(exchange, including, excluding)
        options.append(option)
    better, worse = sorted(options, key=lambda option: (option.choice != scene.best.choice, -option.value))
    answer = _compared(exchange, better, worse, worse.choice)
    if better.choice == scene.best.choice:
        return answer
    verdict = "As good" if better.tied else "Better than either"
    return replace(answer, blocks=[*answer.blocks, f"{verdict}: {scene.words.choice(scene.best.choice)}."])


def _refused(exchange: Exchange, asked: Choice, without: Choice) -> Answer:
    scene, words = exchange.scene, exchange.words
    if breaks_a_preference(scene, asked, without):
        return Answer([AGAINST_PREFERENCES], ["drop my preferences", ask.OPTIONS])
    found = obstacle(scene.domain, scene.state, asked, without)
    text = refusal(words, scene.state, found)
    if not asked and len(without) < len(scene.domain.rules.actions):
        text = indispensable(words, without)
    when = f"when should I {words.action(found.actions[0])}?" if found.kind == "precondition" else ""
    return Answer(
        [text], [ask.OPTIONS, when, ask.WHY], [frames_layer(words, [*map(words.action_topic, asked)])]
    )


def _already_advised(exchange: Exchange, asked: Choice) -> Answer:
    scene, best = exchange.scene, exchange.scene.best.choice
    opening = "That is already part of my advice" if asked and asked != best else "That is what I recommend"
    return Answer(
        [f"{opening}: {scene.words.choice(best)}."],
        [f"why {scene.words.choice(asked)}?" if asked else ask.WHY, ask.why_not(scene), ask.DO_IT],
        extras=lambda: {"comparison": comparison_fields(scene.comparison(best, best))},
        subject=replace(exchange.request, intent="recommend"),
    )


def _compared(exchange: Exchange, better: Option, worse: Option, asked: Choice) -> Answer:
    scene, words = exchange.scene, exchange.words
    added, dropped = only_in(worse.choice, better.choice), only_in(better.choice, worse.choice)
    frames = frames_layer(words, [words.action_topic(at) for at in (*added, *dropped)])
    if not math.isfinite(worse.value):
        text = f"{advice.may_never_end(words, worse.choice)}, however well you choose later."
        return Answer([text], [ask.WHY, ask.OPTIONS], [frames], extras=lambda: {"comparison": None})
    comparison = scene.comparison(better.choice, worse.choice)
    blocks: list[Block]
    if _is_tie(scene, better, worse):
        blocks, lesson = [_tie(exchange, better, worse)], []
    else:
        lesson = teaching.action_lesson(words, added[:1], "advanced")
        blocks = _argument(exchange, better, worse, asked, teaching.text_of(lesson))

    def outcomes() -> list[Block]:
        table = charts.outcome_table(words, [comparison.ours, comparison.theirs], [better.value, worse.value])
        return ["The two side by side, if you follow the advice afterwards:", table]

    return Answer(
        blocks,
        [ask.MORE, f"when should I {words.action(added[0])}?" if added else "", ask.SURE],
        [frames, layer(f"outcomes of {better.choice} and {worse.choice}", outcomes)],
        told=[line.key for line in lesson],
        extras=lambda: {"comparison": comparison_fields(comparison)},
        listed=[better.choice, worse.choice],
    )


def _is_tie(scene: Scene, better: Option, worse: Option) -> bool:
    if better.choice == scene.best.choice:
        return worse.tied
    return better.value - worse.value <= max(scene.tolerance, math.hypot(better.gap_margin, worse.gap_margin))


def _tie(exchange: Exchange, better: Option, worse: Option) -> str:
    words, other = exchange.words, exchange.words.instead(worse.choice, better.choice)
    if worse.stalls:
        return f"To {other} {advice.STALLS}. Sooner or later you must {words.choice(better.choice)}."
    if not exchange.scene.ranking.exact:
        return f"You could just as well {other}: any difference is too small for my simulation to detect."
    score = figures.points(better.value, 3)
    verdict = f"It is just as good to {words.choice(worse.choice)} as to {words.choice(better.choice)}"
    return paragraph(f"{verdict}: both come to {score}.", exchange.caveat(points=True))


def _argument(exchange: Exchange, better: Option, worse: Option, asked: Choice, lesson: str) -> list[Block]:
    scene, words = exchange.scene, exchange.words
    verdict = comparing.verdict(words, better.choice, worse.choice, asked)
    if is_degree(scene.domain) and exchange.position.level != "advanced":
        return [paragraph(verdict, degree.against(scene, better, worse), exchange.caveat())]
    comparison = scene.comparison(better.choice, worse.choice)
    overall = comparing.overall(better, worse, scene.ranking.exact)
    blocks: list[Block] = [
        paragraph(verdict, comparing.advantages(words, comparison)),
        paragraph(lesson, comparing.concession(words, comparison), overall, exchange.caveat(points=True)),
    ]
    chart = charts.balance(words, comparison)
    return [*blocks, chart] if len(chart.rows) > 1 else blocks
