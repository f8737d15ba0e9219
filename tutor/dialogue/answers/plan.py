"""`plan`: the likely path step by step, and what to do at its main risk."""

from itertools import groupby

from tutor.dialogue.answers import suggestions as ask
from tutor.dialogue.answers.common.advised import outlook
from tutor.dialogue.answers.common.layers import figure_layers, frames_layer
from tutor.dialogue.answers.exchange import Answer, Exchange
from tutor.dialogue.scene import Scene
from tutor.explain.effects import changes
from tutor.explain.graduation import is_degree
from tutor.explain.path import Leg, Path, Risk
from tutor.language import advice, courses, figures
from tutor.language.blocks import Block, Stop, Timeline
from tutor.language.grammar import capitalised, counted, paragraph
from tutor.language.words import course_names

_MOST_CHANGES = 3


def plan(exchange: Exchange) -> Answer:
    scene, words = exchange.scene, exchange.words
    named = scene.planner.best_among(scene.state, exchange.actions) if exchange.actions else None
    first = named.choice if named in scene.valued and named and named != scene.best else None
    path = scene.path(first)
    blocks: list[Block]
    if scene.domain.curriculum:
        blocks = [
            "The plan, if you pass everything:" if _all_pass(scene, path) else "A likely path:",
            _terms(scene, path),
        ]
    else:
        stops = _stops(scene, path)
        blocks = [
            "A likely path, if you follow my advice" + (" after this step:" if first else ":"),
            Timeline(stops),
        ]
    risk = _risk(scene, path, path.risk) if path.risk else ""
    expected = "" if first else outlook(scene)
    closing = paragraph(_ending(scene, path), expected, risk, exchange.rates_caveat() if expected else "")
    actions = dict.fromkeys(at for leg in path.legs for at in leg.choice)
    return Answer(
        [*blocks, *filter(None, [closing])],
        [ask.what_if(scene), "how long will it take?" if path.ending == "ends" else "", ask.DO_IT, ask.WHY],
        [frames_layer(words, [*map(words.action_topic, actions)][:8]), *figure_layers(exchange)[:1]],
        extras=lambda: {"plan": [_fields(scene, leg) for leg in path.legs]},
    )


def _fields(scene: Scene, leg: Leg) -> dict[str, object]:
    return {"state": scene.domain.values(leg.state), "actions": scene.domain.names(leg.choice)}


def _when(scene: Scene, at: int, leg: Leg) -> str:
    if is_degree(scene.domain):
        return courses.term(scene.words, leg.state)
    step = scene.domain.step(leg.state)
    return ("then" if at else "now") if step is None else f"{scene.words.step} {step + 1}"


def _stops(scene: Scene, path: Path) -> tuple[Stop, ...]:
    """A run of the same choice is one stop."""
    stops = []
    for choice, numbered in groupby(enumerate(path.legs), key=lambda pair: pair[1].choice):
        (at, first), *rest = run = list(numbered)
        result = scene.words.facts(changes(scene.domain, first.state, run[-1][1].outcome), _MOST_CHANGES)
        waits = any(leg.waits for _, leg in run)
        repeats = f", for {counted(len(run), scene.words.step)}" if rest and not waits else ""
        note = f"{'until' if waits else 'giving'} {result}" if result else ""
        stops.append(Stop(capitalised(_when(scene, at, first)), scene.words.choice(choice) + repeats, note))
    return tuple(stops)


def _all_pass(scene: Scene, path: Path) -> bool:
    return all(len(changes(scene.domain, leg.state, leg.outcome)) >= len(leg.choice) for leg in path.legs)


def _terms(scene: Scene, path: Path) -> Timeline:
    stops = []
    for at, leg in enumerate(path.legs):
        taken = scene.words.courses(leg.choice)
        load = courses.credits(sum(course.credits for course in taken)) if taken else ""
        stops.append(
            Stop(capitalised(_when(scene, at, leg)), course_names(taken) or "nothing on offer", load)
        )
    return Timeline(tuple(stops))


def _ending(scene: Scene, path: Path) -> str:
    last = path.legs[-1]
    match path.ending:
        case "ends":
            results = advice.results(scene.words, last.outcome)
            return (
                ""
                if is_degree(scene.domain)
                else f"That ends it. The result: {results}."
                if results
                else "That ends it."
            )
        case "settles":
            return "From there, things most likely stay as they are."
        case "repeats":
            return "From there the pattern repeats."
    return "It goes on from there."


def _risk(scene: Scene, path: Path, risk: Risk) -> str:
    words, leg = scene.words, path.legs[risk.leg]
    columns = [at for at, _ in changes(scene.domain, leg.outcome, risk.outcome)]
    surprise = courses.result(words, risk.outcome, columns, gerund=True)
    label = _when(scene, risk.leg, leg)
    when = {"now": "now", "then": f"later, when you {words.choice(leg.choice)}"}.get(label, f"in {label}")
    chance = ("" if risk.exact else "about ") + figures.percent(risk.chance)
    if risk.fallback is None:
        fallback = "That would end it." if scene.domain.ended(risk.outcome) else ""
    elif is_degree(scene.domain):
        failed = {at for at in leg.choice if set(scene.domain.rules.actions[at].effects) & set(columns)}
        is_at_once = failed <= set(risk.fallback)
        fallback = (
            f"You would retake it the next {words.step}."
            if is_at_once
            else (
                f"The next {words.step} you would "
                f"{words.choice(risk.fallback) if risk.fallback else 'have to wait'}."
            )
        )
    else:
        fallback = f"Then {words.choice(risk.fallback)}."
    return paragraph(f"The main risk comes {when}: {surprise} (a chance of {chance}).", fallback)
