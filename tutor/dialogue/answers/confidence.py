"""`confidence`: how firm the advice is, and where its figures come from."""

from typing import Any

from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.common.layers import figure_layers, layer
from tutor.dialogue.answers.exchange import Answer, Exchange
from tutor.dialogue.scene import Scene
from tutor.explain.effects import decided_by
from tutor.language.blocks import Block
from tutor.language.grammar import amount, bullets, paragraph
from tutor.language.wording import advice, figures
from tutor.language.wording.conditions import UNSPEAKABLE, describe
from tutor.model.expression import TRUE
from tutor.planning import posterior
from tutor.planning.posterior import Confidence, Evidence

_MOST_RIVALS = 3
_MOST_SOURCES = 4
_VERDICTS = ((0.95, "Quite sure, as far as the data go."), (0.75, "Fairly sure."), (0.0, "Not very sure."))
_PARTLY_ASSUMED = "The rewards, and any probability with no sample behind it, are the author's assumptions."
_ALL_ASSUMED = "No recorded observations bear on this: the figures are the assumptions of the model's author."


def confidence(exchange: Exchange) -> Answer:
    scene = exchange.scene
    rivals = [option.choice for option in scene.valued if not option.tied][:_MOST_RIVALS]
    found = posterior.confidence(scene.planner, scene.state, [scene.best.choice, *rivals]) if rivals else None
    evidence = _own_first(scene, found.evidence) if found else ()
    blocks: list[Block] = [
        paragraph(_redrawn(found) if found else "", _margin(scene), exchange.caveat(points=True))
    ]
    if evidence:
        blocks.append(_sources(scene, "The deciding figures rest on:", evidence[:_MOST_SOURCES]))
    blocks.append(_assumptions(exchange, has_data=bool(evidence)))
    rest = evidence[_MOST_SOURCES:]
    return Answer(
        blocks,
        [ask.MORE, ask.WHEN, "prove it" if scene.ranking.exact and rivals else ask.OPTIONS],
        [
            layer("sources", lambda: [_sources(scene, "The other measured figures:", rest)] if rest else []),
            *figure_layers(exchange),
        ],
        extras=lambda: {"confidence": _fields(scene, found)},
    )


def _own_first(scene: Scene, evidence: tuple[Evidence, ...]) -> tuple[Evidence, ...]:
    """What is known of the actions in question is expected first, and then what sways the choice most."""
    in_question = {*scene.best.choice, *(scene.rival.choice if scene.rival else ())}
    return tuple(sorted(evidence, key=lambda each: _action(scene, each) not in in_question))


def _action(scene: Scene, evidence: Evidence) -> int | None:
    is_draw = evidence.name not in scene.domain.column_at
    return decided_by(scene.domain, evidence.name) if is_draw else evidence.action


def _margin(scene: Scene) -> str:
    words, ranking, rival = scene.words, scene.ranking, scene.rival
    ties = advice.ties(words, ranking)
    if rival is None:
        return paragraph(advice.recommendation(words, ranking), ties, advice.unopposed(ranking))
    gap = figures.points(ranking.value - rival.value) + figures.give_or_take(rival.gap_margin)
    runner_up = f"the next best choice, which is to {words.instead(rival.choice, scene.best.choice)}"
    size = figures.number(ranking.value, 3)
    return paragraph(f"My choice scores {size}, {gap} more than {runner_up}.", ties)


def _redrawn(found: Confidence) -> str:
    verdict = next(text for least, text in _VERDICTS if found.ahead >= least)
    ahead = round(found.ahead * found.redraws)
    share = f"all {found.redraws:,}" if ahead == found.redraws else f"{ahead:,} of the {found.redraws:,}"
    return (
        f"{verdict} I redrew the measured probabilities within what their samples allow, keeping the later "
        f"choices fixed, and my choice stayed ahead of its closest rivals in {share} redraws."
    )


def _sources(scene: Scene, heading: str, evidence: tuple[Evidence, ...]) -> str:
    return bullets(
        heading, (f"{_subject(scene, each)}: {amount(each.observed, 'observation')}" for each in evidence)
    )


def _subject(scene: Scene, evidence: Evidence) -> str:
    words, domain = scene.words, scene.domain
    action = _action(scene, evidence)
    if action is not None and (taken := words.courses((action,))):
        return f"grades in {taken[0].label}"
    name = words.named("variables", evidence.name)
    subject = f"how {name} changes" if evidence.name in domain.column_at else f"how {name} turns out"
    if action is not None:
        subject += f" when you {words.action(action)}"
    given = "" if evidence.case.condition is TRUE else describe(words, evidence.case.condition)
    return subject if given in ("", UNSPEAKABLE) else f"{subject}, starting with {given}"


def _assumptions(exchange: Exchange, has_data: bool) -> str:
    curriculum, source = exchange.scene.domain.curriculum, ""
    if has_data and curriculum and curriculum.rates_from:
        source = f"Measured pass rates come from {curriculum.rates_from}."
    return paragraph(source, _PARTLY_ASSUMED if has_data else _ALL_ASSUMED, exchange.rates_caveat())


def _fields(scene: Scene, found: Confidence | None) -> dict[str, Any]:
    return {
        "margin": scene.ranking.value - scene.rival.value if scene.rival else None,
        "ahead": found.ahead if found else None,
        "redraws": found.redraws if found else 0,
        "samples": [
            {"name": each.name, "observed": each.observed} for each in (found.evidence if found else ())
        ],
    }
