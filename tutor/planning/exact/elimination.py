"""Planning the factored operator: in what order, and in what blocks, the next values are summed out.

The expected next value is Σ V(x′) Π P(x′ᵢ | parentsᵢ). Summing out a block of next values brings in its
parents, so the tensor loses next-state axes as it gains present-state ones. An order is good if the tensor
stays small, and choices share the work up to the first block in which they differ.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import comb, inf

from tutor import limits
from tutor.model.domain import Domain
from tutor.model.pairs import size
from tutor.model.variables import Choice
from tutor.planning.exact.model import Model
from tutor.planning.exact.variants import (
    MOST_VARIANTS,
    Unit,
    Variant,
    branching,
    possible_choices,
    units,
    variants,
    ways,
)

_MOST_STATES = 1 << 22
_MOST_AXES = 40
_MOST_CELLS = 1 << 24
_MOST_WORK = 1e9
_LEAST_BRANCHING = 16
# Rough costs, in nanoseconds: moving a number, a multiplication, one small product, and one call.
_MOVE, _MULTIPLY, _PRODUCT, _CALL = 0.4, 0.03, 60.0, 3_000.0
_LISTING = 25.0
# Moving a number costs more once so many no longer fit in the processor's cache.
_CACHED, _FETCH = 1 << 21, 0.9


@dataclass(frozen=True)
class Block:
    """Before it the tensor's axes are (front, rest, block), and after it (front, new, rest)."""

    units: tuple[Unit, ...]
    front: tuple[int, ...]  # present-state axes that some later block reads again
    new: tuple[int, ...]  # those that it brings in

    @property
    def variables(self) -> tuple[int, ...]:
        return tuple(at for unit in self.units for at in unit.variables)


@dataclass(frozen=True, eq=False)
class Plan:
    choices: Sequence[Choice]
    split: frozenset[int]  # draws
    variants: Sequence[Variant]
    blocks: Sequence[Block]
    order: Sequence[int]  # the variables, as the axes of the result
    states: int
    work: float  # about how many nanoseconds one pull takes

    @property
    def rival(self) -> float:
        """With no more transitions than this, the sparse operator is as good."""
        return max(self.work / _LISTING, 3.0 * self.states, 20_000)


def plan_for(model: Model) -> Plan | None:
    """None if few variables change at once, or the grid is too large."""
    domain, rules = model.domain, model.domain.rules
    states, steps = size(domain), domain.horizon or 1
    if domain.tables is not None or len(domain.variables) > _MOST_AXES or states > _MOST_STATES:
        return None
    count = sum(comb(len(rules.actions), taken) for taken in range(min(rules.most, len(rules.actions)) + 1))
    held = states * max(steps, 2 * count * (steps if model.is_timed else 1))
    if count > MOST_VARIANTS or held > limits.EXACT_VALUES or branching(domain) < _LEAST_BRANCHING:
        return None
    choices, (unordered, split) = possible_choices(domain), units(domain)
    found = variants(model, choices, split) if choices else None
    if not found:
        return None
    if any(
        ways(domain, unit, each) > _MOST_CELLS for unit in unordered for each in {v.of(unit) for v in found}
    ):
        return None
    work, groups = _cut(domain, _order(domain, unordered), found)
    if work > _MOST_WORK:
        return None
    blocks, order = _arrange(groups)
    return Plan(choices, split, found, blocks, order, states, work)


def _order(domain: Domain, unordered: list[Unit]) -> list[Unit]:
    """Greedily, from each first unit in turn, until an order keeps the tensor near the size of the grid."""
    best, least = unordered, inf
    for first in sorted(unordered, key=lambda unit: size(domain, unit.parents)):
        order, known, total = [first], set(first.parents), 0.0
        waiting = [unit for unit in unordered if unit is not first]
        growth = size(domain, first.parents) / size(domain, first.variables)
        while waiting:
            total += growth
            changes = [size(domain, unit.parents - known) / size(domain, unit.variables) for unit in waiting]
            at = min(
                range(len(waiting)),
                key=lambda at: (changes[at], -len(waiting[at].parents & order[-1].parents)),
            )
            order.append(waiting.pop(at))
            known |= order[-1].parents
            growth *= changes[at]
        if total < least:
            best, least = order, total
        if least <= 2 * len(order):
            break
    return best


def _cut(domain: Domain, order: list[Unit], found: Sequence[Variant]) -> tuple[float, list[list[Unit]]]:
    """The cheapest way to cut the order into blocks, and its cost."""
    known, tensors = [frozenset[int]()], [float(size(domain))]
    paths, repeats = [0] * len(found), [1]
    for unit in order:
        tensors.append(tensors[-1] * size(domain, unit.parents - known[-1]) / size(domain, unit.variables))
        known.append(known[-1] | unit.parents)
        numbers: dict[object, int] = {}
        paths = [
            numbers.setdefault((path, v.of(unit)), len(numbers)) for path, v in zip(paths, found, strict=True)
        ]
        repeats.append(len(numbers))
    best: list[tuple[float, list[list[Unit]]]] = [(0.0, [])]
    for end in range(1, len(order) + 1):
        options = []
        for start in range(end):
            block = order[start:end]
            summed = size(domain, (at for unit in block for at in unit.variables))
            table = summed * size(domain, frozenset().union(*(unit.parents for unit in block)))
            front = size(domain, known[start] & frozenset().union(*(unit.parents for unit in order[start:])))
            moved = tensors[start] + tensors[end] + table
            once = (_MOVE if moved <= _CACHED else _FETCH) * moved + _MULTIPLY * tensors[end] * max(summed, 8)
            cost = repeats[end] * (once + _PRODUCT * front * 2 ** len(best[start][1]) + _CALL)
            fits = max(tensors[end], table * (repeats[end] - repeats[start] + 1)) <= _MOST_CELLS
            options.append((best[start][0] + cost if fits else inf, [*best[start][1], block]))
        best.append(min(options, key=lambda option: option[0]))
    return best[-1]


def _arrange(groups: list[list[Unit]]) -> tuple[list[Block], list[int]]:
    """Axes that are read again stay at the front, where they are batches: so no tensor is ever transposed."""
    parents = [frozenset().union(*(unit.parents for unit in group)) for group in groups]
    front: list[int] = []
    rest: list[int] = []
    blocks = []
    for at, group in enumerate(groups):
        new, later = parents[at].difference(front), frozenset().union(*parents[at + 1 :])
        again, done = sorted(new & later), sorted(new - later)
        blocks.append(Block(tuple(group), tuple(front), (*again, *done)))
        front, rest = front + again, done + rest
    return blocks, front + rest
