"""What can happen in a domain: all of it where that is little enough, and otherwise a seeded sample."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

import numpy as np

from tutor import limits
from tutor.errors import TooLargeError
from tutor.model.choices import available, menu
from tutor.model.domain import Domain
from tutor.model.expression import FALSE, Expr, build, first_match, leaf, substitute
from tutor.model.pairs import Pairs
from tutor.model.transitions import draw_outcomes
from tutor.model.variables import Choice, State, States
from tutor.planning.automatic import method_at, planner_for
from tutor.progress import checkpoint

_MOST_PAIRS = 1_000_000
_MOST_CHOICES = 5_000
_SAMPLED_STATES = 4_000
_MOST_FALLS = 256
_SAMPLED_FALLS = 12


@dataclass(frozen=True, eq=False)
class Survey:
    states: States  # reachable from the start or from a situation
    decisions: Pairs  # states that have not ended, each with its legal choices
    endings: Pairs  # states that have ended, each with the empty choice
    stuck: States  # where no choice is legal, or where that can't be worked out
    has_all_states: bool
    has_all_decisions: bool


@dataclass(frozen=True)
class Witness:
    state: State
    choice: Choice
    subject: Expr  # with the draws as they fell


def starting_points(domain: Domain) -> list[State]:
    return list(dict.fromkeys([domain.start, *(situation.state for situation in domain.situations.values())]))


def survey(domain: Domain) -> Survey:
    states, has_all_states = _reachable(domain)
    ended = domain.ended(states)
    live, has_all_decisions = states[~ended], has_all_states
    try:
        widest = len(menu(domain, _thinned(live, 50), _MOST_CHOICES).choices)
        if len(live) * widest > _MOST_PAIRS or not has_all_states:
            live, has_all_decisions = _thinned(live, min(_SAMPLED_STATES, _MOST_PAIRS // (widest + 1))), False
        offered = menu(domain, live, _MOST_CHOICES)
        decisions, stuck = Pairs.legal(domain, live, offered), live[offered.faulty]
    except TooLargeError:
        live, has_all_decisions = _thinned(live, _SAMPLED_STATES), False
        decisions, stuck = _some_decisions(domain, live), live[:0]
    endings = each_alone(domain, states[ended])
    return Survey(states, decisions, endings, stuck, has_all_states, has_all_decisions)


def each_alone(domain: Domain, states: States) -> Pairs:
    return Pairs(domain, states, [()], np.arange(len(states)), np.zeros(len(states), dtype=np.intp))


def _reachable(domain: Domain) -> tuple[States, bool]:
    found, is_complete = [], True
    for state in starting_points(domain):
        states = planner_for(domain).reachable(state)
        is_complete &= len(states) <= limits.LISTED_STATES and method_at(domain, state) == "exact"
        found.append(_thinned(states, limits.LISTED_STATES))
    states = np.concatenate(found)
    # In the order found, so that a fault is shown at a state near the start.
    return states[np.sort(np.unique(states, axis=0, return_index=True)[1])], is_complete


def _thinned(states: States, most: int) -> States:
    """The first few, which are near the start and so the rarest, and a random share of the rest."""
    if len(states) <= most:
        return states
    near = most // 4
    others = np.random.default_rng(0).choice(np.arange(near, len(states)), most - near, replace=False)
    return states[np.append(np.arange(near), np.sort(others))]


def _some_decisions(domain: Domain, states: States) -> Pairs:
    """Where choices are too many to list: the recommended one, and each action whose precondition holds."""
    numbers: dict[Choice, int] = {(at,): at for at in range(len(domain.rules.actions))}
    pairs = np.argwhere(available(domain, states).T).tolist()
    for row, choice in enumerate(planner_for(domain).best(states)):
        if choice is not None:
            pairs.append([row, numbers.setdefault(choice, len(numbers))])
    rows, picks = np.array(sorted(pairs), dtype=np.intp).reshape(-1, 2).T
    return Pairs(domain, states, list(numbers), rows, picks)


def witnesses(pairs: Pairs, condition: Expr, subject: Expr = FALSE) -> Iterator[Witness]:
    """The pairs at which the condition holds, for some way that the draws can fall."""
    if condition is FALSE or not len(pairs):
        return
    for fallen in _falls(pairs.domain, condition.indices("draw")):
        checkpoint("checking the domain")
        for at in np.flatnonzero(pairs.evaluate(substitute(condition, fallen))):
            state = tuple(pairs.states[pairs.rows[at]].tolist())
            yield Witness(state, pairs.choices[pairs.picks[at]], substitute(subject, fallen))


def tries_every_fall(domain: Domain, draws: Sequence[int]) -> bool:
    return prod(len(draw_outcomes(domain.rules.draws[at])) for at in draws) <= _MOST_FALLS


def _falls(domain: Domain, draws: Sequence[int]) -> Iterator[dict[Expr, Expr]]:
    values = []
    for at in draws:
        possible = [
            (build("gt", o.probability, FALSE), o.value) for o in draw_outcomes(domain.rules.draws[at])
        ]
        # Where an outcome can't happen, one that can stands in for it.
        values.append([first_match([outcome, *possible], FALSE) for outcome in possible])
    random = np.random.default_rng(0)
    sample = ([each[random.integers(len(each))] for each in values] for _ in range(_SAMPLED_FALLS))
    for fall in product(*values) if tries_every_fall(domain, draws) else sample:
        yield {leaf("draw", at): value for at, value in zip(draws, fall, strict=True)}
