"""The cause of a choice: the fact of the present state whose change most shrinks its lead.

The relevant variable says what moves the outlook, V. The cause says what moves the lead, Q(a) − Q(b).
"""

import math
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from tutor.explain.effects import affected, own_action
from tutor.explain.neighbours import circumstances, coordinates, neighbours
from tutor.model.variables import Choice, State
from tutor.planning.interface import Planner, Ranking

_NEAREST = 7  # other values tried for each variable
_MOST_TRIED = 120
_LEAST_SHRINKAGE = 0.5


@dataclass(frozen=True)
class Cause:
    column: int
    position: int  # its present value
    otherwise: int  # the value that shrinks the lead
    instead: Choice | None  # what is advised with that value, if the lead is gone
    also: int | None = None  # the next variable whose change removes the lead as well


@dataclass(frozen=True)
class Contest:
    """Whose lead is measured: the best choice with `ours` over `theirs` or, if None, over any without it."""

    ours: Choice
    theirs: Choice | None = None
    is_part: bool = False  # `ours` may have company

    def lead(self, ranking: Ranking, may_forfeit: bool = False) -> float | None:
        """None where one side is not allowed, unless that is ours and it `may_forfeit`."""
        sides: dict[bool, list[float]] = {True: [], False: []}
        for option in ranking.options:
            is_ours = {*self.ours} <= {*option.choice} if self.is_part else option.choice == self.ours
            if is_ours or self.theirs in (None, option.choice):
                sides[is_ours].append(option.value)
        if may_forfeit and sides[False] and not sides[True]:
            return -math.inf
        lead = max(sides[True], default=math.nan) - max(sides[False], default=math.nan)
        return lead if math.isfinite(lead) else None


def cause(planner: Planner, state: State, contest: Contest) -> Cause | None:
    """No lead shrinks below nothing. Of the facts that remove it, the one that does most harm is named."""
    here = planner.rank(state)
    lead = contest.lead(here)
    if not here.exact or lead is None or lead <= here.tolerance:
        return None
    # Once what the choice sets right is right, it may not even be allowed.
    targets = [at for at in affected(planner.domain, contest.ours) if own_action(planner.domain, at) is None]
    found = []
    for column, others in groupby(_tried(planner, state), key=lambda pair: pair[0]):
        rankings = {other[column]: planner.rank(other) for _, other in others}
        leads = {at: contest.lead(ranking, column in targets) for at, ranking in rankings.items()}
        shrunk = {
            at: 1.0 if new <= here.tolerance else 1 - new / lead
            for at, new in leads.items()
            if new is not None
        }
        if not shrunk:
            continue
        at = max(shrunk, key=lambda at: (shrunk[at], rankings[at].value))
        harm = max(rankings[at].value - here.value, 0.0)
        instead = rankings[at].options[0].choice if (leads[at] or 0.0) < -here.tolerance else None
        order = round(shrunk[at], 9), round(harm, 6), sum(shrunk.values()) / len(shrunk)
        found.append((order, Cause(column, state[column], at, instead)))
    found.sort(key=lambda pair: pair[0], reverse=True)
    if not found or found[0][0][0] < _LEAST_SHRINKAGE:
        return None
    (_, first_harm, _), strongest = found[0]
    also = (each.column for (size, harm, _), each in found[1:2] if size == 1 and (harm or not first_harm))
    return replace(strongest, also=next(also, None))


def _tried(planner: Planner, state: State) -> list[tuple[int, State]]:
    """Each changed column with its state, column by column.

    Where one is on a map explains nothing, and nor does each of the many things not yet tried.
    """
    domain = planner.domain
    facts = (at for at in circumstances(domain) if at not in coordinates(domain))
    columns = [at for at in facts if state[at] or own_action(domain, at) is None]
    states, changed = neighbours(
        domain, state, [*columns, *range(len(domain.variables), len(domain.columns))]
    )
    distances = np.abs(states - np.array(state)).sum(axis=1)
    each = max(1, min(_NEAREST, _MOST_TRIED // max(len(columns), 1)))
    rows = [
        row
        for column in dict.fromkeys(changed.tolist())
        for row in sorted(np.flatnonzero(changed == column).tolist(), key=distances.__getitem__)[:each]
    ][:_MOST_TRIED]
    advised = planner.best(states[rows]) if rows else []
    return [
        (int(changed[row]), tuple(states[row].tolist()))
        for row, choice in zip(rows, advised, strict=True)
        if choice is not None
    ]
