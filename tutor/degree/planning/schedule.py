"""The plan for a student and their edits, or the conflict that rules every plan out."""

from dataclasses import replace
from functools import lru_cache

from tutor.degree.curriculum import Curriculum
from tutor.degree.planning.conflicts import stillborn
from tutor.degree.planning.edits import Edit, Edits, Near, in_force
from tutor.degree.planning.plan import Conflict, Plan
from tutor.degree.planning.problem import Problem
from tutor.degree.planning.remaining import Remaining
from tutor.degree.planning.timetabling import best_plan
from tutor.degree.student import Student


def schedule(curriculum: Curriculum, student: Student, edits: Edits = ()) -> Plan | Conflict:
    """`edits` are in the order made, and each changes the plan before it as little as it can."""
    student = replace(student, attempts=())  # they bear on the odds alone, so like students share a plan
    if not edits:
        return _scheduled(curriculum, student, (), None)
    plan: Plan | Conflict | None = (
        None if isinstance(edits[0], Near) else _scheduled(curriculum, student, (), None)
    )
    for count, edit in enumerate(edits, 1):
        old = edit.plan if isinstance(edit, Near) else plan
        plan = _scheduled(curriculum, student, tuple(edits[:count]), old if isinstance(old, Plan) else None)
    assert plan
    return plan


def try_edit(curriculum: Curriculum, student: Student, edits: Edits, edit: Edit) -> Plan | Conflict:
    """Unlike an old edit, a new one about a past term or a passed course is a conflict."""
    found = stillborn(Remaining(curriculum, student, in_force((*edits, edit), student)), edit)
    return found or schedule(curriculum, student, (*edits, edit))


def workable(curriculum: Curriculum, student: Student, edits: Edits) -> Edits:
    """Without the edits that can no longer be kept, as after a failure. Of two that clash, the later goes."""
    while isinstance(found := schedule(curriculum, student, edits), Conflict) and found.edits:
        last = found.edits[-1]
        same_kind = [at for at, edit in enumerate(edits) if type(edit) is type(last)]
        at = max((at for at in same_kind if edits[at] == last), default=same_kind[-1] if same_kind else -1)
        edits = tuple(edit for index, edit in enumerate(edits) if index != at % len(edits))
    return edits


@lru_cache(maxsize=512)
def _scheduled(curriculum: Curriculum, student: Student, edits: Edits, old: Plan | None) -> Plan | Conflict:
    return best_plan(Problem(curriculum, student, edits), old)
