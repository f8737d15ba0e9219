"""A few short rules for when an action is recommended, learnt by greedy covering."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tutor.explain.turning_points import SMALL_GRID, whole_grid
from tutor.model.variables import Choice, State, States
from tutor.planning.interface import Planner

Mask = NDArray[np.bool_]

MOST_RULES = 3
MOST_TESTS = 3
_LEAST_PRECISION = 0.75
_LEAST_SHARE = 0.04  # of the states in which the action is recommended
_MOST_CUTS = 12


@dataclass(frozen=True)
class Span:
    column: int
    low: int
    high: int


@dataclass(frozen=True)
class Rule:
    spans: tuple[Span, ...]
    matched: int
    right: int


@dataclass(frozen=True)
class Policy:
    states: States
    choices: list[Choice]
    whole: bool  # every plausible state, as against some that can arise from the present one


@dataclass(frozen=True)
class RuleSet:
    rules: tuple[Rule, ...]
    recommended: int  # the number of states in which the action is recommended
    covered: int  # how many of those the rules match


def policy(planner: Planner, state: State) -> Policy:
    grid = whole_grid(planner.domain, state)
    states = planner.reachable(state) if grid is None else grid
    states = states[:: -(-len(states) // SMALL_GRID)]
    choices = planner.best(states)
    live = [choice is not None for choice in choices]
    return Policy(states[live], [choice for choice in choices if choice is not None], grid is not None)


def rules_for(states: States, chosen: Mask) -> RuleSet:
    spans = _candidate_spans(states)
    matches = np.array([(states[:, s.column] >= s.low) & (states[:, s.column] <= s.high) for s in spans])
    uncovered, rules = chosen.copy(), list[Rule]()
    while len(rules) < MOST_RULES and uncovered.any():
        picked, matched = _grow(matches.reshape(len(spans), len(states)), spans, uncovered, ~chosen)
        right, new = int((matched & chosen).sum()), int((matched & uncovered).sum())
        if right < _LEAST_PRECISION * matched.sum() or new < _LEAST_SHARE * chosen.sum():
            break
        rules.append(Rule(tuple(sorted(picked, key=lambda span: span.column)), int(matched.sum()), right))
        uncovered &= ~matched
    return RuleSet(tuple(rules), int(chosen.sum()), int((chosen & ~uncovered).sum()))


def _candidate_spans(states: States) -> list[Span]:
    spans = []
    for column in range(states.shape[1]):
        seen = np.unique(states[:, column])
        cuts = seen[np.unique(np.linspace(0, len(seen) - 1, _MOST_CUTS).round().astype(int))].tolist()
        pairs = ((low, high) for low in cuts for high in cuts if low <= high)
        spans += [Span(column, low, high) for low, high in pairs if (low, high) != (cuts[0], cuts[-1])]
    return spans


def _grow(matches: Mask, spans: list[Span], wanted: Mask, unwanted: Mask) -> tuple[list[Span], Mask]:
    """Add the test with the best information gain (as in FOIL) until the rule is right or long enough."""
    matched = np.ones(len(wanted), dtype=np.bool_)
    picked: list[Span] = []
    while spans and len(picked) < MOST_TESTS and (wrong := (matched & unwanted).sum()):
        right = (matched & wanted).sum()
        rights = np.count_nonzero(matches & (matched & wanted), axis=1)
        wrongs = np.count_nonzero(matches & (matched & unwanted), axis=1)
        precision = np.maximum(rights, 1e-9) / np.maximum(rights + wrongs, 1)
        gains = rights * precision * np.log(precision * (right + wrong) / right)
        gains[[span.column in {each.column for each in picked} for span in spans]] = 0
        best = int(gains.argmax())
        if gains[best] <= 1e-9:
            break
        picked.append(spans[best])
        matched &= matches[best]
    return picked, matched
