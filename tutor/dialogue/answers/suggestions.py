"""Follow-up questions about a scene."""

from tutor.dialogue.scene import Scene
from tutor.language.wording import suggestions
from tutor.language.wording.suggestions import *  # noqa: F403


def why_not(scene: Scene) -> str:  # type: ignore[no-redef]
    return suggestions.why_not(scene.words, scene.ranking)


def what_if(scene: Scene) -> str:  # type: ignore[no-redef]
    return suggestions.what_if(scene.words, scene.state, scene.relevance if scene.knows_relevance else ())
