"""`why`: the reasons for the recommendation, or for a part of it."""

import math
from dataclasses import replace
from typing import Any

from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.common.degree import course_reasons
from tutor.dialogue.answers.common.fields import comparison_fields, relevance_fields
from tutor.dialogue.answers.common.layers import figure_layers, frames_layer, layer
from tutor.dialogue.answers.exchange import Answer, Exchange
from tutor.dialogue.scene import Scene
from tutor.explain.backup import backup
from tutor.explain.graduation import is_degree, stakes
from tutor.explain.sufficiency import MOST_REASONS, leading_reasons
from tutor.language import advice, reasons, teaching
from tutor.language.blocks import Block
from tutor.language.grammar import paragraph, sentence
from tutor.language.proof import guarantee
from tutor.language.teaching import Line
from tutor.model.variables import Choice
from tutor.planning.interface import Option


def explain(exchange: Exchange, part: Choice = (), already_told: tuple[str, ...] = ()) -> Answer:
    """`part` is some of the recommended actions, or none for all of them."""
    scene, words, level = exchange.scene, exchange.words, exchange.position.level
    best = scene.best.choice
    part = () if part == best else part
    other = scene.planner.best_among(scene.state, excluding=part) if part else scene.rival
    top = next((each.column for each in scene.telling if each.score), None)
    taught = part or (tuple(at for at, _ in stakes(scene.ranking)[:1]) if is_degree(scene.domain) else best)
    paragraphs = [
        [Line(sentence(advice.choice_with_load(words, best))), *teaching.action_lesson(words, taught, level)],
        [Line(paragraph(_reasons(exchange, part, other), exchange.caveat()))],
        _relevant_variable(exchange, top),
    ]
    if level != "advanced":
        paragraphs.append(
            [
                Line(
                    advice.situation(
                        words, scene.state, [each.column for each in scene.relevance], exchange.here
                    )
                )
            ]
        )
    blocks, told = teaching.fitted(paragraphs, already_told)
    topics = [*map(words.action_topic, part or best), *([] if top is None else [words.column_topic(top)])]
    return Answer(
        blocks,
        [ask.MORE, ask.why_not(scene), ask.what_if(scene), ask.SURE],
        [frames_layer(words, topics), layer("proof", lambda: _proof(exchange)), *figure_layers(exchange)],
        told,
        lambda: _fields(scene, other),
    )


def prove(exchange: Exchange) -> Answer:
    scene = exchange.scene
    blocks = _proof(exchange) or [_no_proof(scene)]
    return Answer(
        [*blocks, *filter(None, [exchange.caveat(points=len(blocks) > 1)])],
        [ask.MORE, ask.why_not(scene), ask.SURE],
        figure_layers(exchange),
        ["proof"],
        lambda: _fields(scene, scene.rival),
        subject=replace(exchange.request, intent="why", aspect="proof"),
    )


def _reasons(exchange: Exchange, part: Choice, other: Option | None) -> str:
    scene, words, best = exchange.scene, exchange.words, exchange.scene.best.choice
    if part and (other is None or not math.isfinite(other.value)):
        problem = "is not allowed" if other is None else "risks never reaching the end"
        return f"Any choice in which you don't {words.choice(part)} {problem}."
    if part and other and other.tied:
        verdict = "just as good" if scene.ranking.exact else "as good, as far as I can tell,"
        return (
            f"You don't have to {words.choice(part)} now: "
            f"it is {verdict} to {words.instead(other.choice, best)}."
        )
    if is_degree(scene.domain) and (
        text := course_reasons(scene, (part[0], other) if part and other else None)
    ):
        return paragraph(text, exchange.rates_caveat())
    ties = "" if part else advice.ties(words, scene.ranking)
    if other is None and scene.demands:
        return paragraph("You insisted on it.", ties)
    if other is None:
        return paragraph(ties, advice.unopposed(scene.ranking))
    field = scene.field_if_cheap()
    comparison = scene.comparison(best, other.choice)
    contrasts = leading_reasons(comparison, field, scene.proof(field) if field and not part else None)
    rival, keystone = words.instead(other.choice, best), "" if part else _keystone(scene, other)
    contrasts = contrasts[: MOST_REASONS - bool(keystone)]
    leads = [reasons.lead(words, contrast, "" if at else rival) for at, contrast in enumerate(contrasts)]
    is_circular = len(comparison.shifts()) == 1 and all(each.measure.kind == "points" for each in contrasts)
    if is_circular and (split := _now_and_later(scene, other)):
        return paragraph(ties, split.replace("It", "My choice", 1) if ties else split)
    return paragraph(ties, advice.several_leads(leads, "My choice" if ties else "It"), keystone)


def _now_and_later(scene: Scene, other: Option) -> str:
    """To name the only reward that differs would just repeat the total."""
    ours, theirs = (backup(scene.planner, scene.state, option) for option in (scene.best, other))
    rival = scene.words.instead(other.choice, scene.best.choice)
    return reasons.now_and_later(scene.words, ours, theirs, rival) if ours and theirs else ""


def _keystone(scene: Scene, rival: Option) -> str:
    """In a choice of several actions, the runner-up shares the one that matters most, and so hides it."""
    action, without = next(iter(stakes(scene.ranking)), (0, rival))
    if without.value >= rival.value - scene.tolerance or without not in scene.valued:
        return ""
    gain = scene.comparison(scene.best.choice, without.choice)
    if not gain.advantages:
        return ""
    contrast = gain.reversed().contrast_on(gain.contrast(gain.advantages[0]).measure)
    return f"Above all, {scene.words.action(action)}: without that, {reasons.shift(scene.words, contrast)}."


def _relevant_variable(exchange: Exchange, top: int | None) -> list[Line]:
    scene, words = exchange.scene, exchange.words
    lesson = [] if top is None else teaching.variable_lesson(words, top, exchange.position.level)
    has_a_rival = len(scene.telling) > 1
    return [Line(advice.most_relevant(words, scene.telling) if has_a_rival else ""), *lesson]


def _proof(exchange: Exchange) -> list[Block]:
    scene = exchange.scene
    proof = scene.proof(scene.field_if_cheap()) if scene.ranking.exact else None
    if proof is None or not proof.reasons:
        return []
    (best,) = scene.prospects([scene.best.choice])
    return [*guarantee(scene.words, proof, best, has_ties=scene.ranking.options[1].tied)]


def _no_proof(scene: Scene) -> str:
    if not scene.ranking.exact:
        tried = len(scene.ranking.options)
        standing = (
            f"It is the best of the {tried} plans I tried." if tried > 1 else advice.unopposed(scene.ranking)
        )
        return f"I can't prove it: this problem is too big to solve exactly. {standing}"
    why = paragraph(advice.ties(scene.words, scene.ranking), advice.unopposed(scene.ranking))
    return paragraph(advice.recommendation(scene.words, scene.ranking), why, "So there is nothing to prove.")


def _fields(scene: Scene, other: Option | None) -> dict[str, Any]:
    proof = scene.proof(scene.field()) if scene.rival else None
    comparable = other is not None and math.isfinite(other.value)
    return {
        "relevance": relevance_fields(scene),
        "reasons": [
            {
                "reward": each.scenario.reward,
                "value": each.value,
                "frequency": each.frequency,
                "template": each.template,
            }
            for each in (proof.reasons if proof else ())
        ],
        "proof": {"floors": dict(proof.floors), "bound": proof.bound, "next_best": proof.next_best}
        if proof and scene.ranking.exact
        else None,
        "comparison": comparison_fields(scene.comparison(scene.best.choice, other.choice))
        if other and comparable
        else None,
    }
