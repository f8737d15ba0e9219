"""Which states can follow a state."""

from collections.abc import Iterator

import numpy as np

from tutor.model.choices import Flags
from tutor.model.pairs import Indices, Pairs, legal_pairs
from tutor.model.variables import Choice, State, States
from tutor.planning.exact.model import Model
from tutor.planning.exact.operators import NEVER, Operator
from tutor.planning.exact.region import Course
from tutor.planning.exact.spaces import FoundSpace, TableSpace
from tutor.planning.interface import Successors
from tutor.progress import checkpoint

_MOST_SUCCESSORS = 5_000_000
_MOST_STATES = 1_000_000
_MOST_PER_LAYER = 2_000
_MOST_SAMPLED = 200_000


def successors(model: Model, state: State, choice: Choice) -> Successors:
    """Empty if the step is undefined."""
    domain, tables = model.domain, model.domain.tables
    step = 0 if domain.horizon is None else state[-1] + 1
    if tables is not None:
        table = TableSpace(domain, tables)
        row = choice[0] * len(table) + table.find(np.array([state]))[0]
        entries = slice(tables.starts[row], tables.starts[row + 1])
        distinct, which = np.unique(tables.targets[entries], return_inverse=True)
        states, chances = table.states(distinct, step), tables.probabilities[entries]
    else:
        ways = model.true_codes.next.spread(Pairs.at(domain, state, [choice]), _MOST_SUCCESSORS)
        space = FoundSpace(model.true_codes)
        which, chances = space.number(ways.sums, adding=True).astype(np.intp), ways.probabilities
        states = space.states(np.arange(len(space)), step)
    chances = np.bincount(which, chances)
    order = np.lexsort([*states.T[::-1], -chances.round(14)])
    return Successors(states[order].astype(np.intp), chances[order])


def followers(course: Course, row: int, step: int) -> Iterator[tuple[Operator, int, Indices]]:
    """The rows that can be reached from one, nearest first, with their operator and step."""
    operator = course.operators[step - course.first]
    here: Flags = np.arange(len(operator.space)) == row
    if operator.domain.horizon is None:
        flow, owners = operator.flow_of(operator.rewards > -np.inf)
        steps = flow.steps_from(here, owners)
        yield operator, 0, np.argsort(steps, kind="stable")[: np.count_nonzero(steps < NEVER)]
        return
    for now, operator in enumerate(course.operators[step - course.first :], start=step):
        checkpoint("finding what can happen")
        yield operator, now, np.flatnonzero(here)
        here = operator.flow.push((here[operator.layout.owners] & (operator.rewards > -np.inf)) * 1.0) > 0


def reachable(course: Course, row: int, step: int) -> States:
    share = max(1, _MOST_STATES // len(course.operators))
    random, found = np.random.default_rng(0), []
    for operator, now, rows in followers(course, row, step):
        # The first row is kept, as it may be the state itself.
        kept = (
            rows
            if len(rows) <= share
            else np.append(rows[0], random.choice(rows[1:], share - 1, replace=False))
        )
        found.append(operator.space.states(kept, now))
    return np.concatenate(found, dtype=np.intp)


def sample_reachable(model: Model, state: State) -> States:
    """Where the operators merge values, true states need a search of their own. It thins out wide layers."""
    domain, codes, random = model.domain, model.true_codes, np.random.default_rng(0)
    space, found = FoundSpace(codes), [np.array([state])]
    space.number(codes.encode(found[0]), adding=True)
    while len(layer := found[-1]) and sum(map(len, found)) < _MOST_SAMPLED:
        checkpoint("finding what can happen")
        if domain.horizon is not None:
            space = FoundSpace(codes)
        before, layer = len(space), layer[~domain.ended(layer)]
        for pairs, _ in legal_pairs(domain, random.permutation(layer)[:_MOST_PER_LAYER]):
            space.number(codes.next.spread(pairs).sums, adding=True)
        step = 0 if domain.horizon is None else min(state[-1] + len(found), domain.horizon)
        found.append(space.states(np.arange(before, len(space)), step))
    return np.concatenate(found, dtype=np.intp)
