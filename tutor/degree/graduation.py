"""How soon and how surely a student graduates, and which of this term's courses that hangs on."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from tutor.degree.audit import audit, curriculum_of, setting
from tutor.model.domain import Domain
from tutor.model.variables import Choice, State
from tutor.planning.interface import Event, Holds, Option, Pays, Planner, Ranking, Reach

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
    on_time = Holds(rules.defines[curriculum.on_time])
    timely = with_the_plan(planner, state, choice, on_time, planner.reach(state, choice, on_time, 1))
    return Graduation(ending.steps, ending.steps_margin, timely.ever, ending.runs)


def with_the_plan(
    planner: Planner, state: State, choice: Choice, event: Event, found: Reach, within: int | None = None
) -> Reach:
    """An estimate is of the rule of thumb, which can waste a credit that a tight degree needs.

    Whatever comes of passing everything in the plan, by the target or `within` so many terms, is at least as
    likely as that is.
    """
    domain = planner.domain
    now, target = (setting(domain, state, role) for role in ("term", "target"))
    terms = within or (int(target) - int(now) + 1 if now and target else 0)
    if not found.runs or terms < 1:
        return found
    estimate = found.by_step[terms - 1] if terms <= len(found.by_step) else found.ever
    for term, (after, chance) in enumerate(_all_passed(planner, state, choice, terms, estimate), 1):
        if domain.ended(after) and _ends_in(domain, after, event):
            by_step = tuple(max(each, chance * (at >= term)) for at, each in enumerate(found.by_step, 1))
            steps = found.steps if found.ever else term
            return replace(found, ever=max(found.ever, chance), steps=steps, by_step=by_step)
    return found


def _all_passed(
    planner: Planner, state: State, first: Choice, terms: int, to_beat: float
) -> Iterator[tuple[State, float]]:
    """The state after each term of the advice, with its chance, until there is no point in going on."""
    domain, chance, courses = planner.domain, 1.0, curriculum_of(planner.domain).by_action
    for left in range(terms, 0, -1):
        standing, cap = audit(domain, state), float(setting(domain, state, "credit_cap") or math.inf)
        at_best = chance * math.prod(course.pass_rate or 1 for course in standing.left)
        if at_best <= to_beat or standing.credits_left > cap * left:
            return
        choice = first if left == terms else planner.best(np.array([state]))[0]
        if choice is None:
            return
        after = planner.successors(state, choice)
        taken = [domain.column_at[courses[name].name] for name in domain.names(choice) if name in courses]
        passing = after.states[:, taken].all(axis=1).argmax()
        state, chance = tuple(after.states[passing].tolist()), chance * float(after.probabilities[passing])
        yield state, chance


def _ends_in(domain: Domain, state: State, event: Event) -> bool:
    if isinstance(event, Pays):
        paid = (each.amount for each in domain.rules.rewards if each.final and each.name == event.reward)
        return any(event.low <= domain.scope(state)(amount) <= event.high for amount in paid)
    return isinstance(event, Holds) and bool(domain.holds(event.condition, state))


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
