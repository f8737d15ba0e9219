"""Other libraries' ways of arranging the same model give the same values."""

import numpy as np
import pytest
from scipy import sparse

import tutor
from tutor.planning.automatic import planner_for


def model(actions, states):
    rng = np.random.default_rng(0)
    return rng.dirichlet(np.ones(states), (actions, states)), rng.normal(size=(actions, states, states))


def values(domain):
    return planner_for(domain).values(domain.tables.states)


def iterated(P, R):
    found = np.zeros(P.shape[1])
    for _ in range(600):
        found = (R + 0.95 * (P @ found).T).max(axis=1)
    return found


def boxed(matrices):
    found = np.empty(len(matrices), dtype=object)
    for at, matrix in enumerate(matrices):
        found[at] = matrix
    return found


@pytest.mark.parametrize("actions", [2, 3])
def test_quantecons_order_and_pymdptoolboxs_object_arrays(actions):
    P, R = model(actions, 3)
    mean = (P * R).sum(axis=2).T
    for domain in (
        tutor.from_arrays(P.swapaxes(0, 1), mean, axes="sas"),
        tutor.from_arrays(P.swapaxes(0, 1).tolist(), R.swapaxes(0, 1), axes="sas"),
        tutor.from_arrays(boxed(P), boxed(R)),
        tutor.from_arrays(boxed([sparse.csr_matrix(each) for each in P]), boxed(R)),
        tutor.from_arrays(P.astype(object), mean.astype(object)),
    ):
        assert values(domain) == pytest.approx(iterated(P, mean))


@pytest.mark.parametrize("form", [np.array, sparse.lil_matrix])
def test_state_action_pairs_in_any_order_with_some_left_out(form):
    P, R = model(3, 4)
    states, actions = np.array([(3, 2), (0, 1), (1, 0), (2, 2), (0, 0), (3, 1)]).T
    paid = np.full((4, 3), -np.inf)
    paid[states, actions] = R[actions, states, 0]
    domain = tutor.from_arrays(
        form(P[actions, states]), paid[states, actions], s_indices=states, a_indices=actions
    )
    assert values(domain) == pytest.approx(iterated(P, paid))


def test_the_opening_says_which_order_was_read_only_where_two_differ():
    (P, R), symmetric = model(3, 3), np.full((3, 3, 3), 1 / 3)
    assert (
        "read them as P[action, state, next state]"
        in tutor.Conversation(tutor.from_arrays(P, R)).opening().text
    )
    assert "read them as P[state, action, next state]" in tutor.from_arrays(symmetric, R, axes="sas").about
    assert tutor.from_arrays(symmetric, R[0]).about == tutor.from_arrays(*model(2, 3)).about == ""


@pytest.mark.parametrize(
    ("P", "R", "options", "message"),
    [
        (np.full((3, 2, 3), 1 / 3), np.ones(3), {}, 'pass axes="sas"'),
        (np.full((2, 3, 3), 1 / 3), np.ones(3), {"axes": "sas"}, "must be an S×A×S array"),
        (np.eye(2), [1, 1], {"axes": "ssa"}, "axes must be"),
        (np.eye(2), [1, 1], {"s_indices": [0, 1]}, "a_indices must list"),
        (np.eye(2), [1, 1], {"s_indices": [0, 0], "a_indices": [0, 0]}, "listed twice"),
        (np.eye(2), [1, 1], {"s_indices": [0, 2], "a_indices": [0, 0]}, "run from 0 to 1"),
        (np.eye(2), [1, 1], {"s_indices": [0, 0], "a_indices": [0, 1]}, "In state 1"),
        (np.eye(2), [1, 1, 1], {"s_indices": [0, 1], "a_indices": [0, 0]}, "each of the 2 pairs"),
    ],
)
def test_a_wrong_arrangement_is_explained(P, R, options, message):
    with pytest.raises(tutor.TutorError, match=message):
        tutor.from_arrays(P, R, **options)
