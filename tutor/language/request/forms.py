"""A request as JSON, and back."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec
from msgspec import structs

from tutor.errors import TutorError, did_you_mean
from tutor.language.request.base import Request
from tutor.language.request.names import checked
from tutor.model.domain import Domain


def as_json(value: Any) -> Any:
    """A request or a part of one, without the fields that have their default."""
    if isinstance(value, tuple):
        return [as_json(each) for each in value]
    if not isinstance(value, msgspec.Struct):
        return value
    given = (each.name for each in structs.fields(value) if getattr(value, each.name) != each.default)
    kind = {"kind": value.kind} if isinstance(value, Request) else {}
    return kind | {name: as_json(getattr(value, name)) for name in given}


def schema_of(kind: type[Request]) -> dict[str, Any]:
    """The JSON schema of a kind's fields, titled with its tag."""
    parts = msgspec.json.schema(kind)["$defs"]
    schema: dict[str, Any] = parts.pop(kind.__name__)
    del schema["properties"]["kind"]
    schema["required"].remove("kind")
    return schema | {"title": kind.__struct_config__.tag} | ({"$defs": parts} if parts else {})


def from_json(data: object, kinds: Collection[type[Request]], domain: Domain) -> Request:
    """Raises a TutorError that names the field at fault."""
    if isinstance(data, Request):
        return checked(data, domain)
    by_tag = {str(each.__struct_config__.tag): each for each in kinds}
    if not isinstance(data, Mapping) or "kind" not in data:
        raise TutorError('A request is a JSON object with a "kind", such as {"kind": "why"}.')
    if (tag := str(data["kind"])) not in by_tag:
        raise TutorError(f"This domain has no kind of request called '{tag}'.{did_you_mean(tag, by_tag)}")
    try:
        return checked(msgspec.convert(data, by_tag[tag]), domain)
    except msgspec.ValidationError as error:
        fields = ", ".join(by_tag[tag].__struct_fields__) or "none"
        raise TutorError(f"That is not a valid '{tag}' request. {error}. Its fields: {fields}.") from error
