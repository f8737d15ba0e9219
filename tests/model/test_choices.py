from math import comb

import numpy as np
import pytest

from tests.planning.exact.helpers import domain_of, every_state
from tests.reference.generator import random_domain
from tests.reference.model import Model
from tutor.errors import TooLargeError
from tutor.model.choices import choices_at, is_legal, menu
from tutor.model.reader import parse_domain


@pytest.mark.parametrize("seed", range(20))
def test_legal_choices_are_those_of_the_reference_in_its_order(seed):
    text = random_domain(seed)
    domain, reference = parse_domain(text), Model(text)
    states = every_state(domain)
    offered = menu(domain, states)
    assert not offered.faulty.any()
    for state, named, legal in zip(states.tolist(), reference.states, offered.legal.T, strict=True):
        choices = [offered.choices[at] for at in np.flatnonzero(legal)]
        assert [tuple(domain.names(choice)) for choice in choices] == reference.choices(named)
        assert choices == [choice for choice in offered.choices if is_legal(domain, tuple(state), choice)]


def _thirty_actions(choose):
    names = [f"a{at}" for at in range(30)]
    return domain_of(f"""
        horizon: 1
        variables: {{x: bool}}
        define: {{load: {" + ".join(names)}}}
        actions: {{{", ".join(f"{name}: {{}}" for name in names)}}}
        choose: {choose}
    """)


@pytest.mark.parametrize(
    ("choose", "number"),
    [("{max: 30, when: load <= 3}", 30 + comb(30, 2) + comb(30, 3)), ("{min: 29, max: 30}", 31)],
)
def test_sets_that_can_never_be_legal_are_not_listed(choose, number):
    domain = _thirty_actions(choose)
    assert len(choices_at(domain, domain.start)) == number


def test_too_many_choices_are_refused():
    domain = _thirty_actions("{max: 15}")
    with pytest.raises(TooLargeError, match="up to 15 of 30 actions"):
        choices_at(domain, domain.start)
    assert is_legal(domain, domain.start, tuple(range(15)))
