"""How good a trainee's decisions were. All is judged by expected value, so luck plays no part."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import median, median_low
from typing import Literal

import numpy as np

from tutor.model.expression import FALSE
from tutor.model.variables import Choice, State
from tutor.planning.interface import Planner, Ranking

Kind = Literal["right", "fine", "too early", "too late", "wrong", "stalling"]
MISTAKES: tuple[Kind, ...] = ("too early", "too late", "wrong")

# A loss is small if it is under both of these shares: of a typical reward, and of all that is to come.
SMALL_OF_A_REWARD, SMALL_OF_THE_FUTURE = 0.1, 0.02
LIKELY = 0.25  # the chance that makes a next state likely, though the likeliest always is
_STATES_COMPARED, _AMONG_THE_BETTER = 500, 0.75


@dataclass(frozen=True)
class Verdict:
    kind: Kind
    loss: float = 0.0  # against the best choice; infinite if the choice risks never ending
    stake: float = 0.0  # what a typical mistake would lose
    margin: float = 0.0  # of an estimated loss
    best_at: int = 0  # if too late: the decision, counted from 1, at which the choice was best


@dataclass(frozen=True)
class Decision:
    """A step of an episode, in names."""

    number: int
    taken: tuple[str, ...]
    best: tuple[str, ...]
    verdict: Verdict
    scored: bool = True  # not if it was a second try, or the answer had been given
    undone: bool = False


def judge(planner: Planner, state: State, choice: Choice, earlier: Sequence[Decision] = ()) -> Verdict | None:
    """None if the choice is not legal. `earlier` holds the steps that led here."""
    option = planner.option(state, choice)
    if option is None:
        return None
    ranking = planner.rank(state)
    best, stake = ranking.options[0], _stake(ranking)
    if option.tied or option.value >= best.value:
        return Verdict("stalling" if option.stalls else "right", 0.0, stake)
    loss = best.value - option.value
    if loss <= _small_loss(planner, state, best.choice):
        return Verdict("fine", loss, stake, option.gap_margin)
    names = tuple(planner.domain.names(choice))
    chances = [decision for decision in earlier if decision.best == names]
    missed = [decision for decision in chances if decision.taken != names]
    if not missed and _is_best_next(planner, state, best.choice, choice):
        return Verdict("too early", loss, stake, option.gap_margin)
    if chances:
        return Verdict("too late", loss, stake, option.gap_margin, (missed or chances)[-1].number)
    return Verdict("wrong", loss, stake, option.gap_margin)


def _stake(ranking: Ranking) -> float:
    # The median, so that one disastrous choice does not make every other mistake look small.
    worse = [each.value for each in ranking.options if not each.tied and math.isfinite(each.value)]
    return ranking.options[0].value - median(worse) if worse else 0.0


def _small_loss(planner: Planner, state: State, best: Choice) -> float:
    forecast = planner.forecast(state, [best])
    sizes = {size for each in forecast.scenarios if (size := abs(each.low + each.high) / 2)}
    future = float(np.abs(forecast.totals[0]).sum())
    return min(SMALL_OF_A_REWARD * median_low(sizes or {0.0}), SMALL_OF_THE_FUTURE * future)


def _is_best_next(planner: Planner, state: State, best: Choice, choice: Choice) -> bool:
    successors = planner.successors(state, best)
    likely = successors.states[: max(1, int((successors.probabilities >= LIKELY).sum()))]
    ahead = (tuple(row) for row in likely.tolist() if not planner.domain.ended(tuple(row)))
    options = (planner.option(after, choice) for after in ahead)
    return any(option and option.tied and not option.stalls for option in options)


def score(decisions: Iterable[Decision]) -> int | None:
    """100 for the best policy, 0 for a typical mistake each time, or worse. None if no decision counts."""
    verdicts = [decision.verdict for decision in decisions if decision.scored]
    lost, at_stake = sum(each.loss for each in verdicts), sum(each.stake for each in verdicts)
    if not lost:
        return 100 if verdicts else None
    return 0 if lost >= at_stake else min(99, round(100 * (1 - lost / at_stake)))


def is_a_test(ranking: Ranking) -> bool:
    """Whether there is anything to get wrong."""
    return any(not option.tied for option in ranking.options)


def goes_on_for_ever(planner: Planner) -> bool:
    return planner.domain.horizon is None and planner.domain.rules.end is FALSE


def is_settled(planner: Planner, state: State) -> bool:
    """In a domain that never ends, whether there is nothing left to put right: under the best choice the
    state most likely stays, the outlook has stopped improving, and it is among the better ones to be had."""
    if not goes_on_for_ever(planner):
        return False
    ranking = planner.rank(state)
    successors = planner.successors(state, ranking.options[0].choice)
    if tuple(successors.states[0].tolist()) != state:
        return False
    values = planner.values(successors.states)
    if successors.probabilities @ (values - values[0]) > ranking.tolerance:
        return False
    reachable = np.unique(planner.reachable(state), axis=0)
    others = planner.values(reachable[:: 1 + len(reachable) // _STATES_COMPARED])
    return bool(values[0] >= np.nanquantile(others, _AMONG_THE_BETTER) - ranking.tolerance)
