"""The lesson of a mistake, kept short enough to share a screen with the next question."""

import math
from dataclasses import replace

from tutor.dialogue.answers.why_not import against
from tutor.dialogue.conversation import Conversation
from tutor.dialogue.position import Position
from tutor.dialogue.scene import Scene
from tutor.dialogue.training.drill import Drill, Said
from tutor.dialogue.training.menu import why_not_just
from tutor.explain.cause import Contest
from tutor.language.blocks import Diagram
from tutor.language.wording import charts, coaching, teaching
from tutor.language.wording.speech import Voice


def lit(scene: Scene) -> str:
    column = scene.relevant
    return "" if column is None else scene.domain.columns[column].name


def explained(talk: Conversation, drill: Drill, before: Position, headline: str) -> Said:
    scene, decision = talk.scene_at(before.where.real), drill.decisions[-1]
    taken = scene.planner.option(scene.state, scene.domain.choice(decision.taken))
    argument = None
    if taken and math.isfinite(taken.value):
        argument = against(scene, scene.best, taken, Contest(scene.best.choice))
    voice = Voice(scene.words, before.level, noted_before=talk.position.notes)
    blocks, told = coaching.correction(headline, argument, scene.relevance, voice, drill.taught)
    talk.position = replace(talk.position, notes=(*talk.position.notes, *voice.noted))
    frames = (key for key in told if teaching.is_a_frame(key))
    subject, taught = why_not_just(decision.taken), tuple(dict.fromkeys([*drill.taught, *frames]))
    drill = replace(
        drill,
        before=replace(before, subject=subject, last=subject, told=taught),
        taught=taught,
        attempt=replace(drill.attempt, lit=lit(scene)),
    )
    return Said(drill, [*blocks, *filter(None, [_schematic(scene)])])


def _schematic(scene: Scene) -> Diagram | None:
    whole = charts.schematic(scene.words, scene.state, scene.relevant)
    return whole and charts.lit_part(whole)
