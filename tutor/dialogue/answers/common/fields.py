"""Fields of the JSON reply that several answers give."""

from typing import Any

from tutor.dialogue.scene import Scene
from tutor.explain.comparison import Comparison
from tutor.explain.neighbours import circumstances


def comparison_fields(comparison: Comparison) -> dict[str, Any]:
    return {
        "actions": comparison.domain.names(comparison.ours.choice),
        "other": comparison.domain.names(comparison.theirs.choice),
        "gap": comparison.gap,
        "differences": comparison.differences,
        "decisive": comparison.decisive,
    }


def relevance_fields(scene: Scene) -> dict[str, float]:
    """A variable with no other value to try scores 0."""
    scores = {each.column: each.score for each in scene.relevance if each.score}
    return {
        scene.domain.variables[at].name: scores.get(at, 0.0) for at in (*scores, *circumstances(scene.domain))
    }
