"""The Bellman backup, the value with few steps to go, and the policy."""

from functools import cache, partial

from tutor.dialogue.answers.common.named import best_with
from tutor.dialogue.answers.exchange import CannotAnswerError, Exchange, Found
from tutor.dialogue.answers.pictures import chosen_slice
from tutor.dialogue.scene import Scene
from tutor.explain.backup import Workings, backup, by_steps_to_go
from tutor.explain.pictures import Values
from tutor.explain.policy_rules import Digest, PolicyTable, digest, policy
from tutor.explain.slices import natural_slice, solved
from tutor.language.request import Request
from tutor.language.request.workings import Calculation, Picture, ShowPolicy, ValueByStage
from tutor.language.wording import calculations
from tutor.planning.interface import Option

_MOST_STAGES = 30
_USUAL_STAGES = 5


def calculation(request: Calculation, exchange: Exchange) -> Found[Workings]:
    scene = _solved_exactly(exchange)
    option = best_with(scene, scene.domain.choice(request.actions))
    figure = option.value if option in scene.valued else None
    return Found(_workings(scene, option, None), fields=lambda: {"figure": figure})


def value_by_stage(request: ValueByStage, exchange: Exchange) -> Found[Workings] | Request:
    scene = _solved_exactly(exchange)
    found = _workings(scene, scene.best, request.steps)
    if request.steps is None and not any(
        each.value for each in [*found.by_steps_to_go().values()][:_USUAL_STAGES]
    ):
        # A column of zeros shows nothing, where the other states show the value spreading.
        return Picture("value_iteration")
    return Found(found)


def _workings(scene: Scene, option: Option, steps: int | None) -> Workings:
    left = scene.steps_left
    count = min(max(steps or 0, _USUAL_STAGES), _MOST_STAGES, left or _MOST_STAGES)
    return Workings(
        scene.state,
        option,
        partial(backup, scene.planner, scene.state, option),
        cache(partial(by_steps_to_go, scene.planner, scene.state, count)),
        count if count < min(steps or 0, left or steps or 0) else None,
    )


def show_policy(request: ShowPolicy, exchange: Exchange) -> Found[Values | PolicyTable | Digest]:
    scene = _solved_exactly(exchange)
    if request.brief and request.variables:
        raise CannotAnswerError(calculations.RULE_OR_PLOT)
    if request.brief:
        return Found(digest(policy(scene.planner, scene.state)))
    cut = (
        chosen_slice(scene, request.variables)
        if request.variables
        else natural_slice(scene.domain, scene.state)
    )
    if cut and (request.variables or cut.is_grid or cut.is_curve):
        return Found(Values(cut, solved(scene.planner, cut)))
    return Found(policy(scene.planner, scene.state))


def _solved_exactly(exchange: Exchange) -> Scene:
    if not exchange.scene.ranking.exact:
        raise CannotAnswerError(calculations.simulated(exchange.scene.ranking))
    return exchange.scene
