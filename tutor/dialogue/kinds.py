"""The table of request kinds. Help, completion, the JSON schema and the manual's table come from it."""

from typing import Any

from tutor.dialogue.kind import Kind
from tutor.dialogue.plugin import plugin_of
from tutor.language.request import Request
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
