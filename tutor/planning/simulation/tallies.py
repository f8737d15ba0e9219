"""Forecasts and the chances of events, counted in simulated runs."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from math import nan

import numpy as np

from tutor import limits
from tutor.errors import TooLargeError
from tutor.model.expression import Numbers, build
from tutor.model.variables import Choice
from tutor.planning.interface import Event, Floats, Forecast, Holds, Pays, Reach
from tutor.planning.scenarios import group, tabulate, within
from tutor.planning.simulation.estimates import count_margins, margin
from tutor.planning.simulation.runs import Runs, Step
from tutor.planning.simulation.simulator import Simulator


def forecast(runs: Runs, choices: Sequence[Choice]) -> Forecast:
    """The runs start with each of the choices in turn."""
    payments = defaultdict(list)

    def note(step: Step) -> None:
        for final, due, weight in step.paydays():
            rows, weights = step.rows[due], np.broadcast_to(weight, due.shape)[due]
            for reward, amount in step.amounts(runs.simulator, final=final).items():
                payments[reward].append((rows, np.broadcast_to(amount, due.shape)[due], weights))

    runs.returns(note)
    runs.raise_fault()
    each, paid, margins = runs.shape[1], {}, [np.zeros((len(choices), 0))]
    for at, reward in enumerate(runs.simulator.domain.rules.rewards):
        if at in payments:
            rows, amounts, weights = map(np.concatenate, zip(*payments[at], strict=True))
            distinct, which = np.unique(amounts.astype(float), return_inverse=True)
            paid[reward.name] = distinct, _summed(rows // each, which, weights, len(choices)) / each
            by_run = _summed(rows, group(distinct)[0][which], weights, len(choices) * each)
            margins.append(count_margins(by_run.reshape(*runs.shape, -1).swapaxes(1, 2)))
    return replace(tabulate(choices, paid), margins=np.hstack(margins))


def _summed(rows: Numbers, columns: Numbers, weights: Floats, height: int) -> Floats:
    width = columns.max() + 1
    return np.bincount(rows * width + columns, weights, height * width).reshape(height, width).astype(float)


@np.errstate(all="ignore")
def reach(runs: Runs, event: Event, steps: int) -> Reach:
    """The runs all start with one choice, and go to the end."""
    happens = detector(runs.simulator, event)
    first = np.zeros(runs.shape[1], int)
    for step in runs:
        seen = np.logical_and(happens(step), step.active)
        first[step.rows[seen]] = step.number + 1
        runs.stop(seen)
    runs.raise_fault()
    if runs.endless.any() and np.mean(first > 0.75 * limits.SIMULATED_STEPS) > 0.005:
        raise TooLargeError(
            f"That often takes more than the {limits.SIMULATED_STEPS:,} steps that can be simulated."
        )
    times = first[first > 0]
    by_step = np.bincount(times, minlength=steps + 1).cumsum()[1 : steps + 1] / len(first)
    mean = float(times.mean()) if len(times) else nan
    return Reach(len(times) / len(first), mean, tuple(by_step.tolist()), len(first), margin(times))


def detector(simulator: Simulator, event: Event) -> Callable[[Step], Numbers]:
    if isinstance(event, Holds):
        condition = simulator.compile(event.condition)
        return lambda step: condition(step.after)
    if not isinstance(event, Pays):
        taken = simulator.compile(
            build("or", *(simulator.actions[at] for at in (event.action, *event.alternatives)))
        )
        return lambda step: taken(step.before)
    at = [reward.name for reward in simulator.domain.rules.rewards].index(event.reward)
    is_final = simulator.domain.rules.rewards[at].final

    def pays(step: Step) -> Numbers:
        amount = np.asarray(simulator.amounts[at](step.after if is_final else step.before), float)
        return within(amount, event.low, event.high) & (step.stopping if is_final else True)

    return pays
