"""Runs of a plan, read as episodes of the degree's MDP: their states, their rewards and their events."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import nan

import numpy as np

from tutor import limits
from tutor.degree.compiler.names import progress_name
from tutor.degree.planning.packing import Flags
from tutor.degree.planning.repair import Levels
from tutor.degree.planning.runs import Runs
from tutor.model.domain import Domain
from tutor.model.expression import Expr, Numbers, Scope, leaf
from tutor.model.variables import Choice, State, States
from tutor.planning.interface import Event, Floats, Forecast, Holds, Pays, Reach
from tutor.planning.scenarios import group, tabulate, within
from tutor.planning.simulation.estimates import count_margins, margin


@dataclass(frozen=True, eq=False)
class Transition:
    """One term of every run. A summer is no step of the MDP, so joins the one before, unpaid."""

    number: int  # of the step, from 1
    is_going: Flags
    is_paid: Flags
    is_last: Flags
    before: Scope
    after: Scope


class Episodes:
    def __init__(self, domain: Domain, state: State, runs: Runs) -> None:
        self.domain, self.state, self.runs, self.repair = domain, state, runs, runs.repair
        self.shape = len(runs.variations), runs.count
        self._row_of_action = {domain.action_at[c.action]: row for row, c in enumerate(self.repair.courses)}

    def columns(self, levels: Levels, done: Levels, number: int) -> dict[int, Numbers]:
        """One term of every run. A summer is no step of the MDP: it joins the last, and pays nothing."""
        at, student = self.domain.column_at, self.repair.student
        found: dict[int, Numbers] = {at[name]: levels[row] for name, row in self.repair.row.items()}
        found |= {
            at[progress_name(c.name)]: done[row] for row, c in enumerate(self.repair.courses) if c.span > 1
        }
        found[at["season"]] = student.seasons.index(student.term_numbered(number).season)
        found[at["term"]] = min(number, limits.TERMS) - 1
        return found

    def states(self) -> States:
        """Those that some run is in at the start of a term, or at its end."""
        found = [np.array([self.state])]
        for step in self.runs:
            states = np.tile(self.state, (len(step.is_going), 1))
            number = self.repair.openings[step.term].number + 1
            for at, positions in self.columns(step.after, step.done, number).items():
                states[:, at] = positions
            found.append(states[step.is_going])
        return np.unique(np.concatenate(found), axis=0)

    def _scope(self, columns: dict[int, Numbers], taken: Flags | None = None) -> Scope:
        plan, student = self.repair.plan, self.repair.student
        if (target := student.number_of(plan.target)) is not None:
            columns[self.domain.column_at["target"]] = target - 1

        def read(part: Expr) -> Numbers:
            if part.op == "action":
                return (
                    taken is not None
                    and part.tag in self._row_of_action
                    and taken[self._row_of_action[part.tag]]
                )
            return np.add(
                columns.get(part.tag, self.state[part.tag]), self.domain.columns[part.tag].low, dtype=np.int16
            )

        return Scope(read)

    def __iter__(self) -> Iterator[Transition]:
        done = self.runs.begun
        for step in self.runs:
            opening = self.repair.openings[step.term]
            after = self.columns(step.after, step.done, opening.number + 1 + opening.is_summer)
            yield Transition(
                max(opening.number - self.repair.student.number + 1, 1),
                step.is_going,
                step.is_going & (not opening.is_summer),
                step.is_going & ~self.repair.is_left(step.after).any(axis=0),
                self._scope(self.columns(step.before, done, opening.number), step.taken),
                self._scope(after),
            )
            done = step.done

    @cached_property
    def payments(self) -> dict[str, tuple[Numbers, Floats]]:
        """For each reward, the run of each payment, and its amount."""
        found = defaultdict(list)
        for each in self:
            for reward in self.domain.rules.rewards:
                due, scope = (each.is_last, each.after) if reward.final else (each.is_paid, each.before)
                if due.any():
                    found[reward.name].append(
                        (np.flatnonzero(due), np.broadcast_to(scope(reward.amount), due.shape)[due])
                    )
        names = (reward.name for reward in self.domain.rules.rewards if reward.name in found)
        return {
            name: (
                np.concatenate([runs for runs, _ in found[name]]),
                np.concatenate([paid for _, paid in found[name]]).astype(float),
            )
            for name in names
        }

    @cached_property
    def returns(self) -> Floats:
        """A row for each variation."""
        size = self.shape[0] * self.shape[1]
        totals = (np.bincount(runs, amounts, size) for runs, amounts in self.payments.values())
        return np.asarray(sum(totals, np.zeros(size)), float).reshape(self.shape)

    def reach(self, event: Event, steps: int) -> Reach:
        """For runs of one variation."""
        first = np.zeros(self.runs.count, int)
        for each in self:
            first[(first == 0) & self._happens(event, each)] = each.number
        times = first[first > 0]
        by_step = np.bincount(times, minlength=steps + 1).cumsum()[1 : steps + 1] / len(first)
        mean = float(times.mean()) if len(times) else nan
        return Reach(len(times) / len(first), mean, tuple(by_step.tolist()), len(first), margin(times))

    def _happens(self, event: Event, each: Transition) -> Flags:
        if isinstance(event, Holds):
            return np.where(each.is_going, np.not_equal(each.after(event.condition), 0), False)
        if isinstance(event, Pays):
            reward = next(reward for reward in self.domain.rules.rewards if reward.name == event.reward)
            due, scope = (each.is_last, each.after) if reward.final else (each.is_paid, each.before)
            return due & within(np.asarray(scope(reward.amount), float), event.low, event.high)
        actions = (event.action, *event.alternatives)
        return np.where(each.is_going, sum(each.before(leaf("action", at)) for at in actions) != 0, False)


def forecast(episodes: Sequence[Episodes], choices: Sequence[Choice]) -> Forecast:
    """Each choice has its own episodes, of one variation and all of one size."""
    count, paid, margins = episodes[0].runs.count, {}, [np.zeros((len(choices), 0))]
    for reward in episodes[0].domain.rules.rewards:
        parts = [
            (at, *each.payments[reward.name])
            for at, each in enumerate(episodes)
            if reward.name in each.payments
        ]
        if parts:
            runs = np.concatenate([at * count + runs for at, runs, _ in parts])
            distinct, which = np.unique(
                np.concatenate([amounts for *_, amounts in parts]), return_inverse=True
            )
            paid[reward.name] = distinct, _counts(runs // count, which, len(choices)) / count
            by_run = _counts(runs, group(distinct)[0][which], len(choices) * count)
            margins.append(count_margins(by_run.reshape(len(choices), count, -1).swapaxes(1, 2)))
    return replace(tabulate(choices, paid), margins=np.hstack(margins))


def _counts(rows: Numbers, columns: Numbers, height: int) -> Floats:
    width = columns.max() + 1
    return np.bincount(rows * width + columns, minlength=height * width).reshape(height, width).astype(float)
