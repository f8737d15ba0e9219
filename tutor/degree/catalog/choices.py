"""Requirements as expressions: when each is met, which options it still wants, and how many at once."""

import math
from collections.abc import Iterable
from statistics import median

from tutor.degree.catalog.expressions import Vocabulary, all_of, any_of, weighted
from tutor.degree.curriculum import Requirement, total_credits

Option = tuple[str, ...]


def has_sequences(requirement: Requirement) -> bool:
    return any(len(option) > 1 for option in requirement.options)


class Choices:
    def __init__(self, words: Vocabulary) -> None:
        self._words, self._entries = words, words.entries
        self.met: list[str] = []  # a define for each requirement
        self._rooms: dict[str, list[str]] = {}  # course → the defines that count the places left for it
        self._pursuits: dict[
            str, list[str]
        ] = {}  # course → the defines that hold while its sequence is pursued
        self._sequences: list[tuple[Requirement, dict[Option, str], int]] = []
        for requirement in words.programme.requirements:
            self._add(requirement)

    def wishes(self, name: str) -> list[str]:
        """The conditions under which some requirement wants the course."""
        return [*(f"{room} > 0" for room in self._rooms.get(name, ())), *self._pursuits.get(name, ())]

    def _define(self, requirement: Requirement, role: str, expression: str, label: str = "") -> str:
        return self._words.define(
            f"{requirement.label[:40]}_{role}", expression, label.format(requirement.label)
        )

    def _progress(self, requirement: Requirement, options: Iterable[Option]) -> str:
        return weighted(
            (requirement.done(option, self._entries), all_of(map(self._words.passed, option)))
            for option in options
        )

    def _add(self, requirement: Requirement) -> None:
        done = self._progress(requirement, requirement.options)
        self.met.append(
            self._define(requirement, "met", f"{done} >= {requirement.need:g}", "the {} requirement")
        )
        # Required courses will count in the end, so only the rest is open to choice.
        certain = {name for name in requirement.courses if self._entries[name].required}
        options = [option for option in requirement.options if not certain.issuperset(option)]
        if (need := requirement.need - requirement.done(certain, self._entries)) <= 0:
            return
        left = f"{need:g} - ({self._progress(requirement, options)})"
        if has_sequences(requirement):
            self._pursue_nearest(requirement, options, need, self._define(requirement, "left", left))
            return
        size = max(math.ceil(median(requirement.done(option, self._entries) for option in options)), 1)
        places = left if requirement.unit == "courses" else f"({left} + {size - 0.01:g}) // {size}"
        room = self._define(requirement, "room", f"max(0, {places})", "the courses still needed for {}")
        for (name,) in options:
            self._rooms.setdefault(name, []).append(room)

    def _pursue_nearest(
        self, requirement: Requirement, options: list[Option], need: float, left: str
    ) -> None:
        """Wants only as many sequences as are needed: those nearest to done."""
        worth = sorted(requirement.done(option, self._entries) for option in options)
        count = next((n for n in range(1, len(worth)) if sum(worth[:n]) >= need), len(worth))
        distances = [self._distance(option, at / len(options)) for at, option in enumerate(options)]
        pursuits = {}
        for option, own in zip(options, distances, strict=True):
            nearer = weighted((1, f"{other} < {own}") for other in distances if other != own)
            pursuits[option] = self._words.define(
                f"{option[0]}_pursued", f"{left} > 0 and {nearer} < {count}"
            )
            for name in option:
                self._pursuits.setdefault(name, []).append(pursuits[option])
        self._sequences.append((requirement, pursuits, count))

    def _distance(self, option: Option, tie_break: float) -> str:
        """A course already passed outweighs the usual plan, which outweighs size."""
        is_unplanned = not self._words.programme.selection.planned.issuperset(option)
        size = total_credits(self._entries[name] for name in option) + 10 * is_unplanned + tie_break / 10
        started = weighted((round(1000 / len(option)), self._words.passed(name)) for name in option)
        return self._words.define(f"{option[0]}_distance", f"{size:g} - ({started})")

    def caps(self, needed_otherwise: set[str]) -> list[str]:
        """Conditions on a term's courses, so that none is taken as a hedge against failing another."""
        caps = []
        for requirement in self._words.programme.requirements:
            names = [name for name in requirement.courses if name in self._rooms]
            names = [name for name in names if name not in needed_otherwise and name not in self._pursuits]
            if len(names) > 1 and not has_sequences(requirement):
                rooms = list(dict.fromkeys(room for name in names for room in self._rooms[name]))
                taken = weighted((1, self._entries[name].action) for name in names)
                taken = self._define(requirement, "taken", taken, "the courses taken for {}")
                caps.append(
                    f"{taken} <= {rooms[0]}" if len(rooms) == 1 else f"{taken} <= max({', '.join(rooms)})"
                )
        for requirement, pursuits, count in self._sequences:
            caps += self._sequence_cap(requirement, pursuits, count, needed_otherwise)
        return caps

    def _sequence_cap(
        self, requirement: Requirement, pursuits: dict[Option, str], count: int, needed_otherwise: set[str]
    ) -> list[str]:
        begun, allowed = [], []
        for option, pursued in pursuits.items():
            own = [name for name in option if len(self.wishes(name)) == 1 and name not in needed_otherwise]
            if passed := [self._words.passed(name) for name in own]:
                begun.append((1, any_of([*passed, *(self._entries[name].action for name in own)])))
                allowed.append((1, any_of([*passed, pursued])))
        if len(begun) < 2:
            return []
        taken = self._define(requirement, "begun", weighted(begun), "the sequences begun for {}")
        most = self._define(
            requirement, "most", f"max({count}, {weighted(allowed)})", "the sequences needed for {}"
        )
        return [f"{taken} <= {most}"]
