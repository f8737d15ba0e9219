"""A domain file, read one state at a time.

A state is a tuple of values, with the step last if there is a horizon. A choice is a tuple of action names.
"""

from collections import defaultdict
from itertools import combinations, product
from math import prod

import yaml

from tests.reference.expressions import Named, Names


class UndefinedError(Exception):
    """The model has a fault at this state."""


def _values(declared):
    if declared == "bool":
        return (False, True)
    if isinstance(declared, dict):
        low, high = map(int, declared["range"])
        return tuple(range(low, high + 1))
    return tuple(declared)


def _cases(change):
    return change if isinstance(change, list) else [{"then": change}]


def _distribution(cases, names, known=()):
    """Outcome → probability by the first case that matches, or None if none does."""
    then = next((case["then"] for case in cases if names(case.get("if", "true"))), None)
    if then is None:
        return None
    outcomes = then if isinstance(then, dict) else {then: "1"}
    stated = {outcome: names(chance) for outcome, chance in outcomes.items() if chance != "rest"}
    chances = {outcome: stated.get(outcome, 1 - sum(stated.values())) for outcome in outcomes}
    total = sum(chances.values())
    if abs(total - 1) > 1e-6 or min(chances.values()) < -1e-6:
        raise UndefinedError(f"bad probabilities in {outcomes}")
    found = defaultdict(float)
    for outcome, chance in chances.items():
        if chance > 1e-12:
            value = outcome if outcome in known else names(outcome)
            found[str(value) if isinstance(value, Named) else value] += chance / total
    return found


def _joint(distributions):
    """Each combination of independent outcomes, with its probability."""
    for picks in product(*(distribution.items() for distribution in distributions)):
        yield tuple(value for value, _ in picks), prod(chance for _, chance in picks)


def _paid(rewards, names):
    def amount(cases):
        matching = (names(case["reward"]) for case in cases if names(case.get("if", "true")))
        return round(float(next(matching, 0)), 12) + 0.0

    return {name: amount(cases) for name, cases in rewards.items()}


class Model:
    def __init__(self, text):
        self.file = file = yaml.load(text, yaml.CBaseLoader)
        self.discount = float(file.get("discount", 1))
        self.horizon = int(file["horizon"]) if "horizon" in file else None
        self.variables = {name: _values(declared) for name, declared in file["variables"].items()}
        self.columns = self.variables | ({"step": tuple(range(self.horizon + 1))} if self.horizon else {})
        self.defines = file.get("define", {})
        self.actions = {name: action or {} for name, action in file["actions"].items()}
        self.rewards, self.final_rewards = file.get("rewards", {}), file.get("final_rewards", {})
        self.states = list(product(*self.columns.values()))
        self.start = self.state(file.get("start", {}), over=self.states[0])

    def state(self, values, over=None):
        """The state with these values, laid over another or over the start."""
        state = self.named(over or self.start)
        for name, value in values.items():
            state[name] = next(own for own in self.columns[name] if str(own).lower() == str(value).lower())
        return tuple(state.values())

    def named(self, state):
        return dict(zip(self.columns, state, strict=True))

    def holds(self, condition, state):
        return bool(Names(self, state)(condition))

    def ended(self, state):
        at_horizon = self.horizon is not None and state[-1] == self.horizon
        return at_horizon or self.holds(self.file.get("end", "false"), state)

    def choices(self, state):
        """The legal ones, by size and then in the file's order."""
        if self.ended(state):
            return []
        choose = self.file.get("choose", {})
        legal = [
            name for name, action in self.actions.items() if self.holds(action.get("when", "true"), state)
        ]

        def allowed(choice):
            changed = [variable for name in choice for variable in self.actions[name].get("effects", {})]
            needed = [
                other for name in choice for other in self.actions[name].get("with", []) if other in legal
            ]
            fits = len(changed) == len(set(changed)) and set(needed) <= set(choice)
            return fits and Names(self, state, choice)(choose.get("when", "true"))

        sizes = range(int(choose.get("min", 1)), int(choose.get("max", 1)) + 1)
        return [choice for size in sizes for choice in combinations(legal, size) if allowed(choice)]

    def outcomes(self, state, choice):
        """Every way that a step can go: (probability, next state, reward → what it pays)."""
        chances = self.file.get("chance", {})
        draws = [_distribution(_cases(change), Names(self, state)) for change in chances.values()]
        step = (state[-1] + 1,) if self.horizon else ()
        found = []
        for drawn, chance in _joint(draws):
            names = Names(self, state, choice, zip(chances, drawn, strict=True))
            paid = _paid(self.rewards, names)
            changes = [self._next(variable, choice, names) for variable in self.variables]
            found += [(chance * also, after + step, paid) for after, also in _joint(changes)]
        return found

    def final_payments(self, state):
        return _paid(self.final_rewards, Names(self, state))

    def _next(self, variable, choice, names):
        sources = [*(self.actions[name].get("effects", {}) for name in choice), self.file.get("dynamics", {})]
        cases = [case for source in sources if variable in source for case in _cases(source[variable])]
        values = self.variables[variable]
        found = _distribution(cases, names, values) or {names.state[variable]: 1.0}
        if any(value not in values for value in found):
            raise UndefinedError(f"{variable} leaves its range")
        return {values[values.index(value)]: chance for value, chance in found.items()}
