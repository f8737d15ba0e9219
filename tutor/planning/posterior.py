"""How sure a recommendation is, given the number of observations behind the domain's probabilities.

Each `observed` case is redrawn from a Dirichlet posterior that is centred on the domain's own figures and
weighs as much as its observations and one more. The choices are then valued again with the policy held fixed:
exactly where the chain that follows them is small, and otherwise to first order, from simulated runs.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tutor.model.rules import Case
from tutor.model.variables import Choice, State
from tutor.planning.automatic import AutomaticPlanner, automatic_planner
from tutor.planning.interface import Floats, Planner
from tutor.planning.policies import Advised
from tutor.planning.simulation.estimates import Z
from tutor.planning.simulation.following import following
from tutor.planning.simulation.likelihood_ratios import LikelihoodRatios
from tutor.planning.simulation.reweighing import Revaluation, exactly, slopes
from tutor.planning.simulation.runs import Runs

REDRAWS = 1000
_NUDGE = 1e-5
# A slope is far noisier than a mean.
_MORE_RUNS = 6


@dataclass(frozen=True)
class Evidence:
    """One `observed` case that bears on the choices."""

    action: int | None  # whose effect it is; None for dynamics or a chance
    name: str  # of the variable or chance
    case: Case
    observed: int
    sway: float  # the standard deviation that it alone gives to the gap between the first two choices


@dataclass(frozen=True)
class Confidence:
    evidence: tuple[Evidence, ...]  # by falling sway
    ahead: float  # the share of redraws in which no other choice beats the first
    redraws: int


@np.errstate(all="ignore")
def confidence(planner: Planner, state: State, choices: Sequence[Choice]) -> Confidence | None:
    """For legal choices, the recommended one first. None if no `observed` case bears on them."""
    if planner.domain.tables:
        return None
    planner = planner.at(state) if isinstance(planner, AutomaticPlanner) else planner
    ratios = LikelihoodRatios(automatic_planner(planner.domain).simulated.simulator)
    found = (planner.option(state, choice) for choice in choices)
    options = [option for option in found if option and np.isfinite(option.value)]
    if not ratios.measured or not options:
        return None
    revalue = _revaluation(planner, state, [option.choice for option in options], ratios)
    if not ratios.met():
        return None
    tilts = _redrawn(ratios)
    # An estimated gap is uncertain in itself.
    noise = np.random.default_rng(1).standard_normal(REDRAWS)
    values = np.array([option.value + option.gap_margin / Z * noise for option in options])
    values += _shifts(revalue, tilts)
    ahead = (values[0] >= values - planner.rank(state).tolerance - 1e-9 * np.abs(values)).all(axis=0)
    return Confidence(_evidence(ratios, revalue, tilts, choices), float(ahead.mean()), REDRAWS)


def _revaluation(
    planner: Planner, state: State, choices: list[Choice], ratios: LikelihoodRatios
) -> Revaluation:
    simulated, is_exact = automatic_planner(planner.domain).simulated, planner.rank(state).exact
    simulator = simulated.simulator
    if is_exact and (revalue := exactly(simulator, planner, state, choices, ratios)):
        return revalue
    policy = following(simulator, Advised(planner)) if is_exact else simulated.rule
    runs = Runs(
        simulator, policy, np.array([state] * len(choices)), _MORE_RUNS * simulated.effort.runs, choices
    )
    return _linear(slopes(runs, ratios), _redrawn(ratios))


def _redrawn(ratios: LikelihoodRatios) -> Floats:
    """A column for each redraw: each probability's new value, as a multiple of the domain's."""
    random, tilts = np.random.default_rng(0), np.ones((ratios.slots, REDRAWS))
    for measured, chances in ratios.met():
        possible = chances > 0
        drawn = random.dirichlet(chances[possible] * (measured.observed + 1), REDRAWS)
        # No outcome becomes quite impossible, or a policy might never end.
        tilts[measured.slots][possible] = np.maximum(drawn / chances[possible], 1e-6).T
    return tilts


def _shifts(revalue: Revaluation, tilts: Floats) -> Floats:
    values = revalue(np.column_stack([np.ones(len(tilts)), tilts]))
    return np.asarray(values[:, 1:] - values[:, :1])


def _linear(halves: Floats, tilts: Floats) -> Revaluation:
    """Relative to the first choice. Noise would widen the spread, so only what the halves share is kept."""
    gaps = halves - halves[:, :1]
    one, other = gaps @ (tilts - 1)
    real = np.clip(np.nan_to_num((one * other).mean(axis=1) / ((one + other) ** 2 / 4).mean(axis=1)), 0, 1)
    return lambda tilts: (np.sqrt(real)[:, None] * gaps.mean(axis=0)) @ (tilts - 1)


def _evidence(
    ratios: LikelihoodRatios, revalue: Revaluation, tilts: Floats, choices: Sequence[Choice]
) -> tuple[Evidence, ...]:
    shifts = _shifts(revalue, 1 + _NUDGE * np.eye(len(tilts))) / _NUDGE
    slope = shifts[0] - shifts[1:2].sum(axis=0)
    evidence = (
        Evidence(
            each.action,
            each.name,
            each.case,
            each.observed,
            float(np.std(slope[each.slots] @ tilts[each.slots])),
        )
        for each, _ in ratios.met()
    )
    # Where no sway can be told from noise, the actions that set the choices apart come first.
    apart = set(choices[0]).symmetric_difference(*choices[1:2] or [()])
    return tuple(sorted(evidence, key=lambda each: (-each.sway, each.action not in apart)))
