"""The minimal sufficient explanation (Khan, Poupart and Black).

Start from the bound in which every scenario of the best choice pays its reward's floor. Naming scenario j
raises the bound by λ(j) · (r(j) − floor). Scenarios are named by falling gain until the bound exceeds the
value of the next best choice, so no smaller set proves the choice best.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tutor.explain.comparison import Comparison, Contrast, standing
from tutor.explain.prospects import Prospect, measures
from tutor.planning.interface import Scenario

MOST_REASONS = 3
_LEAST_SHARE_OF_GAP = 0.05
_TEMPLATES = {"alone": 1, "shared": 2, "none": 3}


@dataclass(frozen=True)
class Reason:
    scenario: Scenario
    value: float  # what it pays; for a band, the mean
    frequency: float
    wanted: bool
    template: int  # 1: this choice alone has the best frequency; 2: it shares it; 3: neither, or not known


@dataclass(frozen=True)
class Proof:
    reasons: tuple[Reason, ...]
    floors: Mapping[str, float]
    bound: float
    next_best: float


def prove(
    best: Prospect, field: Sequence[Prospect], floors: Mapping[str, float], next_best: float, tolerance: float
) -> Proof:
    """`field` is all the choices, for the templates; it may be empty."""
    occurring = [scenario for scenario, frequency in best.frequencies.items() if frequency > 0]
    at_floor = {each: best.frequencies[each] * floors[each.reward] for each in occurring}

    def order(scenario: Scenario) -> tuple[float, float]:
        gain = best.totals[scenario] - at_floor[scenario]
        return -float(f"{gain:.10g}") if gain > tolerance else 0.0, -abs(best.totals[scenario])

    ranked = sorted(occurring, key=order)
    named, bound = 0, sum(at_floor.values())
    while named < len(ranked) and (named == 0 or bound <= next_best + tolerance):
        named += 1
        bound = sum(best.totals[each] for each in ranked[:named]) + sum(
            at_floor[each] for each in ranked[named:]
        )
    reasons = (_reason(scenario, best, field, floors[scenario.reward]) for scenario in ranked[:named])
    return Proof(tuple(reasons), floors, bound, next_best)


def _reason(scenario: Scenario, best: Prospect, field: Sequence[Prospect], floor: float) -> Reason:
    frequency = best.frequencies[scenario]
    value = scenario.low if scenario.low == scenario.high else best.totals[scenario] / frequency
    wanted = value > 0 or (value == 0 and floor < 0)
    sign = 1 if wanted else -1
    others = [sign * each.frequencies.get(scenario, 0.0) for each in field if each.choice != best.choice]
    return Reason(
        scenario, value, frequency, wanted, _TEMPLATES[standing(sign * frequency, others, best.tolerance)]
    )


def leading_reasons(comparison: Comparison, field: Sequence[Prospect], proof: Proof | None) -> list[Contrast]:
    """What "why?" says: the decisive rewards, then the proof's scenarios in which no choice does better."""
    found = {name: comparison.contrast(name, field) for name in comparison.decisive}
    rewards = {reward.name: reward for reward in comparison.domain.rules.rewards}
    for reason in proof.reasons if proof else ():
        name = reason.scenario.reward
        if reason.template == 3 or name in found:
            continue
        # A scenario that pays nothing is told by the figure for what it avoids.
        offered = measures(comparison.domain, rewards[name])
        own = [each for each in offered if each.kind == "frequency" and each.worth == reason.value]
        contrasts = (comparison.contrast_on(measure, field) for measure in own or offered)
        if telling := next((each for each in contrasts if _is_worth_telling(each, comparison.gap)), None):
            found[name] = telling
    return list(found.values())[:MOST_REASONS]


def _is_worth_telling(contrast: Contrast, gap: float) -> bool:
    if contrast.standing == "shared":
        return contrast.measure.worth > 0 and contrast.ours > 0
    return not contrast.is_slight and contrast.lead >= _LEAST_SHARE_OF_GAP * gap
