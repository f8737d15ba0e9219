"""What some choices would be worth, under a fixed policy, if the measured probabilities were different.

A tilt has a factor for the probability of each measured outcome.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tutor.model.variables import Choice, State, States
from tutor.planning.interface import Floats, Planner
from tutor.planning.simulation.branches import branches
from tutor.planning.simulation.likelihood_ratios import LikelihoodRatios
from tutor.planning.simulation.runs import Runs, Step
from tutor.planning.simulation.simulator import Simulator, taken_from

# From a column for each tilt to the value of each choice (a row) under each.
Revaluation = Callable[[Floats], Floats]

_MOST_MOVES = 20_000
# A chain that may loop is solved as a dense system, once for each tilt.
_MOST_LOOPING_STATES = 60


class _Layer(NamedTuple):
    """The moves out of some newly found states, in the order of those states."""

    sources: NDArray[np.intp]
    targets: NDArray[np.intp]  # -1 where the episode stops
    probabilities: Floats
    rewards: Floats
    counts: Floats  # a column for each measured outcome: whether it happens

    def chances(self, log_tilts: Floats) -> tuple[NDArray[np.intp], Floats]:
        """Where each state's moves begin, and their tilted probabilities."""
        _, starts, which = np.unique(self.sources, return_index=True, return_inverse=True)
        seen = self.counts.any(axis=0)
        weights = np.exp(self.counts[:, seen] @ log_tilts[seen] + np.log(self.probabilities)[:, None])
        return starts, weights / np.add.reduceat(weights, starts)[which]


def exactly(
    simulator: Simulator, planner: Planner, state: State, choices: Sequence[Choice], ratios: LikelihoodRatios
) -> Revaluation | None:
    """On the whole chain that follows the choices; None if that is too large."""
    domain = simulator.domain
    numbers: dict[State, int] = {}
    layers: list[_Layer] = []
    states, made, first = np.array([state] * len(choices)), list(choices), 0
    while made:
        room = _MOST_MOVES - sum(len(layer.sources) for layer in layers)
        ways = _all_ways(simulator, states, made, room)
        if ways is None or (domain.horizon is None and len(numbers) > _MOST_LOOPING_STATES):
            return None
        step, probabilities = ways
        after = simulator.states_of(step.after, np.flatnonzero(~step.stopping)).tolist()
        known = len(numbers)
        targets = np.full(len(step.rows), -1)
        targets[~step.stopping] = [numbers.setdefault(tuple(s), len(choices) + len(numbers)) for s in after]
        counts = np.zeros((len(step.rows), ratios.slots))
        for score in ratios.seen(step.before, step.active):
            counts[score.rows, score.slots] = score.happened.T
        layers.append(_Layer(first + step.rows, targets, probabilities, step.worth(simulator), counts))
        first, states = first + len(made), np.array(list(numbers)[known:])
        made = [choice or () for choice in planner.best(states)] if len(states) else []
    solve = _in_a_loop if domain.horizon is None else _backwards
    return lambda tilts: solve(layers, first, domain.discount, np.log(tilts))[: len(choices)]


def _all_ways(
    simulator: Simulator, states: States, made: list[Choice], most: int
) -> tuple[Step, Floats] | None:
    known = simulator.with_taken(simulator.columns_of(states), taken_from(made, np.arange(len(made))))
    ways = branches(simulator, known, len(made), most)
    if ways is None:
        return None
    after, everywhere = simulator.next_columns(ways.known), np.ones(len(ways.parents), bool)
    stopping = np.logical_and(everywhere, simulator.end(after))
    step = Step(0, ways.parents, everywhere, {}, ways.known, after, stopping, 1, simulator.domain.discount)
    return step, ways.probabilities


def _backwards(layers: list[_Layer], count: int, discount: float, log_tilts: Floats) -> Floats:
    values = np.zeros((count + 1, log_tilts.shape[1]))
    for layer in reversed(layers):
        starts, chances = layer.chances(log_tilts)
        chances *= layer.rewards[:, None] + discount * values[layer.targets]
        values[layer.sources[starts]] = np.add.reduceat(chances, starts)
    return values


def _in_a_loop(layers: list[_Layer], count: int, discount: float, log_tilts: Floats) -> Floats:
    moves = _Layer(*map(np.concatenate, zip(*layers, strict=True)))
    starts, chances = moves.chances(log_tilts)
    rewards = np.add.reduceat(chances * moves.rewards[:, None], starts)
    transitions = np.zeros((count, count + 1, log_tilts.shape[1]))
    np.add.at(transitions, (moves.sources, moves.targets), chances)
    systems = np.eye(count) - discount * transitions[:, :-1].transpose(2, 0, 1)
    return np.asarray(np.linalg.solve(systems, rewards.T[..., None])[..., 0].T, float)


def slopes(runs: Runs, ratios: LikelihoodRatios) -> Floats:
    """How values rise with each factor, as each half of the runs has it: halves × choices × factors.

    By the likelihood ratio: an outcome is worth more, the better the runs in which it came up unduly often.
    """
    residuals = np.zeros((ratios.slots, runs.shape[0] * runs.shape[1]), np.float32)

    def note(step: Step) -> None:
        for score in ratios.seen(step.before, step.active):
            residuals[score.slots, step.rows[score.rows]] += score.residuals

    returns = runs.returns(note)
    valued = np.isfinite(returns)
    centred = np.where(valued, returns - returns[valued].mean(), 0).reshape(len(returns), 2, -1)
    return np.asarray(
        np.einsum("fchr,chr->hcf", residuals.reshape(-1, *centred.shape), centred) / centred.shape[2]
    )
