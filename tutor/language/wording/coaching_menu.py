"""A line of the trainer's menu. It stands alone so that the app can import it without NumPy."""

from dataclasses import dataclass

from tutor.language.blocks import Bar


@dataclass(frozen=True)
class MenuItem(Bar):
    """A choice with no rank, and the number that picks it."""

    number: int = 0
