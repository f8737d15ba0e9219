"""A trainee's line: a pick from the menu, or anything that can be said in a chat."""

import re

from tutor.dialogue.conversation import Conversation
from tutor.dialogue.training.drill import Drill
from tutor.dialogue.training.menu import Menu
from tutor.language.request import Request
from tutor.language.request.talk import Coach, SmallTalk

_NUMBERS = re.compile(r"((option|number|choice|take|do|pick|choose) )?\d{1,2}(( and)? \d{1,2})*")


def read(talk: Conversation, drill: Drill, text: str) -> list[Request]:
    """None at all for a number that is not on the menu."""
    line = " ".join(re.findall(r"[\w-]+", text.lower()))
    menu = None if drill.over else Menu.at(talk.scene_at(talk.position.where.real))
    if _NUMBERS.fullmatch(line) and not talk.position.readings:
        move = menu and menu.picked([int(each) for each in re.findall(r"\d+", line)])
        return [move] if move else []
    if move := menu and menu.named(text.strip(" .")):
        return [move]
    requests = talk.read(text, hidden=drill.is_hiding, training=True)
    return [Coach("answer")] if requests == [SmallTalk("yes")] and drill.attempt.held else requests
