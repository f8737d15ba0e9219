"""Types for values whose class only their tag tells, since an extension may add classes of its own.

msgspec decodes a field as exactly the Struct that it is declared to be. To it these are foreign types,
so it hands them to the store's hook, which picks the class by the tag.
"""

from abc import ABC
from typing import TYPE_CHECKING

from msgspec import Struct

from tutor.language.request import Request

__all__ = ["AnyRequest", "Entry"]

if TYPE_CHECKING:
    AnyRequest = Request
    Entry = Struct
else:

    class AnyRequest(ABC):  # noqa: B024
        """A request of any kind."""

    class Entry(ABC):  # noqa: B024
        """A frozen Struct with `tag_field="kind"`, of a class that `Plugin.entry_types` lists."""

    AnyRequest.register(Request)
    Entry.register(Struct)
