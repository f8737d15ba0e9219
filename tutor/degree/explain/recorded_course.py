"""What one course on a student's record counts for."""

from dataclasses import dataclass

from tutor.degree.attempts import Attempt
from tutor.degree.curriculum import Course
from tutor.degree.matching import matcher_for
from tutor.degree.slots import is_free_slot
from tutor.degree.standpoint import Standpoint


@dataclass(frozen=True)
class Recorded:
    at: Standpoint
    tries: tuple[Attempt, ...]  # oldest first
    requirement: str = ""  # asked about

    @property
    def earns_credit(self) -> bool:
        return any(each.earns_credit(self.at.curriculum.passing_grade) for each in self.tries)

    @property
    def places(self) -> list[Course]:
        """The courses or slots that it fills."""
        return [course for attempt, course in self.at.earned.counted if attempt in self.tries]

    @property
    def kind(self) -> str:
        """Of the slots that its credits go toward, which they need not fill."""
        found = self.at.earned
        places = self.places or matcher_for(self.at.curriculum).places(self.tries)
        if not self.places and any(each in found.as_electives for each in self.tries):
            places = list(filter(is_free_slot, self.at.curriculum.courses.values()))
        elif not self.places and (not self.earns_credit or any(each in found.surplus for each in self.tries)):
            return ""
        return next((each.slot for each in places), "")

    @property
    def yes(self) -> bool:
        """Whether the audit counts it for the requirement."""
        lists = (each.label for course in self.places for each in self.at.assignment.counted_for(course.name))
        return bool(self.requirement) and self.requirement in (*lists, self.kind)
