"""Policy iteration over every state, and what follows from the best policy."""

from collections import defaultdict
from functools import cached_property
from math import inf, isfinite, nan
from typing import NamedTuple

import numpy as np

from tests.reference.model import Model, UndefinedError

TIE = 1e-9


class Passage(NamedTuple):
    ever: float
    steps: float  # the mean, given that it happens
    by_step: list


def solve(text):
    return Solution(Model(text))


def _leading_to(targets, edges):
    """The targets, and every state from which the edges lead to one."""
    found = set(targets)
    while more := {state for state, after in edges.items() if state not in found and after & found}:
        found |= more
    return found


class Solution:
    """In `values`, nan means that a fault can be met, -inf that no policy surely ends, and inf unbounded."""

    def __init__(self, model):
        self.model = model
        self.ends = {state for state in model.states if model.ended(state)}
        self.moves = {state: self._moves(state) for state in model.states if state not in self.ends}
        faulty = _leading_to(
            (state for state, moves in self.moves.items() if not moves), self._edges(self.moves)
        )
        self.values = {state: nan if state in faulty else -inf for state in self.moves}
        self.values |= {state: sum(model.final_payments(state).values()) for state in self.ends}
        allowed = {state: list(moves) for state, moves in self.moves.items() if state not in faulty}
        allowed = self._iterate(self._surely_ending(allowed) if model.discount == 1 else allowed)
        self.policy = self._first_choices({state: self.tied(state) for state in allowed})

    def q(self, state):
        """Choice → its value, for each legal choice in order."""
        return {
            choice: sum(
                chance * (sum(paid.values()) + self.model.discount * self.values[after])
                for chance, after, paid in outcomes
            )
            for choice, outcomes in self.moves.get(state, {}).items()
        }

    def tied(self, state):
        return [choice for choice, value in self.q(state).items() if value >= self.values[state] - TIE]

    def successors(self, state, choice):
        found = defaultdict(float)
        for chance, after, _ in self.moves[state][choice]:
            found[after] += chance
        return dict(found)

    def reachable(self, state):
        edges, found = self._edges(self.moves), {state}
        while more := set().union(*(edges.get(each, ()) for each in found)) - found:
            found |= more
        return found

    def frequencies(self, state, choice):
        """(reward, value) → the expected discounted number of times, for the scenarios that can occur."""
        total = self._paid_now(state, choice)
        for after, chance in self.successors(state, choice).items():
            total += self.model.discount * chance * self._later_frequencies[after]
        return {
            scenario: times for scenario, times in zip(self.scenarios, total, strict=True) if times > 1e-13
        }

    @cached_property
    def scenarios(self):
        """Every (reward, value) paid by a legal choice or on stopping, in any state."""
        paid = [
            paid for moves in self.moves.values() for outcomes in moves.values() for _, _, paid in outcomes
        ]
        paid += map(self.model.final_payments, self.ends)
        return sorted({scenario for payments in paid for scenario in payments.items()})

    @cached_property
    def floors(self):
        return dict(reversed(self.scenarios))

    def relevance(self, state):
        """Variable → max V − min V over its values."""
        model = self.model
        kept = [condition for condition in model.file.get("plausible", []) if model.holds(condition, state)]
        spreads = {}
        for name, values in model.variables.items():
            neighbours = [model.state({name: value}, over=state) for value in values]
            found = [self.values[other] for other in neighbours if all(model.holds(c, other) for c in kept)]
            spreads[name] = max(filter(isfinite, found)) - min(filter(isfinite, found))
        return spreads

    def passage(self, state, choice, steps, *, holds=None, pays=None, takes=None):
        """When a condition first holds after a step, (reward, value) is paid, or an action is taken."""

        def happens(taken, after, paid):
            if after in self.ends:
                paid = paid | self.model.final_payments(after)
            return takes in taken or pays in paid.items() or (holds and self.model.holds(holds, after))

        # The present step has a row of its own, since its choice need not be the policy's.
        rows = [(state, choice), *self.policy.items()]
        row_of = {later: row for row, later in enumerate(self.policy, start=1)}
        now, onward = np.zeros(len(rows)), np.zeros((len(rows), len(rows)))
        for row, (before, taken) in enumerate(rows):
            for chance, after, paid in self.moves[before][taken]:
                if happens(taken, after, paid):
                    now[row] += chance
                elif after in row_of:
                    onward[row, row_of[after]] += chance
        edges = {row: set(np.flatnonzero(chances)) for row, chances in enumerate(onward)}
        hopeful = _leading_to(np.flatnonzero(now), edges)
        onward[[row for row in edges if row not in hopeful]] = 0
        ever = np.linalg.solve(np.eye(len(rows)) - onward, now)
        weighted_steps = np.linalg.solve(np.eye(len(rows)) - onward, ever)
        by_step, within = [], np.zeros(len(rows))
        for _ in range(steps):
            within = now + onward @ within
            by_step.append(within[0])
        return (
            Passage(ever[0], weighted_steps[0] / ever[0], by_step)
            if 0 in hopeful
            else Passage(0, nan, by_step)
        )

    def _moves(self, state):
        try:
            return {choice: self.model.outcomes(state, choice) for choice in self.model.choices(state)}
        except (UndefinedError, ZeroDivisionError):
            return {}

    def _after(self, state, choice):
        return {after for _, after, _ in self.moves[state][choice]}

    def _edges(self, allowed):
        return {
            state: set().union(*(self._after(state, c) for c in choices))
            for state, choices in allowed.items()
        }

    def _surely_ending(self, allowed):
        """Drop the states that can't end, and the choices that risk them, until none is left."""
        while True:
            hopeful = _leading_to(self.ends, self._edges(allowed))
            kept = {
                state: [choice for choice in choices if self._after(state, choice) <= hopeful]
                for state, choices in allowed.items()
                if state in hopeful
            }
            if kept == allowed:
                return kept
            allowed = kept

    def _endless(self, policy):
        edges = {state: self._after(state, choice) for state, choice in policy.items()}
        return _leading_to(policy.keys() - _leading_to(self.ends, edges), edges)

    def _first_choices(self, allowed):
        """Each state's first choice or, if those never end at discount 1, its first that makes progress."""
        policy = {state: choices[0] for state, choices in allowed.items()}
        stuck = self._endless(policy) if self.model.discount == 1 else set()
        while stuck:
            exits = {state: [c for c in allowed[state] if self._after(state, c) - stuck] for state in stuck}
            policy |= {state: choices[0] for state, choices in exits.items() if choices}
            stuck = {state for state, choices in exits.items() if not choices}
        return policy

    def _iterate(self, allowed):
        """Fill in `values`, and return the choices of the states whose value is finite."""
        policy = self._first_choices(allowed)
        while True:
            self.values |= self._evaluate(policy, self._reward_now, self.values.get)
            better = {}
            for state in policy:
                q = self.q(state)
                if q[best := max(allowed[state], key=q.get)] > self.values[state] + TIE / 100:
                    better[state] = best
            if not better:
                return allowed
            policy |= better
            # A policy that ends is improved into one that doesn't only by a loop that pays.
            if self.model.discount == 1 and (endless := self._endless(policy)):
                unbounded = _leading_to(endless, self._edges(allowed))
                self.values |= dict.fromkeys(unbounded, inf)
                return self._iterate({state: allowed[state] for state in allowed if state not in unbounded})

    def _evaluate(self, policy, gain, final):
        """Solve x = gain + discount · P x, where x is `final` at the ends."""
        row_of = {state: row for row, state in enumerate(policy)}
        matrix, gains = np.eye(len(policy)), []
        for state, choice in policy.items():
            total = gain(state, choice)
            for after, chance in self.successors(state, choice).items():
                if after in row_of:
                    matrix[row_of[state], row_of[after]] -= self.model.discount * chance
                else:
                    total += self.model.discount * chance * final(after)
            gains.append(total)
        return dict(zip(policy, np.linalg.solve(matrix, np.array(gains)), strict=True))

    def _reward_now(self, state, choice):
        return sum(chance * sum(paid.values()) for chance, _, paid in self.moves[state][choice])

    def _counted(self, paid):
        return np.array([float(paid.get(reward) == value) for reward, value in self.scenarios])

    def _paid_now(self, state, choice):
        return sum(chance * self._counted(paid) for chance, _, paid in self.moves[state][choice])

    @cached_property
    def _later_frequencies(self):
        at_ends = {state: self._counted(self.model.final_payments(state)) for state in self.ends}
        return at_ends | self._evaluate(self.policy, self._paid_now, at_ends.get)
