"""`maths`: the Bellman backup, the value with few steps to go, and the policy."""

from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.common.layers import layer
from tutor.dialogue.answers.common.named import best_with
from tutor.dialogue.answers.exchange import Answer, Exchange
from tutor.dialogue.scene import Scene
from tutor.explain.backup import backup, stages
from tutor.explain.policy_map import policy_map
from tutor.explain.policy_rules import policy
from tutor.language.blocks import Block
from tutor.language.grammar import amount
from tutor.language.wording import advice, calculations
from tutor.language.wording.maps import drawn_map
from tutor.planning.interface import Option

STAGES = "show the value with 1, 2, 3 steps to go"
POLICY = "show the policy"
CALCULATION = "show the calculation"

_MOST_STAGES = 30
_USUAL_STAGES = 5
_ROWS_AT_FIRST = 20
_MOST_ROWS = 400


def maths(exchange: Exchange) -> Answer:
    scene, request = exchange.scene, exchange.request
    if not scene.ranking.exact:
        return Answer([calculations.simulated(scene.ranking)], [ask.OPTIONS, ask.PLAN, ask.SURE])
    if request.aspect == "policy":
        return _policy(scene)
    if request.aspect == "stages":
        return Answer(
            _stages(scene, request.steps),
            [CALCULATION, POLICY, "what if the discount were 0.5?"],
            [layer("backup", lambda: _calculation(scene, scene.best))],
            told=["stages"],
        )
    return Answer(
        _calculation(scene, best_with(scene, exchange.actions)),
        [STAGES, POLICY, ask.OPTIONS],
        [layer("stages", lambda: _stages(scene, request.steps))],
    )


def _calculation(scene: Scene, option: Option) -> list[Block]:
    if option not in scene.valued:
        return [f"{advice.may_never_end(scene.words, option.choice)}, so it has no value to calculate."]
    found = backup(scene.planner, scene.state, option)
    return calculations.calculation(scene.words, scene.state, option.choice, found)


def _stages(scene: Scene, asked: int | None) -> list[Block]:
    left = scene.steps_left
    count = min(max(asked or 0, _USUAL_STAGES), _MOST_STAGES, left or _MOST_STAGES)
    rankings = {str(at): each for at, each in enumerate(stages(scene.domain, scene.state, count), 1)}
    if left != count:
        rankings["no limit" if left is None else str(left)] = scene.ranking
    return calculations.by_steps_to_go(scene.words, rankings)


def _policy(scene: Scene) -> Answer:
    words, state, follow_ups = scene.words, scene.state, [CALCULATION, STAGES, ask.WHEN]
    if grid := policy_map(scene.planner, state):
        return Answer(drawn_map(words, state, grid), follow_ups)
    known = policy(scene.planner, state)
    count, which = len(known.choices), "" if known.whole else " that can arise from here"
    scope = f"The policy gives the best choice in each of the {amount(count, 'situation')}{which}"
    if count <= _ROWS_AT_FIRST:
        return Answer([f"{scope}:", calculations.policy_table(words, state, known, count)], follow_ups)
    heading = "Every situation:" if count <= _MOST_ROWS else f"The first {_MOST_ROWS} situations:"
    here = f"Here it is to {words.choice(scene.best.choice)}."
    return Answer(
        [f"{scope}. {here} Ask for more detail to list them all.", calculations.policy_summary(words, known)],
        [ask.MORE, *follow_ups],
        [layer("policy", lambda: [heading, calculations.policy_table(words, state, known, _MOST_ROWS)])],
    )
