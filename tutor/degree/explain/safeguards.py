"""What would make a plan safer, where loading its early terms does not."""

from dataclasses import dataclass

from tutor.degree.explain.change import PlanChange
from tutor.degree.planning.edits import Asked
from tutor.degree.requests.plan import FinishBy, LoadLimit, UseSummers
from tutor.degree.standpoint import Standpoint
from tutor.degree.terms import Term

_WORTH_ASKING = 0.05  # a gain in the chance


@dataclass(frozen=True)
class Safeguard:
    edit: Asked
    by: Term
    chance: float  # of finishing by then, with the edit


def safeguard(change: PlanChange) -> Safeguard | None:
    """The least demanding that helps. None if the change has helped already."""
    at = change.after
    by = max(change.new.final or change.new.target, change.new.target)
    if at.odds.by(by) - change.before.odds.by(by) >= _WORTH_ASKING or at.odds.by(by) > 1 - _WORTH_ASKING:
        return None
    edits: list[Asked] = [FinishBy()] * (by == change.new.final and FinishBy() not in at.edits)
    if at.student.credit_cap == at.curriculum.max_load and not any(
        isinstance(e, LoadLimit) for e in at.edits
    ):
        edits.append(LoadLimit(at.student.credit_cap + 1))
    if not any(isinstance(each, UseSummers) for each in at.edits):
        edits.append(UseSummers())
    for edit in edits:
        other = at.trying(edit)
        if isinstance(other, Standpoint) and other.odds.by(by) - at.odds.by(by) >= _WORTH_ASKING:
            return Safeguard(edit, by, other.odds.by(by))
    return None
