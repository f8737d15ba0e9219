"""Writing a domain file the way a person would lay it out."""

import keyword
import re
import textwrap
from collections.abc import Iterable, Mapping

import yaml

_WIDTH = 110
_RESERVED = (*keyword.kwlist, "true", "false", "step", "rest", "null", "min", "max", "abs", "up", "down")


def domain_text(document: Mapping[str, object], comment: str = "") -> str:
    """YAML for nested dicts, lists and scalars. Empty sections and None values are left out."""
    pieces = [f"# {line}\n" for line in textwrap.wrap(comment, _WIDTH - 2)]
    for key, value in document.items():
        if value is None or value in ("", [], (), {}):
            continue
        section, _ = _node({key: value}, depth=0)
        text = yaml.serialize(section, Dumper=yaml.CBaseDumper, allow_unicode=True, width=_WIDTH)
        pieces.append(f"\n{text}" if isinstance(value, Mapping) else text)
    return "".join(pieces)


def _node(value: object, depth: int) -> tuple[yaml.Node, int]:
    """The node, and how wide it would be on one line."""
    if isinstance(value, Mapping):
        pairs = [
            (_node(key, depth), _node(part, depth + 1)) for key, part in value.items() if part is not None
        ]
        width = sum(key[1] + part[1] + 4 for key, part in pairs)
        entries = [(key[0], part[0]) for key, part in pairs]
        is_inline = depth > 1 and width + 2 * depth < _WIDTH - 20
        return yaml.MappingNode("tag:yaml.org,2002:map", entries, flow_style=is_inline), width
    if isinstance(value, list | tuple):
        items = [_node(item, depth + 1) for item in value]
        is_inline = all(isinstance(item, yaml.ScalarNode) for item, _ in items) and depth > 1
        # A list of cases gets a line for each, and so does whatever holds it.
        width = sum(width + 2 for _, width in items) if is_inline else _WIDTH
        return yaml.SequenceNode(
            "tag:yaml.org,2002:seq", [item for item, _ in items], flow_style=is_inline
        ), width
    text = scalar_text(value)
    return yaml.ScalarNode("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None), len(text)


def scalar_text(value: object) -> str:
    """A value as an expression writes it. Fifteen digits drop the noise of binary fractions and no more."""
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value + 0.0:.15g}" if isinstance(value, float) else str(value)


class Identifiers:
    """Turns any text into names that expressions can use, each different from all given out before."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.casefold() for name in (*_RESERVED, *taken)}

    def new(self, text: str) -> str:
        stem = re.sub(r"[\W_]+", "_", text, flags=re.ASCII).strip("_")
        name = stem = stem if stem[:1].isalpha() else f"x{stem}"
        count = 1
        while name.casefold() in self._taken:
            count += 1
            name = f"{stem}_{count}"
        self._taken.add(name.casefold())
        return name
