"""Frozen records as JSON text and back.

Class names, field names and defaults are part of the stored form. A field may be added with a default, or
dropped: stored records that lack it, or still have it, are read as well as ever.
"""

import json
from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, get_args, get_type_hints


def encode(value: object) -> str:
    """Takes scalars, tuples, named tuples and dataclasses, nested in any way."""
    # `item` turns a NumPy scalar into Python's own.
    return json.dumps(_plain(value), separators=(",", ":"), default=lambda scalar: scalar.item())


def _plain(value: Any) -> object:
    if isinstance(value, str | int):  # most values, so tried first
        return value
    if is_dataclass(value):
        # Defaults are left out: most fields of most records have theirs.
        names = [field.name for field in fields(value) if getattr(value, field.name) != field.default]
    elif isinstance(value, tuple):
        names = getattr(value, "_fields", [])
        if not names:
            return [_plain(item) for item in value]
    else:
        return value
    return {"is": type(value).__name__, **{name: _plain(getattr(value, name)) for name in names}}


def decode(text: str, kind: object) -> Any:
    """Raises ValueError if `text` holds a record that is neither of the type `kind` nor a part of it."""
    records = _records_in(kind)

    def build(members: dict[str, Any]) -> object:
        record, names = records[members["is"]]
        return record(**{name: _frozen(value) for name, value in members.items() if name in names})

    try:
        value = _frozen(json.loads(text, object_hook=build))
    except (KeyError, TypeError) as error:
        raise ValueError("not a stored record") from error
    if isinstance(kind, type) and is_dataclass(kind) and not is_dataclass(value):
        raise ValueError("not a stored record")
    return value


@cache
def _records_in(kind: object) -> dict[str, tuple[type, Iterable[str]]]:
    """Each class of record that a type mentions at any depth, with the names of its fields."""
    found: dict[str, tuple[type, Iterable[str]]] = {}
    waiting = [kind]
    while waiting:
        part = waiting.pop()
        waiting += get_args(part)
        is_record = is_dataclass(part) or hasattr(part, "_fields")
        if isinstance(part, type) and is_record and part.__name__ not in found:
            hints = get_type_hints(part)
            found[part.__name__] = part, hints
            waiting += hints.values()
    return found


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
