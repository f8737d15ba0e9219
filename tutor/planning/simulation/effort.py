"""How many runs and plans a domain can afford. It depends on the domain alone, so answers never vary."""

from dataclasses import dataclass
from math import ceil, inf, log

from tutor.model.domain import Domain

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
    rules = domain.rules
    affordable = _WORK / (max(steps, 1) * (len(domain.variables) + len(rules.actions) + len(rules.draws)))
    runs = 1000 if affordable >= 16_000 else 500 if affordable >= 3_000 else 200
    return Effort(runs, int(min(max(affordable / runs, 12), 32)), runs // 5)
