"""Many simulated runs, taken a step at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from math import inf

import numpy as np
from numpy.typing import NDArray

from tutor import limits
from tutor.model.diagnosis import fault_at
from tutor.model.expression import OPERATORS, STEP, Numbers
from tutor.model.variables import Choice, State, States
from tutor.planning.interface import Floats
from tutor.planning.simulation.effort import require_affordable, steps_that_count
from tutor.planning.simulation.evaluation import Known, anywhere, narrowed
from tutor.planning.simulation.random_numbers import Streams
from tutor.planning.simulation.simulator import Mask, Simulator, Taken, choices_from, taken_from
from tutor.progress import checkpoint

# From the state, the runs under way and the restless ones, to what they take and those with no legal choice.
BatchPolicy = Callable[[Known, Mask, Numbers], tuple[Taken, Mask]]

# A run that has done nothing for this many steps, where nothing happens by chance, is restless from then on.
_PATIENCE = 8


@dataclass(frozen=True, eq=False)
class Step:
    """One step of all the runs still kept. Figures mean something only in those that are `active`."""

    number: int  # from 0
    rows: NDArray[np.intp]  # which runs they are
    active: Mask
    taken: Taken
    before: Known  # the state, the actions and the random numbers
    after: Known  # the next state
    stopping: Mask
    weight: Numbers  # what this step's rewards count for
    final_weight: float

    def amounts(self, simulator: Simulator, *, final: bool) -> dict[int, Numbers]:
        """What each reward of one kind pays, by its position. Final ones are due only on stopping."""
        rewards, known = simulator.domain.rules.rewards, self.after if final else self.before
        return {
            at: simulator.amounts[at](known) for at, reward in enumerate(rewards) if reward.final == final
        }

    def paid(self, simulator: Simulator, *, final: bool) -> Numbers:
        return reduce(OPERATORS["add"], self.amounts(simulator, final=final).values(), 0.0)

    def worth(self, simulator: Simulator) -> Numbers:
        """What the step adds to each run's return."""
        due = self.paydays()
        return sum(
            np.where(runs, self.paid(simulator, final=final) * weight, 0) for final, runs, weight in due
        )

    def changes(self, simulator: Simulator) -> Mask:
        """The runs in which the state is not what it was."""
        changed = (self.before[column] != self.after[column] for column in simulator.columns)
        return np.asarray(reduce(np.logical_or, changed, np.zeros_like(self.active)))

    def paydays(self) -> list[tuple[bool, Mask, Numbers]]:
        """For each kind of reward that is due: whether it is final, the runs that get it, and its weight."""
        kinds = (False, self.active, self.weight), (True, self.stopping, self.final_weight)
        return [kind for kind in kinds if anywhere(kind[1])]


class Runs:
    """`each` runs from every start. Iterate once, with NumPy's warnings off.

    `first` gives each start's first choice, in place of the policy's. With `to_the_end`, runs go on after
    discounting has made their rewards negligible.
    """

    def __init__(
        self,
        simulator: Simulator,
        policy: BatchPolicy,
        starts: States,
        each: int,
        first: Sequence[Choice] | None = None,
        *,
        seed: int = 0,
        common_numbers: bool = True,
        to_the_end: bool = False,
    ) -> None:
        self.simulator, self._policy, self._first = simulator, policy, first
        self.shape = (len(starts), each)
        count = len(starts) * each
        self.endless = np.zeros(count, bool)  # runs that were given up, and so have no value
        self.faulty = np.zeros(count, bool)
        self._fault: tuple[State, Choice | None] | None = None  # where the first faulty run went wrong
        self.rows = np.arange(count)
        self._known = simulator.columns_of(starts, each)
        self._streams = Streams(simulator.streams, count, each if common_numbers else count, seed)
        self._active = np.ones(count, bool)
        discount = simulator.domain.discount
        self._enough = inf if to_the_end else steps_that_count(discount)
        self._idle = np.zeros(count, np.int16)
        self._restless = np.zeros(count, bool)
        self._snapshot: Known = {}

    def __iter__(self) -> Iterator[Step]:
        simulator, domain = self.simulator, self.simulator.domain
        self._drop_faulty(simulator.fault_in_state(self._known), self._known)
        self._active = self._active & np.logical_not(simulator.end(self._known))
        for number in range(domain.horizon or limits.SIMULATED_STEPS):
            if not anywhere(self._active) or number >= self._enough:
                return
            checkpoint("trying plans")
            require_affordable(domain, number + 1)
            yield self._step(number)
            self._compact()
        self.endless[self.rows[self._active]] = True

    def _step(self, number: int) -> Step:
        simulator, discount = self.simulator, self.simulator.domain.discount
        known = self._known | self._streams.numbers
        if number == 0 and self._first is not None:
            taken = taken_from(self._first, self.rows // self.shape[1])
        else:
            taken, stranded = self._policy(known, self._active, self._restless & self._active)
            self._drop_faulty(stranded, known)
        before = simulator.with_taken(known, taken)
        self._drop_faulty(simulator.fault_in_step(before), before, taken)
        self._known = after = simulator.next_columns(before)
        for name, used in simulator.streams.items():
            self._streams.advance(name, used(before))
        self._drop_faulty(simulator.fault_in_state(after), after)
        active, stopping = self._active, self._active & np.full(len(self.rows), simulator.end(after), bool)
        self._active = active & ~stopping
        if simulator.must_end and simulator.idles_predictably:
            self._watch_idling(number, taken)
        # The last step simulated stands for all later ones.
        weight = discount**number * (self._steps_left(before) if number + 1 == self._enough else 1)
        return Step(
            number, self.rows, active, taken, before, after, stopping, weight, discount ** (number + 1)
        )

    def _steps_left(self, known: Known) -> Numbers:
        """The discounted number of steps from this one on, in runs that go on."""
        domain = self.simulator.domain
        left = inf if domain.horizon is None else np.subtract(domain.horizon, known[STEP], dtype=float)
        return np.where(self._active, (1 - domain.discount**left) / (1 - domain.discount), 1)

    def _drop_faulty(self, faulty: Numbers, known: Known, taken: Taken | None = None) -> None:
        if not anywhere(faulty) or not anywhere(faulty := np.logical_and(faulty, self._active)):
            return
        if self._fault is None:
            row = np.flatnonzero(faulty)[:1]
            choice = None if taken is None else choices_from({at: taken[at][row] for at in taken}, 1)[0]
            self._fault = tuple(self.simulator.states_of(known, row)[0].tolist()), choice
        self.faulty[self.rows[faulty]] = True
        self._active = self._active & ~faulty

    def _watch_idling(self, number: int, taken: Taken) -> None:
        """Give up on runs that have come back to a state, with nothing that they could do in between."""
        self._idle = (self._idle + 1) * ~np.logical_or.reduce([~self._active, *taken.values()])
        if anywhere(patience_gone := self._idle >= _PATIENCE):
            self._restless = self._restless | patience_gone
            since = number % (4 * _PATIENCE) + 1
            stuck = self._idle >= _PATIENCE + since
            for column, value in self._snapshot.items():
                stuck &= self._known[column] == value
            self.endless[self.rows[stuck]] = True
            self._active = self._active & ~stuck
        if (number + 1) % (4 * _PATIENCE) == 0:
            self._snapshot = {column: self._known[column] for column in self.simulator.columns}

    def raise_fault(self) -> None:
        """Raises the DomainError of the first fault met, if there was one."""
        if self._fault and (error := fault_at(self.simulator.domain, *self._fault)):
            raise error

    def stop(self, runs: Mask) -> None:
        """End these runs of the latest step early."""
        self._active = self._active & ~runs

    def _compact(self) -> None:
        if not 0 < np.count_nonzero(self._active) < len(self.rows) / 3:
            return
        kept = np.flatnonzero(self._active)
        self._known, self._snapshot = narrowed(self._known, kept), narrowed(self._snapshot, kept)
        self._streams.keep(kept)
        self.rows, self._active, self._idle = self.rows[kept], self._active[kept], self._idle[kept]
        self._restless = self._restless[kept]

    @np.errstate(all="ignore")
    def returns(self, watch: Callable[[Step], None] = lambda _: None) -> Floats:
        """Each run's discounted reward, with a row for each start: -inf if endless, nan if faulty."""
        totals = np.zeros(len(self.faulty))
        for step in self:
            watch(step)
            rows = slice(None) if len(step.rows) == len(totals) else step.rows
            totals[rows] += step.worth(self.simulator)
        if self.endless.any() and not self.simulator.must_end:
            require_affordable(self.simulator.domain, inf)
        totals[self.endless], totals[self.faulty] = -inf, np.nan
        return totals.reshape(self.shape)
