"""The choices as the trainee sees them: in the file's order, which gives nothing away."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tutor.dialogue.scene import Scene
from tutor.explain.obstacles import allowed
from tutor.language.blocks import Bars
from tutor.language.request.changes import Act
from tutor.language.request.decision import WhyNot
from tutor.language.wording import coaching
from tutor.language.wording.coaching_menu import MenuItem
from tutor.model.rules import Rules
from tutor.model.variables import Choice

_MOST_COMBINATIONS = 6
_MOST_NAMED = 500
_HIGHEST_NUMBER = 99  # a longer number is read as a name, such as a course's


@dataclass(frozen=True)
class Menu:
    scene: Scene
    entries: dict[int, Choice]  # by the number that picks each
    combinable: bool  # the entries are single actions, to be taken several at a time

    @staticmethod
    def at(scene: Scene) -> "Menu":
        ranking, rules = scene.ranking, scene.domain.rules
        choices = sorted((option.choice for option in ranking.options), key=lambda each: (len(each), each))
        is_whole = ranking.exact and (rules.most == 1 or len(choices) <= _MOST_COMBINATIONS)
        if not is_whole:
            nothing = [()] if rules.most == 1 and () in choices else []
            choices = [*nothing, *((at,) for at in allowed(scene.domain, scene.state))]
        fixed = {number: each for number, each in _fixed_numbers(rules).items() if each in choices}
        return Menu(scene, fixed or dict(enumerate(choices, 1)), not is_whole and rules.most > 1)

    def question(self, compact: bool = False) -> str:
        return coaching.question(self.scene.words, self.entries, self.combinable, compact)

    def bars(self) -> Bars:
        brief = self.scene.words.brief
        return Bars(
            tuple(MenuItem(brief(entry), 0.0, "", number=number) for number, entry in self.entries.items()),
            numbered=True,
        )

    def named(self, line: str) -> Act | None:
        """The move that a line makes, if it is a choice just as the tutor words it."""
        words = self.scene.words
        for option in self.scene.ranking.options[:_MOST_NAMED]:
            if line.casefold() in (
                words.choice(option.choice).casefold(),
                words.brief(option.choice).casefold(),
            ):
                names = self.scene.domain.names(option.choice)
                return Act(tuple(names), nothing=not names)
        return None

    def picked(self, numbers: Sequence[int]) -> Act | None:
        """The move that these numbers make, if there is one. It may not be allowed now."""
        known, brief = _fixed_numbers(self.scene.domain.rules) | self.entries, self.scene.words.brief
        if not all(number in known for number in numbers):
            return None
        chosen = [known[number] for number in set(numbers)]
        # Entries that read alike, such as two free electives, must be taken in their order.
        wanted = Counter(map(brief, chosen))
        actions: list[int] = []
        for entry in self.entries.values() if self.combinable else chosen:
            if wanted[label := brief(entry)]:
                wanted[label] -= 1
                actions += entry
        names = self.scene.domain.names(tuple(sorted(set(actions))))
        return Act(tuple(names), nothing=not names)


def _fixed_numbers(rules: Rules) -> dict[int, Choice]:
    """Where a move is one action, each keeps its number, or habit would pick whatever had moved up."""
    if rules.most > 1 or len(rules.actions) >= _HIGHEST_NUMBER:
        return {}
    nothing: list[Choice] = [] if rules.fewest else [()]
    return dict(enumerate([*nothing, *((at,) for at in range(len(rules.actions)))], 1))


def why_not_just(actions: Sequence[str]) -> WhyNot:
    """About the choice as it was made: a plain "why not?" would fill it up with the best company."""
    return WhyNot(tuple(actions), only=bool(actions), nothing=not actions)
