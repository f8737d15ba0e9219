"""How one variable, or an action, bears on another variable."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from tutor.explain.effects import affected, changers
from tutor.explain.neighbours import circumstances, neighbours
from tutor.explain.next_step import NextStep
from tutor.model.choices import is_legal
from tutor.model.domain import Domain
from tutor.model.expression import Expr, leaf
from tutor.model.transitions import changes_by_variable, expressions
from tutor.model.variables import Choice, State
from tutor.planning.interface import Planner

_MOST_VALUES = 6
_NOISE = 1e-9

Spread = dict[int, float]  # the chance of each next position


@dataclass(frozen=True)
class Effect:
    """The effect's next value under each value of the cause, or each choice, with all else as it is now."""

    cause: int | None  # None if the cause is the action itself
    effect: int
    choice: Choice  # that is held fixed, or that is the cause
    by_value: dict[int, Spread]
    by_choice: dict[Choice, Spread]
    route: tuple[int, ...] = ()  # the shortest chain of variables from the cause to the effect, if any
    defines: tuple[str, ...] = ()  # through which the one reads the other
    action: Choice = ()  # that was asked about, and works through the cause
    exact: bool = True
    hangs_on_the_choice: bool = False
    becomes: int | None = None  # the likeliest value of the cause after that action

    @property
    def differs(self) -> bool:
        first, *others = [*self.by_value.values(), *self.by_choice.values()] or [{}]
        return any(abs(first.get(at, 0) - each.get(at, 0)) > _NOISE for each in others for at in first)


@dataclass(frozen=True)
class Links:
    """What a variable's next value depends on, or what depends on a variable or an action."""

    subject: int | Choice
    is_cause: bool
    columns: tuple[int, ...]
    actions: Choice = ()


@dataclass(frozen=True)
class Influences:
    state: State
    found: tuple[Effect | Links, ...]
    left_out: int


def _formulas(domain: Domain, column: int) -> list[Expr]:
    """All that decide a variable's next value, those of the chances that they read included."""
    changes = changes_by_variable(domain.rules).get(column, {}).values()
    own = [expr for change in changes for expr in expressions(change)]
    draws = {at for expr in own for at in expr.indices("draw")}
    return [*own, *(expr for at in sorted(draws) for expr in expressions(domain.rules.draws[at].change))]


def parents(planner: Planner, state: State, column: int) -> list[int]:
    """The other variables that its next value depends on. Arrays have no formulas, so are tried here."""
    domain = planner.domain
    if domain.tables:
        choices = [option.choice for option in planner.rank(state).options][:_MOST_VALUES]
        others = (at for at in circumstances(domain) if at != column)
        return [
            at
            for at in others
            if any(_by_value(planner, state, at, column, each).differs for each in choices)
        ]
    return sorted({at for expr in _formulas(domain, column) for at in expr.indices("variable")} - {column})


def movers(planner: Planner, state: State, column: int) -> Choice:
    """The actions that its next value depends on."""
    domain = planner.domain
    if domain.tables:
        steps = (NextStep(planner, state, option.choice) for option in planner.rank(state).options)
        return tuple(sorted(step.choice[0] for step in steps if [*step.spread(column)] != [state[column]]))
    read = {at for expr in _formulas(domain, column) for at in expr.indices("action")}
    return tuple(sorted(read.union(changers(domain, column))))


def of_variable(planner: Planner, state: State, cause: int, effect: int, action: Choice = ()) -> Effect:
    found = _by_value(planner, state, cause, effect, _quietest(planner, state))
    if not found.differs and (advised := planner.rank(state).options[0].choice) != found.choice:
        found = max(found, _by_value(planner, state, cause, effect, advised), key=lambda each: each.differs)
    route, defines = _route(planner, state, cause, effect), _between(planner.domain, cause, effect)
    is_moved = bool(movers(planner, state, effect))
    return replace(found, route=route, defines=defines, action=action, hangs_on_the_choice=is_moved)


def of_action(planner: Planner, state: State, choice: Choice, effect: int) -> Effect:
    """Its own effect, against that of doing little; or else the effect of the variable that it changes."""
    steps = [NextStep(planner, state, each) for each in (choice, _quietest(planner, state, but=choice))]
    spreads = {step.choice: step.spread(effect) for step in steps}
    direct = Effect(None, effect, choice, {}, spreads, exact=all(step.exact for step in steps))
    between = (
        at for at in affected(planner.domain, choice) if at != effect and _route(planner, state, at, effect)
    )
    if direct.differs or (cause := next(between, None)) is None:
        return direct
    return replace(
        of_variable(planner, state, cause, effect, choice), becomes=next(iter(steps[0].spread(cause)))
    )


def _quietest(planner: Planner, state: State, but: Choice | None = None) -> Choice:
    """The first legal choice, in the file's order, of those with the fewest effects of their own."""
    choices = sorted(option.choice for option in planner.rank(state).options)
    others = [each for each in choices if each != but] or choices
    return min(others, key=lambda each: len(affected(planner.domain, each)))


def _by_value(planner: Planner, state: State, cause: int, effect: int, choice: Choice) -> Effect:
    near = sorted(
        neighbours(planner.domain, state, [cause])[0].tolist(), key=lambda row: abs(row[cause] - state[cause])
    )
    states = sorted([state, *map(tuple, near[: _MOST_VALUES - 1])])
    playable = (
        each for each, best in zip(states, planner.best(np.array(states)), strict=True) if best is not None
    )
    steps = [NextStep(planner, each, choice) for each in playable if is_legal(planner.domain, each, choice)]
    spreads = {step.state[cause]: step.spread(effect) for step in steps}
    return Effect(cause, effect, choice, spreads, {}, exact=all(step.exact for step in steps))


def _route(planner: Planner, state: State, cause: int, effect: int) -> tuple[int, ...]:
    """Breadth first, back from the effect."""
    routes: dict[int, tuple[int, ...]] = {effect: (effect,)}
    queue = [effect]
    for column in queue:
        for parent in (at for at in parents(planner, state, column) if at not in routes):
            routes[parent] = (parent, *routes[column])
            queue.append(parent)
        if cause in routes:
            return routes[cause]
    return ()


def _between(domain: Domain, cause: int, effect: int) -> tuple[str, ...]:
    """The defines in the effect's formulas that read the cause, outermost first."""
    wanted, found, seen = leaf("variable", cause), list[str](), set[Expr]()

    def search(formulas: Iterable[Expr]) -> None:
        for expr in formulas:
            if expr not in seen and wanted in expr.reads:
                seen.add(expr)
                if expr.op == "define" and expr.tag:
                    found.append(expr.tag)
                search(expr.args)

    search(_formulas(domain, effect))
    return tuple(found)
