"""The models on which solvers are timed, written out independently for us and for the peers."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

RING_DISCOUNT = 0.95
ARRAYS_DISCOUNT = 0.99

Matrix = Any
# A matrix for each action, rewards (states × actions), the first state, and the one that ends it, if any.
Arrays = tuple[list[Matrix], NDArray[np.float64], int, int | None]


def ring_text(machines: int, listed: list[int] | None = None) -> str:
    """SysAdmin (Guestrin, Koller and Parr) on a ring, as a domain file with its variables in this order."""
    listed = listed or list(range(machines))
    lines = ["format: 1", f"discount: {RING_DISCOUNT}", "variables:", *(f"  up{at}: bool" for at in listed)]
    lines += ["start:", *(f"  up{at}: true" for at in listed), "dynamics:"]
    for at in listed:
        lines += [
            f"  up{at}:",
            f"    - {{if: not up{at}, then: {{true: 0.05, false: rest}}}}",
            f"    - {{if: up{(at - 1) % machines}, then: {{true: 0.95, false: rest}}}}",
            "    - {then: {true: 0.7, false: rest}}",
        ]
    lines += ["actions:", "  wait: {}", *(f"  reboot{at}: {{effects: {{up{at}: true}}}}" for at in listed)]
    lines += ["rewards:", f"  running: [{{reward: {' + '.join(f'up{at}' for at in listed)}}}]"]
    return "\n".join([*lines, "  reboots: [{if: not wait, reward: -0.75}]", ""])


def ring_states(machines: int) -> NDArray[np.int64]:
    return (np.arange(2**machines)[:, None] >> np.arange(machines)[::-1]) & 1


def ring_arrays(machines: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Dense probabilities (states × actions × states) and rewards (states × actions)."""
    up = ring_states(machines)
    chance = np.where(up, np.where(np.roll(up, 1, axis=1), 0.95, 0.7), 0.05)
    probabilities = np.empty((len(up), machines + 1, len(up)))
    for action in range(machines + 1):
        joint = np.ones((len(up), 1))
        for at in range(machines):
            lives = np.ones(len(up)) if action == at + 1 else chance[:, at]
            joint = (joint[:, :, None] * np.column_stack([1 - lives, lives])[:, None]).reshape(len(up), -1)
        probabilities[:, action] = joint
    return probabilities, up.sum(axis=1)[:, None] - 0.75 * (np.arange(machines + 1) > 0)


def grid_arrays(rows: int, columns: int, shuffled: bool = False, walls: float = 0.0) -> Arrays:
    """A slippery grid, to be crossed from its first cell to its last.

    The last cell keeps the walker for ever, for free. `walls` is the share of cells that can't be entered.
    """
    size, random = rows * columns, np.random.default_rng(0)
    cells = np.arange(size)
    row, column = np.divmod(cells, columns)
    blocked = (random.random(size) < walls) & (row < rows - 1) & (column > 0)
    number = (random.permutation(size) if shuffled else cells).astype(np.int32)
    moves = []
    for down, right in ((-1, 0), (0, 1), (1, 0), (0, -1)):
        moved = np.clip(row + down, 0, rows - 1) * columns + np.clip(column + right, 0, columns - 1)
        moves.append(number[np.where(blocked[moved] | (cells == size - 1), cells, moved)])
    chances, sources = np.repeat([0.8, 0.1, 0.1], size), np.tile(number, 3)
    matrices = [
        csr_array(
            (chances, (sources, np.concatenate([moves[at], moves[at - 1], moves[at - 3]]))), (size, size)
        )
        for at in range(4)
    ]
    rewards = np.full((size, 4), -1.0)
    rewards[number[-1]] = 0
    return matrices, rewards, int(number[0]), int(number[-1])


def garnet_arrays(size: int, actions: int, branching: int) -> Arrays:
    """A model with no structure: each action leads to a few random states, and pays a random amount."""
    random, sources = np.random.default_rng(0), np.repeat(np.arange(size), branching)
    chances = random.dirichlet(np.ones(branching), (actions, size)).reshape(actions, -1)
    targets = random.integers(size, size=chances.shape)
    matrices = [csr_array((p, (sources, to)), (size, size)) for p, to in zip(chances, targets, strict=True)]
    return matrices, random.random((size, actions)), 0, None


def dense_arrays(size: int, actions: int) -> Arrays:
    """Each action can lead to every state."""
    random = np.random.default_rng(0)
    matrices = [csr_array(random.dirichlet(np.ones(size), size)) for _ in range(actions)]
    return matrices, random.random((size, actions)), 0, None


def forest_arrays(ages: int) -> Arrays:
    """MDPtoolbox's forest: let it grow older, at the risk of a fire, or cut it."""
    age = np.arange(ages)
    cut, grown = (
        csr_array((np.ones(ages), (age, to)), (ages, ages)) for to in (0 * age, np.minimum(age + 1, ages - 1))
    )
    rewards = np.zeros((ages, 2))
    rewards[1:, 1], rewards[-1] = 1, (4, 2)
    return [0.1 * cut + 0.9 * grown, cut], rewards, 0, None


ARRAYS: dict[str, Callable[..., Arrays]] = {
    "grid": grid_arrays,
    "garnet": garnet_arrays,
    "dense": dense_arrays,
    "forest": forest_arrays,
}
