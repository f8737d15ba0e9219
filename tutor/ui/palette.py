"""The command palette. Textual's own providers read names as markup, and ours include a domain's words."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple, Protocol, runtime_checkable

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from tutor.ui.cells import QUIET, text

MOST_HITS = 60


class Command(NamedTuple):
    name: str
    run: Callable[[], object]
    key: str = ""

    @property
    def shown(self) -> Content:
        return text(self.name) + text(f"  {self.key}", QUIET)


@runtime_checkable
class Commanding(Protocol):
    """A screen that adds to the palette."""

    def commands(self) -> Iterable[Command]: ...


class Palette(Provider):
    def _matching(self, query: str) -> Iterable[Command]:
        commands = [
            Command(
                "Switch between the light and dark themes",
                lambda: self.app.run_action("switch_theme"),
                "Ctrl+T",
            ),
            Command("Quit", self.app.exit, "Ctrl+Q"),
        ]
        if isinstance(self.screen, Commanding):
            commands[:0] = self.screen.commands()
        words = query.casefold().split()
        return islice(
            (each for each in commands if all(word in each.name.casefold() for word in words)), MOST_HITS
        )

    async def discover(self) -> Hits:
        for command in self._matching(""):
            yield DiscoveryHit(command.shown, command.run, command.name)

    async def search(self, query: str) -> Hits:
        for at, command in enumerate(self._matching(query)):
            yield Hit(1 / (1 + at), command.shown, command.run, command.name)
