"""What a front end talks to: a conversation, a stored conversation or the trainer."""

from typing import Protocol

from tutor.dialogue.reply import Reply, View
from tutor.model.domain import Domain


class Chat(Protocol):
    @property
    def domain(self) -> Domain: ...

    def opening(self) -> Reply:
        """What is said before the first question."""

    def ask(self, text: str) -> Reply:
        """Answer a line. If it is cancelled, nothing has changed."""

    def view(self) -> View: ...

    def completions(self) -> list[str]:
        """The domain's names, as a user would type them."""
