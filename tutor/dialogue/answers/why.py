"""`why`: the reasons for the recommendation, or for a part of it."""

import math
from typing import Any

from tutor.degree.answers.reasons import course_reasons, putting_off, putting_off_all
from tutor.degree.graduation import is_degree, stakes
from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.common.fields import comparison_fields, relevance_fields
from tutor.dialogue.answers.common.layers import figure_layers, frames_layer, layer
from tutor.dialogue.answers.exchange import Answer, Exchange
from tutor.dialogue.scene import Scene
from tutor.explain.backup import backup
from tutor.explain.sufficiency import MOST_REASONS, Reason, leading_reasons
from tutor.language.blocks import Block
from tutor.language.grammar import paragraph, sentence
from tutor.language.request.decision import Prove
from tutor.language.wording import advice, reasons, teaching
from tutor.language.wording.proof import guarantee
from tutor.language.wording.teaching import Line
from tutor.model.variables import Choice
from tutor.planning.interface import Option


def explain(exchange: Exchange, part: Choice = (), already_told: tuple[str, ...] = ()) -> Answer:
    """`part` is some of the recommended actions, or none for all of them."""
    scene, words, best = exchange.scene, exchange.words, exchange.scene.best.choice
    part = () if part == best else part
    other = scene.planner.best_among(scene.state, excluding=part) if part else scene.rival
    blocks, told = teaching.fitted(_paragraphs(exchange, part, other), already_told)
    topics = [words.action_topic(at) for at in part or best]
    if scene.relevant is not None:
        topics.append(words.column_topic(scene.relevant))
    return Answer(
        blocks,
        [ask.MORE, ask.why_not(scene), ask.what_if(scene), ask.SURE],
        [frames_layer(words, topics), layer("proof", lambda: _proof(exchange)), *figure_layers(exchange)],
        told=told,
        extras=lambda: _fields(scene, other),
    )


def _paragraphs(exchange: Exchange, part: Choice, other: Option | None) -> list[list[Line]]:
    """The choice, the reasons, the relevant variable and, below the advanced level, the situation."""
    scene, words, level = exchange.scene, exchange.words, exchange.position.level
    best, relevant = scene.best.choice, scene.relevant
    taught = part or best
    if is_degree(scene.domain) and not part:
        taught = tuple(at for at, _ in stakes(scene.ranking)[:1])
    what_matters = advice.most_relevant(words, scene.relevance) if len(scene.relevance) > 1 else ""
    its_lesson = [] if relevant is None else teaching.variable_lesson(words, relevant, level)
    paragraphs = [
        [Line(sentence(advice.choice_with_load(words, best))), *teaching.action_lesson(words, taught, level)],
        [Line(paragraph(_reasons(exchange, part, other), exchange.caveat()))],
        [Line(what_matters), *its_lesson],
    ]
    if level != "advanced":
        telling = [each.column for each in scene.relevance]
        paragraphs.append(
            [Line(advice.situation(words, scene.state, telling, exchange.position.where.lead_in))]
        )
    return paragraphs


def prove(exchange: Exchange) -> Answer:
    scene = exchange.scene
    blocks = _proof(exchange) or [_no_proof(scene)]
    return Answer(
        [*blocks, *filter(None, [exchange.caveat(points=len(blocks) > 1)])],
        [ask.MORE, ask.why_not(scene), ask.SURE],
        figure_layers(exchange),
        told=["proof"],
        extras=lambda: _fields(scene, scene.rival),
        subject=Prove(),
    )


def _reasons(exchange: Exchange, part: Choice, other: Option | None) -> str:
    scene = exchange.scene
    if part:
        return _reasons_for_a_part(exchange, part, other)
    if is_degree(scene.domain) and (text := course_reasons(scene)):
        return paragraph(text, exchange.rates_caveat())
    ties = advice.ties(scene.words, scene.ranking)
    if other:
        return paragraph(ties, _against(scene, other, "My choice" if ties else "It", is_whole=True))
    if scene.is_bound:
        return paragraph("No other choice fits your preferences.", ties)
    return paragraph(ties, advice.unopposed(scene.ranking))


def _reasons_for_a_part(exchange: Exchange, part: Choice, other: Option | None) -> str:
    """`other` is the best choice without that part."""
    scene, what = exchange.scene, exchange.words.choice(part)
    if other is None:
        return f"Any choice in which you don't {what} is not allowed."
    if not math.isfinite(other.value):
        return f"Any choice in which you don't {what} risks never reaching the end."
    if other.tied:
        verdict = "just as good" if scene.ranking.exact else "as good, as far as I can tell,"
        instead = scene.words.instead(other.choice, scene.best.choice)
        return f"You don't have to {what} now: it is {verdict} to {instead}."
    if is_degree(scene.domain):
        cost = putting_off(scene, part[0], other) if len(part) == 1 else putting_off_all(scene, part, other)
        return paragraph(cost, exchange.rates_caveat())
    return _against(scene, other, "It", is_whole=False)


def _against(scene: Scene, other: Option, subject: str, is_whole: bool) -> str:
    """Why the recommendation beats another choice. `is_whole`: the question is about all of it."""
    words, field = scene.words, scene.field_if_cheap()
    comparison, rival = (
        scene.comparison(scene.best.choice, other.choice),
        words.instead(other.choice, scene.best.choice),
    )
    contrasts = leading_reasons(comparison, field, scene.proof(field) if field and is_whole else None)
    keystone = _keystone(scene, other) if is_whole else ""
    if keystone:
        contrasts = contrasts[: MOST_REASONS - 1]
    # To name the only reward that differs would just repeat the total.
    if len(comparison.shifts()) == 1 and all(each.measure.kind == "points" for each in contrasts):
        ours, theirs = (backup(scene.planner, scene.state, option) for option in (scene.best, other))
        if ours and theirs:
            return reasons.now_and_later(words, ours, theirs, subject, rival)
    return paragraph(advice.several_leads(reasons.leads(words, contrasts, rival), subject), keystone)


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
    fields: dict[str, Any] = {
        "relevance": relevance_fields(scene),
        "reasons": [],
        "proof": None,
        "comparison": None,
    }
    proof = scene.proof(scene.field()) if scene.rival else None
    if proof:
        fields["reasons"] = [_reason_fields(each) for each in proof.reasons]
    if proof and scene.ranking.exact:
        fields["proof"] = {"floors": dict(proof.floors), "bound": proof.bound, "next_best": proof.next_best}
    if other and math.isfinite(other.value):
        fields["comparison"] = comparison_fields(scene.comparison(scene.best.choice, other.choice))
    return fields


def _reason_fields(reason: Reason) -> dict[str, Any]:
    return {
        "reward": reason.scenario.reward,
        "value": reason.value,
        "frequency": reason.frequency,
        "template": reason.template,
    }
