"""What the operators over a whole model, tabled or factored, have in common."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from tutor.model.choices import Flags
from tutor.model.pairs import legal_pairs
from tutor.model.variables import Choice
from tutor.planning.exact.model import Model
from tutor.planning.exact.operators import Operator
from tutor.planning.exact.region import Submodel
from tutor.planning.exact.spaces import Space
from tutor.planning.interface import Floats
from tutor.progress import checkpoint

_BATCH_PAIRS = 200_000


@dataclass(frozen=True, eq=False)
class RewardTable:
    """An operator's rewards, with a row for each choice, and the states that have stopped or are at fault."""

    rewards: Floats
    stopped: Flags
    faulty: Flags

    @property
    def moving(self) -> Flags:
        """The pairs that lead somewhere."""
        return ((self.rewards > -np.inf) & ~self.stopped).ravel()


def reward_table(model: Model, space: Space, step: int, choices: Sequence[Choice]) -> RewardTable:
    numbers = {choice: at for at, choice in enumerate(choices)}
    size, batch, done = len(space), max(1, _BATCH_PAIRS // len(choices)), 0
    rewards = np.full((len(choices), size), -np.inf)
    faulty = np.zeros(size, dtype=bool)
    while done < size:
        checkpoint("working out the rewards", done / size)
        for pairs, at_fault in legal_pairs(
            model.domain, space.states(np.arange(done, min(done + batch, size)), step)
        ):
            faulty[done : done + len(at_fault)] = at_fault
            paid = model.payments.expected(pairs)
            undefined = np.flatnonzero(~np.isfinite(paid))
            faulty[done + pairs.rows[undefined]], paid[undefined] = True, 0
            starts = np.array([numbers[choice] * size + done for choice in pairs.choices], dtype=np.intp)
            rewards.ravel()[starts.take(pairs.picks) + pairs.rows] = paid
            done += len(at_fault)
    stopped = rewards.max(axis=0) == -np.inf
    paid = model.payments.on_stopping(space.states(np.flatnonzero(stopped), step))
    faulty[stopped] |= ~np.isfinite(paid)
    rewards[0, stopped] = np.where(np.isfinite(paid), paid, 0)
    return RewardTable(rewards, stopped, faulty)


def whole_submodel(model: Model, space: Space, operator_at: Callable[[int], Operator]) -> Submodel:
    horizon = model.domain.horizon
    if horizon is None:
        return Submodel(0, [operator_at(0)])
    operators = (
        [operator_at(step) for step in range(horizon)] if model.is_timed else [operator_at(0)] * horizon
    )
    return Submodel(0, [*operators, model.at_horizon(space)])
