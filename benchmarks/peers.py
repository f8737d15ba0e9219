"""Other solvers, set up on the benchmark's models. Each function sets up, and returns the solve."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, vstack

from benchmarks import problems

PACKAGES = {"QuantEcon": "quantecon", "Storm": "stormpy"}

Solve = Callable[[], NDArray[np.float64]]


def _by_state(matrices: list[problems.Matrix]) -> problems.Matrix:
    """One matrix, in which each state's actions are consecutive rows."""
    size = matrices[0].shape[0]
    return csr_matrix(vstack(matrices))[np.arange(len(matrices) * size).reshape(-1, size).T.ravel()]


def quantecon(kind: str, shape: tuple[Any, ...], error: float) -> Solve:
    """Modified policy iteration, in the storage that suits the model."""
    from quantecon.markov import DiscreteDP

    if kind == "ring":
        probabilities, rewards = problems.ring_arrays(*shape)
        model = DiscreteDP(rewards, probabilities, problems.RING_DISCOUNT)
    elif kind == "dense":
        matrices, rewards, _, _ = problems.dense_arrays(*shape)
        probabilities = np.stack([matrix.toarray() for matrix in matrices], axis=1)
        model = DiscreteDP(rewards, probabilities, problems.ARRAYS_DISCOUNT)
    else:
        matrices, rewards, _, _ = problems.ARRAYS[kind](*shape)
        states, actions = np.divmod(np.arange(rewards.size), len(matrices))
        model = DiscreteDP(rewards.ravel(), _by_state(matrices), problems.ARRAYS_DISCOUNT, states, actions)
    # Compiles its kernels.
    model.solve("mpi", max_iter=2)
    # Its values are within half of epsilon.
    return lambda: np.asarray(model.solve("mpi", epsilon=error, max_iter=10**9, k=20).v)


def storm(kind: str, shape: tuple[Any, ...], error: float) -> Solve:
    """Value iteration on the equivalent model in which discounting is a chance of jumping to the goal."""
    import stormpy

    assert kind == "grid"
    matrices, rewards, first, last = problems.grid_arrays(*shape)
    rows, size = _by_state(matrices), len(rewards)
    jumps = (
        np.full(rewards.size, 1 - problems.ARRAYS_DISCOUNT),
        np.full(rewards.size, last),
        np.arange(rewards.size + 1),
    )
    entries = (problems.ARRAYS_DISCOUNT * rows + csr_matrix(jumps, rows.shape)).sorted_indices().tocoo()
    builder = stormpy.datastructures.SparseMatrixBuilder(has_custom_row_grouping=True)
    builder.add_next_values(
        entries.row, entries.col, entries.data, list(range(0, rewards.size, len(matrices)))
    )
    labels = stormpy.models.StateLabeling(size)
    for label, state in (("init", first), ("goal", last)):
        labels.add_label(label)
        labels.add_label_to_state(label, state)
    costs = stormpy.models.SparseRewardModel(optional_state_action_reward_vector=(-rewards.ravel()).tolist())
    parts = stormpy.models.SparseModelComponents(builder.build(), labels, {"cost": costs})
    model, (question,) = stormpy.models.SparseMdp(parts), stormpy.parse_properties('Rmin=? [F "goal"]')
    settings = stormpy.Environment()
    solver = settings.solver().min_max()
    solver.method = stormpy.environments.MinMaxMethod.VALUE_ITERATION
    solver.relative_termination_criterion = False
    solver.precision = stormpy.Rational(error * (1 - problems.ARRAYS_DISCOUNT))
    return lambda: -np.array(stormpy.model_checking(model, question, environment=settings).get_value_vector())
