"""What is shown beside the chat."""

from math import prod

from tutor.dialogue.position import Position
from tutor.dialogue.reply import Reading, View
from tutor.dialogue.scene import Scene, Scenes
from tutor.explain.graduation import is_degree
from tutor.explain.turning_points import SMALL_GRID
from tutor.language import charts, courses
from tutor.language.preferences import describe
from tutor.language.request import Request


def view(scenes: Scenes, position: Position) -> View:
    where = position.where
    scene, real = scenes.at(where.place), scenes.at(where.real)
    words, state = scene.words, scene.state
    # In a large model the relevant variable is costly, so it is lit only once a question has needed it.
    is_small = prod(len(column.values) for column in scene.domain.columns) <= SMALL_GRID
    ranked = scene.telling if not scene.ended and (is_small or scene.knows_relevance) else []
    relevant = next((each.column for each in ranked if each.score), None)
    readings = (
        Reading(
            variable.name,
            words.column(at),
            words.value(at, state[at]),
            at == relevant,
            state[at] != real.state[at],
        )
        for at, variable in enumerate(scene.domain.variables)
    )
    return View(
        title=scene.domain.title or scene.domain.source,
        progress=courses.term(words, state) if is_degree(scene.domain) else words.progress(state),
        readings=tuple(readings),
        choices=charts.choice_bars(words, scene.ranking, scene.ranking.options[: charts.MOST_BARS]),
        schematic=charts.schematic(words, state, relevant),
        supposing=where.supposing,
        preferences=tuple(describe(scenes.words, each) for each in where.place.preferences),
        level=position.level,
        ended=scene.ended,
    )


def about_a_row(scene: Scene, text: str) -> Request | None:
    """A simulated plan is shown as a change to the best one. A question that quotes it means that plan."""
    if scene.ranking.exact:
        return None
    shown = scene.ranking.options[: charts.MOST_BARS]
    rows = charts.choice_bars(scene.words, scene.ranking, shown).rows
    quoted = (option for option, row in zip(shown, rows, strict=True) if text == f"why not {row.label}?")
    return next(
        (Request("why_not", "alone", tuple(scene.domain.names(each.choice))) for each in quoted), None
    )
