"""Reading the table P[state][action] = [(probability, next state, reward, terminated), ...]."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from tutor.errors import TutorError
from tutor.importers.arrays.matrices import Flags, Floats, Stack
from tutor.model.tables import Integers


@dataclass(frozen=True, eq=False)
class Table:
    """Gymnasium ends a transition, and we end at a state.

    So a state that is entered both with and without ending gets a copy, numbered after all the others,
    in which the episode has ended.
    """

    originals: Integers  # each state's number in the environment
    ends: Flags
    starts: Integers  # where each action's row for each state begins among the entries
    targets: Integers
    probabilities: Floats
    rewards: Floats

    def matrices(self, numbers: Floats) -> list[Stack]:
        """For each action, the matrix with one of these numbers at each entry."""
        size = len(self.ends)
        stack = Stack((numbers, self.targets, self.starts), shape=(len(self.starts) - 1, size))
        return [stack[first:last] for first, last in pairwise(range(0, len(self.starts), size))]


def read_table(listed: Any, start: int) -> Table:
    try:
        size, count = len(listed), len(listed[0])
        entries = np.array(
            [
                (action, state, *entry)
                for action in range(count)
                for state in range(size)
                for entry in listed[state][action]
            ],
            dtype=np.float64,
        )
        actions, states, chances, targets, rewards, stops = entries[entries[:, 2] != 0].T
    except (LookupError, TypeError, ValueError) as error:
        raise TutorError(
            "The environment's P[state][action] must list (probability, next state, reward, terminated), "
            "for states and actions numbered from 0."
        ) from error
    if (wrong := np.flatnonzero(~np.isin(targets, np.arange(size)))).size:
        at = wrong[0]
        raise TutorError(
            f"In state {states[at]:.0f}, action {actions[at]:.0f} leads to no state: {targets[at]:g}."
        )
    targets, stops = targets.astype(np.intp), stops != 0
    final = np.unique(targets[stops])
    copied = np.intersect1d(final, np.append(targets[~stops & (targets != states)], start))
    redirected = stops & np.isin(targets, copied)
    targets[redirected] = size + np.searchsorted(copied, targets[redirected])
    total = size + len(copied)
    starts = np.searchsorted(actions * total + states, np.arange(count * total + 1))
    ends = np.isin(np.arange(total), targets[stops])
    return Table(np.append(np.arange(size), copied), ends, starts, targets, chances, rewards)
