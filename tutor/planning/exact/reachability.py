"""Which states can follow a state."""

from collections.abc import Iterator

import numpy as np

from tutor import limits
from tutor.model.choices import Flags
from tutor.model.distributions import totals
from tutor.model.pairs import Indices, Pairs, legal_pairs
from tutor.model.variables import Choice, State, States
from tutor.planning.exact.model import Model
from tutor.planning.exact.operators import NEVER, Operator
from tutor.planning.exact.region import Submodel
from tutor.planning.exact.spaces import FoundSpace
from tutor.planning.interface import Successors
from tutor.progress import checkpoint

_MOST_SUCCESSORS = 5_000_000
_MOST_STATES = 1_000_000
_BATCH = 1_000
_MOST_SAMPLED = 200_000


def successors(model: Model, state: State, choice: Choice) -> Successors:
    """Empty if the step is undefined."""
    step = 0 if model.domain.horizon is None else state[-1] + 1
    ways = model.transitions(Pairs.at(model.domain, state, [choice]), (), _MOST_SUCCESSORS)
    space = FoundSpace(model.true_codes)
    which = space.number(ways.sums, adding=True).astype(np.intp)
    states, chances = space.states(np.arange(len(space)), step), totals(which, ways.probabilities, len(space))
    order = np.lexsort([*states.T[::-1], -chances.round(14)])
    return Successors(states[order].astype(np.intp), chances[order])


def followers(submodel: Submodel, row: int, step: int) -> Iterator[tuple[Operator, int, Indices]]:
    """The rows that can be reached from one, nearest first, with their operator and step."""
    operator = submodel.operators[step - submodel.first]
    here: Flags = np.arange(len(operator.space)) == row
    if operator.domain.horizon is None:
        kernel, owners = operator.kernel_of(operator.rewards > -np.inf)
        steps = kernel.steps_from(here, owners)
        yield operator, 0, np.argsort(steps, kind="stable")[: np.count_nonzero(steps < NEVER)]
        return
    for now, operator in enumerate(submodel.operators[step - submodel.first :], start=step):
        checkpoint("finding what can happen")
        yield operator, now, np.flatnonzero(here)
        here = operator.kernel.onward(here[operator.layout.owners] & (operator.rewards > -np.inf))


def reachable(submodel: Submodel, row: int, step: int) -> States:
    random, found, total = np.random.default_rng(0), [], 0
    for operator, now, rows in followers(submodel, row, step):
        share = max(limits.LISTED_STATES + 1 - total, _MOST_STATES // len(submodel.operators), 1)
        if len(rows) > share:
            # The first row may be the state itself.
            rows = np.append(rows[0], random.choice(rows[1:], share - 1, replace=False))
        found.append(operator.space.states(rows, now))
        total += len(rows)
    return np.concatenate(found)


def sample_reachable(model: Model, state: State) -> States:
    """Where the operators merge values, true states need a search of their own. It thins out wide layers."""
    domain, codes, random = model.domain, model.true_codes, np.random.default_rng(0)
    space, found, total = FoundSpace(codes), [np.array([state])], 1
    space.number(codes.encode(found[0]), adding=True)
    while len(found[-1]) and total < _MOST_SAMPLED:
        if domain.horizon is not None:
            space = FoundSpace(codes)
        before, layer = len(space), random.permutation(found[-1][~domain.ended(found[-1])])
        for start in range(0, len(layer), _BATCH):
            checkpoint("finding what can happen")
            for pairs, _ in legal_pairs(domain, layer[start : start + _BATCH]):
                space.number(codes.next.distributions(pairs).sums, adding=True)
            if total + len(space) - before > limits.LISTED_STATES:
                break
        step = 0 if domain.horizon is None else min(state[-1] + len(found), domain.horizon)
        found.append(space.states(np.arange(before, len(space)), step))
        total += len(found[-1])
    return np.concatenate(found)
