"""The format's expressions are a subset of Python's, so here Python evaluates them."""

import re
from dataclasses import dataclass
from functools import cache, total_ordering


@total_ordering
@dataclass(frozen=True, eq=False)
class Named:
    """A named value, which compares with a bare name by the order of its list."""

    name: str
    order: tuple

    def __str__(self):
        return self.name

    def __eq__(self, other):
        return self.name == str(other)

    def __lt__(self, other):
        return self.order.index(self.name) < self.order.index(str(other))


@cache
def _compiled(text):
    text = text.strip().replace("\n", " ")
    for function in ("up", "down"):
        # These need to know the variable, not just its value.
        text = re.sub(rf"\b{function}\(\s*(\w+)\s*\)", rf"{function}('\1')", text)
    return compile(text, "<expression>", "eval")


class Names(dict):
    """What each name means at one state, with one choice and one set of draws."""

    def __init__(self, model, state, choice=(), draws=()):
        super().__init__(true=True, false=False, min=min, max=max, abs=abs)
        self.model, self.state = model, dict(zip(model.columns, state, strict=True))
        self.update(up=lambda name: self._shifted(name, 1), down=lambda name: self._shifted(name, -1))
        self.update({action: action in choice for action in model.actions})
        self.update(draws)
        for name, value in self.state.items():
            self[name] = Named(value, model.columns[name]) if isinstance(value, str) else value

    def __missing__(self, name):
        return self(self.model.defines[name]) if name in self.model.defines else name

    def __call__(self, text):
        return eval(_compiled(text), {"__builtins__": {}}, self)

    def _shifted(self, name, by):
        values = self.model.columns[name]
        value = values[min(max(values.index(self.state[name]) + by, 0), len(values) - 1)]
        return Named(value, values) if isinstance(value, str) else value
