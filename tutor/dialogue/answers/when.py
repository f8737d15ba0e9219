"""`when`: what would have to change for other advice, and the rules for when an action is right."""

import numpy as np

from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.common.layers import frames_layer, layer
from tutor.dialogue.answers.common.named import named_actions, named_columns
from tutor.dialogue.answers.exchange import Answer, Exchange
from tutor.dialogue.scene import Scene
from tutor.explain.graduation import is_degree
from tutor.explain.obstacles import obstacle
from tutor.explain.policy_rules import Rule, policy, rules_for
from tutor.explain.turning_points import TurningPoint, single_changes, turning_points
from tutor.language import conditions, courses, figures
from tutor.language.blocks import Block
from tutor.language.grammar import amount, bullets, listing, paragraph
from tutor.language.obstacles import refusal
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
    columns = named_columns(exchange) if exchange.request.variables and not asked else []

    def wanted(choice: Choice) -> bool:
        return asked is None or _includes(choice, asked) != is_advised

    if columns and scene.ranking.exact:
        found = [each for each in single_changes(scene.planner, scene.state, columns) if each.choice != best]
        points, scope = (
            [each for each in found if wanted(each.choice)],
            f"value of {words.column(columns[0])} alone",
        )
    else:
        search = turning_points(scene.planner, scene.state, wanted)
        points, scope = (
            list(search.points),
            "plausible situation" if search.complete else "situation that I tried",
        )
    goal = "change my advice" if asked is None or is_advised else f"make it best to {words.choice(asked)}"
    already = f"My advice is already to {words.choice(best)}." if is_advised else ""
    if not points:
        return Answer([paragraph(already, f"No {scope} would {goal}.")], [ask.MATTERS, ask.OPTIONS])
    # One change for each variable and piece of advice: the nearest.
    nearest = {(tuple(at for at, _ in each.changes), each.choice): each for each in reversed(points)}
    varied = _telling_first(scene, [each for each in points if each in nearest.values()])
    shown, rest = varied[:_MOST_SHOWN], varied[_MOST_SHOWN:_MOST_IN_DETAIL]
    first = shown[0].changes[0]
    return Answer(
        [
            _listed(
                scene,
                paragraph(
                    already, f"The smallest {'change' if len(shown) == 1 else 'changes'} that would {goal}:"
                ),
                shown,
            )
        ],
        [
            ask.supposing(words, *first) if _is_supposable(scene, shown[0]) else "",
            ask.MORE if rest else "",
            ask.MATTERS,
        ],
        [
            layer(
                f"turning points for {asked}",
                lambda: [_listed(scene, "Other changes as small:", rest)] if rest else [],
            ),
            frames_layer(words, [words.column_topic(at) for each in shown for at, _ in each.changes]),
        ],
        extras=lambda: {"changes": [_fields(scene, each) for each in varied]},
    )


def _telling_first(scene: Scene, points: list[TurningPoint]) -> list[TurningPoint]:
    """That a course need not be taken once it is passed is true, but tells nobody anything."""
    done = {at for action in scene.best.choice for at in scene.domain.rules.actions[action].effects}
    return sorted(points, key=lambda each: bool(scene.domain.curriculum) and each.changes[0][0] in done)


def _is_supposable(scene: Scene, point: TurningPoint) -> bool:
    return (
        len(point.changes) == 1
        and not scene.words.is_step(point.changes[0][0])
        and not scene.domain.curriculum
    )


def _listed(scene: Scene, heading: str, points: list[TurningPoint]) -> str:
    words, best = scene.words, scene.best.choice
    return bullets(
        heading, (f"with {words.facts(each.changes)}, {words.instead(each.choice, best)}" for each in points)
    )


def _fields(scene: Scene, point: TurningPoint) -> dict[str, object]:
    columns = scene.domain.columns
    changed = {columns[at].name: columns[at].values[position] for at, position in point.changes}
    return {"state": changed, "recommended": scene.domain.names(point.choice)}


def _rules(exchange: Exchange, asked: Choice) -> Answer:
    scene, words = exchange.scene, exchange.words
    known = policy(scene.planner, scene.state)
    found = rules_for(known.states, np.array([_includes(choice, asked) for choice in known.choices]))
    what = words.choice(asked)
    scope = amount(len(known.choices), "situation") + ("" if known.whole else " that I checked")
    now = (
        "That includes the present one."
        if _includes(scene.best.choice, asked)
        else "The present one is not among them."
    )
    blocks: list[Block]
    if found.recommended in (0, len(known.choices)):
        blocks = [f"My advice is to {what} in {'all' if found.recommended else 'none'} of the {scope}."]
    else:
        blocks = [f"My advice is to {what} in {found.recommended:,} of the {scope}. {now}"]
        share = figures.percent(found.covered / found.recommended)
        covers = "These rules cover" if len(found.rules) > 1 else "This rule covers"
        heading = f"{covers} {'all' if found.covered == found.recommended else share} of them:"
        blocks.append(
            bullets(heading, (_rule(scene, rule) for rule in found.rules))
            if found.rules
            else "No short rule picks them out."
        )
        if not _includes(scene.best.choice, asked):
            nearest = turning_points(
                scene.planner, scene.state, lambda choice: _includes(choice, asked)
            ).points
            blocks += [f"The nearest to now is with {words.facts(each.changes)}." for each in nearest[:1]]
    return Answer(
        blocks,
        [f"why not {what}?" if not _includes(scene.best.choice, asked) else ask.WHY, ask.WHEN, ask.MATTERS],
        [frames_layer(words, [*map(words.action_topic, asked)])],
        extras=lambda: {
            "situations": len(known.choices),
            "advised_in": found.recommended,
            "covered": found.covered,
        },
    )


def _rule(scene: Scene, rule: Rule) -> str:
    tests = (
        conditions.values(scene.words, span.column, range(span.low, span.high + 1)) for span in rule.spans
    )
    reliability = "always" if rule.right == rule.matched else f"in {rule.right:,} of {rule.matched:,} cases"
    return f"with {listing(tests)} ({reliability})" if rule.spans else f"in general ({reliability})"


def _in_the_plan(scene: Scene, asked: Choice) -> str:
    words = scene.words
    if _includes(scene.best.choice, asked):
        return f"Now: my advice for this {words.step} is to {words.choice(scene.best.choice)}."
    blocked = obstacle(scene.domain, scene.state, asked)
    why_not_now = refusal(words, scene.state, blocked) if blocked.kind == "precondition" else ""
    planned, unplanned = [], asked
    for leg in scene.path().legs:
        if taken := tuple(at for at in unplanned if at in leg.choice):
            planned.append(f"{words.choice(taken)} in {courses.term(words, leg.state)}")
            unplanned = tuple(at for at in unplanned if at not in taken)
    return paragraph(
        f"If all goes as expected, you {listing(planned)}." if planned else "",
        why_not_now,
        f"If all goes as expected, my plan never has you {words.choice(unplanned)}." if unplanned else "",
    )
