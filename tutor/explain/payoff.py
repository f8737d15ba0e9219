"""The outcome of a choice: a reason in its favour, put as a true chance or a plain number of steps.

The reasons are found by discounted frequencies, which nobody can picture. Each is restated undiscounted,
and only where the new figure also favours the choice. Otherwise it stays the contrast that it was.
"""

from dataclasses import dataclass

from tutor.explain import events
from tutor.explain.comparison import Comparison, Contrast
from tutor.explain.events import paying, weightiest
from tutor.explain.next_step import certain_legs
from tutor.explain.prospects import Measure, Prospect, applies, payments_of
from tutor.model.domain import Domain
from tutor.model.expression import FALSE, Expr, build
from tutor.model.variables import Choice, State
from tutor.planning.evaluation import AutomaticEvaluator
from tutor.planning.interface import Event, Holds, Planner, Reach
from tutor.planning.policies import Advised

_WINDOWS = (1, 2, 3, 5, 10, 20)
_LONGEST_LIMIT = 1_000
_NEARLY_THE_WIDEST = 0.75
# A difference of chances is worth telling if it is this large, or is a good share of a small chance.
_PLAIN, _SMALL, _SHARE_OF_SMALL = 0.02, 0.005, 0.25
_WIDE = 0.05  # a difference in the chance of its ever happening that is told whatever the windows show
_COUNTED, _LEAST_COUNT = 10, 0.1  # steps, and the least difference in a count over them
_NOISE = 1e-7


@dataclass(frozen=True)
class Side:
    """A choice made in a state, with the advice followed afterwards."""

    planner: Planner
    state: State
    choice: Choice

    def reach(self, event: Event) -> Reach:
        return self.planner.reach(
            self.state, self.choice, event, max(_WINDOWS[-1], _limit(self.planner.domain) or 0)
        )

    def condition(self, measure: Measure) -> Expr:
        """When a reward's case is paid in this side's own model, whose numbers may have been supposed."""
        reward = next(each for each in self.planner.domain.rules.rewards if each.name == measure.reward.name)
        return build("or", FALSE, *(applies(reward, each) for each in payments_of(reward, measure.worth)))


@dataclass(frozen=True)
class Odds:
    """The chance that a reward's case comes about or, if it `lasts`, that it goes on without a break."""

    measure: Measure
    ours: float
    theirs: float
    within: int | None = None  # steps; None for ever
    lasts: bool = False
    is_paid_at_once: bool = False  # it is about the steps themselves, not the states after them
    is_built_in: bool = False  # the case names the action, so the figures only repeat which was chosen


@dataclass(frozen=True)
class Time:
    """The mean number of steps to the prize, given that it is won, or with no prize to the end."""

    measure: Measure  # the reward that it stands for
    prize: Measure | None
    ours: float
    theirs: float
    arrival: State | None  # where every run ends, if there is no chance on the way


@dataclass(frozen=True)
class Count:
    """The expected number of times that a reward's case is paid in the next so many steps."""

    measure: Measure
    ours: float
    theirs: float
    within: int


Payoff = Odds | Time | Count | Contrast


def payoff(comparison: Comparison, contrast: Contrast, ours: Side, theirs: Side) -> Payoff:
    """`contrast` is one of the comparison's advantages."""
    domain, measure = comparison.domain, contrast.measure
    if measure.reward.final and measure.kind == "points" and (worth := weightiest(domain, measure.reward)):
        measure = Measure(measure.reward, "frequency", worth)
    if measure.kind != "frequency" or comparison.ours.margins:
        return contrast
    won = events.prize(domain)
    best = Measure(won.reward, "frequency", won.worth) if won and won.reward else None
    if all(_is_running_cost(measure, each) for each in (comparison.ours, comparison.theirs)):
        return _time(measure, best if best and not best.reward.final else None, ours, theirs) or contrast
    odds = _odds(measure, ours, theirs)
    is_won_once = measure == best and domain.discount < 1
    if is_won_once and not (odds and odds.within in (None, 1, _limit(domain))):
        return _time(measure, measure, ours, theirs) or odds or contrast
    return odds or _count(measure, ours, theirs) or contrast


def _count(measure: Measure, ours: Side, theirs: Side) -> Count | None:
    """With no discount, the contrast is a plain count already."""
    if ours.planner.domain.discount == 1 or measure.reward.final:
        return None
    event = paying(measure.reward, measure.worth).event
    one, other = (
        AutomaticEvaluator(side.planner).count(
            Advised(side.planner, side.choice), side.state, event, _COUNTED
        )
        for side in (ours, theirs)
    )
    is_telling = (one.value - other.value) * measure.worth > 0 and abs(
        one.value - other.value
    ) >= _LEAST_COUNT
    return (
        Count(measure, one.value, other.value, _COUNTED)
        if is_telling and not (one.margin or other.margin)
        else None
    )


def _is_running_cost(measure: Measure, prospect: Prospect) -> bool:
    """Whether it is paid at every step, but perhaps the last."""
    steps = sum(size for each, size in prospect.frequencies.items() if each.reward == measure.reward.name)
    paid = measure.of(prospect)
    return measure.worth < 0 and not measure.reward.final and paid >= max(steps - 1, 1) - _NOISE


def _time(measure: Measure, prize: Measure | None, ours: Side, theirs: Side) -> Time | None:
    if ours.planner.domain.rules.end is FALSE:
        return None
    first, second = (
        side.reach(paying(prize.reward, prize.worth).event if prize else Holds(side.planner.domain.rules.end))
        for side in (ours, theirs)
    )
    is_as_likely = first.ever >= (second.ever if prize else 1) - _SMALL and (prize or second.ever == 1)
    if not (is_as_likely and first.steps < second.steps - _NOISE):
        return None
    legs = certain_legs(ours.planner, ours.state, ours.choice)
    arrival = legs[-1].outcome if legs and ours.planner.domain.ended(legs[-1].outcome) else None
    return Time(measure, prize, first.steps, second.steps, arrival)


def _odds(measure: Measure, ours: Side, theirs: Side) -> Odds | None:
    domain, condition = ours.planner.domain, ours.condition(measure)
    reads = {leaf.op for leaf in condition.reads}
    # The present state is paid for whatever is chosen, so only the states after it can differ.
    is_a_state = reads <= {"variable", "step"} and not measure.reward.final
    lasts = is_a_state and all(domain.holds(side.condition(measure), side.state) for side in (ours, theirs))

    def event(side: Side) -> Event:
        if not is_a_state:
            return paying(measure.reward, measure.worth).event
        return Holds(build("not", side.condition(measure)) if lasts else side.condition(measure))

    first, second = ours.reach(event(ours)), theirs.reach(event(theirs))
    chances: dict[int | None, tuple[float, float]] = {}
    whole = _limit(domain) if _limit(domain) == _limit(theirs.planner.domain) else None
    if _ends(domain) and not lasts:
        chances[whole] = (
            (first.by_step[whole - 1], second.by_step[whole - 1]) if whole else (first.ever, second.ever)
        )
    left = _WINDOWS[-1] + 1 if domain.horizon is None else domain.horizon - ours.state[-1]
    for window in () if measure.reward.final else (each for each in _WINDOWS if each < max(left, 2)):
        one, other = first.by_step[window - 1], second.by_step[window - 1]
        chances[window] = (1 - one, 1 - other) if lasts else (one, other)
    sign = 1 if measure.worth > 0 else -1
    leads = {steps: sign * (one - other) for steps, (one, other) in chances.items()}
    if not is_a_state and leads.get(1, -1.0) >= leads.get(whole, 2.0) - _NOISE:
        del chances[whole]  # it is all decided in this step
    widest = max(leads.values(), default=0.0)
    for steps, (one, other) in chances.items():
        lead = leads[steps]
        is_telling = lead >= _PLAIN or lead >= max(_SMALL, _SHARE_OF_SMALL * max(one, other))
        is_final = steps == whole and lead > (_NOISE if measure.reward.final else _WIDE)
        if is_final or (is_telling and lead >= _NEARLY_THE_WIDEST * widest):
            now = (first.by_step[0], second.by_step[0])[::sign]
            is_tied_to_it = "action" in reads and (sign > 0 or reads == {"action"})
            is_built_in = is_tied_to_it and now[0] > 0 and now[1] == 0
            return Odds(measure, one, other, steps, lasts, not is_a_state, is_built_in)
    return None


def _limit(domain: Domain) -> int | None:
    """The steps after which an episode is cut off, which then stand for "ever"."""
    limit = domain.time_limit if domain.horizon is None else None
    return limit if limit and _WINDOWS[-1] < limit <= _LONGEST_LIMIT else None


def _ends(domain: Domain) -> bool:
    return domain.horizon is not None or domain.rules.end is not FALSE
