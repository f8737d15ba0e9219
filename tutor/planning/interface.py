"""What explainers may ask of a planner, whichever way it solves the domain."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from tutor.model.domain import Domain
from tutor.model.expression import Expr
from tutor.model.variables import Choice, State, States

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Option:
    """A choice made now, with the best policy followed afterwards."""

    choice: Choice
    value: float  # -inf if, at discount 1, it risks never ending
    tied: bool = False  # as good as the best, within the error bound or the noise; true of the best itself
    stalls: bool = False  # tied, but makes no progress: free now, but not for ever
    margin: float = 0.0  # half the 95% interval of an estimated value
    gap_margin: float = 0.0  # the same for its distance from the best


@dataclass(frozen=True)
class Ranking:
    options: tuple[Option, ...]  # the recommended one, those tied with it, then by value; none once ended
    value: float
    exact: bool = True
    tolerance: float = 0.0  # the error bound on exact values


@dataclass(frozen=True)
class Scenario:
    """One reward paying one value, or a band of values if it has more than 32."""

    reward: str
    low: float
    high: float


@dataclass(frozen=True, eq=False)
class Forecast:
    """Each table has a row for each choice and a column for each scenario, 0-paying ones included."""

    choices: tuple[Choice, ...]
    scenarios: tuple[Scenario, ...]  # by the rewards' order, then by rising value
    frequencies: Floats  # the expected discounted number of times
    totals: Floats  # what each scenario pays in all; a row adds up to the choice's value
    tolerance: float = 0.0  # the error bound on exact frequencies
    margins: Floats | None = None  # half the 95% interval of each estimated frequency


@dataclass(frozen=True, eq=False)
class Successors:
    """Distinct next states, likeliest first. A seeded sample stands in where there are too many to list."""

    states: States
    probabilities: Floats
    exact: bool = True


@dataclass(frozen=True)
class Holds:
    """The event that a condition on the state is true after some step."""

    condition: Expr


@dataclass(frozen=True)
class Pays:
    """The event that a reward pays from `low` to `high`: at a decision or, if final, on stopping."""

    reward: str
    low: float
    high: float


@dataclass(frozen=True)
class Takes:
    """The event that an action is part of some step's choice."""

    action: int


Event = Holds | Pays | Takes


@dataclass(frozen=True)
class Reach:
    """True, undiscounted figures for the first time that an event happens. This step is step 1."""

    ever: float  # exactly 0 or 1 only if it is impossible or certain (or, in an estimate, in every run)
    steps: float  # the mean, given that it happens; nan if it never does
    by_step: tuple[float, ...]  # the chance that it has happened within 1, 2, 3… steps
    runs: int = 0  # how many simulated runs the figures rest on; 0 if exact
    steps_margin: float = 0.0


class Planner(Protocol):
    """Keeps what it has solved. Methods on one state raise a TutorError if it has no value."""

    @property
    def domain(self) -> Domain: ...

    def rank(self, state: State) -> Ranking:
        """Every legal choice or, when simulating, those tried. The same whatever was asked before."""

    def best_among(self, state: State, including: Choice = (), excluding: Choice = ()) -> Option | None:
        """The best legal choice with all of one set of actions and none of another, if there is one."""

    def option(self, state: State, choice: Choice) -> Option | None:
        """Exactly this choice, if it is legal."""

    def forecast(self, state: State, choices: Sequence[Choice]) -> Forecast:
        """For legal choices with a finite value."""

    def forecasts_all_cheaply(self, state: State) -> bool:
        """Whether a forecast of every ranked choice costs little more than one of the leading two."""

    def values(self, states: States) -> Floats:
        """V at each state, or nan where the model is undefined or has no value."""

    def best(self, states: States) -> list[Choice | None]:
        """What `rank` recommends at each state (an estimate may be rougher); None if ended or valueless."""

    def reachable(self, state: State) -> States:
        """States that can arise from this one, itself included: all, or a seeded share if too many."""

    def successors(self, state: State, choice: Choice) -> Successors: ...

    def reach(self, state: State, choice: Choice, event: Event, steps: int) -> Reach:
        """With `choice` now and the best policy afterwards. `by_step` has `steps` entries."""
