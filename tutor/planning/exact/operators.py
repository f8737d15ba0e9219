"""What the solvers see of a model: numbered states, their pairs with choices, and where each pair leads."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from tutor.model.choices import Flags
from tutor.model.domain import Domain
from tutor.model.pairs import Indices, Pairs
from tutor.model.variables import Choice
from tutor.planning.exact.layouts import Layout
from tutor.planning.exact.spaces import Space
from tutor.planning.interface import Floats, Pays
from tutor.progress import checkpoint

if TYPE_CHECKING:
    from tutor.planning.exact.model import Model

NEVER = np.iinfo(np.int32).max
NOWHERE = -1


class Kernel(ABC):
    """A matrix of probabilities, from rows to next states, which need not be stored as one.

    Where the rows belong to the same states that they lead to, `owners` gives the state of each. A kernel
    with one row for each state, in order, is a chain.
    """

    is_stored = False

    @property
    @abstractmethod
    def size(self) -> int:
        """About how many numbers one `pull` handles."""

    @abstractmethod
    def pull(self, values: Floats) -> Floats:
        """The expected next value of each row."""

    @abstractmethod
    def push(self, weights: Floats) -> Floats:
        """Where weights on the rows end up. They may have several columns."""

    @abstractmethod
    def select(self, rows: Indices, weights: Floats | None = None) -> "Kernel":
        """These rows, times the weights. The row NOWHERE is empty."""

    def chance_of(self, states: Flags) -> Floats:
        """The chance that each row leads to one of these states."""
        return self.pull(states.astype(np.float64))

    def onward(self, rows: Flags) -> Flags:
        """The states to which one of these rows can lead."""
        return self.push(rows.astype(np.float64)) > 0

    def steps_to(self, targets: Flags, owners: Indices) -> Indices:
        """The fewest steps in which each state can get to a target, or NEVER."""
        return _spread(targets, lambda front: owners[self.chance_of(front) > 0])

    def steps_from(self, sources: Flags, owners: Indices) -> Indices:
        return _spread(sources, lambda front: np.flatnonzero(self.onward(front[owners])))

    def nearing(self, steps: Indices, owners: Indices) -> Flags:
        """Whether each row can lead to a state with fewer steps to go than its owner."""
        found = np.zeros(len(owners), dtype=bool)
        for level in range(1, steps[steps < NEVER].max(initial=0) + 1):
            checkpoint("tracing where each choice can lead")
            found |= (steps[owners] == level) & (self.chance_of(steps < level) > 0)
        return found

    def relaxer(self, discount: float, forward: bool) -> Callable[[Floats, Floats], Floats] | None:
        """For a chain: (gains, x) → a better x than one plain sweep would give, if there is a way."""
        return None

    def inverse(self, discount: float, forward: bool, rounds: int) -> Callable[[Floats], Floats] | None:
        """For a chain: a direct solver, if one costs no more than so many rounds of sweeps."""
        return None


def _spread(start: Flags, neighbours: Callable[[Flags], Indices]) -> Indices:
    steps, front, level = np.where(start, 0, NEVER), start, 0
    while front.any() and steps.max() == NEVER:
        checkpoint("tracing where each choice can lead")
        level += 1
        found = neighbours(front)
        steps[found[steps[found] == NEVER]] = level
        front = steps == level
    return steps


@dataclass(frozen=True, eq=False)
class Operator:
    """A stopped state has one pair that counts: it pays the final rewards, and leads nowhere."""

    domain: Domain
    space: Space
    step: int  # as the rules see it
    layout: Layout
    choices: Sequence[Choice]
    rewards: Floats  # expected, for each pair; -inf if it is not legal
    stopped: Flags
    faulty: Flags  # states at which the model is undefined; their figures mean nothing
    kernel: Kernel
    # The kernel of some pairs without the ways in which an event happens, where a draw decides both.
    unpaid: Callable[["Model", "Operator", Indices, Pays], Kernel] | None = None

    def backup(self, values: Floats, discount: float) -> Floats:
        """The value of each pair, given those of the next states."""
        if not values.any():
            return self.rewards.copy()
        worth = self.kernel.pull(values * discount)
        worth += self.rewards
        return worth

    def change_range(self, before: Floats, after: Floats) -> tuple[float, float]:
        """The least and the greatest change in a value."""
        change = after - before
        low, high = float(change.min()), float(change.max())
        # Stopping is like moving to a state that is worth 0 for ever.
        return (min(low, 0), max(high, 0)) if self.stopped.any() else (low, high)

    @property
    def legal_choices(self) -> list[Choice]:
        """Those that some state allows."""
        pairs = np.flatnonzero((self.rewards > -np.inf) & ~self.stopped[self.layout.owners])
        return [self.choices[at] for at in np.unique(self.layout.picks(pairs)).tolist()]

    def pairs_by_choice(self, row: int) -> dict[Choice, int]:
        """A state's legal choices, in order."""
        pairs = self.layout.of(np.array([row]))
        pairs = pairs[(self.rewards[pairs] > -np.inf) & ~self.stopped[row]]
        return {
            self.choices[pick]: pair
            for pick, pair in zip(self.layout.picks(pairs), pairs.tolist(), strict=True)
        }

    def kernel_of(self, flags: Flags) -> tuple[Kernel, Indices]:
        """The flagged pairs' kernel and their owners."""
        if flags.all():
            return self.kernel, self.layout.owners
        pairs = np.flatnonzero(flags)
        return self.kernel.select(pairs), self.layout.owners[pairs]

    def leading_to(self, targets: Flags, allowed: Flags | None = None) -> Flags:
        """The targets, and the states that can get to one by allowed pairs, or else by any legal ones."""
        if not targets.any():
            return targets
        kernel, owners = self.kernel_of(self.rewards > -np.inf if allowed is None else allowed)
        return kernel.steps_to(targets, owners) < NEVER

    def as_pairs(self, pairs: Indices) -> tuple[Pairs, Indices]:
        """The same pairs as the model takes them, and the place of each of those in `pairs`."""
        order = np.argsort(self.layout.owners[pairs], kind="stable")
        rows = self.layout.owners[pairs[order]]
        is_new = np.diff(rows, prepend=-1) > 0
        picks = self.layout.picks(pairs[order])
        used = np.bincount(picks, minlength=len(self.choices)) > 0
        choices = [self.choices[at] for at in np.flatnonzero(used).tolist()]
        states = self.space.states(rows[is_new], self.step)
        return Pairs(self.domain, states, choices, np.cumsum(is_new) - 1, (np.cumsum(used) - 1)[picks]), order
