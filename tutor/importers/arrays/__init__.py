"""A domain from transition and reward arrays (docs/importing.md)."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any, Literal

import numpy as np

from tutor import limits
from tutor.errors import TutorError, did_you_mean
from tutor.importers.arrays.layout import Declared, Layout, lay_out
from tutor.importers.arrays.matrices import Flags, Stack, entry_rows, keep_rows, rows_with, stacked
from tutor.importers.arrays.orders import by_action, reading_note
from tutor.importers.arrays.payoffs import Payoff, final_reward, read_final_amounts, read_payoff, step_reward
from tutor.model.domain import Domain
from tutor.model.expression import TRUE, build
from tutor.model.rules import Action, Reward, Rules
from tutor.model.tables import Tables


def from_arrays(
    P: Any,
    R: Any,
    discount: float = 0.95,
    *,
    axes: Literal["ass", "sas"] = "ass",
    s_indices: Any = None,
    a_indices: Any = None,
    horizon: int | None = None,
    states: Iterable[Any] | None = None,
    actions: Iterable[str] | None = None,
    variables: Mapping[str, Declared] | None = None,
    start: Any = 0,
    terminal: Any = (),
    final_rewards: Any = None,
    labels: Mapping[str, Mapping[float, str]] | None = None,
    title: str = "",
) -> Domain:
    """The domain in which action a leads from state s to t with probability P[a][s, t].

    P is an A×S×S array or a list of sparse matrices. R has the shape S, S×A or A×S×S, or maps names to such
    arrays; -inf rules an action out. `states` and `actions` name them. `variables` maps names to values, the
    last varying fastest; if they don't fill that grid, `states` holds a tuple of values for each state.
    `terminal` lists the states where the episode stops, or maps them to a final reward. `final_rewards` has
    the shape S, or maps names to such arrays. `labels` maps a reward's name and a figure to words for it.

    QuantEcon's forms are read too: with `axes="sas"`, P is S×A×S; with `s_indices` and `a_indices`, P and R
    have a row for each state-action pair that is allowed.
    """
    _check_timing(discount, horizon)
    P, paid = by_action(P, _by_name(R, "reward"), axes, s_indices, a_indices)
    stack = stacked(P, "P")
    size = stack.shape[1]
    layout = lay_out(size, stack.shape[0] // size, states, actions, variables)
    payoffs = [read_payoff(name, given, stack) for name, given in paid.items()]
    finals = _by_name(final_rewards, "final")
    endings = {"ending": terminal} if isinstance(terminal, Mapping) else {}
    _check_names([*(payoff.name for payoff in payoffs), *finals, *endings], labels := labels or {})

    legal = _legal(stack, payoffs)
    ends = _terminal(terminal, layout)
    if discount == 1:
        ends |= _absorbing(stack, payoffs, legal)
    _check_ends(ends, legal, layout, must_end=discount == 1 and horizon is None)
    used = (legal & ~ends).ravel()
    kept = keep_rows(stack, used, layout)

    is_full = stack.nnz == stack.shape[0] * stack.shape[1] and stack.has_canonical_format
    tables = Tables(layout.variables, layout.states, stack.indptr, stack.indices, stack.data, is_full)
    rewards = [
        step_reward(payoff.keeping(kept), stack, used, tables, layout, labels.get(payoff.name, {}))
        for payoff in payoffs
    ]
    for name, given in (finals | endings).items():
        amounts = read_final_amounts(name, given, layout)
        rewards.append(final_reward(name, amounts, ends | bool(horizon), tables, labels.get(name, {})))
    first = (*layout.states[layout.number(start)].tolist(), *([0] if horizon else []))
    rules = _rules(tables, layout, legal | ends, ends, rewards)
    steps = int(horizon) if horizon else None
    about = reading_note(P, paid, axes)
    return Domain(
        title or "arrays", layout.variables, rules, first, float(discount), steps, title, about, tables=tables
    )


def _check_timing(discount: object, horizon: object) -> None:
    if not isinstance(discount, Real) or not 0 < float(discount) <= 1:
        raise TutorError(f"The discount must be above 0 and at most 1, not {discount!r}.")
    if horizon is not None and not (isinstance(horizon, Integral) and 1 <= int(horizon) <= limits.HORIZON):
        raise TutorError(
            f"The horizon must be a whole number from 1 to the limit of {limits.HORIZON:,}, not {horizon!r}."
        )


def _by_name(given: Any, usual: str) -> dict[str, Any]:
    if isinstance(given, Mapping):
        return {str(name): part for name, part in given.items()}
    return {} if given is None else {usual: given}


def _check_names(rewards: Sequence[str], labelled: Iterable[str]) -> None:
    for name in (*rewards, *labelled):
        if rewards.count(name) > 1:
            raise TutorError(f"'{name}' names two rewards. Rename one.")
        if name not in rewards:
            raise TutorError(f"There is no reward '{name}' to label.{did_you_mean(name, rewards)}")


def _legal(stack: Stack, payoffs: Sequence[Payoff]) -> Flags:
    """A×S: whether the action may be taken in the state."""
    legal = np.ones(stack.shape[0], dtype=bool)
    for payoff in payoffs:
        legal &= ~payoff.rows_where(stack, np.isneginf(payoff.amounts))
    return legal.reshape(-1, stack.shape[1])


def _terminal(given: Any, layout: Layout) -> Flags:
    ends = np.zeros(len(layout.states), dtype=bool)
    listed = [given] if isinstance(given, str | Integral) else [] if given is None else list(given)
    is_binary = len(listed) == len(ends) and all(isinstance(x, Real) and x in (0, 1) for x in listed)
    if (listed and isinstance(listed[0], bool | np.bool_)) or (is_binary and len(set(listed)) < len(listed)):
        if len(listed) != len(ends):
            raise TutorError(f"As a mask, terminal must have {len(ends):,} entries, not {len(listed):,}.")
        return np.array(listed, dtype=bool)
    for number in map(layout.number, listed):
        if ends[number]:
            raise TutorError(
                f"terminal lists {layout.state_words(number)} twice. As a mask, it must have"
                f" {len(ends):,} entries, each 0 or 1."
            )
        ends[number] = True
    return ends


def _absorbing(stack: Stack, payoffs: Sequence[Payoff], legal: Flags) -> Flags:
    """The states that nothing leaves and that pay nothing, which is how arrays usually mark an end."""
    stays = stack.indices == entry_rows(stack) % stack.shape[1]
    idle = ~rows_with(stack, ~stays & (stack.data != 0)) & np.isclose(stack @ np.ones(stack.shape[1]), 1)
    for payoff in payoffs:
        idle &= ~payoff.rows_where(stack, payoff.amounts != 0)
    found: Flags = (idle.reshape(legal.shape) | ~legal).all(axis=0) & legal.any(axis=0)
    return found


def _check_ends(ends: Flags, legal: Flags, layout: Layout, must_end: bool) -> None:
    if (stuck := np.flatnonzero(~ends & ~legal.any(axis=0))).size:
        raise TutorError(f"In {layout.state_words(stuck[0])}, every action is ruled out by a reward of -inf.")
    if must_end and not ends.any():
        raise TutorError(
            "With discount 1 and no horizon, the episode must be able to end. "
            "Give terminal states, a horizon or a discount."
        )


def _rules(tables: Tables, layout: Layout, legal: Flags, ends: Flags, rewards: Sequence[Reward]) -> Rules:
    has_gaps = len(layout.states) < np.prod([len(variable.values) for variable in layout.variables])
    exists = tables.exists if has_gaps else TRUE
    actions = (
        Action(name, build("and", exists, tables.by_state(where)))
        for name, where in zip(layout.actions, legal, strict=True)
    )
    end = build("and", exists, tables.by_state(ends))
    return Rules(tuple(actions), tuple(rewards), end=end, plausible=(exists,) if has_gaps else ())
