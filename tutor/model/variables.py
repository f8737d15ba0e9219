"""Variables, and the forms that states and choices take."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from tutor.errors import StateError, did_you_mean

Value = bool | int | str
# The position of each variable's value in its list, and then the step if the domain has a horizon.
State = tuple[int, ...]
# One state in each row.
States = NDArray[np.integer[Any]]
# The positions of the actions taken together, in rising order.
Choice = tuple[int, ...]

TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Variable:
    name: str
    kind: Literal["named", "bool", "range"]
    values: Sequence[Value]  # a tuple of names, (False, True), or a range

    @property
    def low(self) -> int:
        """What expressions see for the first value: they see a value's position plus this."""
        return self.values.start if isinstance(self.values, range) else 0

    @property
    def high(self) -> int:
        return self.low + len(self.values) - 1

    def text(self, position: int) -> str:
        """A value as a file would write it."""
        return str(self.values[position]).lower() if self.kind == "bool" else str(self.values[position])

    def position(self, value: object) -> int:
        """Where `value` is in the list. It may be typed as text, in any letter case."""
        text = str(value).strip()
        if self.kind == "named":
            names = [str(name) for name in self.values]
            matches = [at for at, name in enumerate(names) if name.casefold() == text.casefold()]
            if text in names or len(matches) == 1:
                return names.index(text) if text in names else matches[0]
            raise StateError(f"'{text}' is not a value of {self.name}.{did_you_mean(text, names)}")
        if self.kind == "bool" and text.lower() in TRUTHS:
            return int(TRUTHS[text.lower()])
        try:
            number = float(text)
        except ValueError:
            number = float("nan")
        if number.is_integer() and self.low <= number <= self.high:
            return int(number) - self.low
        allowed = "true or false" if self.kind == "bool" else f"a whole number from {self.low} to {self.high}"
        raise StateError(f"{self.name} must be {allowed}, not '{text}'.")
