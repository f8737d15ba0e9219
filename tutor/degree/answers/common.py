"""What a degree's answerers share."""

from tutor.degree.standpoint import Standpoint, standpoint_at
from tutor.dialogue.answers.exchange import Exchange
from tutor.dialogue.position import Place


def standpoint(exchange: Exchange, place: Place | None = None) -> Standpoint:
    """At the place being discussed, unless another is given."""
    return standpoint_at(exchange.scenes.domain, place or exchange.place)
