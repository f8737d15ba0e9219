"""What the numbered states and actions of a model given as arrays are called."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any

import numpy as np

from tutor import limits
from tutor.errors import StateError, TooLargeError, TutorError
from tutor.model.variables import States, Variable

# How many values a variable has, or the values themselves, or `bool`.
Declared = int | Iterable[Any] | type[bool]


@dataclass(frozen=True, eq=False)
class Layout:
    variables: tuple[Variable, ...]
    states: States
    actions: tuple[str, ...]

    def number(self, state: Any) -> int:
        """The state meant by a number, a name, or a value for each variable."""
        if isinstance(state, int | np.integer):
            if not 0 <= state < len(self.states):
                raise StateError(f"There is no state {state}: they run from 0 to {len(self.states) - 1}.")
            return int(state)
        names = [variable.name for variable in self.variables]
        if isinstance(state, Mapping):
            values = [state[name] for name in names] if set(state) == set(names) else []
        else:
            values = list(state) if isinstance(state, tuple | list | np.ndarray) else [state]
        if len(values) != len(names):
            raise StateError(
                f"{state!r} is not a state: give its number, or the value of {', '.join(names)}."
            )
        positions = [variable.position(value) for variable, value in zip(self.variables, values, strict=True)]
        found = np.flatnonzero((self.states == positions).all(axis=1))
        if not found.size:
            raise StateError(f"{state!r} is not one of the states listed.")
        return int(found[0])

    def state_words(self, number: int) -> str:
        pairs = zip(self.variables, self.states[number].tolist(), strict=True)
        values = ", ".join(f"{variable.name}={variable.text(at)}" for variable, at in pairs)
        return f"state {number}" + (
            "" if values == f"state={number}" else f" ({values.removeprefix('state=')})"
        )

    def row_words(self, row: int) -> str:
        """The state and action of one row of the stacked matrices."""
        action, state = divmod(int(row), len(self.states))
        name = "" if self.actions[action] == f"action_{action}" else f" ({self.actions[action]})"
        return f"{self.state_words(state)}, action {action}{name}"


def lay_out(
    state_count: int,
    action_count: int,
    states: Iterable[Any] | None,
    actions: Iterable[str] | None,
    variables: Mapping[str, Declared] | None,
) -> Layout:
    for what, count, limit in (
        ("states", state_count, limits.VALUES),
        ("actions", action_count, limits.ACTIONS),
    ):
        if count > limit:
            raise TooLargeError(f"P has {count:,} {what}, over the limit of {limit:,}.")
    names = _names([f"action_{at}" for at in range(action_count)] if actions is None else actions, "actions")
    _check_count("actions", len(names), action_count)
    if not variables:
        variables, states = {"state": state_count if states is None else states}, None
    if not isinstance(variables, Mapping):
        raise TutorError("variables must map each name to its values, as in {'row': 3, 'column': 4}.")
    columns = tuple(_variable(str(name), declared) for name, declared in variables.items())
    sizes = [len(column.values) for column in columns]
    if prod(sizes) > limits.VALUES:
        raise TooLargeError(
            f"The variables have {prod(sizes):,} combinations, over the limit of {limits.VALUES:,}."
        )
    if states is None:
        _check_count("states", prod(sizes), state_count)
        return Layout(columns, np.indices(sizes, dtype=np.int32).reshape(len(sizes), -1).T, names)
    layout = Layout(columns, _positions(list(states), columns), names)
    _check_count("states", len(layout.states), state_count)
    cells = np.ravel_multi_index(tuple(layout.states.T), sizes)
    if (shared := np.flatnonzero(np.bincount(cells)[cells] > 1)).size:
        raise TutorError(f"Another state has the same values as {layout.state_words(shared[0])}.")
    return layout


def _check_count(what: str, described: int, actual: int) -> None:
    if described != actual:
        raise TutorError(f"P has {actual:,} {what}, but the names or variables given describe {described:,}.")


def _names(given: Iterable[Any], what: str) -> tuple[str, ...]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise TutorError(f"The {what} must be a list, not {given!r}.")
    names = tuple(" ".join(str(name).split()) for name in given)
    if not names or "" in names:
        raise TutorError(f"The list of {what} is empty, or has an empty name.")
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise TutorError(f"'{name}' is repeated among the {what}.")
    return names


def _variable(name: str, declared: Declared) -> Variable:
    if name == "step":
        raise TutorError("'step' is the number of decisions made so far. Give the variable another name.")
    if isinstance(declared, int | np.integer):
        declared = range(declared)
    if isinstance(declared, range) and declared and declared.step == 1:
        return Variable(name, "range", declared)
    values = ("False", "True") if isinstance(declared, type) else _names(declared, f"values of {name}")
    if values == ("False", "True"):
        return Variable(name, "bool", (False, True))
    return Variable(name, "named", values)


def _positions(states: Sequence[Any], variables: Sequence[Variable]) -> States:
    values = np.array(states, dtype=object)
    if values.shape[1:] != (len(variables),):
        names = ", ".join(variable.name for variable in variables)
        raise TutorError(f"With variables, each of the states must be a tuple of their values: ({names}).")
    positions = np.empty(values.shape, dtype=np.int32)
    for at, variable in enumerate(variables):
        column = values[:, at].tolist()
        known = {value: variable.position(value) for value in dict.fromkeys(column)}
        positions[:, at] = [known[value] for value in column]
    return positions
