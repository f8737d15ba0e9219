"""Fills one term of many runs with open courses, so that their credits come to the load wanted.

The sums that the courses still to be considered can make are kept as the bits of one integer for each run. So
each course, in order, is taken unless that would put the best load out of reach.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from tutor.degree.planning.loads import Opening
from tutor.planning.interface import Floats

Flags = NDArray[np.bool_]
Whole = NDArray[np.int64]

_BITS = 50  # within what a float holds exactly


@dataclass(frozen=True, eq=False)
class Unit:
    """Courses that are taken together or not at all."""

    rows: list[int]
    is_open: Flags  # a row for each of them, and a column for each run
    is_urgent: bool
    permits: Callable[[Flags], Flags | bool]  # given what each run has taken so far


def pack(
    units: Sequence[Unit], taken: Flags, credits: Floats, counted: Floats, wanted: Floats, opening: Opening
) -> Flags:
    """Beside those `taken` already. `credits` and `counted` are what each course adds to the two caps."""
    first = _packed(units, taken.copy(), credits, counted, wanted, opening)
    # A sum may have counted on a lab whose lecture was then passed over, so try again without such courses.
    alone = [True if unit.is_urgent else unit.permits(taken) for unit in units]
    if all(map(np.all, alone)) or not (is_short := credits @ first < wanted).any():
        return first
    units = [replace(unit, is_open=unit.is_open & free) for unit, free in zip(units, alone, strict=True)]
    second = _packed(units, taken.copy(), credits, counted, wanted, opening)
    return np.where(is_short & (credits @ second > credits @ first), second, first)


def _packed(
    units: Sequence[Unit], taken: Flags, credits: Floats, counted: Floats, wanted: Floats, opening: Opening
) -> Flags:
    load, count = credits @ taken, counted @ taken
    most = opening.most_courses.amount if opening.most_courses else math.inf

    def take(unit: Unit, size: Floats, where: Flags | bool) -> Flags:
        adds = counted[unit.rows] @ unit.is_open
        fits: Flags = (
            where & (load + size <= opening.cap + 1e-9) & (count + adds <= most) & unit.permits(taken)
        )
        taken[unit.rows] |= unit.is_open & fits
        load[:], count[:] = load + size * fits, count + adds * fits
        return fits

    sized = [(unit, credits[unit.rows] @ unit.is_open) for unit in units]
    for unit, size in sized:
        if unit.is_urgent:
            take(unit, size, True)
    rest = [(unit, size) for unit, size in sized if not unit.is_urgent]
    step = max(0.5 if (credits % 1).any() else 1, opening.cap / _BITS)
    steps = [np.minimum(np.rint(size / step), _BITS + 1).astype(np.int64) for _, size in rest]
    within = (2 << np.floor(np.maximum(opening.cap - load, 0) / step + 1e-9).astype(np.int64)) - 1
    sums = [np.ones(len(load), np.int64)]
    for each in reversed(steps):
        sums.append((sums[-1] | sums[-1] << each) & within)
    to_fill = _best_sum(
        sums[-1], np.ceil(np.clip(wanted - load, 0, opening.cap) / step - 1e-9).astype(np.int64)
    )
    for (unit, size), each, later in zip(rest, steps, reversed(sums[:-1]), strict=True):
        keeps_in_reach = (each <= to_fill) & (later >> np.maximum(to_fill - each, 0) & 1 == 1)
        to_fill = to_fill - each * take(unit, size, keeps_in_reach)
    # A course that was refused, or a cap on their number, may have left room.
    for unit, size in rest if to_fill.any() else ():
        take(unit, size, (to_fill > 0) & (load < wanted) & ~taken[unit.rows].any(axis=0))
    return taken


def _best_sum(sums: Whole, wanted: Whole) -> Whole:
    """The least that reaches what is wanted, or else the most."""
    enough = sums >> wanted << wanted
    best: Whole = np.log2(np.where(enough, enough & -enough, sums)).astype(np.int64)
    return best
