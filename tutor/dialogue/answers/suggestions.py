"""Follow-up questions, in forms that are always understood."""

from collections.abc import Sequence

from tutor.dialogue.scene import Scene
from tutor.explain.effects import own_action
from tutor.language.words import Words, only_in

WHY = "why?"
MORE = "more detail"
OPTIONS = "what are my options?"
MATTERS = "what matters most?"
WHEN = "what would change the advice?"
PLAN = "what is the plan?"
SURE = "how sure are you?"
STATE = "where do things stand?"
DO_IT = "do it"
UNDO = "undo"
LEAVE = "back to the real situation"
RESTART = "start over"
HELP = "help"

_MOST = 3


def why_not(scene: Scene) -> str:
    """About the nearest other choice."""
    best, *others = scene.ranking.options
    for other in sorted(others, key=lambda option: option.tied):
        if added := only_in(other.choice, best.choice):
            return f"why not {scene.words.action(added[0])}?"
    return ""


def what_if(scene: Scene) -> str:
    """About failing a course, or else about the relevant variable, if that is known by now."""
    words, curriculum = scene.words, scene.domain.curriculum
    if curriculum:
        courses = (curriculum.by_action.get(name) for name in scene.recommended)
        return next((f"what if I fail {course.code}?" for course in courses if course and course.code), "")
    for each in scene.relevance if scene.knows_relevance else ():
        if each.score and own_action(scene.domain, each.column) is None:
            other = each.worst if each.worst != scene.state[each.column] else each.best
            return supposing(words, each.column, other)
    return ""


def supposing(words: Words, column: int, position: int) -> str:
    value = words.value(column, position)
    value = {"yes": "true", "no": "false"}.get(value, value)
    return f"what if {words.column(column)} were {value}?"


def completed(offered: Sequence[str], ended: bool, supposing: bool, can_undo: bool) -> tuple[str, ...]:
    """Two or three: the answer's own, and then some that always fit."""
    fallback = [WHY, OPTIONS, PLAN]
    if ended:
        fallback = [UNDO, STATE, RESTART] if can_undo else [HELP, STATE]
    chosen = list(dict.fromkeys(filter(None, [*offered, *fallback])))
    return (
        (*chosen[: _MOST - 1], LEAVE) if supposing and LEAVE not in chosen[:_MOST] else tuple(chosen[:_MOST])
    )
