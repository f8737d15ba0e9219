"""What an action does, read from the model."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from math import prod

from tutor.explain.neighbours import circumstances, differences
from tutor.model.domain import Domain
from tutor.model.expression import Expr, const, leaf, substitute
from tutor.model.rules import Case, Change
from tutor.model.variables import Choice, State

_MOST_DRAWS = 4


@dataclass(frozen=True)
class Odds:
    chances: dict[int, float]  # of each next position
    observed: int | None  # the fewest observations behind any figure, if all are measured


def changers(domain: Domain, column: int) -> list[int]:
    """The actions with an effect of their own on a variable."""
    return [at for at, action in enumerate(domain.rules.actions) if column in action.effects]


def own_action(domain: Domain, column: int) -> int | None:
    """The one action that can move this variable, as taking a course decides its grade."""
    actions = changers(domain, column)
    return actions[0] if len(actions) == 1 and column not in domain.rules.dynamics else None


def own_actions(domain: Domain, variables: Iterable[str]) -> Choice:
    """Of those of the variables that have one."""
    actions = {own_action(domain, domain.column_at[name]) for name in variables}
    return tuple(sorted(at for at in actions if at is not None))


def affected(domain: Domain, choice: Choice) -> list[int]:
    """The variables on which a choice's actions have effects of their own."""
    return [column for action in choice for column in domain.rules.actions[action].effects]


def changes(domain: Domain, before: State, after: State) -> list[tuple[int, int]]:
    """What is different in the world, leaving out the clock and the user's settings."""
    world = set(circumstances(domain))
    return [(at, position) for at, position in differences(before, after) if at in world]


def opened_by(domain: Domain, action: int) -> list[int]:
    """The other actions whose preconditions read what only this one changes."""
    own = {
        leaf("variable", at)
        for at in domain.rules.actions[action].effects
        if own_action(domain, at) == action
    }
    return [at for at, other in enumerate(domain.rules.actions) if at != action and own & other.when.reads]


def decided_by(domain: Domain, draw: str) -> int | None:
    """The one action whose result a chance decides, if there is just one."""
    drawn = leaf("draw", [each.name for each in domain.rules.draws].index(draw))
    readers = [
        at
        for at, action in enumerate(domain.rules.actions)
        if any(drawn in part.reads for change in action.effects.values() for part in _parts(change))
    ]
    return readers[0] if len(readers) == 1 else None


def _parts(change: Change) -> list[Expr]:
    outcomes = [outcome for case in change for outcome in case.outcomes]
    return [
        *(case.condition for case in change),
        *(part for each in outcomes for part in (each.value, each.probability)),
    ]


def odds(domain: Domain, state: State, action: int, column: int) -> Odds | None:
    """How a variable would turn out if the action were taken alone here, whether or not it is allowed."""
    change = (*domain.rules.actions[action].effects.get(column, ()), *domain.rules.dynamics.get(column, ()))
    draws = sorted({at for part in _parts(change) for at in part.indices("draw")})
    if len(draws) > _MOST_DRAWS:
        return None
    scope = domain.scope(state, (action,))

    def resolved(cases: Change, bindings: dict[Expr, Expr]) -> tuple[Case | None, list[tuple[float, float]]]:
        def value(expr: Expr) -> float:
            return float(scope(substitute(expr, bindings)))

        case = next((each for each in cases if value(each.condition)), None)
        return case, [(value(each.value), value(each.probability)) for each in case.outcomes] if case else []

    drawn = [resolved(domain.rules.draws[at].change, {}) for at in draws]
    used = [case for case, _ in drawn]
    variable, chances = domain.variables[column], dict[int, float]()
    for combination in product(*(outcomes for _, outcomes in drawn)):
        bindings = {leaf("draw", at): const(value) for at, (value, _) in zip(draws, combination, strict=True)}
        case, outcomes = resolved(change, bindings)
        used.append(case)
        for value, chance in outcomes or [(state[column] + variable.low, 1.0)]:
            if weight := chance * prod(share for _, share in combination):
                if not variable.low <= value <= variable.high:
                    return None
                position = int(value) - variable.low
                chances[position] = chances.get(position, 0.0) + weight
    counts = [case.observed for case in used if case and len(case.outcomes) > 1]
    return Odds(chances, min(filter(None, counts)) if counts and all(counts) else None)
