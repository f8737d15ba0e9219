import numpy as np
from pytest import approx

from tutor.planning.interface import Scenario
from tutor.planning.scenarios import group, tabulate, within


def test_amounts_that_differ_by_rounding_are_one_scenario():
    amounts = np.array([0.1 + 0.2, 0.3, 0.3 - 0.1 - 0.2, -0.0])
    forecast = tabulate([(0,)], {"pay": (amounts, np.array([[1.0, 2, 4, 8]]))})
    assert forecast.scenarios == (Scenario("pay", 0, 0), Scenario("pay", 0.3, 0.3))
    assert forecast.frequencies.tolist() == [[12, 3]]
    assert forecast.totals[0] == approx([0, 0.9])
    assert within(amounts, 0.3, 0.3).tolist() == [True, True, False, False]


def test_bands_begin_past_32_values_and_never_mix_signs():
    assert len(group(np.arange(32.0))[1]) == 32
    which, bands = group(amounts := np.arange(-7.0, 26))
    assert len(bands) < 32 and all(np.sign(low) == np.sign(high) for low, high in bands)
    assert all(bands[at][0] <= amount <= bands[at][1] for at, amount in zip(which, amounts, strict=True))
