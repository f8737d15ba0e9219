"""The rule of thumb: legal actions by falling priority, each with its companions, while the caps allow."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from tutor.errors import TooLargeError
from tutor.model.choices import menu
from tutor.model.expression import TRUE, Expr, Numbers, build, const
from tutor.planning.simulation.action_sets import ActionSetBuilder, Constraints
from tutor.planning.simulation.evaluation import Known, anywhere, matching
from tutor.planning.simulation.random_numbers import POLICY_UNIFORM
from tutor.planning.simulation.simulator import Mask, Taken, taken_from

_NONE: Mapping[int, Mask] = MappingProxyType({})


class Bid(NamedTuple):
    action: int
    runs: Mask
    priority: Numbers


class Rule:
    def __init__(self, constraints: Constraints, priorities: Sequence[Expr]) -> None:
        self.constraints, self.simulator, self.priorities = constraints, constraints.simulator, priorities
        compiled = self.simulator.compile
        self._tiers = [[(compiled(when), compiled(value)) for when, value in _tiers(p)] for p in priorities]

    @cached_property
    def at_random(self) -> "Rule":
        """The rule that puts the actions in a new order at each step."""
        paces = np.random.default_rng(0).random(len(self.priorities))
        return Rule(
            self.constraints,
            [build("mod", build("mul", POLICY_UNIFORM, const(pace)), TRUE) for pace in paces],
        )

    def __call__(self, known: Known, active: Mask, restless: Numbers = False) -> tuple[Taken, Mask]:
        """What each run takes, and the runs that have no legal choice."""
        builder = self.fill(known, active, restless)
        stranded = active & ~builder.is_legal()
        if anywhere(stranded):
            return self._looked_up(known, builder.taken, stranded)
        return builder.taken, stranded

    def fill(
        self,
        known: Known,
        active: Mask,
        restless: Numbers = False,
        first: Sequence[Taken] = (),
        banned: Mapping[int, Mask] = _NONE,
    ) -> ActionSetBuilder:
        """The groups in `first` go before the rest. Restless runs also take those with no priority."""
        builder = ActionSetBuilder(self.constraints, known, active, banned)
        for at, read in enumerate(self.constraints.read_by):
            if anywhere(unmet := active & ~builder.holding[at]):
                bids = [bid for bid in self._bids(known, builder, unmet) if bid.action in read]
                for action, runs in _turns(bids, builder):
                    builder.offer(action, runs & ~builder.holding[at])
        for group in first:
            for action, runs in _turns(self._bids(known, builder, active), builder):
                if action in group:
                    builder.offer(action, runs & group[action])
        for action, runs in _turns(self._bids(known, builder), builder):
            builder.offer(action, runs)
        fewest = self.constraints.rules.fewest
        if anywhere(short := active & (builder.size < fewest) | restless):
            for action, runs in _turns(self._bids(known, builder, short), builder):
                builder.offer(action, runs & ((builder.size < fewest) | restless))
        return builder

    def _bids(self, known: Known, builder: ActionSetBuilder, among: Mask | None = None) -> list[Bid]:
        """The legal actions with a priority above 0 or, among certain runs, with any."""
        bids = []
        for action, legal in builder.legal.items():
            for when, value in self._tiers[action]:
                priority = value(known)
                keen = priority > 0 if among is None else among
                if anywhere(keen) and anywhere(applies := when(known)):
                    runs = legal if keen is True else legal & keen
                    runs = np.logical_and(runs, applies) if type(applies) is np.ndarray else runs
                    bids.append(Bid(action, runs, priority))
        return bids

    def _looked_up(self, known: Known, taken: Taken, stranded: Mask) -> tuple[Taken, Mask]:
        """Where adding actions one by one leads nowhere, the legal choice with the most priority."""
        domain, rows = self.simulator.domain, np.flatnonzero(stranded)
        states, which = np.unique(self.simulator.states_of(known, rows), axis=0, return_inverse=True)
        try:
            listed = menu(domain, states)
        except TooLargeError as error:
            raise TooLargeError(
                f"{error} Taking actions by priority finds no legal choice either: write choose.when as caps."
            ) from None
        if not listed.choices:
            return taken, stranded
        scope = domain.scope(states)
        priorities = np.array([np.broadcast_to(scope(p), len(states)) for p in self.priorities], float)
        scores = np.array([priorities[list(choice)].sum(axis=0) for choice in listed.choices])
        picks = np.full(len(stranded), -1)
        picks[rows] = np.where(listed.legal, scores, -np.inf).argmax(axis=0)[which]
        found = stranded.copy()
        found[rows] = np.take(listed.legal.any(axis=0), which)
        merged = {action: runs & ~stranded for action, runs in taken.items()}
        for action, runs in taken_from(listed.choices, picks).items():
            merged[action] = merged.get(action, False) | runs & found
        return merged, stranded & ~found


def _tiers(priority: Expr) -> list[tuple[Expr, Expr]]:
    """`7 if needed else 0` as two priorities, each the same in every run to which it applies."""
    op, args = priority.op, priority.args
    if op == "mul" and args[0].op == "const":
        return [(when, build("mul", args[0], value)) for when, value in _tiers(args[1])]
    if op == "define" and args[0].op == "cases":
        return _tiers(args[0])
    if op != "cases":
        return [(TRUE, priority)]
    branches = zip(matching([*args[:-1:2], TRUE]), (*args[1::2], args[-1]), strict=True)
    return [
        (build("and", applies, when), value) for applies, result in branches for when, value in _tiers(result)
    ]


def _turns(bids: list[Bid], builder: ActionSetBuilder) -> Iterator[tuple[int, Mask]]:
    """Actions and runs, so that each run meets its actions by falling priority, then in the file's order."""
    if not any(type(bid.priority) is np.ndarray for bid in bids):
        for bid in sorted(bids, key=lambda bid: (-np.float32(bid.priority), bid.action)):
            yield bid.action, bid.runs
        return
    # Each sweep serves an action in the runs where nothing that still waits outranks it.
    waiting = [(bid.action, _ranks(bid) * bid.runs) for bid in bids]
    while waiting:
        waiting.sort(key=lambda entry: -entry[1].max())
        later = list(accumulate((ranks for _, ranks in waiting[:0:-1]), np.maximum, initial=np.int64(0)))
        earlier: Numbers = 0
        for (action, ranks), rival in zip(waiting, reversed(later), strict=True):
            turn = ranks > np.maximum(earlier, rival)
            yield action, turn
            ranks *= ~turn
            earlier = np.maximum(earlier, ranks)
        left = ((action, ranks, builder.fitting(action, ranks > 0)) for action, ranks in waiting)
        waiting = [(action, ranks * runs) for action, ranks, runs in left if anywhere(runs)]


def _ranks(bid: Bid) -> Numbers:
    """Whole numbers above 0 that order bids as their priorities do, and are never equal for two actions."""
    bits = (np.asarray(bid.priority, np.float32) + np.float32(0)).view(np.int32)
    ordered = (bits ^ ((bits >> 31) & 0x7FFFFFFF)).astype(np.int64)
    return (ordered << 24) + (2**56 - bid.action)
