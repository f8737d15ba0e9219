"""No horizon and no discount: the best of the policies that surely end, by policy iteration.

It starts from a policy that surely ends, and changes a choice only for one that is better by more than the
error. So ties can't make it cycle, and a new policy fails to end only if it has found a loop that pays,
which shows that the value is unbounded.
"""

from dataclasses import replace
from math import inf

import numpy as np

from tutor.errors import UnsolvableError
from tutor.model.choices import Flags
from tutor.model.pairs import Indices
from tutor.planning.exact.discounted import solve_discounted
from tutor.planning.exact.ending import endless, made_to_end, surely_ending
from tutor.planning.exact.linear import EPSILON, ROUNDING, Equations, rounds
from tutor.planning.exact.operators import NOWHERE, Operator
from tutor.planning.exact.solution import StepSolution, largest
from tutor.planning.interface import Floats
from tutor.progress import checkpoint

REMEDY = "Give the domain a horizon, or a discount below 1."

_LIFETIME_SLACK = 0.1
# A policy that takes more steps than this has figures that rounding would swamp.
_LONGEST = 1e11
_NEARLY_ONE = 1 - 1e-6


def solve_undiscounted(operator: Operator) -> StepSolution:
    layout = operator.layout
    undefined = operator.leading_to(operator.faulty)
    allowed = surely_ending(operator, (operator.rewards > -np.inf) & ~undefined[layout.owners])
    policy = _quickest(operator, allowed)
    unbounded = np.zeros_like(undefined)
    values = steps = np.zeros(len(policy))
    for _ in rounds(operator.kernel):
        checkpoint("solving")
        valued, equations = policy != NOWHERE, Equations(operator.kernel.select(policy), 1.0)
        steps, lifetime = _lifetime(equations, valued, steps)
        if lifetime > _LONGEST:
            raise UnsolvableError(
                f"A good policy takes over {_LONGEST:,.0f} steps to end, which is too many to work out its "
                f"value. {REMEDY}"
            )
        gains = np.where(valued, operator.rewards[policy], 0)
        values = equations.solve(gains, start=values * valued)
        noise = ROUNDING * largest(values)
        error = 2 * lifetime * (equations.residual(gains, values) + EPSILON * largest(values)) + noise
        worth = np.where(allowed, operator.backup(values, 1.0), -np.inf)
        best = layout.best(worth)
        better = valued & (best > values + error)
        if not better.any():
            break
        policy = np.where(better, layout.first(layout.at_least(worth, best)), policy)
        if (looping := endless(operator, policy)).any():
            unbounded |= operator.leading_to(looping, allowed)
            allowed &= ~unbounded[layout.owners]
            policy[unbounded] = NOWHERE
    error = max(error, 2 * lifetime * float(np.max(best - values, where=valued, initial=0)))
    followed, advice = (_first_ending(operator, worth, best, gap, policy) for gap in (noise, error))
    if not np.array_equal(followed, policy):
        _, longer = _lifetime(Equations(operator.kernel.select(followed), 1.0), valued, steps)
        followed, lifetime = (followed, longer) if longer <= _LONGEST else (policy, lifetime)
    values = np.select([undefined, unbounded, valued], [np.nan, np.inf, best], -np.inf)
    return StepSolution(operator, values, lambda: worth, followed, advice, error, lifetime)


def _quickest(operator: Operator, allowed: Flags) -> Indices:
    """A policy that surely ends, about as soon as any. One picked by the graph alone may take for ever."""
    owners = operator.layout.owners
    valued = operator.layout.best(allowed)
    usable = allowed | (~valued[owners] & (operator.rewards > -np.inf))
    hurried = replace(
        operator,
        rewards=np.where(usable, operator.stopped[owners] - 1.0, -np.inf),
        faulty=np.zeros_like(valued),
    )
    policy = solve_discounted(hurried, _NEARLY_ONE, accuracy=0.01).policy
    return made_to_end(operator, np.where(valued, policy, NOWHERE), allowed)


def _lifetime(equations: Equations, valued: Flags, start: Floats) -> tuple[Floats, float]:
    """About how many steps a policy takes from each state, and a proven bound on the most."""
    ones = valued.astype(np.float64)
    try:
        steps = equations.solve(ones, _LIFETIME_SLACK, start=start * ones)
    except (np.linalg.LinAlgError, RuntimeError):
        return start, inf
    slack = equations.residual(ones, steps) + EPSILON * largest(steps)
    return steps, largest(steps) / (1 - slack) if slack < 1 else inf


def _first_ending(operator: Operator, worth: Floats, best: Floats, gap: float, ending: Indices) -> Indices:
    """Each state's first tied pair or, where those would never end, its first that makes progress."""
    valued = ending != NOWHERE
    tied = operator.layout.at_least(worth, best - (gap + ROUNDING * np.abs(best)))
    tied[ending[valued]] = True
    return made_to_end(operator, np.where(valued, operator.layout.first(tied), NOWHERE), tied)
