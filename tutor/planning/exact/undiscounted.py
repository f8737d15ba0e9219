"""No horizon and no discount: the best of the policies that surely end, by policy iteration.

It starts from a policy that surely ends, and changes a choice only for one that is better by more than the
error. So ties can't make it cycle, and a new policy fails to end only if it has found a loop that pays,
which shows that the value is unbounded.
"""

import numpy as np

from tutor.model.choices import Flags
from tutor.model.pairs import Indices
from tutor.planning.exact.linear import ROUNDING, Equations
from tutor.planning.exact.operators import NEVER, NOWHERE, Operator
from tutor.planning.exact.stage import Stage, largest
from tutor.planning.interface import Floats
from tutor.progress import checkpoint

_LIFETIME_SLACK = 0.1


def solve_undiscounted(operator: Operator) -> Stage:
    layout = operator.layout
    spoilt = operator.leading_to(operator.faulty)
    allowed = _surely_ending(operator, (operator.rewards > -np.inf) & ~spoilt[layout.owners])
    policy = _homing(operator, allowed)
    unbounded = np.zeros_like(spoilt)
    values = steps = np.zeros(len(policy))
    while True:
        checkpoint("solving")
        valued = policy != NOWHERE
        equations = Equations(operator.flow.select(policy), 1.0)
        gains = np.where(valued, operator.rewards[policy], 0)
        values = equations.solve(gains, start=values * valued)
        steps = equations.solve(valued * 1.0, _LIFETIME_SLACK, start=steps * valued)
        lifetime = largest(steps) / (1 - _LIFETIME_SLACK)
        noise = ROUNDING * largest(values)
        error = 2 * lifetime * equations.residual(gains, values) + noise
        worth = np.where(allowed, operator.backup(values, 1.0), -np.inf)
        best = layout.best(worth)
        better = valued & (best > values + error)
        if not better.any():
            break
        policy = np.where(better, layout.first(layout.at_least(worth, best)), policy)
        if (endless := _endless(operator, policy)).any():
            unbounded |= operator.leading_to(endless, allowed)
            allowed &= ~unbounded[layout.owners]
            policy[unbounded] = NOWHERE
    error = max(error, 2 * lifetime * float(np.max(best - values, where=valued, initial=0)))
    values = np.select([spoilt, unbounded, valued], [np.nan, np.inf, best], -np.inf)
    followed, advice = (_first_ending(operator, worth, best, gap, policy) for gap in (noise, error))
    return Stage(operator, values, lambda: worth, followed, advice, error, lifetime)


def stalling(stage: Stage, row: int, tied: Indices) -> Flags:
    """Which of a state's tied pairs make no progress: made every time, they would never end."""
    operator, elsewhere = stage.operator, stage.advice.copy()
    elsewhere[row] = NOWHERE
    ending = operator.flow.select(elsewhere).steps_to(operator.stopped, np.arange(len(elsewhere))) < NEVER
    # A tied pair before the advised one was passed over for that very reason.
    stalls: Flags = (operator.flow.select(tied).chance_of(ending) == 0) | (tied < stage.advice[row])
    return stalls


def _surely_ending(operator: Operator, allowed: Flags) -> Flags:
    """Drop the states that can't end, and the pairs that risk them, until none is left."""
    while True:
        checkpoint("finding the choices that surely end")
        hopeful = operator.leading_to(operator.stopped & ~operator.faulty, allowed)
        if hopeful.all():
            return allowed
        kept = allowed & hopeful[operator.layout.owners] & (operator.flow.chance_of(~hopeful) == 0)
        if np.array_equal(kept, allowed):
            return allowed
        allowed = kept


def _nearing(operator: Operator, allowed: Flags, targets: Flags) -> Floats:
    """For each allowed pair, the chance of getting nearer to a target."""
    flow, owners = operator.flow_of(allowed)
    chances = np.full(len(allowed), -1.0)
    chances[allowed] = flow.nearing(flow.steps_to(targets, owners), owners)
    return chances


def _homing(operator: Operator, allowed: Flags) -> Indices:
    """A policy that surely ends, and does not dawdle so long that its values are lost to rounding."""
    chances = _nearing(operator, allowed, operator.stopped)
    best = operator.layout.best(chances)
    return np.where(best >= 0, operator.layout.first(operator.layout.at_least(chances, best)), NOWHERE)


def _endless(operator: Operator, policy: Indices) -> Flags:
    """The states from which the policy may never end."""
    chain, states = operator.flow.select(policy), np.arange(len(policy))
    trapped = (chain.steps_to(operator.stopped, states) == NEVER) & (policy != NOWHERE)
    return chain.steps_to(trapped, states) < NEVER if trapped.any() else trapped


def _first_ending(operator: Operator, worth: Floats, best: Floats, gap: float, ending: Indices) -> Indices:
    """Each state's first tied pair or, where those would never end, its first that makes progress."""
    layout, valued = operator.layout, ending != NOWHERE
    tied = layout.at_least(worth, best - (gap + ROUNDING * np.abs(best)))
    tied[ending[valued]] = True
    policy = np.where(valued, layout.first(tied), NOWHERE)
    if (stuck := _endless(operator, policy)).any():
        progress = _nearing(operator, tied & stuck[layout.owners], ~stuck) > 0
        policy[stuck] = layout.first(progress | ~stuck[layout.owners])[stuck]
    return policy
