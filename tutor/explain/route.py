"""Routes: the likely one under a policy, and the shortest, however unlikely that is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import prod

import numpy as np

from tutor.explain.events import Target
from tutor.explain.outlook import Premise
from tutor.explain.path import Leg, Path
from tutor.explain.prospects import Prospect
from tutor.model.pairs import Indices
from tutor.model.variables import Choice
from tutor.planning.exact.chain import Chain, Entries
from tutor.planning.exact.operators import NEVER
from tutor.planning.interface import Floats, Ranking, Reach


@dataclass(frozen=True)
class Route:
    legs: tuple[Leg, ...]
    chance: float  # that every step goes as shown


@dataclass(frozen=True)
class Itinerary:
    premise: Premise
    path: Path
    ranking: Ranking
    prospects: Callable[[Sequence[Choice]], Sequence[Prospect]]


@dataclass(frozen=True)
class Shortcut:
    target: Target
    route: Route | None  # None if the target is out of reach
    advised: Reach


def shortest_route(chain: Chain, target: Target) -> Route | None:
    """In the chain of a policy that may make any choice. Each step is the likeliest one that gets nearer."""
    entries, happens = chain.marked(target.event)
    owners = chain.pairs.rows[entries.pairs]
    last = np.isin(np.arange(len(chain)), owners[happens])
    steps = chain.kernel.steps_to(last, np.arange(len(chain)))
    if steps[0] == NEVER:
        return None
    node, legs, chances = 0, [], []
    aim = _aim(chain, entries, owners) if _is_a_walk(chain) else np.zeros(len(owners))
    for left in range(steps[0], -1, -1):
        own = np.arange(*np.searchsorted(owners, [node, node + 1]))
        own = own[steps[entries.targets[own]] < left if left else happens[own]]
        alike = entries.pairs[own] * len(chain) + entries.targets[own]
        which = np.unique(alike, return_inverse=True)[1]
        likelihood = np.bincount(which, entries.probabilities[own])[which]
        best = np.lexsort([-likelihood.round(9), -aim[own].round(9)])[0]
        choice = chain.pairs.choices[chain.pairs.picks[entries.pairs[own[best]]]]
        here, node = node, entries.targets[own[best]]
        legs.append(
            Leg(tuple(chain.states[here].tolist()), choice, tuple(chain.states[node].tolist()), waits=False)
        )
        chances.append(float(likelihood[best]))
    return Route(tuple(legs), prod(chances))


def _is_a_walk(chain: Chain) -> bool:
    return len(chain.domain.variables) == 2 and all(each.kind == "range" for each in chain.domain.variables)


def _aim(chain: Chain, entries: Entries, owners: Indices) -> Floats:
    """How far each entry goes the way that its choice usually does, so that no step counts on a slip."""
    moves = (chain.states[entries.targets] - chain.states[owners])[:, : len(chain.domain.variables)]
    picks = chain.pairs.picks[entries.pairs]
    usual = np.array([np.bincount(picks, entries.probabilities * np.sign(each)) for each in moves.T]).T
    usual = usual / np.maximum(np.linalg.norm(usual, axis=1, keepdims=True), 1e-9)
    return np.asarray((np.sign(moves) * usual[picks]).sum(axis=1))
