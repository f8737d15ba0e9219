"""A row of the table of request kinds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from tutor.dialogue.answers.exchange import Exchange, Found
from tutor.language.request import Request
from tutor.language.wording.speech import Speech, Voice

R = TypeVar("R", bound=Request)
F = TypeVar("F")


@dataclass(frozen=True)
class Kind(Generic[R, F]):
    request: type[R]
    # It may give another request to answer instead. From an extension's row, one of the same kind goes to
    # the general row.
    answerer: Callable[[R, Exchange], Found[F] | Request]
    wording: Callable[[F, Voice], Speech]
    help: str = ""  # what it is for, as in "The reasons"; blank for a kind that users don't ask for
    examples: Sequence[str] = ()  # as people type them; a test checks that each is understood
    example_domain: str = ""  # a bundled domain, if the examples name its things
    needs_a_decision: bool = False  # once the episode has ended, the answer says that instead
