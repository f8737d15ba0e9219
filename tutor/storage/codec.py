"""Frozen records as JSON text and back.

Field names and the tags of requests, entries and blocks are the stored form; class names are not. A field
may be added with a default. Any other change needs a migration.
"""

import json
from collections.abc import Iterable
from typing import Any

import msgspec


def encode(value: object) -> str:
    # The standard library writes the text, since it keeps infinities and undecodable file names.
    return json.dumps(msgspec.to_builtins(value, enc_hook=_python_scalar), separators=(",", ":"))


def _python_scalar(numpy_scalar: Any) -> object:
    return numpy_scalar.item()


def decode(text: str, kind: Any, tagged: Iterable[type[msgspec.Struct]] = ()) -> Any:
    """`tagged` are the classes that requests and entries may have. Raises ValueError on anything else."""
    by_tag = {each.__struct_config__.tag: each for each in tagged}

    def by_its_tag(_: type, value: dict[str, Any]) -> object:
        if value.get("kind") not in by_tag:
            raise ValueError(f"unknown kind {value.get('kind')}")
        return msgspec.convert(value, by_tag[value["kind"]], strict=False)

    try:
        return msgspec.convert(json.loads(text), kind, strict=False, dec_hook=by_its_tag)
    except msgspec.ValidationError as error:
        raise ValueError(f"not a stored record: {error}") from error
