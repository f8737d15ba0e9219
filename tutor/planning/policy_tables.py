"""A policy given state by state: as actions, as their probabilities, or as a Q-table (docs/asking.md)."""

import csv
import io
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np

from tutor import files, limits
from tutor.errors import StateError, TooLargeError, TutorError
from tutor.model.choices import legal_where
from tutor.model.diagnosis import describe
from tutor.model.domain import Domain
from tutor.model.pairs import Indices, grid, size
from tutor.model.variables import States
from tutor.planning.exact.spaces import GridSpace, TableSpace
from tutor.planning.interface import Decisions, Floats
from tutor.planning.policies import Advised, Stationary, overriding

Form = Literal["actions", "probabilities", "q_values"]


@dataclass(frozen=True, eq=False)
class Tabular(Stationary):
    base: Advised
    form: Form  # how the table was read
    probabilities: Floats  # a row for each action and a column for each state; all 0 where it says nothing

    @cached_property
    def missing(self) -> int:
        """How many states with a decision it says nothing about."""
        domain = self.base.planner.domain
        return int(np.count_nonzero(~self.probabilities.any(axis=0) & ~domain.ended(_all_states(domain))))

    def choose(self, states: States, elapsed: int = 0) -> Decisions:
        domain = self.base.planner.domain
        chances = self.probabilities[:, _numbers(domain, states)] * ~domain.ended(states)
        own = Decisions([(action,) for action in range(len(chances))], chances)
        return overriding(self.base.choose(states), own) if self.missing else own


def as_rows(table: Any, domain: Domain) -> tuple[tuple[float, ...], ...]:
    """An array as a request holds it, with the actions' numbers in place of their names."""
    try:
        cells = np.asarray(table)
        if cells.size > (most := len(_all_states(domain)) * len(domain.rules.actions)):
            raise StateError(
                f"A policy here has at most {most:,} figures. That one has the shape {cells.shape}."
            )
        if cells.dtype.kind == "U":
            cells = np.reshape(
                [domain.action_at.get(name, -1) for name in cells.ravel().tolist()], cells.shape
            )
        return tuple(map(tuple, cells.astype(np.float64).reshape(len(cells), -1).tolist()))
    except (TypeError, ValueError):
        raise StateError("A policy is an array of actions, or of equally long rows of numbers.") from None


def from_array(base: Advised, table: Any) -> Tabular:
    """For each state, one action (a number or a name), or a row with a figure for each action."""
    domain = base.planner.domain
    states, actions = _all_states(domain), len(domain.rules.actions)
    # Gymnasium's states are followed by copies in which the episode has ended.
    least = int(np.flatnonzero(~domain.ended(states)).max(initial=-1)) + 1
    try:
        cells = np.asarray(table)
        if cells.ndim == 2 and cells.shape[1] == actions and least <= len(cells) <= len(states):
            return _from_figures(base, np.arange(len(cells)), cells.astype(np.float64))
    except (TypeError, ValueError):
        raise StateError("A policy's rows must be equally long, and hold numbers.") from None
    if not least <= cells.size <= len(states):
        raise StateError(
            f"A policy here is {len(states):,} actions, one for each state, or a table of "
            f"{len(states):,} rows and {actions:,} columns. That one has the shape {cells.shape}."
        )
    return _from_actions(base, np.arange(cells.size), cells.ravel().tolist())


def from_file(base: Advised, path: Path) -> Tabular:
    """Errors never quote the file, which may have been named by mistake."""
    path, suffix = path.expanduser() if path.parts[:1] == ("~",) else path, path.suffix.lower()
    if suffix not in (".csv", ".json", ".npy"):
        raise StateError(f"A policy is read from a .csv, .json or .npy file, which {path.name} is not.")
    if not path.is_file():
        raise StateError(f"There is no file {path}.")
    try:
        content = files.read_bytes(path)
        if suffix == ".csv":
            return _from_rows(base, list(filter(any, csv.reader(io.StringIO(content.decode("utf-8-sig"))))))
        table = json.loads(content) if suffix == ".json" else np.load(io.BytesIO(content), allow_pickle=False)
    except TutorError as error:
        raise StateError(str(error)) from None
    except (ValueError, EOFError, RecursionError, MemoryError, csv.Error):
        raise StateError(f"{path.name} is not a valid {suffix} file.") from None
    return from_array(base, table)


def _from_rows(base: Advised, rows: list[list[str]]) -> Tabular:
    """With a header, rows name their states, and may leave some out."""
    domain, rows = base.planner.domain, [[cell.strip() for cell in row] for row in rows]
    header = rows[0] if rows else []
    named = [name for name in header if name in domain.column_at or name == "state"]
    if not named:
        if header == list(domain.action_at) and rows[1:] and rows[1][0] not in domain.action_at:
            return from_array(base, rows[1:])
        return from_array(base, rows[1:] if header == ["action"] else rows)
    needed = {each.name for each in domain.variables}
    if "step" in named or not (needed <= {*named} or named == ["state"]):
        raise StateError(
            f"Name each state by its number, in a column 'state', or by: {', '.join(sorted(needed))}."
        )
    if any(len(row) != len(header) for row in rows):
        raise StateError("Each row of a policy must have as many cells as its header.")
    records = [dict(zip(header, row, strict=True)) for row in rows[1:]]
    numbers = np.array(
        [_number(domain, {name: each[name] for name in named}, at) for at, each in enumerate(records, 2)],
        np.intp,
    )
    if len(set(numbers.tolist())) < len(numbers):
        raise StateError("That policy lists a state twice.")
    if "action" in header:
        return _from_actions(base, numbers, [each["action"] for each in records])
    if not {*domain.action_at} <= {*header}:
        raise StateError("A policy needs a column 'action', or a column named after each action.")
    figures = np.array([[each[name] or "nan" for name in domain.action_at] for each in records], np.float64)
    return _from_figures(base, numbers, figures.reshape(len(records), len(domain.action_at)))


def _number(domain: Domain, values: dict[str, str], row: int) -> int:
    if [*values] == ["state"] and "state" not in domain.column_at:
        if not (values["state"].isdecimal() and int(values["state"]) < len(_all_states(domain))):
            raise StateError(f"States are numbered from 0 to {len(_all_states(domain)) - 1:,}.")
        return int(values["state"])
    try:
        return int(_numbers(domain, np.array([domain.state(values)]))[0])
    except StateError:
        raise StateError(f"Row {row:,} of that policy names a state that this model lacks.") from None


def _from_actions(base: Advised, numbers: Indices, cells: list[object]) -> Tabular:
    domain = base.planner.domain
    known = {f"{at}{end}": at for at in domain.action_at.values() for end in ("", ".0")} | domain.action_at
    states = _all_states(domain)
    going = ~domain.ended(states[numbers])
    picks = np.array([known.get(str(cell), -1) for cell in cells], np.intp)[going]
    if (picks < 0).any():
        where = describe(domain, tuple(states[numbers[going][picks.argmin()]].tolist()))
        raise StateError(
            f"That policy has no action for the state {where}. Give a name, or a number from 0 to "
            f"{len(domain.action_at) - 1}."
        )
    probabilities = np.zeros((len(domain.action_at), len(states)))
    probabilities[picks, numbers[going]] = 1
    return _checked(Tabular(base, "actions", probabilities))


def _from_figures(base: Advised, numbers: Indices, figures: Floats) -> Tabular:
    """Rows that all add up to 1 are probabilities. Otherwise the first highest legal one is chosen."""
    domain = base.planner.domain
    states = _all_states(domain)
    going = ~domain.ended(states[numbers])
    numbers, figures = numbers[going], figures[going].T
    probabilities = np.zeros((len(figures), len(states)))
    if (figures >= 0).all() and np.allclose(figures.sum(axis=0), 1, atol=1e-4):
        probabilities[:, numbers] = figures / figures.sum(axis=0)
        return _checked(Tabular(base, "probabilities", probabilities))
    worth = np.where(_legal(domain, states[numbers]) & ~np.isnan(figures), figures, -np.inf)
    probabilities[worth.argmax(axis=0), numbers] = worth.max(axis=0) > -np.inf
    return Tabular(base, "q_values", probabilities)


def _checked(policy: Tabular) -> Tabular:
    domain = policy.base.planner.domain
    states = _all_states(domain)
    for action, number in np.argwhere((policy.probabilities > 0) & ~_legal(domain, states))[:1].tolist():
        where = describe(domain, tuple(states[number].tolist()))
        raise StateError(
            f"That policy takes {domain.names((action,))[0]} when the state is {where}, "
            "where it is not allowed."
        )
    return policy


def _legal(domain: Domain, states: States) -> np.ndarray:
    return np.array([legal_where(domain, states, (action,)) for action in domain.action_at.values()])


def _all_states(domain: Domain) -> States:
    """In the order of their numbers, at the first step."""
    count = len(domain.tables.states) if domain.tables else size(domain)
    if count * len(domain.rules.actions) > limits.POLICY_CELLS:
        raise TooLargeError(
            f"A table for this model would have over {limits.POLICY_CELLS:,} cells, the limit."
        )
    if domain.tables:
        return TableSpace(domain, domain.tables).states(np.arange(count))
    return grid(domain, range(len(domain.variables)), (0,) * len(domain.columns))


def _numbers(domain: Domain, states: States) -> Indices:
    if domain.tables:
        return TableSpace(domain, domain.tables).find(states)
    return GridSpace(domain, range(len(domain.variables))).find(states)
