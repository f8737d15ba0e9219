"""The chance that a move in a grid world goes to one side, as a parameter that a user may suppose."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from tutor.model.domain import Domain
from tutor.model.parameters import Adjustable, Parameter, Setting
from tutor.model.variables import State

SLIP = Parameter("option", "slip")
_NAMES = ("slipping", "slip", "slips", "slippery", "slipperiness", "slip chance", "sliding", "is_slippery")
_USUAL = 2 / 3


def slip_chance(env: Any) -> float:
    """A slippery table lists three landings for a move, with the intended one in the middle."""
    landings = max((each for moves in env.P.values() for each in moves.values()), key=len)
    return 1 - float(landings[len(landings) // 2][0])


def slipping_table(env: Any, chance: float) -> dict[int, dict[int, list[tuple[Any, ...]]]]:
    """The table P of a world whose four moves are numbered round the compass, at this chance of slipping."""
    shares = ((-1, chance / 2), (0, 1 - chance), (1, chance / 2))
    table = {}
    for state, moves in env.P.items():
        intended = [moves[action][len(moves[action]) // 2][1:] for action in range(4)]
        table[state] = {
            action: [(share, *intended[(action + turn) % 4]) for turn, share in shares] for action in range(4)
        }
    return table


@dataclass(frozen=True, eq=False)
class SlipRecipe:
    chance: float
    domain_at: Callable[[float], Domain]

    def adjustables(self, domain: Domain, state: State) -> Iterator[Adjustable]:
        yield Adjustable(SLIP, self.chance, _NAMES, is_chance=True)

    def rebuilt(self, domain: Domain, settings: Mapping[Parameter, Setting]) -> Domain:
        """True and false turn slipping on and off."""
        value = settings[SLIP]
        chance = (self.chance or _USUAL) if value is True else float(value)
        return replace(self.domain_at(chance), source=domain.source, time_limit=domain.time_limit)
