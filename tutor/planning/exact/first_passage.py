"""First-passage times: the chance that an event happens, and when, with the event made absorbing."""

from dataclasses import dataclass
from math import nan, nextafter

import numpy as np

from tutor.model.choices import Flags
from tutor.model.distributions import totals
from tutor.model.expression import ENTRY, Expr
from tutor.model.pairs import Indices
from tutor.model.transitions import changes_by_variable, expressions
from tutor.planning.exact.linear import ROUNDING, Equations
from tutor.planning.exact.model import Model
from tutor.planning.exact.operators import NEVER, NOWHERE, Kernel, Operator
from tutor.planning.exact.region import SolvedState
from tutor.planning.interface import Event, Floats, Holds, Pays, Reach, Takes
from tutor.planning.scenarios import within
from tutor.progress import checkpoint

# Keeps the equations solvable however rare the event is.
_ALMOST_ONE = 1 - ROUNDING
# Chances are kept from falling to 0, which would make what is possible look impossible.
_FAINTEST = 1e-150
_RARE = 1e-10


@dataclass(frozen=True, eq=False)
class Move:
    """One step from some pairs."""

    hits: Floats  # the chance, for each, that the event happens in the decision itself
    onward: Kernel  # the rest of the chance

    def take(self, weights: Floats, arrivals: Flags) -> tuple[float, Floats]:
        """The chance that the event happens in this step, and where the rest goes."""
        weights = np.where(weights > 0, np.maximum(weights, _FAINTEST), 0)
        after = self.onward.push(weights)
        return float(weights @ self.hits + after[arrivals].sum()), np.where(arrivals, 0, after)


def reach(model: Model, solved: SolvedState, pair: int, event: Event, steps: int) -> Reach:
    first = _move(model, solved.solution.operator, np.array([pair]), event)
    return (_unlimited if model.domain.horizon is None else _limited)(model, solved, first, event, steps)


def _limited(model: Model, solved: SolvedState, move: Move, event: Event, steps: int) -> Reach:
    weights, chances, may_miss = np.ones(1), [], False
    for step, solution in enumerate(solved.solutions[1:], start=solved.step + 1):
        checkpoint("following the policy")
        operator = solution.operator
        chance, weights = move.take(weights, _arrivals(model, operator, step, event))
        chances.append(chance)
        may_miss |= bool(weights[operator.stopped].any())
        going = np.flatnonzero((weights > 0) & ~operator.stopped)
        if not len(going):
            break
        weights, move = weights[going], _move(model, operator, solution.policy[going], event)
    ever, weighted = sum(chances), sum(step * chance for step, chance in enumerate(chances, start=1))
    return _summary(chances, steps, ever, weighted, ever > 0, may_miss, is_over=True)


def _unlimited(model: Model, solved: SolvedState, first: Move, event: Event, steps: int) -> Reach:
    operator = solved.solution.operator
    arrivals = _arrivals(model, operator, 0, event)
    valued = np.isfinite(solved.solution.values)
    move = _move(
        model,
        operator,
        np.where(valued & ~arrivals & ~operator.stopped, solved.solution.policy, NOWHERE),
        event,
    )
    return in_a_chain(first, move, arrivals, steps)


def in_a_chain(first: Move, move: Move, arrivals: Flags, steps: int) -> Reach:
    """`first` has one row, and `move` one for each state."""
    now, start = first.take(np.ones(1), arrivals)
    chances, weights = [now], start
    while len(chances) < steps and weights.any():
        checkpoint("following the policy")
        chance, weights = move.take(weights, arrivals)
        chances.append(chance)
    later, delayed, possible, may_miss = _eventually(move, start, arrivals)
    ever, weighted = now + later, now + later + delayed
    return _summary(chances, steps, ever, weighted, possible or now > 0, may_miss, not weights.any())


def _eventually(move: Move, start: Floats, arrivals: Flags) -> tuple[float, float, bool, bool]:
    """From these weights on: the event's chance, that times its mean wait, and if it may or may not come."""
    states, hits = np.arange(len(start)), move.hits + move.onward.chance_of(arrivals)
    hopeful = move.onward.steps_to(hits > 0, states) < NEVER
    depths = move.onward.steps_from(start > 0, states)
    met = (depths < NEVER) & ~arrivals
    inside = hopeful & met
    exits = (hits + move.onward.chance_of(~hopeful & ~arrivals)) * inside
    chain = move.onward.select(np.where(inside, states, NOWHERE))
    equations = Equations(chain, _ALMOST_ONE, forward=True)

    def visits_from(weights: Floats) -> Floats:
        visits = np.abs(equations.solve(weights)) * inside
        if visits @ hits < _RARE * visits.sum():
            # The solve is only as good as its largest entries. Plain sweeps make the small ones good too.
            for _ in range(2 * int(depths[inside].max()) + 2):
                checkpoint("following the policy")
                visits = weights + chain.push(visits) * inside
        # All that starts must exit, which mends a scale that rounding has spoilt.
        left = float(visits @ exits)
        return visits * (weights.sum() / left) if left else visits

    visits = visits_from(start * inside)
    # The second solve weighs each visit by the number of steps that led up to it.
    return (
        float(visits @ hits),
        float(visits_from(visits) @ hits),
        inside.any().item(),
        (met & ~hopeful).any().item(),
    )


def _summary(
    chances: list[float],
    steps: int,
    ever: float,
    weighted: float,
    possible: bool,
    may_miss: bool,
    is_over: bool,
) -> Reach:
    """Rounding must neither make a chance 0 or 1, nor keep it from being so."""
    if not possible:
        return Reach(0.0, nan, (0.0,) * steps)
    ever = max(ever, nextafter(0, 1))
    total = min(ever, nextafter(1, 0)) if may_miss else 1.0
    by_step = np.minimum(np.cumsum(chances + [0.0] * steps), min(total, nextafter(1, 0)))
    if is_over:
        by_step[len(chances) - 1 :] = total
    return Reach(total, max(weighted / ever, 1.0), tuple(by_step[:steps].tolist()))


def _arrivals(model: Model, operator: Operator, step: int, event: Event) -> Flags:
    """The states on getting to which the event happens."""
    size = len(operator.space)
    if isinstance(event, Holds):
        return model.domain.holds(event.condition, operator.space.states(np.arange(size), step))
    found = np.zeros(size, dtype=bool)
    if isinstance(event, Pays) and (reward := model.reward(event.reward)).final:
        stopped = np.flatnonzero(operator.stopped)
        amounts = model.domain.scope(operator.space.states(stopped, step))(reward.amount)
        found[stopped] = within(np.zeros(len(stopped)) + amounts, event.low, event.high)
    return found


def _move(model: Model, operator: Operator, pairs: Indices, event: Event) -> Move:
    real = np.flatnonzero(pairs != NOWHERE)
    hits, misses = np.zeros(len(pairs)), np.ones(len(pairs))
    if isinstance(event, Takes):
        taking = np.array([event.is_in(choice) for choice in operator.choices])
        hits[real] = taking[operator.layout.picks(pairs[real])]
        misses -= hits
    elif isinstance(event, Pays) and len(real) and not (reward := model.reward(event.reward)).final:
        listed, order = operator.as_pairs(pairs[real])
        ways = model.payments.distributions(reward, listed)
        owners, paid = real[order][ways.owners], within(ways.sums[0], event.low, event.high)
        hits = totals(owners, ways.probabilities * paid, len(pairs))
        misses = totals(owners, ways.probabilities * ~paid, len(pairs))
        if operator.unpaid and (hits * misses).any() and _shares_chance(model, reward.amount):
            rows = np.where(pairs != NOWHERE, np.cumsum(pairs != NOWHERE) - 1, NOWHERE)
            return Move(hits, operator.unpaid(model, operator, pairs[real], event).select(rows))
    return Move(hits, operator.kernel.select(pairs, misses))


def _shares_chance(model: Model, amount: Expr) -> bool:
    """Whether what a reward pays says something about the next state."""
    changes = [
        change for each in changes_by_variable(model.domain.rules).values() for change in each.values()
    ]
    draws = {leaf for leaf in amount.reads if leaf.op == "draw"}
    return ENTRY in amount.reads or any(
        draws & expr.reads for change in changes for expr in expressions(change)
    )
