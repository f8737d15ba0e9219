from dataclasses import replace

import numpy as np
import pytest

from tests.talking import many_jobs
from tutor.errors import TooLargeError
from tutor.loading import load
from tutor.model.reader import parse_domain
from tutor.planning.automatic import method_at, planner_for
from tutor.planning.exact import ExactPlanner


@pytest.fixture(scope="module")
def path():
    """The likeliest way through a list of jobs that is too long to solve."""
    domain = parse_domain(many_jobs(30))
    planner, states = planner_for(domain), [domain.start]
    while (choice := planner.best(np.array(states[-1:]))[0]) is not None:
        states.append(tuple(planner.successors(states[-1], choice).states[0].tolist()))
    return domain, states


def test_each_domain_object_has_one_planner():
    domain = load("plant")
    assert planner_for(domain) is planner_for(domain) is not planner_for(replace(domain))


@pytest.mark.parametrize("name", ["plant", "advising", "handwashing"])
def test_a_small_domain_is_solved(name):
    domain = load(name)
    assert method_at(domain, domain.start) == "exact"
    ranking = planner_for(domain).rank(domain.start)
    assert ranking.exact and ranking.value == pytest.approx(ExactPlanner(domain).rank(domain.start).value)


def test_the_exact_planner_takes_over_near_the_end(path):
    domain, states = path
    methods = [method_at(domain, state) for state in states[:-1]]
    assert (methods[0], methods[-1]) == ("simulated", "exact")
    assert methods == sorted(methods, reverse=True)
    assert [planner_for(domain).rank(state).exact for state in states[:-1]] == [m == "exact" for m in methods]


def test_a_few_states_get_what_each_would_get_alone(path):
    domain, states = path
    some, alone = [states[-2], states[2], states[-1], states[5]], planner_for(replace(domain))
    expected = [next((option.choice for option in alone.rank(state).options), None) for state in some]
    assert planner_for(domain).best(np.array(some)) == expected


def test_the_values_of_one_call_come_from_one_planner(path):
    domain, states = path
    planner, mixed = planner_for(domain), np.array([states[-2], states[0]])
    assert planner.values(mixed).tolist() == planner.simulated.values(mixed).tolist()
    after = planner.successors(states[-2], planner.rank(states[-2]).options[0].choice).states
    assert planner.values(after).tolist() == planner.exact.values(after).tolist()


def test_a_model_too_large_for_every_planner_is_refused_with_its_size():
    coins = [f"coin{at}" for at in range(200)]
    text = "horizon: 10000\nactions: {wait: {}}\nvariables:\n" + "".join(
        f"  {coin}: bool\n" for coin in coins
    )
    text += "dynamics:\n" + "".join(f"  {coin}: {{true: 0.5, false: 0.5}}\n" for coin in coins)
    domain = parse_domain(text + f"rewards: {{heads: [{{reward: {' + '.join(coins)}}}]}}")
    for ask in (planner_for(domain).rank, lambda state: method_at(domain, state)):
        with pytest.raises(TooLargeError, match=r"200 variables.*shorter horizon"):
            ask(domain.start)


def test_an_extension_may_supply_the_planner():
    class Extension:
        def default_planner(self, domain):
            return ExactPlanner(domain)

    assert isinstance(planner_for(replace(load("robot"), extension=Extension())), ExactPlanner)
