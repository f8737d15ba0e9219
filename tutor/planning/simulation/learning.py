"""Priorities for a domain that gives none.

The value of a state is fitted as a sum of one curve for each variable, by least-squares temporal differences
(Bradtke and Barto). An action's priority is then what it adds, by itself, to this step's reward and to the
fitted value of the next state. A few rounds of this give a few rules, and the one that does best is kept.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from tutor.model.domain import Domain
from tutor.model.expression import FALSE, TRUE, Expr, Lookup, addends, build, const, leaf, substitute
from tutor.model.rules import Outcome, Rules
from tutor.model.transitions import Specialiser, draw_outcomes, expressions
from tutor.model.variables import States, Variable
from tutor.planning.interface import Floats
from tutor.planning.simulation.action_sets import Constraints
from tutor.planning.simulation.rule import Rule
from tutor.planning.simulation.runs import Runs
from tutor.planning.simulation.simulator import Simulator

_ROUNDS = 3
_RUNS, _STEPS = 400, 25
_TRIAL_RUNS = 100
_KNOTS = 9
_MOST_WEIGHTS = 1_500
_MOST_DRAWS = 3
# Stands in where the domain's own outlook is longer, so that the fit exists even if a rule never ends.
_HIGHEST_DISCOUNT = 0.98
_RIDGE = 1e-4


@np.errstate(all="ignore")
def rule_of_thumb(constraints: Constraints) -> Rule:
    """By the domain's priorities if it has any. An action without one then counts as 1."""
    given = [action.priority for action in constraints.rules.actions]
    as_given = Rule(constraints, [priority or TRUE for priority in given])
    if any(given):
        return as_given
    return max([*_learnt(as_given.at_random), as_given, as_given.at_random], key=_score)


def _score(rule: Rule) -> tuple[float, float]:
    """Ending surely comes first."""
    returns = Runs(
        rule.simulator, rule, np.array([rule.simulator.domain.start]), _TRIAL_RUNS, seed=1
    ).returns()
    valued = returns[np.isfinite(returns)]
    return len(valued), float(valued.mean()) if len(valued) else 0.0


def _learnt(explorer: Rule) -> Iterator[Rule]:
    constraints, simulator, domain = explorer.constraints, explorer.simulator, explorer.simulator.domain
    yield Rule(constraints, _advantages(simulator, {}))
    if sum(len(_knots(variable)) - 1 for variable in domain.variables) > _MOST_WEIGHTS:
        return
    before, after, rewards = _experience(explorer, np.array([domain.start] * _RUNS))
    if not len(before):
        return
    # A good rule keeps to few states, which would teach nothing about the others.
    scattered = np.random.default_rng(0).choice(before, _RUNS)
    for rounds_left in reversed(range(_ROUNDS)):
        rule = Rule(constraints, _advantages(simulator, _curves(domain, before, after, rewards)))
        yield rule
        if rounds_left:
            before, after, rewards = _experience(rule, scattered)


def _experience(rule: Rule, starts: States) -> tuple[States, States, Floats]:
    """Steps taken by the rule: the states before and after, and what was paid for the decision."""
    simulator = rule.simulator
    nowhere = np.zeros((0, len(simulator.columns)), int)
    steps = [(nowhere, nowhere, np.zeros(0))]
    for step in islice(Runs(simulator, rule, starts, 1, seed=2, common_numbers=False), _STEPS):
        rows = np.flatnonzero(step.active)
        states = simulator.states_of(step.before, rows), simulator.states_of(step.after, rows)
        steps.append((*states, np.broadcast_to(step.paid(simulator, final=False), step.active.shape)[rows]))
    before, after, rewards = map(np.concatenate, zip(*steps, strict=True))
    return before, after, rewards


def _knots(variable: Variable) -> Floats:
    most = _KNOTS if variable.kind == "range" else 4 * _KNOTS
    return np.linspace(0, len(variable.values) - 1, min(len(variable.values), most))


def _features(domain: Domain, states: States) -> Floats:
    """A constant, then how near each variable is to each of its knots but the first."""
    columns = [np.ones((len(states), 1))]
    for variable, positions in zip(domain.variables, states.T, strict=False):
        if len(knots := _knots(variable)) > 1:
            columns.append(np.maximum(0, 1 - np.abs(positions[:, None] - knots[1:]) / knots[1]))
    return np.hstack(columns)


def _curves(domain: Domain, before: States, after: States, rewards: Floats) -> dict[Expr, Floats]:
    """What each value of each variable adds to the discounted value of the next state."""
    # A horizon is taken as the same chance of stopping at every step.
    stops = np.where(domain.holds(domain.rules.end, after), 1, 1 / (domain.horizon or np.inf))
    final = np.nan_to_num(domain.scope(after)(domain.rules.final_amount), posinf=0, neginf=0)
    targets = rewards + domain.discount * stops * final
    discount, features = min(domain.discount, _HIGHEST_DISCOUNT), _features(domain, before)
    changes = features - discount * (1 - stops)[:, None] * _features(domain, after)
    system = features.T @ changes + _RIDGE * len(before) * np.eye(features.shape[1])
    weights = iter(discount * np.linalg.lstsq(system, features.T @ targets)[0][1:])
    curves = {}
    for at, variable in enumerate(domain.variables):
        heights = [0, *islice(weights, len(knots := _knots(variable)) - 1)]
        curves[leaf("variable", at)] = np.interp(np.arange(len(variable.values)), knots, heights)
    return curves


def _advantages(simulator: Simulator, curves: Mapping[Expr, Floats]) -> list[Expr]:
    """For each action, what taking it alone gains over doing nothing."""
    domain, rules = simulator.domain, simulator.domain.rules
    fold = Specialiser(rules)
    gains: list[list[Expr]] = [[] for _ in rules.actions]
    for term in (term for reward in rules.rewards if not reward.final for term in addends(reward.amount)):
        for action in term.indices("action"):
            gains[action] += [fold.expression(term, (action,)), build("neg", fold.expression(term, ()))]
    for source in simulator.variables:
        if (curve := curves.get(source.target)) is not None:
            at, reads = source.target.tag, build("add", *expressions(source.change)).indices("action")
            idle = build("define", build("neg", _worth(fold.change(at, ()), curve, domain.variables[at])))
            for action in reads:
                gains[action] += [_worth(fold.change(at, (action,)), curve, domain.variables[at]), idle]
    return [build("add", FALSE, *(_over_draws(term, rules) for term in terms)) for terms in gains]


def _worth(outcomes: Sequence[Outcome], curve: Floats, variable: Variable) -> Expr:
    def height(value: Expr) -> Expr:
        position = build("add", value, const(-variable.low))
        if len(curve) == 2:
            return build("mul", const(curve[1]), position)
        return build("table", position, tag=Lookup(curve))

    return build("add", FALSE, *(build("mul", each.probability, height(each.value)) for each in outcomes))


def _over_draws(term: Expr, rules: Rules) -> Expr:
    """The mean over the draws that a term reads. Past the first few, a draw's first outcome is assumed."""
    for count, at in enumerate(term.indices("draw")):
        outcomes = draw_outcomes(rules.draws[at])
        weighted = [(each.probability, substitute(term, {leaf("draw", at): each.value})) for each in outcomes]
        mean = build("add", *(build("mul", *pair) for pair in weighted))
        term = mean if count < _MOST_DRAWS else weighted[0][1]
    return term
