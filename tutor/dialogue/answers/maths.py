"""`maths`: the Bellman backup, the value with few steps to go, and the policy."""

from collections import Counter

from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.common.layers import layer
from tutor.dialogue.answers.exchange import Answer, CannotAnswerError, Exchange
from tutor.dialogue.scene import Scene
from tutor.explain.backup import Backup, backup, stages
from tutor.explain.effects import changes
from tutor.explain.obstacles import obstacle
from tutor.explain.policy_map import policy_map
from tutor.explain.policy_rules import policy
from tutor.language import figures
from tutor.language.blocks import Block, Table
from tutor.language.grammar import amount, paragraph
from tutor.language.maps import drawn_map
from tutor.language.obstacles import refusal
from tutor.planning.interface import Option

STAGES = "show the value with 1, 2, 3 steps to go"
POLICY = "show the policy"
CALCULATION = "show the calculation"

_MOST_SUCCESSORS = 10
_MOST_STAGES = 30
_USUAL_STAGES = 5
_ROWS_AT_FIRST = 20
_MOST_ROWS = 400
_MOST_POLICY_COLUMNS = 6


def maths(exchange: Exchange) -> Answer:
    scene, aspect = exchange.scene, exchange.request.aspect
    if not scene.ranking.exact:
        return _estimated(exchange)
    if aspect == "policy":
        return _policy(scene)
    steps = layer("stages", lambda: _stages(scene, exchange.request.steps))
    calculation = layer("backup", lambda: _calculation(scene, scene.best))
    if aspect == "stages":
        return Answer(
            steps(())[0], [CALCULATION, POLICY, "what if the discount were 0.5?"], [calculation], ["stages"]
        )
    asked = exchange.actions
    option = scene.planner.best_among(scene.state, asked) if asked else scene.best
    if option is None:
        raise CannotAnswerError(refusal(scene.words, scene.state, obstacle(scene.domain, scene.state, asked)))
    return Answer(_calculation(scene, option), [STAGES, POLICY, ask.OPTIONS], [steps])


def _estimated(exchange: Exchange) -> Answer:
    scene, best = exchange.scene, exchange.scene.best
    value = amount(figures.number(best.value, 3), "point") + figures.give_or_take(best.margin)
    text = (
        "This problem has too many situations to work through, so there is no exact calculation or full "
        f"policy to show. I simulated {amount(len(scene.ranking.options), 'plan')} on the same random "
        "events, "
        f"each followed by a rule of thumb. The best averaged {value}."
    )
    return Answer([text], [ask.OPTIONS, ask.PLAN, ask.SURE])


def _calculation(scene: Scene, option: Option) -> list[Block]:
    words = scene.words
    what = words.choice(option.choice)
    if option not in scene.valued:
        return [f"If you {what}, you risk never reaching the end, so it has no value to calculate."]
    found = backup(scene.planner, scene.state, option)
    formula = "A choice's value is its reward now, plus the discount × the average value of what comes next."
    if found is None:
        return [f"{formula} If you {what}, there are too many next situations to list."]
    reward, future, value = (figures.number(each, 4) for each in (found.reward, found.future, found.value))
    return [
        f"{formula} If you {what}:",
        _successor_table(scene, found),
        f"Value = {reward} + {figures.number(scene.domain.discount, 6)} × {future} = {value}",
    ]


def _successor_table(scene: Scene, found: Backup) -> Table:
    def row(name: str, probability: float, product: float) -> tuple[str, ...]:
        return name, *(figures.number(each, 4) for each in (probability, product / probability, product))

    rows = [
        row(
            scene.words.facts(changes(scene.domain, scene.state, term.state), most=4) or "no change",
            term.probability,
            term.probability * term.value,
        )
        for term in found.terms[:_MOST_SUCCESSORS]
    ]
    if rest := found.terms[_MOST_SUCCESSORS:]:
        total = sum(term.probability * term.value for term in rest)
        rows.append(row(amount(len(rest), "other"), sum(term.probability for term in rest), total))
    rows.append(("Sum", "1", "", figures.number(found.future, 4)))
    return Table(("What changes", "Chance", "Value", "Chance × value"), tuple(rows))


def _stages(scene: Scene, asked: int | None) -> list[Block]:
    words, horizon = scene.words, scene.domain.horizon
    left = None if horizon is None else horizon - scene.state[-1]
    count = min(max(asked or 0, _USUAL_STAGES), _MOST_STAGES, left or _MOST_STAGES)
    rankings = {str(at): each for at, each in enumerate(stages(scene.domain, scene.state, count), 1)}
    if left != count:
        rankings["no limit" if left is None else str(left)] = scene.ranking
    texts = figures.numbers(*(each.value for each in rankings.values()), digits=4)
    rows = (
        (name, text, words.choice(ranking.options[0].choice))
        for (name, ranking), text in zip(rankings.items(), texts, strict=True)
    )
    heading = f"The value of this situation, by how many {words.steps} there are to go:"
    return [heading, Table(("To go", "Value", "Best first choice"), tuple(rows))]


def _policy(scene: Scene) -> Answer:
    words, follow_ups = scene.words, [CALCULATION, STAGES, ask.WHEN]
    if grid := policy_map(scene.planner, scene.state):
        return Answer(drawn_map(words, scene.state, grid), follow_ups)
    known = policy(scene.planner, scene.state)
    scope = amount(len(known.choices), "situation") + ("" if known.whole else " that can arise from here")
    varying = [at for at in range(known.states.shape[1]) if len(set(known.states[:, at].tolist())) > 1]

    def table(first: int, last: int) -> Table:
        pairs = zip(known.states[first:last].tolist(), known.choices[first:last], strict=True)
        if len(varying) > _MOST_POLICY_COLUMNS:
            rows = (
                (words.facts(changes(scene.domain, scene.state, each), most=4) or "none", words.choice(c))
                for each, c in pairs
            )
            return Table(("Changes from now", "Best choice"), tuple(rows))
        cells = (
            (*(words.value(at, each[at]) for at in varying), words.choice(choice)) for each, choice in pairs
        )
        return Table((*map(words.column, varying), "best choice"), tuple(cells))

    if len(known.choices) <= _ROWS_AT_FIRST:
        return Answer(
            [f"The policy gives the best choice in each of the {scope}:", table(0, _ROWS_AT_FIRST)],
            follow_ups,
        )
    counts = Counter(known.choices).most_common(_MOST_SUCCESSORS)
    summary = Table(
        ("Best choice", "Situations"), tuple((words.choice(choice), f"{n:,}") for choice, n in counts)
    )
    listed = "Every situation:" if len(known.choices) <= _MOST_ROWS else f"The first {_MOST_ROWS} situations:"
    return Answer(
        [
            paragraph(
                f"The policy gives the best choice in each of the {scope}.",
                "Ask for more detail to list them.",
            ),
            summary,
        ],
        [ask.MORE, *follow_ups],
        [layer("policy", lambda: [listed, table(0, _MOST_ROWS)])],
    )
