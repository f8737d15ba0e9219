import numpy as np
import pytest
from pytest import approx

from benchmarks.problems import RING_DISCOUNT, ring_arrays, ring_states, ring_text
from tests.planning.exact.helpers import domain_of, every_state
from tests.reference.generator import random_domain
from tutor.model.expression import leaf
from tutor.model.reader import parse_domain
from tutor.planning.exact import ExactPlanner, factored
from tutor.planning.interface import Holds, Pays, Takes


def _everything(planner, states):
    """All that a planner says, as what must match exactly and what must match nearly."""
    values = planner.values(states)
    exact, near = [planner.best(states)], [values]
    for state in [
        tuple(row) for row in states[np.isfinite(values) & ~planner.domain.ended(states)][:2].tolist()
    ]:
        ranked = planner.rank(state).options
        choices = [option.choice for option in ranked if option.value > -np.inf]
        forecast = planner.forecast(state, choices)
        events = [
            Takes(0),
            Holds(leaf("variable", 0)),
            *(Pays(s.reward, s.low, s.high) for s in forecast.scenarios[:4]),
        ]
        reached = [planner.reach(state, choices[-1], event, 3) for event in events]
        exact += [
            [(o.choice, o.tied, o.stalls) for o in ranked],
            forecast.scenarios,
            planner.reachable(state).tolist(),
        ]
        near += [
            [o.value for o in ranked],
            forecast.frequencies.ravel(),
            *([r.ever, r.steps, *r.by_step] for r in reached),
        ]
    return exact, np.concatenate(near)


def _assert_agreement(domain, force_factored):
    states = every_state(domain)
    sparse = ExactPlanner(domain)
    exact, near = _everything(sparse, states)
    assert sparse.method(domain.start).name == "sparse"
    force_factored()
    other = ExactPlanner(domain)
    assert other.method(domain.start).name == "factored"
    also_exact, also_near = _everything(other, states)
    assert also_exact == exact
    assert also_near == approx(near, abs=1e-7, nan_ok=True)


@pytest.mark.parametrize("seed", range(45))
def test_the_two_operators_agree_on_random_domains(seed, force_factored):
    _assert_agreement(parse_domain(random_domain(seed)), force_factored)


@pytest.mark.parametrize("seed", range(10))
def test_they_agree_where_the_factored_operator_lists_the_rows_that_it_follows(
    seed, force_factored, monkeypatch
):
    monkeypatch.setattr(factored, "_CALL", -1e9)
    _assert_agreement(parse_domain(random_domain(seed)), force_factored)


def test_they_agree_where_one_draw_moves_many_variables(force_factored):
    names = [f"v{at}" for at in range(7)]
    changes = ", ".join(f"{name}: [{{if: storm, then: false}}]" for name in names)
    fixes = ", ".join(f"fix_{name}: {{effects: {{{name}: {{true: 0.9, false: rest}}}}}}" for name in names)
    output = " + ".join(f"{at + 1} * {name}" for at, name in enumerate(names))
    domain = domain_of(f"""
        discount: 0.9
        variables: {{{", ".join(f"{name}: bool" for name in names)}}}
        chance: {{storm: {{true: 0.1 + 0.2 * v3, false: rest}}}}
        dynamics: {{{changes}}}
        actions: {{{fixes}}}
        rewards: {{damage: [{{if: storm, reward: -v0}}], output: [{{reward: {output}}}]}}
    """)
    _assert_agreement(domain, force_factored)


@pytest.mark.parametrize("listed", [None, [7, 2, 11, 0, 5, 9, 1, 4, 10, 3, 8, 6]])
def test_a_ring_of_twelve_is_factored_unasked_in_any_order(listed):
    planner = ExactPlanner(domain := parse_domain(ring_text(12, listed)))
    assert planner.fits(domain.start)
    assert str(planner.method(domain.start)) == "exact, factored, over 4,096 states"
    ranking = planner.rank(domain.start)
    assert ranking.value == approx(202.290, abs=5e-4) and ranking.tolerance < 1e-6 * 203
    forecast = planner.forecast(domain.start, [option.choice for option in ranking.options[:2]])
    assert forecast.totals.sum(axis=1) == approx([option.value for option in ranking.options[:2]], rel=1e-6)
    assert planner.successors(domain.start, (0,)).probabilities[0] == approx(0.95**12)


@pytest.mark.parametrize("machines", [3, 8])
def test_a_ring_satisfies_bellmans_equation_despite_its_ties(machines):
    values = ExactPlanner(parse_domain(ring_text(machines))).values(ring_states(machines))
    probabilities, rewards = ring_arrays(machines)
    assert (rewards + RING_DISCOUNT * probabilities @ values).max(axis=1) == approx(values, abs=1e-9)
