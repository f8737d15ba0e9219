"""A domain compiled to take one step in many runs at once."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from tutor.model.domain import Domain
from tutor.model.expression import FALSE, STEP, TRUE, Expr, Numbers, build, const, leaf, substitute
from tutor.model.faults import undefined
from tutor.model.rules import Rules
from tutor.model.variables import Choice, States
from tutor.planning.simulation.evaluation import Compiler, Known, narrowest
from tutor.planning.simulation.random_numbers import POLICY_UNIFORM, Source, sources

Mask = NDArray[np.bool_]
# For each action that some run takes, the runs that take it.
Taken = dict[int, Mask]


class Simulator:
    """Its compiled expressions read a `Known` that gives each leaf an array, or one number for all runs."""

    def __init__(self, domain: Domain) -> None:
        rules = domain.rules
        self.domain = domain
        self.must_end = domain.discount == 1 and domain.horizon is None
        self.columns = [leaf("variable", at) for at in range(len(domain.variables))]
        self.columns += [STEP] * (domain.horizon is not None)
        self.actions = [leaf("action", at) for at in range(len(rules.actions))]
        self.nothing_taken: Known = dict.fromkeys(self.actions, False)
        draws, variables = sources(domain)
        self.variables = variables
        self.sources = [source for source in draws + variables if source.used is not FALSE]

        spans = {
            at: (column.low, column.high) for at, column in zip(self.columns, domain.columns, strict=True)
        }
        self._kinds = {at: np.bool_ if span == (0, 1) else narrowest(span) for at, span in spans.items()}
        self.compile = Compiler(
            spans | dict.fromkeys(self.actions, (0, 1)), {draw.target: draw.value for draw in draws}
        )
        changes = {source.target: source.value for source in variables}
        end = rules.end
        if domain.horizon is not None:
            changes[STEP] = build("min", build("add", STEP, TRUE), const(domain.horizon))
            end = build("or", end, build("ge", STEP, const(domain.horizon)))
        self._changes = {column: self.compile(value) for column, value in changes.items()}
        self.streams = {source.uniform: self.compile(source.used) for source in self.sources}
        self.streams[POLICY_UNIFORM] = self.compile(TRUE)
        self.end = self.compile(end)
        self.amounts = [self.compile(reward.amount) for reward in rules.rewards]
        self.idles_predictably = not any(map(self._is_random_when_idle, variables))

        fault = _any_fault(_evaluated_in_a_step(rules, draws + variables))
        self.fault_in_step, self.may_fault = self.compile(fault), fault is not FALSE
        on_stopping = build("cases", end, rules.final_amount, FALSE)
        self.fault_in_state = self.compile(_any_fault([rules.end, on_stopping]))

    def _is_random_when_idle(self, source: Source) -> bool:
        value = source.value
        idle = substitute(value, {read: FALSE for read in value.reads if read.op == "action"})
        return source.used is TRUE or bool(idle.indices("draw"))

    def columns_of(self, states: States, repeats: int = 1) -> Known:
        values = np.asarray(states, np.int64).T + np.array([[column.low] for column in self.domain.columns])
        held = {at: self._stored(at, row) for at, row in zip(self.columns, values, strict=True)}
        return {at: row.repeat(repeats) if type(row) is np.ndarray else row for at, row in held.items()}

    def states_of(self, known: Known, rows: NDArray[np.intp]) -> States:
        states = np.empty((len(rows), len(self.columns)), np.int64)
        for at, (column, variable) in enumerate(zip(self.columns, self.domain.columns, strict=True)):
            states[:, at] = known[column][rows] if type(known[column]) is np.ndarray else known[column]
            states[:, at] -= variable.low
        return states

    def next_columns(self, known: Known) -> Known:
        after = {column: known[column] for column in self.columns}
        for column, change in self._changes.items():
            value = change(known)
            if value is not after[column]:
                after[column] = self._stored(column, value)
        return after

    def _stored(self, column: Expr, value: Numbers) -> Numbers:
        if type(value) is not np.ndarray:
            # A value out of range is a fault, found elsewhere. It must only not overflow.
            return np.asarray(value).astype(self._kinds[column]).item()
        value = value.astype(self._kinds[column], copy=False)
        differing = np.count_nonzero(value) % len(value) if value.dtype == bool else np.ptp(value)
        return value if differing else value.item(0)

    def with_taken(self, known: Known, taken: Mapping[int, Numbers]) -> Known:
        return known | self.nothing_taken | {self.actions[action]: runs for action, runs in taken.items()}


def _evaluated_in_a_step(rules: Rules, changing: Iterable[Source]) -> list[Expr]:
    conditions = [rules.cap, *(action.when for action in rules.actions)]
    paid = [reward.amount for reward in rules.rewards if not reward.final]
    return [*conditions, *paid, *(part for source in changing for part in _parts(source))]


def _parts(source: Source) -> list[Expr]:
    """Everything that is evaluated for a source. Its value leaves out the last outcome's probability."""
    chances = [(case.condition, case.outcomes[-1].probability) for case in source.change]
    return [source.value, build("cases", *(part for pair in chances for part in pair), FALSE)]


def _any_fault(exprs: Iterable[Expr]) -> Expr:
    return build("or", *map(undefined, exprs))


def taken_from(choices: Sequence[Choice], picks: NDArray[np.intp]) -> Taken:
    """Where each run makes the choice that `picks` gives it."""
    actions = sorted({action for choice in choices for action in choice})
    return {action: np.array([action in choice for choice in choices])[picks] for action in actions}


def choices_from(taken: Taken, runs: int) -> list[Choice]:
    actions = np.array(sorted(taken), int)
    table = np.array([taken[action] for action in actions], bool).reshape(len(actions), runs)
    return [tuple(actions[run].tolist()) for run in table.T]
