"""Operators for a model that differs from a listed one only in its rewards or its discount.

Questions about a model's numbers solve it many times over, and listing transitions is most of each solve.
"""

from dataclasses import replace

import numpy as np

from tutor.planning.exact.model import Model
from tutor.planning.exact.operators import Operator
from tutor.planning.exact.region import Submodel
from tutor.progress import checkpoint

_BATCH_PAIRS = 200_000


def moves_alike(one: Model, other: Model) -> bool:
    """Whether the two have the same states, choices and transitions, numbered alike."""

    def traits(model: Model) -> tuple[object, ...]:
        domain, merged = model.domain, {at: each.tolist() for at, each in model.codes.alike.items()}
        moves = vars(replace(domain.rules, rewards=()))
        return domain.variables, moves, domain.tables, domain.horizon, model.is_timed, merged

    return traits(one) == traits(other)


def repriced(submodel: Submodel, model: Model) -> Submodel | None:
    """None if either model has a fault there, since a fault in a reward marks the operator."""
    operators = {old: _repriced(old, model) for old in submodel.distinct}
    if any(new.faulty.any() for new in operators.values()):
        return None
    return replace(submodel, operators=[operators[old] for old in submodel.operators])


def _repriced(old: Operator, model: Model) -> Operator:
    new = replace(old, domain=model.domain, rewards=old.rewards.copy(), faulty=old.faulty.copy())
    if model.domain.rules.rewards == old.domain.rules.rewards:
        return new
    pairs, owners = np.flatnonzero(old.rewards > -np.inf), old.layout.owners
    stops = old.stopped[owners[pairs]]
    last, going = pairs[stops], pairs[~stops]
    new.rewards[last] = model.payments.on_stopping(old.space.states(owners[last], old.step))
    for start in range(0, len(going), _BATCH_PAIRS):
        checkpoint("working out the rewards")
        listed, order = new.as_pairs(going[start : start + _BATCH_PAIRS])
        new.rewards[going[start + order]] = model.payments.expected(listed)
    new.faulty[owners[pairs[~np.isfinite(new.rewards[pairs])]]] = True
    return new
