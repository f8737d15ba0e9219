from random import Random

import pytest

from tutor.language.wording import figures


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (1, "100%"),
        (0.86, "86%"),
        (0.004, "0.4%"),
        (0.9996, "99.96%"),
        (1e-7, "under 0.01%"),
        (1 - 1e-7, "over 99.99%"),
    ],
)
def test_nothing_rounds_to_a_certainty(chance, text):
    assert figures.percent(chance) == text


@pytest.mark.parametrize(
    "write", [figures.numbers, figures.scores, figures.percents, lambda *all_: figures.column(all_)]
)
def test_different_figures_never_look_alike(write):
    rng = Random(0)
    for _ in range(300):
        base = rng.choice([rng.random(), 0.5, 1e-4, 0.9999])
        values = [base - at * 10.0 ** -rng.randint(5, 8) for at in range(3)]
        assert len(set(write(*values))) == len(set(values))


def test_only_the_close_figures_get_more_digits():
    assert figures.numbers(5.544, 0.3172, 0.3188, 1234.5) == ["5.5", "0.317", "0.319", "1,234"]


def test_rounding_noise_is_no_difference():
    assert figures.numbers(0.1 + 0.2, 0.3, -1e-15) == ["0.3", "0.3", "0"]


def test_an_estimate_claims_no_certainty():
    assert figures.estimated_percents(0, 0.5, 1) == ["close to 0%", "50%", "close to 100%"]
