"""A trainee's line: a pick from the menu, one of the trainer's own commands, or an ordinary question."""

import re
from dataclasses import replace
from typing import Literal

from tutor.dialogue.bridge import to_legacy
from tutor.dialogue.conversation import Conversation
from tutor.dialogue.training.drill import Drill
from tutor.dialogue.training.menu import Menu
from tutor.language.legacy import Request

Command = Literal["retry", "next", "progress", "debrief", "tell me anyway", "no such number"]

_COMMANDS: dict[Command, str] = {
    "retry": r"(re-?try|redo|try)( (it|that|this|the))?( (step|decision|one))?( again)?|again",
    "next": r"skip|((give me|play|start) )?((the|a) )?(next|new|another)"
    r"( (episode|situation|one|exercise|round|scenario))?",
    "progress": r"((show|what is|whats|how is|hows) )?(me )?(my )?(progress|mastery|stats|score)"
    r"|how am i doing|(what|where) am i (weak|bad|good)(est)?( at)?",
    "debrief": r"debrief( me)?|give up|how did i do|(end|finish|stop) (the |this )?(episode|round)",
    "tell me anyway": r"(tell|show|give) me( (anyway|the answer|the solution))?"
    r"|((show|what is|whats) )?(the )?(answer|solution)",
}
_NUMBERS = re.compile(r"((option|number|choice|take|do|pick|choose) )?\d{1,2}(( and)? \d{1,2})*")
_LOOKING_BACK = re.compile(r"\b(why|y|how come|was|wasn.?t|were|did|had|have|wrong|explain)\b")
_ASKING = re.compile(
    r"\?|\b(what|how|which|about|or|vs|versus|compare|not|don.?t|is|are|(should|can|could|shall) (i|we))\b"
)
_POLITENESS = re.compile(
    r"^((ok|okay|please|yes|lets|let me|can i|can you|i want to|id like to|i) )+| please$"
)


def read(talk: Conversation, drill: Drill, text: str) -> list[Request | Command]:
    line = _POLITENESS.sub("", " ".join(re.findall(r"[\w-]+", re.sub("['’]", "", text.lower()))))
    if _NUMBERS.fullmatch(line) and not talk.position.readings:
        real = talk.scene_at(talk.position.where.real)
        move = None if drill.over else Menu.at(real).picked([int(each) for each in re.findall(r"\d+", line)])
        return [move or "no such number"]
    if line == "yes" and drill.attempt.held:
        return ["tell me anyway"]
    for command, pattern in _COMMANDS.items():
        if re.fullmatch(pattern, line):
            return [command]
    return [
        _from_a_trainee(to_legacy(request), text.lower())
        for request in talk.read(text, hidden=drill.is_hiding)
    ]


def _from_a_trainee(request: Request, text: str) -> Request:
    """In a chat, to name an action is to ask about it. A trainee is making a move, or weighing one."""
    if request.intent not in ("why", "why_not") or not request.actions or _LOOKING_BACK.search(text):
        return request
    is_move = not (request.rivals or request.without or _ASKING.search(text))
    return replace(request, intent="act" if is_move else "what_if", aspect="")
