"""What is shown beside the chat."""

from tutor.dialogue.position import Position
from tutor.dialogue.reply import Reading, View
from tutor.dialogue.scene import Scene, Scenes
from tutor.explain.turning_points import is_small
from tutor.language.request import Request
from tutor.language.request.decision import WhyNot
from tutor.language.wording import charts
from tutor.language.wording.preferences import describe


def view(scenes: Scenes, position: Position) -> View:
    where = position.where
    scene, really = scenes.at(where.place), dict(where.real.values)
    words, state = scene.words, scene.state
    # In a large model the relevant variable is costly, so it is lit only once a question has needed it.
    is_cheap = is_small(scene.domain) or scene.knows_relevance
    relevant = scene.relevant if is_cheap and scene.ranking.options else None
    readings = (
        Reading(
            variable.name,
            words.column(at),
            words.value(at, state[at]),
            at == relevant,
            really.get(variable.name) != variable.values[state[at]],
        )
        for at, variable in enumerate(scene.domain.variables)
    )
    return View(
        title=scene.domain.title or scene.domain.source,
        progress=words.progress(state),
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
    for option in scene.ranking.options[: charts.MOST_BARS]:
        if text == f"why not {charts.choice_label(scene.words, scene.ranking, option.choice)}?":
            return WhyNot(tuple(scene.domain.names(option.choice)), only=True)
    return None
