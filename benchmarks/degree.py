"""How good simulated advice is on whole degrees: `python -m benchmarks.degree [CURRICULUM...]`."""

import argparse
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from math import ceil, nan
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.optimize import LinearConstraint, milp

from tutor.loading import load
from tutor.model.domain import Domain
from tutor.model.expression import FALSE, TRUE, build, const, first_match
from tutor.model.variables import State
from tutor.planning.automatic import planner_for
from tutor.planning.exact import ExactPlanner
from tutor.planning.interface import Floats, Holds
from tutor.planning.simulation import SimulatedPlanner
from tutor.planning.simulation.action_sets import Constraints
from tutor.planning.simulation.estimates import margin
from tutor.planning.simulation.following import following
from tutor.planning.simulation.rule import Rule
from tutor.planning.simulation.runs import BatchPolicy, Runs
from tutor.planning.simulation.simulator import Simulator

# The students' luck. The planner's own runs use another seed, so it does not know how they will fare.
SEED = 99
# Where both planners can take on the rest of a degree.
MOST_COURSES_LEFT = 9


def histories(
    simulator: Simulator, policy: BatchPolicy, students: int
) -> Iterator[tuple[int, State, list[int]]]:
    """Each term of each student: who, in what state, and the actions taken."""
    with np.errstate(all="ignore"):
        for step in Runs(simulator, policy, np.array([simulator.domain.start]), students, seed=SEED):
            rows = np.flatnonzero(step.active)
            for row, state in zip(rows, simulator.states_of(step.before, rows).tolist(), strict=True):
                yield (
                    step.rows[row],
                    tuple(state),
                    [action for action in step.taken if step.taken[action][row]],
                )


def terms(simulator: Simulator, policy: BatchPolicy, students: int) -> Floats:
    return np.bincount([student for student, _, _ in histories(simulator, policy, students)]).astype(float)


def in_file_order(rule: Rule) -> Rule:
    """It too leaves out electives that are no longer needed."""
    count = len(rule.priorities)
    ranks = [
        first_match([(build("gt", p, FALSE), const(count - at))], FALSE)
        for at, p in enumerate(rule.priorities)
    ]
    return Rule(rule.constraints, ranks)


def lower_bounds(domain: Domain, students: int) -> list[Floats]:
    """Terms that each student would need even knowing every grade beforehand.

    With the caps lifted, taking everything at once shows how many attempts each course needs and the earliest
    term for each. From any term on, the attempts not possible before it must still fit under the cap: in the
    first bound as a sum of credits, and in the second as whole courses.
    """
    assert domain.curriculum
    simulator = Simulator(
        replace(domain, rules=replace(domain.rules, cap=TRUE, most=len(domain.rules.actions)))
    )
    everything = Rule(Constraints(simulator), [TRUE] * len(domain.rules.actions))
    attempts: list[list[tuple[int, float]]] = [[] for _ in range(students)]
    lengths = np.zeros(students, int)
    for student, state, actions in histories(simulator, everything, students):
        for course in (domain.curriculum.by_action[name] for name in domain.names(tuple(actions))):
            if course.required and not state[domain.column_at[course.name]]:
                attempts[student].append((lengths[student], course.credits))
        lengths[student] += 1
    cap = float(domain.values(domain.start)[domain.curriculum.settings.credit_cap])
    electives = elective_credits(domain)
    summed, packed = [], []
    for length, own in zip(lengths, attempts, strict=True):
        later = [tuple(sorted(credits for term, credits in own if term >= at)) for at in range(length)]
        loads = [sum(sizes) + electives * (at == 0) for at, sizes in enumerate(later)]
        summed.append(max(length, *(at + ceil(load / cap) for at, load in enumerate(loads))))
        packed.append(max(summed[-1], *(at + fewest_terms(sizes, cap) for at, sizes in enumerate(later))))
    return [np.array(summed, float), np.array(packed, float)]


@cache
def fewest_terms(credits: tuple[float, ...], cap: float) -> int:
    """Bin packing, by how often to use each way of filling a term."""
    sizes, counts = np.unique([size for size in credits if size], return_counts=True)
    if not len(sizes):
        return 0
    ways = np.array(
        list(product(*(range(min(n, int(cap // size)) + 1) for size, n in zip(sizes, counts, strict=True))))
    )
    ways = ways[ways @ sizes <= cap]
    each = np.ones(len(ways), int)
    return round(milp(each, constraints=LinearConstraint(ways.T, counts), integrality=each).fun or 0)


def elective_credits(domain: Domain) -> float:
    """The fewest credits beyond the required courses, with each elective passed at once."""
    curriculum, total, counted = domain.curriculum, 0.0, set[str]()
    assert curriculum
    for requirement in curriculum.requirements:
        courses = [curriculum.courses[name] for name in requirement.courses]
        optional = {course.name: course.credits for course in courses if not course.required}
        # One course may count toward two lists.
        if counted.isdisjoint(optional):
            counted |= set(optional)
            if requirement.unit == "credits":
                total += max(
                    0, requirement.need - sum(course.credits for course in courses if course.required)
                )
            else:
                costs = sorted(
                    sum(optional.get(name, 0) for name in option) for option in requirement.options
                )
                total += sum(costs[: int(requirement.need)])
    return total


def graduation(domain: Domain, students: int) -> list[float]:
    """Mean terms by both bounds, the tutor, the rule of thumb and file order; then the gap's margin."""
    planner = planner_for(domain)
    simulator, rule = planner.simulated.simulator, planner.simulated.rule
    tutor = following(simulator, lambda states: [planner.best(state)[0] for state in states[:, None]])
    summed, packed = lower_bounds(domain, students)
    advised, *others = (terms(simulator, policy, students) for policy in (tutor, rule, in_file_order(rule)))
    return [*map(fmean, (summed, packed, advised, *others)), margin(advised - packed)]


def agreement(domain: Domain, most: int) -> list[float]:
    """States compared, the mean and worst loss, and how often margins cover exact values, gaps and terms."""
    assert domain.curriculum
    exact, simulated = ExactPlanner(domain), SimulatedPlanner(domain)
    columns = [domain.column_at[name] for name in domain.curriculum.courses]
    spare = sum(not course.required for course in domain.curriculum.courses.values())
    met = dict.fromkeys(state for _, state, _ in histories(simulated.simulator, simulated.rule, 100))
    late = [s for s in met if sum(not s[at] for at in columns) - spare <= MOST_COURSES_LEFT]
    losses, values, gaps, lengths = [], [], [], []
    for state in late[:: max(1, len(late) // most)][:most]:
        if len(options := simulated.rank(state).options) > 1 and exact.fits(state, 10_000_000):
            truth = {option.choice: option.value for option in exact.rank(state).options}
            best, top = options[0], max(truth.values())
            losses.append((top - truth[best.choice]) / abs(top))
            values += [abs(o.value - truth[o.choice]) <= o.margin + 1e-6 for o in options]
            gaps += [
                abs(best.value - o.value - truth[best.choice] + truth[o.choice]) <= o.gap_margin + 1e-6
                for o in options[1:]
            ]
            ours, true = (p.reach(state, best.choice, Holds(domain.rules.end), 1) for p in (simulated, exact))
            lengths.append(abs(ours.steps - true.steps) <= ours.steps_margin + 1e-6)
    if not losses:
        return [0, *[nan] * 5]
    return [len(losses), fmean(losses), max(losses), *map(fmean, (values, gaps, lengths))]


def speed(reference: str) -> list[float]:
    """CPU seconds: the first ranking, then a comparison and the chance of graduating, then a whole plan."""
    domain = load(reference)
    planner, state, clock = planner_for(domain), domain.start, [time.process_time()]
    options = planner.rank(state).options
    clock.append(time.process_time())
    planner.forecast(state, [option.choice for option in options[:2]])
    planner.reach(state, options[0].choice, Holds(domain.rules.end), 12)
    clock.append(time.process_time())
    while (choice := planner.best(np.array([state]))[0]) is not None:
        state = tuple(planner.successors(state, choice).states[0].tolist())
    return list(np.diff([*clock, time.process_time()]))


def print_table(heading: list[str], rows: list[list[str]]) -> None:
    for row in [heading, ["---"] * len(heading), *rows]:
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("curricula", nargs="*", default=["degree"])
    parser.add_argument("--students", type=int, default=300, help="followed to graduation in each curriculum")
    parser.add_argument("--states", type=int, default=20, help="given to both planners in each curriculum")
    arguments = parser.parse_args()
    names = [Path(reference).stem for reference in arguments.curricula]
    domains = [load(reference) for reference in arguments.curricula]

    times = [[f"{seconds:.2f} s" for seconds in speed(reference)] for reference in arguments.curricula]
    heading = ["Curriculum", "First advice", "Comparison and outlook", "Whole plan"]
    print_table(heading, [[name, *row] for name, row in zip(names, times, strict=True)])

    found = [graduation(domain, arguments.students) for domain in domains]
    mean = [*np.mean(found, axis=0)[:-1], np.linalg.norm([row[-1] for row in found]) / len(found)]
    print_table(
        [
            "Curriculum",
            "Bound by credits",
            "Bound by courses",
            "Tutor",
            "Rule of thumb",
            "File order",
            "Over the bounds",
        ],
        [
            [
                name,
                *(f"{each:.2f}" for each in row[:-1]),
                f"{row[2] / row[0] - 1:.1%}, {row[2] / row[1] - 1:.1%} ± {row[-1] / row[1]:.1%}",
            ]
            for name, row in zip([*names, "Mean"], [*found, mean], strict=True)
        ],
    )

    compared = [agreement(domain, arguments.states) for domain in domains]
    print_table(
        [
            "Curriculum",
            "States",
            "Mean loss",
            "Worst loss",
            "Values covered",
            "Gaps covered",
            "Terms covered",
        ],
        [
            [name, f"{row[0]}", *(f"{loss:.2%}" for loss in row[1:3]), *(f"{share:.0%}" for share in row[3:])]
            for name, row in zip(names, compared, strict=True)
        ],
    )


if __name__ == "__main__":
    main()
