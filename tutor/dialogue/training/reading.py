"""A trainee's line: a pick from the menu, one of the trainer's own commands, or an ordinary question."""

import re

from tutor.dialogue.conversation import Conversation
from tutor.dialogue.training.drill import Drill
from tutor.dialogue.training.menu import Menu
from tutor.language.request import Request
from tutor.language.request.changes import Act
from tutor.language.request.decision import Why, WhyNot
from tutor.language.request.outlook import WhatIf
from tutor.language.request.talk import Coach, SmallTalk

_COMMANDS: dict[str, str] = {
    "retry": r"(re-?try|redo|try)( (it|that|this|the))?( (step|decision|one))?( again)?|again",
    "next": r"skip|((give me|play|start) )?((the|a) )?(next|new|another)"
    r"( (episode|situation|one|exercise|round|scenario))?",
    "progress": r"((show|what is|whats|how is|hows) )?(me )?(my )?(progress|mastery|stats|score)"
    r"|how am i doing|(what|where) am i (weak|bad|good)(est)?( at)?",
    "debrief": r"debrief( me)?|give up|how did i do|(end|finish|stop) (the |this )?(episode|round)",
    "answer": r"(tell|show|give) me( (anyway|the answer|the solution))?"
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


def read(talk: Conversation, drill: Drill, text: str) -> list[Request]:
    """None at all for a number that is not on the menu."""
    line = _POLITENESS.sub("", " ".join(re.findall(r"[\w-]+", re.sub("['’]", "", text.lower()))))
    if _NUMBERS.fullmatch(line) and not talk.position.readings:
        real = talk.scene_at(talk.position.where.real)
        move = None if drill.over else Menu.at(real).picked([int(each) for each in re.findall(r"\d+", line)])
        return [move] if move else []
    for command, pattern in _COMMANDS.items():
        if re.fullmatch(pattern, line):
            return [Coach(command)]  # type: ignore[arg-type]
    requests = talk.read(text, hidden=drill.is_hiding, training=True)
    if requests == [SmallTalk("yes")] and drill.attempt.held:
        return [Coach("answer")]
    return [_from_a_trainee(request, text.lower()) for request in requests]


def _from_a_trainee(request: Request, text: str) -> Request:
    """In a chat, to name an action is to ask about it. A trainee is making a move, or weighing one."""
    if not isinstance(request, Why | WhyNot) or not request.actions or _LOOKING_BACK.search(text):
        return request
    is_move = not (getattr(request, "rivals", ()) or getattr(request, "without", ()) or _ASKING.search(text))
    return Act(request.actions) if is_move else WhatIf(actions=request.actions)
