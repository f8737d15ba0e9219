"""Means over runs, and how far they can be trusted."""

import numpy as np

from tutor.planning.interface import Floats

# Standard errors in half a 95% interval.
Z = 1.96


def margin(samples: Floats) -> float:
    return Z * float(np.std(samples, ddof=1)) / len(samples) ** 0.5 if len(samples) > 1 else 0.0


def count_margins(counts: Floats) -> Floats:
    """For the mean along the last axis of how often something happened in each run.

    As in Wilson's interval, what was seen in no run or in every run is not taken to be certain.
    """
    runs = counts.shape[-1]
    return np.asarray(Z * np.sqrt(counts.var(axis=-1, ddof=1) / runs + (Z / runs) ** 2))


def lead(returns: Floats, over: Floats) -> tuple[float, float]:
    """How much more one choice earns than another in paired runs, and the margin, rounding included."""
    differences = returns - over
    return float(differences.mean()), margin(differences) + 1e-9 * float(np.abs(over).mean())
