"""Fields of the JSON reply that several answers give."""

from typing import Any

from tutor.dialogue.scene import Scene
from tutor.explain.comparison import Comparison


def comparison_fields(comparison: Comparison) -> dict[str, Any]:
    return {
        "actions": comparison.domain.names(comparison.ours.choice),
        "other": comparison.domain.names(comparison.theirs.choice),
        "gap": comparison.gap,
        "differences": comparison.differences,
        "decisive": comparison.decisive,
    }


def relevance_fields(scene: Scene) -> dict[str, float]:
    return {scene.domain.variables[each.column].name: each.score for each in scene.relevance}
