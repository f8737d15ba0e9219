"""Policy evaluation by Monte Carlo runs."""

from math import inf

import numpy as np

from tutor import limits
from tutor.model.variables import State
from tutor.planning.interface import Episodes, Estimate, Event, Floats, Forecast, Policy, Reach
from tutor.planning.simulation import tallies
from tutor.planning.simulation.estimates import margin
from tutor.planning.simulation.following import following
from tutor.planning.simulation.runs import Runs
from tutor.planning.simulation.simulator import Simulator

_RUNS = 400
# Where nothing ends, the long run is taken to be this many steps.
_LONG_RUN = 200


class SimulatedEvaluator:
    """Implements `Evaluator`. Every policy gets common random numbers."""

    def __init__(self, simulator: Simulator) -> None:
        self._simulator = simulator

    def _runs(self, policy: Policy, state: State, count: int = _RUNS, to_the_end: bool = True) -> Runs:
        batch = following(self._simulator, policy)
        return Runs(self._simulator, batch, np.array([state]), count, to_the_end=to_the_end)

    def value(self, policy: Policy, state: State) -> Estimate:
        runs = self._runs(policy, state, to_the_end=False)
        (returns,) = runs.returns()
        runs.raise_fault()
        return _mean(returns)

    def forecast(self, policy: Policy, state: State) -> Forecast:
        return tallies.forecast(self._runs(policy, state, to_the_end=False), [()])

    def reach(self, policy: Policy, state: State, event: Event, steps: int) -> Reach:
        return tallies.reach(self._runs(policy, state), event, steps)

    def count(self, policy: Policy, state: State, event: Event, steps: int | None = None) -> Estimate:
        counts, episodes = self._play(self._runs(policy, state), steps or limits.SIMULATED_STEPS, event)
        return _mean(counts) if steps or episodes.ended.all() else Estimate(inf)

    def share(self, policy: Policy, state: State, event: Event) -> Estimate:
        counts, episodes = self._play(self._runs(policy, state), _LONG_RUN, event)
        share, length = counts.sum() / episodes.lengths.sum(), episodes.lengths.mean()
        return Estimate(float(share), margin(counts - share * episodes.lengths) / float(length))

    def episodes(
        self, policy: Policy, state: State, count: int, steps: int, event: Event | None = None
    ) -> Episodes:
        return self._play(self._runs(policy, state, count), steps, event)[1]

    @np.errstate(all="ignore")
    def _play(self, runs: Runs, steps: int, event: Event | None) -> tuple[Floats, Episodes]:
        """How often the event happens in each run, and how the runs go."""
        simulator = self._simulator
        happens = tallies.detector(simulator, event) if event else lambda _: False
        counts, returns, totals, lengths, ended = np.zeros((5, runs.shape[1]))
        for _, step in zip(range(steps), runs, strict=False):
            counts[step.rows] += np.logical_and(happens(step), step.active)
            returns[step.rows] += step.worth(simulator)
            for final, due, _ in step.paydays():
                totals[step.rows] += np.where(due, step.paid(simulator, final=final), 0)
            lengths[step.rows] += step.active
            ended[step.rows] += step.stopping
        runs.raise_fault()
        return counts, Episodes(returns, totals, lengths, ended > 0, counts > 0)


def _mean(samples: Floats) -> Estimate:
    mean = float(samples.mean())
    return Estimate(mean, margin(samples) if np.isfinite(mean) else 0.0)
