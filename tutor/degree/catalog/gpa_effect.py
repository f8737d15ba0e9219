"""How failing a course goes with the GPA before that term: a logistic regression on students' histories."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np

from tutor.degree.attempts import Attempt
from tutor.degree.curriculum import GpaEffect
from tutor.degree.grades import POINTS

_ENOUGH = 20  # failures, and as many passes
_LEAST_SPREAD = 0.1
_DOUBT = 0.5  # the standard deviation of the default slope, toward which a small history is drawn
_NEWTON_STEPS = 25
_USUAL_CREDITS = 3.0


def fitted_effect(histories: Iterable[Iterable[Attempt]], passing_grade: str) -> GpaEffect:
    """From each student's attempts. It is the default where they are too few to go by."""
    default = GpaEffect()
    gpas, failed = (
        np.array([each for one in histories for each in _results(one, passing_grade)]).reshape(-1, 2).T
    )
    if min(failed.sum(), len(failed) - failed.sum()) < _ENOUGH or gpas.std() < _LEAST_SPREAD:
        return default
    inputs = np.column_stack([np.ones(len(gpas)), gpas - gpas.mean()])
    prior, precision = np.array([0, default.slope]), np.diag([0, _DOUBT**-2])
    weights = np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-inputs @ weights))
        gradient = inputs.T @ (failed - chances) - precision @ (weights - prior)
        weights += np.linalg.solve(inputs.T * (chances * (1 - chances)) @ inputs + precision, gradient)
    slope, mean, spread = (round(float(each), 2) for each in (min(weights[1], 0), gpas.mean(), gpas.std()))
    return GpaEffect(max(slope, GpaEffect.STEEPEST), mean, spread, len(gpas))


def _results(attempts: Iterable[Attempt], passing_grade: str) -> Iterator[tuple[float, bool]]:
    """For each attempt after the first graded term: the GPA until then, and whether it fell short."""
    ended = [(a.term, a) for a in attempts if a.term and a.status in ("passed", "failed", "withdrawn")]
    points = credits = 0.0
    for _, pairs in groupby(sorted(ended, key=lambda pair: pair[0]), key=lambda pair: pair[0]):
        taken = [attempt for _, attempt in pairs]
        yield from ((points / credits, not each.earns_credit(passing_grade)) for each in taken if credits)
        for attempt in (each for each in taken if each.grade):
            size = attempt.credits or _USUAL_CREDITS
            points, credits = points + POINTS[attempt.grade] * size, credits + size
