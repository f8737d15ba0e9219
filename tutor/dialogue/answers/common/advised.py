"""The advice at a scene, as many answers give it."""

from tutor.degree.graduation import graduation, is_degree
from tutor.degree.wording import graduating
from tutor.dialogue.scene import Scene
from tutor.language.grammar import paragraph
from tutor.language.wording import advice


def advice_now(scene: Scene) -> str:
    """The recommendation, or the ending."""
    if scene.ended:
        return advice.ending(scene.words, scene.state)
    ties = advice.ties(scene.words, scene.ranking) if scene.ranking.exact else ""
    return paragraph(advice.recommendation(scene.words, scene.ranking), ties)


def outlook(scene: Scene, with_chance: bool = True) -> str:
    """For a degree, when the student can expect to graduate."""
    if scene.ended or not is_degree(scene.domain):
        return ""
    return graduating.outlook(
        scene.words, scene.state, graduation(scene.planner, scene.state, scene.best.choice), with_chance
    )
