"""From free text to requests, offline and in any domain. docs/understanding.md gives the method."""

from tutor.language.understanding.listener import Listener

__all__ = ["Listener"]
