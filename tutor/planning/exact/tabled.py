"""The sparse operator of a domain given as arrays."""

from functools import partial

import numpy as np

from tutor.model.pairs import Indices
from tutor.model.tables import Tables
from tutor.planning.exact.layouts import Uniform
from tutor.planning.exact.model import Model
from tutor.planning.exact.operators import NOWHERE, Kernel, Operator
from tutor.planning.exact.region import Submodel
from tutor.planning.exact.spaces import TableSpace
from tutor.planning.exact.sparse import FullKernel, SparseKernel, sparse_kernel
from tutor.planning.exact.whole import reward_table, whole_submodel
from tutor.planning.interface import Pays
from tutor.planning.scenarios import within


def tabled_submodel(model: Model, tables: Tables) -> Submodel:
    space = TableSpace(model.domain, tables)
    choices = [(action,) for action in range(len(model.domain.rules.actions))]
    counts = np.diff(tables.starts)
    given = sparse_kernel(counts, tables.targets, tables.probabilities, len(space))
    if tables.is_full:
        given = FullKernel(given.matrix)

    def operator_at(step: int) -> Operator:
        table = reward_table(model, space, step, choices)
        moving = table.moving
        kernel = (
            given.select(np.where(moving, np.arange(len(moving)), NOWHERE))
            if counts[~moving].any()
            else given
        )
        return Operator(
            model.domain,
            space,
            step,
            Uniform(len(choices), len(space)),
            choices,
            table.rewards.ravel(),
            table.stopped,
            table.faulty,
            kernel,
            partial(_unpaid, given),
        )

    return whole_submodel(model, space, operator_at)


def _unpaid(given: SparseKernel, model: Model, operator: Operator, pairs: Indices, event: Pays) -> Kernel:
    listed, order = operator.as_pairs(pairs)
    ways, rows = model.payments.distributions(model.reward(event.reward), listed), given.matrix[pairs[order]]
    kept = ~within(ways.sums[0], event.low, event.high)
    counts = np.bincount(ways.owners[kept], minlength=len(pairs))
    return sparse_kernel(counts, rows.indices[kept], rows.data[kept], rows.shape[1]).select(np.argsort(order))
