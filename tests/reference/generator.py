"""Seeded random domain files: small, free of faults in every state, and using the whole format."""

import random

import yaml

KINDS = ("finite", "discounted", "ending")
_VALUE_NAMES = (("low", "mid", "high"), ("off", "on"), ("red", "amber", "green"), ("no", "maybe", "yes"))
_SPLITS = (("0.5", "0.5"), ("0.8", "rest"), ("1/3", "2/3"), ("0.2", "0.3", "rest"), ("1e-1", "0.6", "0.3"))


def random_domain(seed, kind=None):
    """The text of a domain with a horizon, with a discount, or with neither ("ending"); by default, in turn.

    An "ending" one is never unbounded, but may have free loops and states from which no policy surely ends.
    """
    kind = kind or KINDS[seed % len(KINDS)]
    return yaml.safe_dump(_Writer(random.Random(f"{kind} {seed}"), kind).domain(), sort_keys=False, width=200)


class _Writer:
    def __init__(self, rng, kind):
        self.rng, self.kind = rng, kind
        self.variables = {name: self.values() for name in ("x", "y", "z")[: rng.choice([1, 2, 2, 3, 3])]}
        self.actions = [f"act_{letter}" for letter in "abcd"[: rng.randint(2, 4)]]
        # Conditions and numbers that expressions may use, by what they read.
        self.on_state, self.on_step, self.amounts = [], [], []

    def maybe(self, chance):
        return self.rng.random() < chance

    def some(self, items, fewest, most):
        return self.rng.sample(list(items), self.rng.randint(fewest, min(most, len(items))))

    def values(self):
        low = self.rng.choice([-1, 0, 0, 2])
        numbers = range(low, low + self.rng.randint(2, 4))
        return self.rng.choice([self.rng.choice(_VALUE_NAMES), ("false", "true"), numbers])

    def test(self, name):
        values, pick = self.variables[name], self.rng.choice
        if values[0] == "false":
            return pick([name, f"not {name}", f"{name} == true"])
        tests = [f"{name} {sign} {pick(values)}" for sign in ("==", "==", "!=")]
        tests += [f"{name} > {pick(values[:-1])}", f"{name} <= {pick(values[:-1])}"]
        tests += [f"{name} {pick(['in', 'not in'])} ({pick(values)}, {values[0]})"]
        if isinstance(values, range):
            tests += [
                f"{name} % 2 == 0",
                f"{values[0]} < {name} <= {values[-1]}",
                f"abs({name} - 1) // 2 == 0",
            ]
        return pick(tests)

    def condition(self, in_step=False):
        def atom():
            others = self.on_state + (self.on_step if in_step else [])
            if others and self.maybe(0.4):
                return self.rng.choice(others)
            return self.test(self.rng.choice(list(self.variables)))

        return self.rng.choice([atom(), atom(), f"{atom()} and {atom()}", f"{atom()} or not ({atom()})"])

    def outcome(self, name, in_step):
        values, pick = self.variables[name], self.rng.choice
        forms = [str(pick(values)), str(pick(values)), name, f"up({name})", f"down({name})"]
        forms.append(f"{pick(values)} if {self.condition(in_step)} else {name}")
        if values[0] == "false":
            forms += [f"not {name}", self.condition(in_step)]
        if isinstance(values, range):
            forms += [f"min({name} + 2, {values[-1]})", f"max({values[0]}, {name} - 1)"]
        return pick(forms)

    def spread(self, outcomes, in_step=False):
        outcomes = list(dict.fromkeys(outcomes))
        if len(outcomes) == 1:
            return outcomes[0]
        split = self.rng.choice([*_SPLITS, (f"0.9 if {self.condition(in_step)} else 0.25", "rest")])
        return dict(zip(outcomes, split if len(split) <= len(outcomes) else _SPLITS[1], strict=False))

    def change(self, name):
        def then():
            return self.spread([self.outcome(name, True) for _ in range(self.rng.randint(1, 3))], True)

        if self.maybe(0.5):
            return then()
        cases = [{"if": self.condition(True), "then": then()} for _ in range(self.rng.randint(1, 2))]
        return cases + [{"then": then(), "observed": 40}] * self.maybe(0.5)

    def chances(self):
        drawn = {}
        if self.maybe(0.4):
            first = {"if": self.condition(), "then": self.spread([2, 1])}
            drawn["demand"] = [first, {"then": self.spread([0, 1, 2])}]
            self.on_step += ["demand > 0", "demand == 2"]
            self.amounts += ["demand", "min(demand, 1)"]
        if self.maybe(0.25):
            drawn["luck"] = self.spread(["true", "false"])
            self.on_step += ["luck", "not luck"]
        if self.maybe(0.2):
            drawn["weather"] = self.spread(["sun", "rain"])
            self.on_step += ["weather == sun", "weather != rain"]
        return drawn

    def defines(self):
        defined = {}
        for name, in_step in self.some([("ready", False), ("calm", False), ("busy", True)], 0, 3):
            defined[name] = self.condition(in_step)
            (self.on_step if in_step else self.on_state).append(name)
        return dict(reversed(defined.items()))

    def action_rules(self, choose):
        rules = {}
        for at, name in enumerate(self.actions):
            # The first `min` actions can always be taken together, so no state is without a choice.
            is_fallback = at < choose.get("min", 1)
            changed = [] if is_fallback and at else self.some(self.variables, 0 if is_fallback else 1, 2)
            rules[name] = (
                {"effects": {variable: self.change(variable) for variable in changed}} if changed else {}
            )
            if not is_fallback and self.maybe(0.5):
                rules[name]["when"] = self.condition()
            if not is_fallback and choose and self.maybe(0.25):
                rules[name]["with"] = self.some([other for other in self.actions if other != name], 1, 1)
        if self.maybe(0.2):
            rules["act_twin"] = yaml.safe_load(yaml.safe_dump(rules[self.rng.choice(self.actions)]))
        return rules

    def choose(self):
        if self.maybe(0.55):
            return {}
        choose = {"min": self.rng.choice([0, 0, 1, 1, 2]), "max": self.rng.randint(2, 3)}
        if self.maybe(0.4):
            choose["when"] = f"{' + '.join(self.actions)} + {self.actions[-1]} <= 2 + ({self.condition()})"
            choose["min"] = min(choose["min"], 1)
        return choose

    def reward(self, final):
        # A loop that pays would make an "ending" domain unbounded.
        only_costs = self.kind == "ending" and not final
        sizes = [f"({self.condition()}) + 1"]
        sizes += [f"abs({name})" for name, values in self.variables.items() if isinstance(values, range)]
        sizes += [] if final else self.amounts

        def amount():
            number = self.rng.choice([0, 0.5, 1, 2, 3, 7, 10]) * (-1 if only_costs or self.maybe(0.5) else 1)
            return f"{number} * ({self.rng.choice(sizes)})" if self.maybe(0.25) else number

        cases = [{"if": self.condition(not final), "reward": amount()} for _ in range(self.rng.randint(1, 3))]
        return cases + [{"reward": amount(), "label": "the usual outcome"}] * self.maybe(0.35)

    def domain(self):
        rng = self.rng
        file = {
            "format": 1,
            "variables": {name: _declared(values) for name, values in self.variables.items()},
        }
        file["start"] = {name: rng.choice(self.variables[name]) for name in self.some(self.variables, 0, 3)}
        if self.kind == "discounted" or (self.kind == "finite" and self.maybe(0.4)):
            file["discount"] = rng.choice([0.5, 0.9, 0.95, 0.99])
        if self.kind == "finite":
            file["horizon"] = rng.randint(1, 4)
            self.on_state += ["step == 0", "step % 2 == 1"] * self.maybe(0.5)
            file["start"] |= {"step": rng.randrange(file["horizon"])} if self.maybe(0.15) else {}
        gauge = rng.choice(list(self.variables))
        if self.kind == "ending" or self.maybe(0.4):
            file["end"] = f"{gauge} == {self.variables[gauge][-1]}"
            file["start"].pop(gauge, None)
        self.on_step += self.actions
        file |= {"chance": self.chances(), "define": self.defines(), "choose": self.choose()}
        file["dynamics"] = {name: self.change(name) for name in self.some(self.variables, 0, 3)}
        if self.kind == "ending" and self.maybe(0.7):
            file["dynamics"][gauge] = self.spread([f"up({gauge})", self.outcome(gauge, True)], True)
        file["actions"] = self.action_rules(file["choose"])
        file["rewards"] = {name: self.reward(False) for name in self.some(["gain", "cost", "risk"], 1, 3)}
        if self.maybe(0.7):
            fees = zip(self.actions, rng.sample([-0.1, -0.25, -0.6, -1.5], 4), strict=False)
            file["rewards"]["fee"] = [{"if": action, "reward": fee} for action, fee in fees]
        if "end" in file or "horizon" in file:
            file["final_rewards"] = {name: self.reward(True) for name in self.some(["prize", "debt"], 0, 2)}
        file["plausible"] = [self.condition()] * self.maybe(0.3)
        return {key: part for key, part in file.items() if part}


def _declared(values):
    if isinstance(values, range):
        return {"range": [values[0], values[-1]]}
    return "bool" if values[0] == "false" else list(values)
