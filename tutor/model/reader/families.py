"""Actions over a range: one entry of the file that stands for an action for each whole number."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from tutor import limits
from tutor.model.document import Node


@dataclass(frozen=True)
class DeclaredAction:
    name: str
    key: Node
    node: Node
    family: str = ""  # the entry's name, if it has a range
    number: int | None = None


def read_range(node: Node, name: str) -> range:
    ends = [end.whole() for end in node.list()]
    if len(ends) != 2 or ends[0] > ends[1]:
        raise node.error(f"The range of {name} must be [low, high], with low no more than high.")
    if ends[1] - ends[0] >= limits.VALUES or max(map(abs, ends)) >= 10**15:
        raise node.error(
            f"The range of {name} is over the limit of {limits.VALUES:,} values, or of 15 digits."
        )
    return range(ends[0], ends[1] + 1)


def declared_actions(section: Node) -> list[DeclaredAction]:
    """In the file's order, with each range spelt out: stake_1, stake_2… and move_minus_1 for -1."""
    found: list[DeclaredAction] = []
    for key, node in section.entries():
        name = key.text()
        written = None if node.is_text or node.is_list else dict(node.items()).get("range")
        numbers = read_range(written, name) if written and not written.is_empty else None
        if len(found) + len(numbers or [name]) > limits.ACTIONS:
            raise section.error(f"The domain is over the limit of {limits.ACTIONS:,} actions.")
        if numbers is None:
            found.append(DeclaredAction(name, key, node))
        else:
            names = {number: f"{name}_{number}".replace("_-", "_minus_") for number in numbers}
            found += [DeclaredAction(each, key, node, name, number) for number, each in names.items()]
    return found


def families(actions: Collection[DeclaredAction]) -> Mapping[str, Mapping[int, int]]:
    """For each entry with a range, the position and number of each of its actions."""
    found: dict[str, dict[int, int]] = {}
    for at, action in enumerate(actions):
        if action.number is not None:
            found.setdefault(action.family, {})[at] = action.number
    return found
