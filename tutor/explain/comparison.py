"""Two prospects side by side: which rewards make the difference, and the figure that shows each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tutor.explain.prospects import Measure, Prospect, measures
from tutor.model.domain import Domain

Standing = Literal["alone", "shared", "none"]

_SLIGHT = 0.01


@dataclass(frozen=True)
class Contrast:
    measure: Measure
    ours: float
    theirs: float
    margin: float = 0.0  # of ours, if it is an estimate
    standing: Standing = "none"  # whether ours is the best of all the choices, alone or level with theirs

    @property
    def lead(self) -> float:
        """In points."""
        return (self.ours - self.theirs) * self.measure.worth

    @property
    def is_negligible(self) -> bool:
        """Whether it counts something that all but never happens on either side."""
        return self.measure.kind != "points" and max(abs(self.ours), abs(self.theirs)) < _SLIGHT

    @property
    def is_slight(self) -> bool:
        return abs(self.ours - self.theirs) <= _SLIGHT * max(abs(self.ours), abs(self.theirs))


@dataclass(frozen=True, eq=False)
class Comparison:
    domain: Domain
    ours: Prospect
    theirs: Prospect
    tolerance: float  # differences within it are none

    @property
    def differences(self) -> dict[str, float]:
        """By reward. They add up to the gap."""
        names = (reward.name for reward in self.domain.rules.rewards)
        return {name: self.ours.total(name) - self.theirs.total(name) for name in names}

    @property
    def gap(self) -> float:
        return sum(self.differences.values())

    @property
    def advantages(self) -> list[str]:
        """Largest first."""
        differences = self.differences
        ahead = (name for name, difference in differences.items() if difference > self.tolerance)
        return sorted(ahead, key=lambda name: -differences[name])

    @property
    def decisive(self) -> list[str]:
        """The fewest advantages that outweigh all the disadvantages together."""
        differences = self.differences
        if self.gap <= self.tolerance:
            return []
        balance = sum(min(difference, 0.0) for difference in differences.values())
        named = []
        for name in sorted(differences, key=lambda name: -differences[name]):
            named.append(name)
            balance += differences[name]
            if balance > self.tolerance:
                break
        return named

    def reversed(self) -> "Comparison":
        return Comparison(self.domain, self.theirs, self.ours, self.tolerance)

    def contrast(self, reward: str, field: Sequence[Prospect] = ()) -> Contrast:
        """The figure that best shows our lead on a reward. `field` is all the choices, where known."""
        found = next(each for each in self.domain.rules.rewards if each.name == reward)
        lead = max(
            measures(self.domain, found), key=lambda each: each.merit(self.ours) - each.merit(self.theirs)
        )
        return self.contrast_on(lead, field)

    def shifts(self) -> list[Contrast]:
        """A figure for each reward that differs, either way, largest first."""
        differences, opposite = self.differences, self.reversed()
        names = sorted([*self.advantages, *opposite.advantages], key=lambda name: -abs(differences[name]))
        sides = (self if differences[name] > 0 else opposite for name in names)
        return [
            self.contrast_on(side.contrast(name).measure) for side, name in zip(sides, names, strict=True)
        ]

    def contrast_on(self, measure: Measure, field: Sequence[Prospect] = ()) -> Contrast:
        others = [measure.merit(each) for each in field if each.choice != self.ours.choice]
        noise = self.ours.tolerance * abs(measure.worth) if measure.kind == "frequency" else self.tolerance
        merit = measure.merit(self.ours)
        place = standing(merit, others, noise)
        if place == "shared" and (merit <= min(others) + noise or merit > measure.merit(self.theirs) + noise):
            place = "none"  # what all choices share is no reason, and a lead over the rival says more
        return Contrast(
            measure, measure.of(self.ours), measure.of(self.theirs), measure.margin(self.ours), place
        )


def standing(ours: float, others: Sequence[float], tolerance: float) -> Standing:
    if not others or ours < max(others) - tolerance:
        return "none"
    return "alone" if ours > max(others) + tolerance else "shared"
