"""How soon and how surely a student graduates, and which of this term's courses that hangs on."""

import math
from dataclasses import dataclass

from tutor.model.courses.audit import curriculum_of
from tutor.model.domain import Domain
from tutor.model.variables import Choice, State
from tutor.planning.interface import Holds, Option, Planner, Ranking

_LEAST_DELAY = 0.005  # terms


@dataclass(frozen=True)
class Graduation:
    terms: float  # expected, counting this one
    terms_margin: float
    on_time: float
    runs: int  # 0 if the figures are exact


def is_degree(domain: Domain) -> bool:
    """Whether it is a whole programme, which goes on until graduation and has a target date."""
    return bool(domain.curriculum and domain.curriculum.on_time and domain.horizon is None)


def is_on_time(domain: Domain, state: State) -> bool:
    """For a student who has finished. With no target date, everyone is."""
    on_time = curriculum_of(domain).on_time
    return not on_time or bool(domain.holds(domain.rules.defines[on_time], state))


def graduation(planner: Planner, state: State, choice: Choice) -> Graduation:
    rules, curriculum = planner.domain.rules, curriculum_of(planner.domain)
    ending = planner.reach(state, choice, Holds(rules.end), 1)
    timely = planner.reach(state, choice, Holds(rules.defines[curriculum.on_time]), 1)
    return Graduation(ending.steps, ending.steps_margin, timely.ever, ending.runs)


def delay(old: Graduation, new: Graduation) -> float:
    """In terms; 0 if it is within the noise."""
    later = new.terms - old.terms
    return later if abs(later) > max(old.terms_margin, new.terms_margin, _LEAST_DELAY) else 0.0


def gain_in_chance(old: Graduation, new: Graduation) -> float:
    """Of finishing on time; 0 if it is within the noise."""
    runs, middle = old.runs or new.runs, (old.on_time + new.on_time) / 2
    noise = max(0.01, 2 * math.sqrt(middle * (1 - middle) / runs)) if runs else 1e-6
    gain = new.on_time - old.on_time
    return gain if abs(gain) > noise else 0.0


def stakes(ranking: Ranking) -> list[tuple[int, Option]]:
    """Each recommended action with the best ranked choice that lacks it, the costliest to put off first."""
    best, *others = ranking.options
    pairs = ((at, next((each for each in others if at not in each.choice), None)) for at in best.choice)
    return sorted(
        ((at, other) for at, other in pairs if other), key=lambda pair: (pair[1].tied, pair[1].value)
    )
