"""A request as JSON, and back."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

import msgspec

from tutor.errors import TutorError, did_you_mean
from tutor.language.request.base import Request
from tutor.model.domain import Domain


def as_json(request: Request) -> dict[str, Any]:
    found: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(request))
    return found


def from_json(
    data: Mapping[str, object] | Request, kinds: Collection[type[Request]], domain: Domain
) -> Request:
    if isinstance(data, Request):
        return data
    by_tag = {str(each.__struct_config__.tag): each for each in _all(Request)}
    tag = str(data.get("kind"))
    if tag not in by_tag:
        raise TutorError(f"There is no kind of request called '{tag}'.{did_you_mean(tag, by_tag)}")
    return msgspec.convert(data, by_tag[tag])


def _all(base: type[Request]) -> Iterator[type[Request]]:
    for each in base.__subclasses__():
        yield each
        yield from _all(each)


def names_in(request: Request) -> list[str]:
    """The actions and variables that it refers to."""
    names = [
        name
        for field in ("actions", "rivals", "without", "variables")
        for name in getattr(request, field, ())
    ]
    holders = (request, getattr(request, "where", None), getattr(request, "outcome", None))
    return [*names, *(fact.variable for each in holders for fact in getattr(each, "facts", ()))]
