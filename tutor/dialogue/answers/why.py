"""The reasons for the advice or for a part of it, and their proof."""

import math
from typing import Any

from tutor.dialogue.answers.common.fields import comparison_fields, relevance_fields
from tutor.dialogue.answers.common.named import actions_named
from tutor.dialogue.answers.exchange import Exchange, Found
from tutor.dialogue.scene import Scene
from tutor.explain.argument import Argument, Proved, Reasons, argue
from tutor.explain.cause import Contest
from tutor.explain.mechanism import milestone, pitfall
from tutor.explain.next_step import NextStep
from tutor.explain.sufficiency import Reason, leading_reasons
from tutor.language.request import Request
from tutor.language.request.decision import Prove, Relevance, Why, WhyNot
from tutor.model.variables import Choice
from tutor.planning.interface import Option

_MOST_PITFALLS = 8


def why(request: Why, exchange: Exchange) -> Found[Reasons] | Request:
    """People also ask "why X?" of what is not advised."""
    scene, best = exchange.scene, exchange.scene.best.choice
    asked = actions_named(scene, request.actions, request.concepts)
    if request.concepts and not asked:
        return Relevance(concepts=request.concepts)
    if not set(asked) <= set(best) or (request.nothing and best):
        return WhyNot(request.actions, concepts=request.concepts, nothing=request.nothing)
    part = () if asked == best else asked
    other = scene.planner.best_among(scene.state, excluding=part) if part else scene.rival
    is_repeat = exchange.position.subject == request
    found = reasons_for(scene, part, () if is_repeat else exchange.position.told)
    return Found(found, subject=request, fields=lambda: _fields(scene, other))


def reasons_for(scene: Scene, part: Choice = (), told: tuple[str, ...] = ()) -> Reasons:
    keystone = () if part else _keystone(scene)
    focus = part or keystone
    other = scene.planner.best_among(scene.state, excluding=focus) if focus else scene.rival
    is_worse = other and not other.tied and math.isfinite(other.value)
    argument = _against(scene, other, focus) if other and is_worse else None
    step = NextStep(scene.planner, scene.state, scene.best.choice) if scene.ranking.exact else None
    others = [each.choice for each in scene.valued if not each.tied and each != other][-_MOST_PITFALLS:]
    return Reasons(
        scene.standing,
        part,
        keystone,
        other,
        argument,
        pitfall(step, others, argument.comparison.gap) if step and argument else None,
        milestone(step) if step else None,
        scene.relevance_if_cheap(),
        scene.is_bound,
        told,
        lambda: _proved(scene),
        scene.prospects,
    )


def _against(scene: Scene, other: Option, focus: Choice) -> Argument:
    field, comparison = scene.field_if_cheap(), scene.comparison(scene.best.choice, other.choice)
    contrasts = leading_reasons(comparison, field, scene.proof(field) if field else None)
    contest = Contest(focus, is_part=True) if focus else Contest(scene.best.choice)
    return argue(scene.planner, scene.state, (scene.best, other), comparison, contrasts, contest)


def _keystone(scene: Scene) -> Choice:
    """In a choice of several actions, the runner-up shares the one that matters most, and so hides it."""
    best, rival = scene.best.choice, scene.rival
    if len(best) < 2 or rival is None:
        return ()
    without = {at: next((each for each in scene.valued if at not in each.choice), rival) for at in best}
    action = min(best, key=lambda at: without[at].value)
    return (action,) if without[action].value < rival.value - scene.tolerance else ()


def prove(_: Prove, exchange: Exchange) -> Found[Proved]:
    scene = exchange.scene
    return Found(_proved(scene), fields=lambda: _fields(scene, scene.rival))


def _proved(scene: Scene) -> Proved:
    proof = scene.proof(scene.field_if_cheap()) if scene.ranking.exact else None
    return Proved(scene.standing, proof, scene.prospects)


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
