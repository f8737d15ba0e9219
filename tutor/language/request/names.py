"""The names in a request, found through the titles on its fields' types."""

from collections.abc import Callable
from functools import cache
from typing import Any, Protocol, TypeVar, runtime_checkable

from msgspec import Struct, inspect, structs

from tutor.errors import StateError, did_you_mean
from tutor.language.request.base import Request
from tutor.language.request.parts import Fact
from tutor.model.domain import Domain
from tutor.model.frames import Topic

R = TypeVar("R", bound=Request)


@runtime_checkable
class Names(Protocol):
    """An extension whose requests have names of their own, or other spellings of the general ones."""

    def proper_name(self, title: str, name: str) -> str:
        """The name as the domain has it. Raises a StateError if it should have it, and does not."""


def title_of(info: inspect.Type) -> str:
    """What a field, or each item of it, is the name of."""
    if isinstance(info, inspect.VarTupleType):
        return title_of(info.item_type)
    if isinstance(info, inspect.NamedTupleType):
        return "topic"
    return (info.extra_json_schema or {}).get("title", "") if isinstance(info, inspect.Metadata) else ""


@cache
def titles(kind: type[Struct]) -> dict[str, str]:
    info = inspect.type_info(kind)
    assert isinstance(info, inspect.StructType)
    return {field.name: title_of(field.type) for field in info.fields}


def _renamed(value: Any, title: str, rename: Callable[[str, Any], Any]) -> Any:
    """`rename` is given each name with its title, and then each part whole."""
    if isinstance(value, Struct):
        fields = titles(type(value)).items()
        whole = structs.replace(
            value, **{name: _renamed(getattr(value, name), of, rename) for name, of in fields}
        )
        return rename("part", whole)
    if type(value) is tuple and (title or any(isinstance(each, Struct) for each in value[:1])):
        return tuple(_renamed(each, title, rename) for each in value)
    return rename(title, value) if title and value else value


def names_in(request: Request) -> list[str]:
    """The actions and variables that it refers to."""
    found = []

    def note(title: str, name: Any) -> Any:
        if title in ("action", "variable"):
            found.append(name)
        return name

    _renamed(request, "", note)
    return found


def checked(request: R, domain: Domain) -> R:
    """With each name and value as the domain has it. Raises a StateError for one that it lacks."""
    known = {"action": domain.action_at, "variable": domain.column_at, "situation": domain.situations}

    def check(title: str, name: Any) -> Any:
        if isinstance(name, Fact):
            variable = domain.columns[domain.column_at[name.variable]]
            return structs.replace(name, value=variable.values[variable.position(name.value)])
        if title == "topic" and name not in topics(domain):
            raise StateError(f"There is nothing called '{name.name}' among the {name.kind}.")
        if isinstance(name, str) and isinstance(domain.extension, Names):
            name = domain.extension.proper_name(title, name)
        if title in known and name not in known[title]:
            raise StateError(f"There is no {title} '{name}'.{did_you_mean(name, known[title])}")
        return name

    found: R = _renamed(request, "", check)
    return found


def topics(domain: Domain) -> list[Topic]:
    """Everything in a domain that has a name."""
    every = [
        *(Topic("rewards", reward.name) for reward in domain.rules.rewards),
        *domain.frames.by_topic,
        *(Topic("defines", name) for name in domain.rules.defines),
        *(Topic("actions", name) for name in domain.action_at),
        *(Topic("variables", name) for name in domain.column_at),
    ]
    return list(dict.fromkeys(every))
