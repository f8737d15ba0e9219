"""A tutor that explains the recommendations of a Markov decision process."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tutor.errors import TutorError
from tutor.loading import load

if TYPE_CHECKING:
    from tutor.dialogue.conversation import Conversation
    from tutor.importers.arrays import from_arrays
    from tutor.importers.gym import from_gymnasium
    from tutor.ui.launch import chat

__all__ = ["Conversation", "TutorError", "chat", "from_arrays", "from_gymnasium", "load"]

# Imported on first use, so that the app can paint before numpy has loaded.
_HOMES = {
    "Conversation": "tutor.dialogue.conversation",
    "from_arrays": "tutor.importers.arrays",
    "from_gymnasium": "tutor.importers.gym",
    "chat": "tutor.ui.launch",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tutor' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
