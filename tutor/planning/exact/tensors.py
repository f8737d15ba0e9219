"""A plan of elimination as batched matrix products: backwards for values, and forwards for visits."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from threading import local

import numpy as np

from tutor.model.distributions import totals
from tutor.model.domain import Domain
from tutor.model.expression import TRUE, build, const
from tutor.model.factors import Factor
from tutor.model.pairs import Indices, grid, size
from tutor.model.rules import Outcome
from tutor.model.transitions import draw_outcomes
from tutor.planning.exact.elimination import Block, Plan
from tutor.planning.exact.variants import Changes, Unit, draws_in
from tutor.planning.interface import Floats

# Scratch arrays are numbered by depth, and this is one more.
_SPARE = -1


@dataclass(eq=False)
class _Node:
    """The variants that agree on every block so far."""

    table: Floats  # its axes are the front ones, all the new ones, and all the block's next values
    choices: set[int] = field(default_factory=set)
    children: dict[tuple[Changes, ...], "_Node"] = field(default_factory=dict)
    ends: list[tuple[int, Floats | None]] = field(
        default_factory=list
    )  # after the last block: choice, weight

    def following(self, used: frozenset[int]) -> list["_Node"]:
        return [child for child in self.children.values() if not used.isdisjoint(child.choices)]


class Scratch(local):
    """Arrays that are used again and again, since getting fresh memory costs as much as the products do."""

    def __init__(self) -> None:
        self._arrays: dict[int, Floats] = {}

    def array(self, number: int, size: int) -> Floats:
        if len(self._arrays.get(number, ())) < size:
            self._arrays[number] = np.empty(size)
        return self._arrays[number][:size]


class Network:
    def __init__(self, domain: Domain, plan: Plan, step: int, scratch: Scratch) -> None:
        self._domain, self.plan, self._scratch = domain, plan, scratch
        self._base = (0,) * len(domain.variables) + (() if domain.horizon is None else (step,))
        self._shapes = [self._sizes(block.front) for block in plan.blocks]
        self._units: dict[tuple[Unit, Changes], Floats] = {}
        # Whether some probability may be missing, which is how a fault shows.
        self.may_leak = any(variant.weight is not TRUE for variant in plan.variants)
        self._is_unsplit = not self.may_leak and len(plan.variants) == len(plan.choices)
        self._root = self._grow()
        summed = [plan.order.index(at) for block in reversed(plan.blocks) for at in block.variables]
        self._as_summed = np.arange(plan.states).reshape(self._sizes(plan.order)).transpose(summed).ravel()

    def pull(self, values: Floats, used: frozenset[int]) -> Floats:
        """The expected next value of each pair of a used choice."""
        found = np.zeros((len(self.plan.choices), self.plan.states))
        self._pull(self._root, 0, values.take(self._as_summed), used, found)
        return found.ravel()

    def push(self, pairs: Indices | None, weights: Floats, used: frozenset[int]) -> Floats:
        cells = len(self.plan.choices) * self.plan.states
        spread = weights if pairs is None else totals(pairs, weights, cells)
        found = np.zeros(self.plan.states)
        if used:
            found[self._as_summed] = self._push(self._root, 0, spread.reshape(-1, self.plan.states), used)
        return found

    def _pull(self, node: _Node, depth: int, tensor: Floats, used: frozenset[int], found: Floats) -> None:
        for choice, weight in node.ends:
            found[choice] += tensor.ravel() if weight is None else tensor.ravel() * weight
        for child in node.following(used):
            front, (new, summed) = self._shapes[depth], child.table.shape[-2:]
            stacked = tensor.reshape(*front, -1, summed).swapaxes(-1, -2)
            if self._is_unsplit and len(child.ends) == 1:
                np.matmul(child.table, stacked, out=found[child.ends[0][0]].reshape(*front, new, -1))
                continue
            result = self._scratch.array(depth + 1, tensor.size // summed * new).reshape(*front, new, -1)
            self._pull(child, depth + 1, np.matmul(child.table, stacked, out=result), used, found)

    def _push(self, node: _Node, depth: int, spread: Floats, used: frozenset[int]) -> Floats:
        """The transpose of `_pull`."""
        if node.ends:
            parts = [
                spread[choice] if weight is None else spread[choice] * weight for choice, weight in node.ends
            ]
            return np.asarray(reduce(np.add, parts))
        total = np.zeros(0)
        for at, child in enumerate(node.following(used)):
            front, (new, summed) = self._shapes[depth], child.table.shape[-2:]
            stacked = self._push(child, depth + 1, spread, used).reshape(*front, new, -1).swapaxes(-1, -2)
            part = self._scratch.array(_SPARE if at else depth, stacked.size // new * summed)
            np.matmul(stacked, child.table, out=part.reshape(*front, -1, summed))
            total = np.add(total, part, out=total) if at else part
        return total

    def _grow(self) -> _Node:
        root, tables = _Node(np.ones(0)), {}
        scope = self._domain.scope(grid(self._domain, self.plan.order, self._base)) if self.may_leak else None
        for variant in self.plan.variants:
            node = root
            for block in self.plan.blocks:
                key = tuple(variant.of(unit) for unit in block.units)
                if (block, key) not in tables:
                    tables[block, key] = self._block_table(block, key)
                node = node.children.setdefault(key, _Node(tables[block, key]))
                node.choices.add(variant.choice)
            node.ends.append(
                (variant.choice, scope(variant.weight) if scope and variant.weight is not TRUE else None)
            )
        return root

    def _block_table(self, block: Block, changes: tuple[Changes, ...]) -> Floats:
        axes = (*block.front, *block.new)
        table = np.ones((1,) * (len(axes) + 1))
        for unit, change in zip(block.units, changes, strict=True):
            if (unit, change) not in self._units:
                self._units[unit, change] = self._unit_table(
                    unit, change, [at for at in axes if at in unit.parents]
                )
            shape = [
                count if at in unit.parents else 1 for at, count in zip(axes, self._sizes(axes), strict=True)
            ]
            table = table[..., None] * self._units[unit, change].reshape(*shape, 1, -1)
            table = table.reshape(*table.shape[:-2], -1)
        return table.reshape(*table.shape[: len(block.front)], -1, table.shape[-1])

    def _unit_table(self, unit: Unit, changes: Changes, parents: list[int]) -> Floats:
        """The chance of each of the unit's next values (a column), for each value of its parents."""
        domain, terms = self._domain, []
        for place, (at, outcomes) in enumerate(zip(unit.variables, changes, strict=True)):
            stride, low = const(size(domain, unit.variables[place + 1 :])), const(-domain.variables[at].low)
            terms.append(
                (
                    0,
                    tuple(
                        Outcome(build("mul", build("add", o.value, low), stride), o.probability)
                        for o in outcomes
                    ),
                )
            )
        draws = {at: draw_outcomes(domain.rules.draws[at]) for at in sorted(draws_in(changes))}
        states, width = grid(domain, parents, self._base), size(domain, unit.variables)
        ways = Factor(terms, draws, 1).ways(domain.scope(states))
        self.may_leak |= bool(ways.faulty.any())
        cells = (
            np.where(ways.probabilities > 0, ways.sums[0], 0).astype(np.intp) + np.arange(len(states)) * width
        )
        chances = np.broadcast_to(ways.probabilities, cells.shape)
        return totals(cells.ravel(), chances.ravel(), len(states) * width).reshape(-1, width)

    def _sizes(self, variables: Sequence[int]) -> list[int]:
        return [len(self._domain.variables[at].values) for at in variables]
