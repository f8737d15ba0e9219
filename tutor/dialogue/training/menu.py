"""The choices as the trainee sees them: in the file's order, which gives nothing away."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tutor.dialogue.scene import Scene
from tutor.explain.obstacles import allowed
from tutor.language import coaching
from tutor.language.blocks import Bar, Bars
from tutor.language.request import Intent, Request
from tutor.model.variables import Choice

_MOST_COMBINATIONS = 6


@dataclass(frozen=True)
class Menu:
    scene: Scene
    entries: list[Choice]
    combinable: bool  # the entries are single actions, to be taken several at a time

    @staticmethod
    def at(scene: Scene) -> "Menu":
        ranking = scene.ranking
        choices = sorted((option.choice for option in ranking.options), key=lambda each: (len(each), each))
        if ranking.exact and (scene.domain.rules.most == 1 or len(choices) <= _MOST_COMBINATIONS):
            return Menu(scene, choices, False)
        return Menu(scene, [(at,) for at in allowed(scene.domain, scene.state)], scene.domain.rules.most > 1)

    def question(self) -> str:
        return coaching.question(self.scene.words, self.entries, self.combinable)

    def bars(self) -> Bars:
        return Bars(
            tuple(Bar(self.scene.words.brief(entry), 0.0, "") for entry in self.entries), numbered=True
        )

    def picked(self, numbers: Sequence[int]) -> Request | None:
        """The move that these entries make, if there are such."""
        if not all(1 <= number <= len(self.entries) for number in numbers):
            return None
        # Entries that read alike, such as two free electives, must be taken in their order.
        wanted = Counter(self.scene.words.brief(self.entries[number - 1]) for number in set(numbers))
        actions: list[int] = []
        for entry in self.entries if self.combinable else [self.entries[number - 1] for number in numbers]:
            if wanted[label := self.scene.words.brief(entry)]:
                wanted[label] -= 1
                actions += entry
        return about(self.scene.domain.names(tuple(sorted(set(actions)))), "act")


def about(actions: Sequence[str], intent: Intent) -> Request:
    """A request that names a whole choice, which may be the empty one."""
    return Request(intent, "" if actions else "nothing", tuple(actions))
