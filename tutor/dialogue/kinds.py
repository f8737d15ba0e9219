"""The table of request kinds. Help, completion, the JSON schema and the manual's table come from it."""

from typing import Any

from msgspec import Struct

from tutor.dialogue.kind import Kind
from tutor.dialogue.plugin import plugin_of
from tutor.language.request import Request
from tutor.language.request.forms import _all
from tutor.model.domain import Domain

Kinds = dict[type[Request], Kind[Any, Any]]

_ROWS: tuple[Kind[Any, Any], ...] = (
    # The advice
    # Its reasons
    # Supposing and stepping
    # Looking ahead
    # The model's numbers
    # The workings
    # Changes
    # Earlier answers
    # The conversation
)
GENERAL: Kinds = {row.request: row for row in _ROWS}


def kinds_of(domain: Domain) -> Kinds:
    return GENERAL | {row.request: row for row in plugin_of(domain).kinds()}


def tagged_classes(domain: Domain) -> list[type[Struct]]:
    """The classes of the requests and entries that a saved conversation on this domain may hold."""
    return [*_all(Request), *kinds_of(domain), *plugin_of(domain).entry_types()]
