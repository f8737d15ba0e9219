"""From the amounts that rewards pay to the scenarios of a forecast."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tutor.model.variables import Choice
from tutor.planning.interface import Floats, Forecast, Scenario

MOST_VALUES = 32
_BANDS = 8
_DIGITS = 12


def group(amounts: Floats) -> tuple[NDArray[np.intp], list[tuple[float, float]]]:
    """The scenario of each amount, and each scenario's lowest and highest amount, in rising order."""
    distinct, which = np.unique(amounts, return_inverse=True)
    tidy = tidied(distinct)
    keys: NDArray[Any] = tidy
    if len(np.unique(tidy)) > MOST_VALUES:
        # Bands hold equally many values, and never mix losses, nothing and gains.
        keys = np.searchsorted(tidy, tidy) * _BANDS // len(tidy) + np.sign(tidy)
    _, first, scenario = np.unique(keys, return_index=True, return_inverse=True)
    last = np.append(first[1:], len(tidy))[: len(first)] - 1
    return scenario[which], list(zip(tidy[first].tolist(), tidy[last].tolist(), strict=True))


def tidied(amounts: Floats) -> Floats:
    """Amounts without their rounding errors, so that 0.1 + 0.2 and 0.3 are one scenario."""
    sizes = np.abs(amounts)
    scale = 10.0 ** np.clip(_DIGITS - np.ceil(np.log10(np.where(sizes > 0, sizes, 1))), 0, 15)
    tidy: Floats = np.rint(amounts * scale) / scale + 0.0
    return tidy


def within(amounts: Floats, low: float, high: float) -> NDArray[np.bool_]:
    """Whether each amount belongs to the scenario with these limits."""
    tidy = tidied(amounts)
    return ((tidy >= low) | (amounts >= low)) & ((tidy <= high) | (amounts <= high))


def tabulate(
    choices: Sequence[Choice], paid: Mapping[str, tuple[Floats, Floats]], tolerance: float = 0.0
) -> Forecast:
    """`paid` gives each reward's amounts, which may repeat, and how often each choice (a row) meets each."""
    scenarios: list[Scenario] = []
    frequencies, totals = [np.zeros((len(choices), 0))], [np.zeros((len(choices), 0))]
    for reward, (amounts, times) in paid.items():
        which, bands = group(amounts)
        scenarios += [Scenario(reward, low, high) for low, high in bands]
        for table, weights in ((frequencies, times), (totals, times * amounts)):
            rows = [np.bincount(which, row, minlength=len(bands)) for row in weights]
            table.append(np.reshape(rows, (len(choices), len(bands))))
    return Forecast(tuple(choices), tuple(scenarios), np.hstack(frequencies), np.hstack(totals), tolerance)
