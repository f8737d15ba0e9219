"""What stands in for the tutor in a saved conversation that can't go on."""

from dataclasses import dataclass

from tutor.dialogue.reply import Reply, View
from tutor.language.blocks import Bars


@dataclass(frozen=True)
class Archive:
    title: str
    reason: str
    domain: None = None

    def opening(self) -> Reply:
        return _reply("unknown", self.reason)

    def ask(self, text: str) -> Reply:
        return _reply("quit", "Goodbye.") if text.lower() in ("quit", "exit", "bye") else self.opening()

    def view(self) -> View:
        return View(self.title, "read only", (), Bars(()), None, ended=True)

    def completions(self) -> list[str]:
        return []


def _reply(intent: str, text: str) -> Reply:
    return Reply(intent, (text,), (), {}, None, (), None, True, ("quit",))
