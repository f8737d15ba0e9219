"""`when`: what would have to change for other advice, and the rules for when an action is right."""

from collections.abc import Callable

import numpy as np

from tutor.degree.graduation import is_degree
from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.common.layers import frames_layer, layer
from tutor.dialogue.answers.common.named import named_actions, named_columns
from tutor.dialogue.answers.exchange import Answer, Exchange
from tutor.dialogue.scene import Scene
from tutor.explain.effects import affected
from tutor.explain.obstacles import obstacle
from tutor.explain.policy_rules import policy, rules_for
from tutor.explain.turning_points import TurningPoint, single_turns, turning_points
from tutor.language.blocks import Block
from tutor.language.grammar import amount, paragraph
from tutor.language.wording import mattering, plans
from tutor.language.wording.obstacles import refusal
from tutor.model.variables import Choice

_MOST_SHOWN = 3
_MOST_IN_DETAIL = 20


def when(exchange: Exchange) -> Answer:
    scene, request = exchange.scene, exchange.request
    asked = named_actions(exchange) if request.actions or request.concepts or scene.domain.curriculum else ()
    is_specific = bool(asked) or request.aspect == "nothing"
    if asked and (is_degree(scene.domain) or (scene.domain.curriculum and request.aspect == "rules")):
        return Answer([_in_the_plan(scene, asked)], [ask.PLAN, f"why not {scene.words.choice(asked)}?"])
    if is_specific and request.aspect == "rules" and scene.ranking.exact:
        return _rules(exchange, asked)
    return _changes(exchange, asked if is_specific else None)


def _includes(choice: Choice, asked: Choice) -> bool:
    return set(asked) <= set(choice) if asked else not choice


def _changes(exchange: Exchange, asked: Choice | None) -> Answer:
    scene, words, best = exchange.scene, exchange.words, exchange.scene.best.choice
    is_advised = asked is not None and _includes(best, asked)
    goal = "change my advice" if asked is None or is_advised else f"make it best to {words.choice(asked)}"
    already = f"My advice is already to {words.choice(best)}." if is_advised else ""
    columns = named_columns(exchange) if exchange.request.variables and not asked else []
    points, scope = _search(
        scene, columns, lambda choice: asked is None or _includes(choice, asked) != is_advised
    )
    if not points:
        return Answer([paragraph(already, f"No {scope} would {goal}.")], [ask.MATTERS, ask.OPTIONS])
    points = _worth_telling(scene, points)
    shown, rest = points[:_MOST_SHOWN], points[_MOST_SHOWN:_MOST_IN_DETAIL]
    smallest = "The smallest change" if len(shown) == 1 else "The smallest changes"

    def others() -> list[Block]:
        return [mattering.turns(words, "Other changes as small:", rest, best)] if rest else []

    topics = [words.column_topic(at) for each in shown for at, _ in each.changes]
    return Answer(
        [mattering.turns(words, paragraph(already, f"{smallest} that would {goal}:"), shown, best)],
        [_as_a_question(scene, shown[0]), ask.MORE if rest else "", ask.MATTERS],
        [layer(f"turning points for {asked}", others), frames_layer(words, topics)],
        extras=lambda: {"changes": [_fields(scene, each) for each in points]},
    )


def _search(
    scene: Scene, columns: list[int], wanted: Callable[[Choice], bool]
) -> tuple[list[TurningPoint], str]:
    """Changes in one of the columns or, given none, in any; and what was searched, in words."""
    if columns and scene.ranking.exact:
        points = [each for each in single_turns(scene.planner, scene.state, columns) if wanted(each.choice)]
        return points, f"value of {scene.words.column(columns[0])} alone"
    search = turning_points(scene.planner, scene.state, wanted)
    return list(search.points), "plausible situation" if search.complete else "situation that I tried"


def _worth_telling(scene: Scene, points: list[TurningPoint]) -> list[TurningPoint]:
    """The nearest change for each set of variables and piece of advice."""
    nearest: dict[object, TurningPoint] = {}
    for each in points:
        nearest.setdefault((tuple(at for at, _ in each.changes), each.choice), each)
    # That a course need not be taken once it is passed is true, but tells nobody anything.
    obvious = affected(scene.domain, scene.best.choice) if scene.domain.curriculum else []
    return sorted(nearest.values(), key=lambda each: each.changes[0][0] in obvious)


def _as_a_question(scene: Scene, point: TurningPoint) -> str:
    (column, position), *others = point.changes
    if others or scene.words.is_step(column) or scene.domain.curriculum:
        return ""
    return ask.supposing(scene.words, column, position)


def _fields(scene: Scene, point: TurningPoint) -> dict[str, object]:
    columns = scene.domain.columns
    changed = {columns[at].name: columns[at].values[position] for at, position in point.changes}
    return {"state": changed, "recommended": scene.domain.names(point.choice)}


def _rules(exchange: Exchange, asked: Choice) -> Answer:
    scene, words = exchange.scene, exchange.words
    known = policy(scene.planner, scene.state)
    found = rules_for(known.states, np.array([_includes(choice, asked) for choice in known.choices]))
    what, total, is_advised = words.choice(asked), len(known.choices), _includes(scene.best.choice, asked)
    scope = amount(total, "situation") + ("" if known.whole else " that I checked")
    if found.recommended in (0, total):
        blocks = [f"My advice is to {what} in {'all' if found.recommended else 'none'} of the {scope}."]
    else:
        now = "That includes the present one." if is_advised else "The present one is not among them."
        blocks = [
            f"My advice is to {what} in {found.recommended:,} of the {scope}. {now}",
            mattering.rules(words, found),
        ]
        if not is_advised:
            search = turning_points(scene.planner, scene.state, lambda choice: _includes(choice, asked))
            blocks += [
                f"The nearest to now is with {words.facts(each.changes)}." for each in search.points[:1]
            ]
    return Answer(
        blocks,
        [ask.WHY if is_advised else f"why not {what}?", ask.WHEN, ask.MATTERS],
        [frames_layer(words, [*map(words.action_topic, asked)])],
        extras=lambda: {"situations": total, "advised_in": found.recommended, "covered": found.covered},
    )


def _in_the_plan(scene: Scene, asked: Choice) -> str:
    words = scene.words
    if _includes(scene.best.choice, asked):
        return f"Now: my advice for this {words.step} is to {words.choice(scene.best.choice)}."
    blocked = obstacle(scene.domain, scene.state, asked)
    why_not_now = refusal(words, scene.state, blocked) if blocked.kind == "precondition" else ""
    planned, unplanned = plans.schedule(words, scene.path(), asked)
    return paragraph(planned, why_not_now, unplanned)
