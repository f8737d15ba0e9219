"""`plan`: the likely path step by step, and what to do at its main risk."""

from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.common.advised import outlook
from tutor.dialogue.answers.common.layers import figure_layers, frames_layer
from tutor.dialogue.answers.exchange import Answer, Exchange
from tutor.dialogue.scene import Scene
from tutor.explain.path import Leg
from tutor.language.grammar import paragraph
from tutor.language.wording import plans

_MOST_TAUGHT = 8


def plan(exchange: Exchange) -> Answer:
    scene, words = exchange.scene, exchange.words
    named = scene.planner.best_among(scene.state, exchange.actions) if exchange.actions else None
    first = named if named and named in scene.valued else scene.best
    path, is_advised = scene.path(first.choice), first.choice == scene.best.choice
    expected = outlook(scene) if is_advised else ""
    caveat = exchange.rates_caveat() if expected else ""
    closing = paragraph(plans.ending(words, path), expected, plans.main_risk(words, path), caveat)
    actions = dict.fromkeys(at for leg in path.legs for at in leg.choice)
    return Answer(
        [*plans.timeline(words, path, is_advised), *filter(None, [closing])],
        [ask.what_if(scene), "how long will it take?" if path.ending == "ends" else "", ask.DO_IT, ask.WHY],
        [
            frames_layer(words, [*map(words.action_topic, actions)][:_MOST_TAUGHT]),
            *figure_layers(exchange)[:1],
        ],
        extras=lambda: {"plan": [_fields(scene, leg) for leg in path.legs]},
    )


def _fields(scene: Scene, leg: Leg) -> dict[str, object]:
    return {"state": scene.domain.values(leg.state), "actions": scene.domain.names(leg.choice)}
