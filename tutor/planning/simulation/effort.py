"""How many runs and plans a domain can afford. It depends on the domain alone, so answers never vary."""

from dataclasses import dataclass
from math import ceil, inf, log

from tutor import limits
from tutor.errors import TooLargeError
from tutor.model.domain import Domain
from tutor.model.expression import FALSE

# Steps that count for less than this together are not simulated one by one.
_NEGLIGIBLE = 0.01
# Runs × steps × parts of the domain, for the first round of a search.
_WORK = 4e7


@dataclass(frozen=True)
class Effort:
    runs: int  # of each choice
    neighbours: int  # choices tried beside the rule of thumb's
    runs_of_a_state: int  # where many states are valued at once


def steps_that_count(discount: float) -> float:
    return inf if discount == 1 else ceil(log(_NEGLIGIBLE) / log(discount))


def effort_for(domain: Domain, steps: int) -> Effort:
    """`steps` is the length of a typical run."""
    affordable = _WORK / (max(steps, 1) * parts(domain))
    runs = 1000 if affordable >= 16_000 else 500 if affordable >= 3_000 else 200
    return Effort(runs, int(min(max(affordable / runs, 12), 32)), runs // 5)


def parts(domain: Domain) -> int:
    return len(domain.variables) + len(domain.rules.actions) + len(domain.rules.draws)


def require_affordable(domain: Domain, steps: float = 0) -> None:
    """Raises TooLargeError if runs of this many steps, or of as many as they surely take, cost too much."""
    if domain.rules.end is FALSE:
        steps = max(steps, min(domain.horizon or inf, steps_that_count(domain.discount)))
    most = min(domain.horizon or limits.SIMULATED_STEPS, limits.SIMULATED_WORK // parts(domain))
    if steps > most:
        raise TooLargeError(
            f"{domain.source} is too large to solve or to simulate: with {len(domain.variables):,} variables "
            f"and {len(domain.rules.actions):,} actions, a run may have {most:,} steps, and needs more. "
            "A shorter horizon, a lower discount, or fewer variables and actions would help."
        )
