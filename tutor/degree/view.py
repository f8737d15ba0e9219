"""What is shown beside a conversation about a whole degree."""

from contextlib import suppress
from dataclasses import replace

from tutor.degree.amendments import Amendment
from tutor.degree.entries import wishes_among
from tutor.degree.planning.edits import Edit
from tutor.degree.standpoint import standpoint_at
from tutor.degree.wording.board import board
from tutor.degree.wording.edits import phrase
from tutor.dialogue.position import Position
from tutor.dialogue.reply import View
from tutor.errors import StateError
from tutor.model.domain import Domain


def with_board(general: View, domain: Domain, position: Position) -> View:
    place = position.where.place
    at, moved = standpoint_at(domain, place), set[str]()
    for earlier in position.history[-1:]:
        with suppress(StateError):  # there was no plan then
            moved = {move.course for move in at.plan.moves_from(standpoint_at(domain, earlier.place).plan)}
    wishes: tuple[Edit | Amendment, ...] = (*at.asked, *wishes_among(place.entries))
    return replace(
        general,
        progress=f"{at.student.term}, term {at.student.number}",
        preferences=tuple(dict.fromkeys(phrase(at.curriculum, each) for each in wishes)),
        board=None if at.why_no_plan else board(at, moved),
    )
