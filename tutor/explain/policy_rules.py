"""A few short rules for when an action is recommended, learnt by greedy covering."""

import math
from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tutor.explain.turning_points import SMALL_GRID, whole_grid
from tutor.model.variables import Choice, State, States
from tutor.planning.interface import Planner

Mask = NDArray[np.bool_]

MOST_RULES = 3
MOST_TESTS = 4
_MOST_IN_A_DIGEST = 4
_BEAM = 24
_PRICE_OF_A_MISTAKE = 3  # so that a rule is right over 75% of the time
_LEAST_SHARE = 0.04  # of the states in which the action is recommended
_MOST_CUTS = 8
_MOST_SPANS = 2_000


@dataclass(frozen=True)
class Span:
    column: int
    low: int
    high: int

    def holds(self, states: States) -> Mask:
        return (states[:, self.column] >= self.low) & (states[:, self.column] <= self.high)


@dataclass(frozen=True)
class Rule:
    spans: tuple[Span, ...]
    matched: int
    right: int


@dataclass(frozen=True)
class PolicyTable:
    state: State  # the present one
    advised: Choice
    states: States
    choices: list[Choice]
    whole: bool  # every plausible state, as against some that can arise from the present one


@dataclass(frozen=True)
class RuleSet:
    rules: tuple[Rule, ...]
    recommended: int  # the number of states in which the action is recommended
    covered: int  # how many of those the rules match


@dataclass(frozen=True)
class Digest:
    """A rule of thumb for a whole policy. The first rule that matches applies."""

    rules: tuple[tuple[Rule, Choice], ...]
    otherwise: Choice
    right: int
    situations: int
    whole: bool


def policy(planner: Planner, state: State) -> PolicyTable:
    grid = whole_grid(planner.domain, state)
    states = planner.reachable(state) if grid is None else grid
    states = states[:: math.ceil(len(states) / SMALL_GRID)]
    choices = planner.best(states)
    live = [choice is not None for choice in choices]
    advised = planner.rank(state).options[0].choice
    return PolicyTable(
        state, advised, states[live], [choice for choice in choices if choice is not None], grid is not None
    )


def digest(known: PolicyTable) -> Digest:
    """A decision list: at each turn, the rule that most betters the commonest choice among what is left."""
    choices = [choice for choice, _ in Counter(known.choices).most_common()]
    picks = np.array([choices.index(choice) for choice in known.choices])
    left, right, rules = np.ones(len(picks), dtype=np.bool_), 0, list[tuple[Rule, Choice]]()
    while len(rules) < _MOST_IN_A_DIGEST:
        counts = np.bincount(picks[left], minlength=len(choices))
        best, gain = None, max(_LEAST_SHARE * len(picks) / 2, 0.5)
        for pick in np.argsort(-counts, kind="stable")[:_MOST_IN_A_DIGEST].tolist():
            for rule in (
                rules_for(known.states[left], picks[left] == pick, most=1).rules if counts[pick] else ()
            ):
                rest = left & ~np.logical_and.reduce([span.holds(known.states) for span in rule.spans])
                if (
                    rule.spans
                    and rest.any()
                    and (better := rule.right + np.bincount(picks[rest]).max() - counts.max()) > gain
                ):
                    best, gain = (rule, pick, rest), better
        if best is None:
            break
        rule, pick, left = best
        rules.append((rule, choices[pick]))
        right += rule.right
    counts = np.bincount(picks[left])
    return Digest(tuple(rules), choices[counts.argmax()], right + int(counts.max()), len(picks), known.whole)


def rules_for(states: States, chosen: Mask, most: int = MOST_RULES) -> RuleSet:
    spans = _candidate_spans(states, chosen)
    tests = [span.holds(states) for span in spans]
    matches = np.array(tests, dtype=np.float32).reshape(len(spans), len(states))
    uncovered, rules = chosen.copy(), list[Rule]()
    while spans and len(rules) < most and (picked := _best_rule(matches, spans, uncovered, ~chosen)):
        matched = np.logical_and.reduce([tests[at] for at in picked])
        if (matched & uncovered).sum() < _LEAST_SHARE * chosen.sum():
            break
        rules.append(
            Rule(tuple(spans[at] for at in picked), int(matched.sum()), int((matched & chosen).sum()))
        )
        uncovered &= ~matched
    return RuleSet(tuple(rules), int(chosen.sum()), int((chosen & ~uncovered).sum()))


def _candidate_spans(states: States, chosen: Mask) -> list[Span]:
    """Each variable is cut where the share of chosen states changes most."""
    spans = []
    for column in range(states.shape[1]):
        seen, at = np.unique(states[:, column], return_inverse=True)
        shares = np.bincount(at, chosen) / np.bincount(at)
        cuts = sorted(np.argsort(-np.abs(np.diff(shares)), kind="stable")[:_MOST_CUTS].tolist())
        lows, highs = seen[[0, *(cut + 1 for cut in cuts)]].tolist(), seen[[*cuts, -1]].tolist()
        pairs = ((low, high) for low in lows for high in highs if low <= high)
        spans += [Span(column, low, high) for low, high in pairs if (low, high) != (lows[0], highs[-1])]
    return spans[:_MOST_SPANS]


def _best_rule(
    matches: NDArray[np.float32], spans: list[Span], wanted: Mask, unwanted: Mask
) -> tuple[int, ...]:
    """A beam search for the spans that together match the most wanted states, less a price for each other."""
    columns = np.array([span.column for span in spans])
    beam: list[tuple[int, ...]] = [()]
    best, best_score = beam[0], 0.0
    for _ in range(MOST_TESTS):
        matched = np.array([matches[list(rule)].prod(axis=0) for rule in beam])
        rights, wrongs = (matched * wanted) @ matches.T, (matched * unwanted) @ matches.T
        rights *= np.array([~np.isin(columns, columns[list(rule)]) for rule in beam])
        scores, promise = rights - _PRICE_OF_A_MISTAKE * wrongs, rights**2 / np.maximum(rights + wrongs, 1)
        top, *leading = (
            divmod(int(at), len(spans)) for at in (scores.argmax(), *np.argsort(-promise, axis=None)[:_BEAM])
        )
        if scores[top] > best_score:
            best, best_score = tuple(sorted((*beam[top[0]], top[1]))), float(scores[top])
        beam = list(
            dict.fromkeys(tuple(sorted((*beam[rule], span))) for rule, span in leading if rights[rule, span])
        )
        if not beam:
            break
    return best
