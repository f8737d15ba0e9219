import numpy as np
import pytest
from scipy import sparse

import tutor
from tutor.planning.automatic import planner_for

# Two actions on three states; the last absorbs.
P = np.array([[[0.5, 0.5, 0], [0, 0.5, 0.5], [0, 0, 1]], [[0, 0, 1], [1, 0, 0], [0, 0, 1]]])
R = np.array([[1.0, 2], [3, -1], [0, 0]])


def values(domain):
    size = len(domain.tables.states)
    return planner_for(domain).values(np.array([domain.state({"state": at}) for at in range(size)]))


def iterated(P, R, discount, steps=2000, final=0):
    found = np.zeros(len(R)) + final
    for _ in range(steps):
        found = (R + discount * (P @ found).T).max(axis=1)
    return found


def changed(array, at, value):
    array = array.copy()
    array[at] = value
    return array


@pytest.mark.parametrize(
    "form",
    [
        np.asarray,
        np.ndarray.tolist,
        lambda P: P.astype(np.float32),
        lambda P: [sparse.csr_matrix(part) for part in P],
        lambda P: (sparse.coo_array(P[0]), P[1]),
        lambda P: np.array([sparse.lil_matrix(part) for part in P], dtype=object),
        sparse.coo_array,
    ],
)
def test_every_form_of_the_arrays_gives_the_same_values(form):
    by_transition = np.arange(18.0).reshape(2, 3, 3)
    for given, expected in [
        (R, R),
        (sparse.csr_array(R), R),
        (R[:, 0], R[:, [0, 0]]),
        (form(by_transition), (P * by_transition).sum(axis=2).T),
    ]:
        assert values(tutor.from_arrays(form(P), given, 0.9)) == pytest.approx(iterated(P, expected, 0.9))


def test_the_one_variable_is_state_and_the_arrays_are_left_alone():
    matrices, rewards = [sparse.csr_array(part) for part in P], R.copy()
    domain = tutor.from_arrays(matrices[:1], rewards[:, :1], terminal=[1])
    assert domain.values(domain.start) == {"state": 0}
    assert (matrices[0].toarray() == P[0]).all()
    rewards[:] = 9
    assert values(domain) == pytest.approx([1 / (1 - 0.95 / 2), 0, 0])


def test_sparse_input_never_turns_dense():
    size = 200_000
    ahead = sparse.eye_array(size, k=1) + sparse.eye_array(size, k=1 - size)
    domain = tutor.from_arrays([ahead, sparse.eye_array(size)], [ahead * 2, ahead])
    assert len(domain.tables.targets) == 2 * size


def test_names_several_rewards_a_horizon_and_final_rewards():
    domain = tutor.from_arrays(
        P,
        {"income": R, "rent": [-1, -2, 0]},
        1,
        horizon=2,
        states=["poor", "rich", "gone"],
        actions=["save", "spend"],
        start="rich",
        final_rewards={"estate": [0, 10, 5]},
    )
    assert domain.values(domain.start) == {"state": "rich"}
    assert [reward.name for reward in domain.rules.rewards] == ["income", "rent", "estate"]
    expected = iterated(P, R + np.array([[-1], [-2], [0]]), 1, steps=2, final=np.array([0, 10, 5]))
    assert planner_for(domain).rank(domain.start).value == pytest.approx(expected[1])


def test_at_discount_one_an_absorbing_state_that_pays_nothing_is_an_end():
    domain = tutor.from_arrays(P, [[-1, -9], [-1, -9], [0, 0]], discount=1)
    assert values(domain) == pytest.approx([-4, -2, 0])
    assert domain.ended((2,))


def test_minus_infinity_rules_an_action_out():
    domain = tutor.from_arrays(changed(P, (1, 0), 0), changed(R, (0, 1), -np.inf))
    assert [option.choice for option in planner_for(domain).rank((0,)).options] == [(0,)]


def test_a_factoring_counts_with_the_last_variable_fastest():
    domain = tutor.from_arrays([np.eye(6)], np.arange(6), 0.5, variables={"lit": bool, "floor": range(1, 4)})
    assert domain.values(domain.state({"state": 4})) == {"lit": True, "floor": 2}
    assert planner_for(domain).rank(domain.state({"lit": True, "floor": 2})).value == pytest.approx(8)


def test_a_factoring_may_leave_gaps():
    cells = [(1, "b"), (0, "a"), (1, "a")]
    domain = tutor.from_arrays(
        P, R, variables={"x": 2, "y": ["a", "b"]}, states=cells, start={"y": "a", "x": 1}
    )
    assert domain.values(domain.start) == {"x": 1, "y": "a"}
    assert values(domain) == pytest.approx(iterated(P, R, 0.95))
    with pytest.raises(tutor.TutorError, match="no state with x=0, y=b"):
        domain.state({"x": 0, "y": "b"})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"P": changed(P, (1, 0, 2), 0.9)}, "In state 0, action 1, the probabilities add up to 0.9, not 1"),
        (
            {"P": changed(P, (0, 1), 0), "states": list("abc"), "actions": list("xy")},
            r"1 \(b\), action 0 \(x\)",
        ),
        ({"P": changed(P, (0, 1), [-0.5, 1, 0.5])}, "state 1, action 0, the probability of state 0 is -0.5"),
        ({"P": changed(P, (0, 1, 0), np.nan)}, "state 1, action 0, the probability of state 0 is nan"),
        ({"P": changed(P, (0, 1, 0), np.inf)}, "state 1, action 0, the probabilities add up to inf"),
        ({"P": P.transpose(1, 0, 2)}, "it is 3×2×3. If it is S×A×S"),
        ({"P": P[0]}, "it is 3×3"),
        ({"P": sparse.csr_array(P[0])}, "it is 3×3"),
        ({"P": [sparse.eye_array(3), sparse.eye_array(4)]}, "2×3×3 and 2×4×4"),
        ({"P": [[[1], [1, 0]]]}, "rows of equal length"),
        ({"P": None}, "array of numbers"),
        ({"P": []}, "one for each action"),
        ({"R": R.T}, "it is 2×3. Transpose it"),
        ({"R": [sparse.eye_array(3)]}, "it is 1×3×3"),
        ({"R": changed(R, (1, 1), np.nan)}, "In state 1, action 1, 'reward' pays nan"),
        ({"R": changed(P, (1, 1, 0), np.inf)}, "In state 1, action 1, 'reward' pays inf"),
        ({"R": changed(R, 1, -np.inf)}, "In state 1, every action is ruled out"),
        ({"R": R + 1, "discount": 1}, "must be able to end"),
        ({"discount": 0}, "above 0 and at most 1"),
        ({"discount": "high"}, "above 0 and at most 1"),
        ({"horizon": 2.5}, "whole number"),
        ({"actions": ["go"]}, "P has 2 actions, but .* describe 1"),
        ({"states": ["a", "b", "a"]}, "'a' is repeated"),
        ({"variables": {"x": 2, "y": 2}}, "P has 3 states, but .* describe 4"),
        ({"variables": {"x": 2, "y": 2}, "states": [(0, 0), (1, 0), (0, 0)]}, "same values as state 0"),
        ({"variables": {"x": 10**5, "y": 10**5}}, "over the limit"),
        ({"start": 3}, "no state 3"),
        ({"terminal": [0, 0, 0, 1]}, "lists state 0 twice"),
        ({"terminal": [0, 2, 2]}, "lists state 2 twice"),
        ({"terminal": [True, False]}, "must have 3 entries"),
        ({"terminal": {2: np.nan}}, "In state 2, 'ending' pays nan"),
        ({"final_rewards": [1, 2]}, r"shape S \(3\)"),
        ({"final_rewards": {"reward": [1, 2, 3]}}, "names two"),
        ({"labels": {"rewards": {}}}, "Did you mean 'reward'"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(tutor.TutorError, match=message):
        tutor.from_arrays(**{"P": P, "R": R} | arguments)


@pytest.mark.parametrize("kind", [bool, int, float])
def test_zeros_and_ones_for_every_state_are_a_mask(kind):
    domain = tutor.from_arrays(P[:1], [1, 1, 1], 1, terminal=np.array([0, 0, 1], dtype=kind))
    assert values(domain) == pytest.approx([4, 2, 0])
