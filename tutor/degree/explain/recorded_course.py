"""What one course on a student's record counts for."""

from dataclasses import dataclass

from tutor.degree.attempts import Attempt
from tutor.degree.curriculum import Course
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
    def yes(self) -> bool:
        """Whether the audit counts it for the requirement."""
        lists = (each.label for course in self.places for each in self.at.assignment.counted_for(course.name))
        return self.requirement in (*lists, *(course.slot for course in self.places if course.slot))
