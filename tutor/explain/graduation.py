"""How soon and how surely a student graduates, and which of this term's courses that hangs on."""

from dataclasses import dataclass

from tutor.model.domain import Domain
from tutor.model.variables import Choice, State
from tutor.planning.interface import Holds, Option, Planner, Ranking


@dataclass(frozen=True)
class Graduation:
    terms: float  # expected, counting this one
    terms_margin: float
    on_time: float
    runs: int  # 0 if the figures are exact


def is_degree(domain: Domain) -> bool:
    """Whether it is a whole programme, which goes on until graduation and has a target date."""
    return bool(domain.curriculum and domain.curriculum.on_time and domain.horizon is None)


def graduation(planner: Planner, state: State, choice: Choice) -> Graduation:
    rules, curriculum = planner.domain.rules, planner.domain.curriculum
    assert curriculum
    ending = planner.reach(state, choice, Holds(rules.end), 1)
    timely = planner.reach(state, choice, Holds(rules.defines[curriculum.on_time]), 1)
    return Graduation(ending.steps, ending.steps_margin, timely.ever, ending.runs)


def stakes(ranking: Ranking) -> list[tuple[int, Option]]:
    """Each recommended action with the best ranked choice that lacks it, the costliest to put off first."""
    best, *others = ranking.options
    pairs = ((at, next((each for each in others if at not in each.choice), None)) for at in best.choice)
    return sorted(
        ((at, other) for at, other in pairs if other), key=lambda pair: (pair[1].tied, pair[1].value)
    )
