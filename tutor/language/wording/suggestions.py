"""Follow-up questions, in forms that are always understood."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tutor.explain.effects import own_action
from tutor.explain.relevance import Relevance
from tutor.language.words import Words, only_in
from tutor.model.variables import State

if TYPE_CHECKING:
    from tutor.planning.interface import Ranking

WHY = "why?"
MORE = "more detail"
PROVE = "prove it"
ADVICE = "what should I do?"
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


def why_not(words: Words, ranking: "Ranking") -> str:
    """About the nearest other choice."""
    for other in sorted(ranking.options[1:], key=lambda option: option.tied):
        if added := only_in(other.choice, ranking.options[0].choice):
            return f"why not {words.action(added[0])}?"
    return ""


def what_if(words: Words, state: State, ranked: Sequence[Relevance]) -> str:
    """About the most relevant variable that is not simply an action's result."""
    for each in ranked:
        if each.score and own_action(words.domain, each.column) is None:
            return supposing(
                words, each.column, each.worst if each.worst != state[each.column] else each.best
            )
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
