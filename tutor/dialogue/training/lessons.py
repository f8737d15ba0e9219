"""The lesson of a mistake, kept short enough to share a screen with the next question."""

import math
from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate

from tutor.dialogue.conversation import Conversation
from tutor.dialogue.position import Position
from tutor.dialogue.scene import Scene
from tutor.dialogue.training.drill import Drill, Said
from tutor.dialogue.training.menu import why_not_just
from tutor.language.blocks import Diagram
from tutor.language.grammar import paragraph
from tutor.language.legacy import Request
from tutor.language.wording import advice, charts, coaching, teaching
from tutor.language.wording.teaching import Line
from tutor.model.variables import Choice

_FRAME_CHARACTERS = 440  # frames beyond these wait for "more detail"


def lit(scene: Scene) -> str:
    column = scene.relevant
    return "" if column is None else scene.domain.columns[column].name


def explained(talk: Conversation, drill: Drill, before: Position, headline: str) -> Said:
    exchange, decision = talk.exchange(Request("why"), before), drill.decisions[-1]
    scene, why = exchange.scene, ""
    best, choice = scene.best.choice, scene.domain.choice(decision.taken)
    if math.isfinite(decision.verdict.loss):
        reasons = coaching.reasons_against(scene.words, scene.comparison(best, choice))
        why = paragraph(reasons, exchange.caveat(points=True))
    missed = tuple(at for at in best if at not in choice)
    frames, told = _frames(scene, missed, before.level, drill.taught)
    talk.position = replace(talk.position, notes=(*before.notes, *exchange.noted))
    subject, taught = why_not_just(decision.taken), tuple(dict.fromkeys([*drill.taught, *told]))
    drill = replace(
        drill,
        before=replace(before, subject=subject, last=subject, told=taught),
        taught=taught,
        attempt=replace(drill.attempt, lit=lit(scene)),
    )
    return Said(drill, [paragraph(headline, why), *frames, *filter(None, [_schematic(scene)])])


def _frames(scene: Scene, missed: Choice, level: str, taught: Iterable[str]) -> tuple[list[str], list[str]]:
    """The text and its keys. An episode repeats only the own frames of the action and the variable."""
    words, column = scene.words, scene.relevant
    action = teaching.action_lesson(words, missed, level)
    variable = [] if column is None else teaching.variable_lesson(words, column, level)
    most = advice.most_relevant(words, scene.relevance) if len(scene.relevance) > 1 else ""
    old = set(taught) - {line.key for line in (*action[:1], *variable[:1])}
    # A link between frames has no key of its own, and is given one so that it too is told once.
    lines = [replace(line, key=line.key or line.text) for line in (*action, Line(most), *variable)]
    kept = _nearest(lines)
    return teaching.fitted([[line for line in lines if line in kept]], old - {most})


def _nearest(lines: Iterable[Line]) -> list[Line]:
    """The own frames, and as many of the next nearest as there is room for."""
    ordered = sorted(lines, key=lambda line: line.priority)
    totals = zip(ordered, accumulate(len(line.text) for line in ordered), strict=True)
    return [line for line, total in totals if line.priority <= 1 or total <= _FRAME_CHARACTERS]


def _schematic(scene: Scene) -> Diagram | None:
    whole = charts.schematic(scene.words, scene.state, scene.relevant)
    return whole and charts.lit_part(whole)
