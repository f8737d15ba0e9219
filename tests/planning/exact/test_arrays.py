"""Domains given as arrays, and the methods that large sparse models get."""

import numpy as np
import pytest
from pytest import approx
from scipy.sparse import csr_array, diags_array, eye_array, vstack
from scipy.sparse.linalg import spsolve

from benchmarks.problems import dense_arrays, forest_arrays, garnet_arrays, grid_arrays
from tutor import from_arrays, limits
from tutor.errors import TooLargeError
from tutor.planning.exact import ExactPlanner, sweeps
from tutor.planning.interface import Pays


def _policy_iteration(matrices, rewards, discount, policy):
    """The true values, found from a policy that is already nearly the best."""
    size, stacked = len(rewards), vstack(matrices).tocsr()
    while True:
        rows = policy * size + np.arange(size)
        values = spsolve((eye_array(size) - discount * stacked[rows]).tocsc(), rewards.T.ravel()[rows])
        worth = rewards.T + discount * (stacked @ values).reshape(-1, size)
        better = worth.max(axis=0) > values + 1e-11 * np.abs(values).max()
        if not better.any():
            return values
        policy = np.where(better, worth.argmax(axis=0), policy)


def _assert_within_bound(matrices, rewards, discount, terminal=()):
    planner = ExactPlanner(from_arrays(matrices, rewards, discount=discount, terminal=list(terminal) or None))
    states = np.arange(len(rewards))[:, None]
    policy = np.array([choice[0] if choice else 0 for choice in planner.best(states)])
    going = diags_array(np.isin(states[:, 0], terminal, invert=True) * 1.0)
    true = _policy_iteration([going @ matrix for matrix in matrices], going @ rewards, discount, policy)
    ranking, size = planner.rank((1,)), np.abs(true).max()
    assert np.abs(planner.values(states) - true).max() <= ranking.tolerance + 1e-10 * size
    assert ranking.tolerance <= 1.01e-6 * size
    forecast = planner.forecast((1,), [option.choice for option in ranking.options[:2]])
    assert forecast.totals.sum(axis=1) == approx([o.value for o in ranking.options[:2]], abs=2e-6 * size)


@pytest.mark.parametrize("discount", [0.9, 0.99, 0.99999, 1])
@pytest.mark.parametrize("layout", [(50, 50), (8, 300, True), (45, 55, True, 0.1)])
def test_a_slippery_grid_is_within_its_proven_bound(layout, discount):
    matrices, rewards, _, goal = grid_arrays(*layout)
    _assert_within_bound(matrices, rewards, discount, [goal])


def test_a_goal_need_not_be_declared_and_sweeps_may_go_a_stretch_at_a_time(monkeypatch):
    monkeypatch.setattr(sweeps, "_STRETCH", 700)
    matrices, rewards, _, _ = grid_arrays(50, 50)
    _assert_within_bound(matrices, rewards, 0.99)


def test_one_sweep_carries_a_value_one_step_for_each_colour(monkeypatch):
    monkeypatch.setattr(sweeps, "_FEWEST_COLOURS", 25)
    states = np.arange(50)
    sweeper = sweeps.Sweeper(eye_array(50, k=-1, format="csr"), states, np.minimum(states, 1), discount=1)
    sweeper.follow(states, states)
    assert sweeper.sweep(np.ones(50), np.zeros(50), times=2).tolist() == (states + 1).tolist()


@pytest.mark.parametrize("terminal", [(), (0,)])
@pytest.mark.parametrize("branching", [1, 3])
@pytest.mark.parametrize("size", [100, 400, 900])
def test_a_model_with_no_structure_is_within_its_bound(size, branching, terminal):
    matrices, rewards, _, _ = garnet_arrays(size, 3, branching)
    _assert_within_bound(matrices, rewards - 0.5, 0.9999, terminal)


@pytest.mark.parametrize("discount", [0.5, 0.95, 0.995, 0.9999])
def test_states_too_far_off_for_the_best_to_matter_are_within_the_bound(discount):
    matrices, rewards, _, _ = forest_arrays(3_000)
    _assert_within_bound(matrices, rewards, discount)


def test_a_long_random_walk_takes_its_known_time():
    size = 4_000
    ahead, back = np.minimum(np.arange(size) + 1, size - 1), np.maximum(np.arange(size) - 1, 0)
    walk = csr_array((np.full(2 * size, 0.5), (np.tile(np.arange(size), 2), np.r_[ahead, back])))
    planner = ExactPlanner(from_arrays([walk], -np.ones(size), discount=1, terminal=[0, size - 1]))
    assert planner.rank((1_000,)).value == approx(-1_000 * (size - 1 - 1_000), rel=1e-8)


def test_a_reward_on_a_transition_is_tied_to_where_it_leads():
    chances = np.array([[[0.5, 0.3, 0.2], [0, 1, 0], [0, 0, 1]]])
    rewards = np.array([[[0, 10, -1], [0, 7, 0], [0, 0, 7]]])
    planner = ExactPlanner(from_arrays(chances, rewards, discount=1, terminal=[1, 2]))
    # What the ended states would pay does not count.
    assert planner.rank((0,)).value == approx(0.6 * 10 - 0.4)
    forecast = planner.forecast((0,), [(0,)])
    assert [s.low for s in forecast.scenarios] == [-1, 0, 10]
    assert forecast.frequencies[0] == approx([0.4, 1, 0.6])
    found = planner.reach((0,), (0,), Pays(forecast.scenarios[1].reward, 0, 0), 2)
    assert (found.ever, found.steps) == approx((0.5, 1))
    assert planner.reachable((0,)).tolist() == [[0], [1], [2]]


def test_arrays_may_have_a_horizon_and_illegal_actions():
    chances = np.array([np.eye(2), np.eye(2)[::-1]])
    planner = ExactPlanner(from_arrays(chances, np.array([[1, 0], [3, -np.inf]]), discount=1, horizon=3))
    assert planner.values(np.array([[0, 0], [0, 1], [0, 2], [0, 3]])).tolist() == [6, 3, 1, 0]
    assert [option.choice for option in planner.rank((1, 0)).options] == [(0,)]
    assert planner.successors((0, 0), (1,)).states.tolist() == [[1, 1]]


def test_a_solve_that_does_not_settle_is_given_up(monkeypatch):
    monkeypatch.setattr(limits, "SOLVER_WORK", 2_000_000)
    matrices, rewards, _, _ = grid_arrays(50, 50)
    with pytest.raises(TooLargeError, match="after 2 rounds"):
        ExactPlanner(from_arrays(matrices, rewards, 0.99)).rank((0,))


def test_a_full_matrix_is_within_its_bound():
    matrices, rewards, _, _ = dense_arrays(200, 3)
    _assert_within_bound(matrices, rewards, 0.99)
