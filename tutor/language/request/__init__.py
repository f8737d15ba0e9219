"""What a user can ask, in the domain's own names: one class for each kind of request."""

from tutor.language.request.base import Context, Request

__all__ = ["Context", "Request"]
