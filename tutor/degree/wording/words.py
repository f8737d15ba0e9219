"""The names of a domain's things, where its actions are courses."""

from collections.abc import Iterable, Sequence

from tutor.degree.curriculum import Course, Curriculum
from tutor.degree.wording import obstacles
from tutor.degree.wording.course_names import course_names
from tutor.degree.wording.terms import TERMS
from tutor.explain.obstacles import Obstacle
from tutor.language.grammar import amount, listing
from tutor.language.words import Words
from tutor.model.domain import Domain
from tutor.model.frames import Topic
from tutor.model.variables import Choice, State


class DegreeWords(Words):
    subject_matter = "courses, requirements and grade figures"
    terms = TERMS
    finishing = "graduating"
    all_going_well = "you pass everything"
    finished = "You have met every requirement"

    def __init__(self, domain: Domain, curriculum: Curriculum) -> None:
        super().__init__(domain)
        self.curriculum = curriculum

    def courses(self, actions: Iterable[int]) -> list[Course]:
        names = (self.domain.rules.actions[at].name for at in actions)
        return [self.curriculum.by_action[name] for name in names if name in self.curriculum.by_action]

    def own_phrase(self, column: int, position: int) -> str:
        settings, value = self.curriculum.settings, self.value(column, position)
        return super().own_phrase(column, position) or {
            settings.credit_cap: f"at most {amount(value, 'credit')} each {self.step}",
            settings.course_cap: f"at most {amount(value, 'course')} each {self.step}",
            settings.season: f"{value} as the coming {self.step}",
            settings.term: f"{self.step} {value} coming up",
            settings.target: f"a target of {self.step} {value}",
        }.get(self.domain.columns[column].name, "")

    def result(
        self, state: State, columns: Iterable[int], gerund: bool = False, in_detail: bool = True
    ) -> str:
        """As in "pass A and fail B"."""
        passed, failed, others = list[Course](), list[Course](), list[int]()
        for column in columns:
            course, position = self.curriculum.courses.get(self.domain.columns[column].name), state[column]
            if course and (position == 0 or len(course.grades) < 2 or not in_detail):
                (passed if position else failed).append(course)
            else:
                others.append(column)
        verbs = ("passing", "failing") if gerund else ("pass", "fail")
        groups = zip(verbs, (passed, failed), strict=True)
        parts = [f"{verb} {course_names(group, determiner='your')}" for verb, group in groups if group]
        return listing([*parts, *([super().result(state, others, gerund)] if others else [])])

    def standing(self, state: State) -> str:
        return obstacles.standing(self, state)

    def refusal(self, state: State, obstacle: Obstacle) -> str:
        return obstacles.refusal(self, state, obstacle)

    def is_a_result(self, column: int) -> bool:
        return self.domain.columns[column].name in self.curriculum.courses

    def mention(self, topic: Topic) -> str:
        course = self.curriculum.by_action.get(topic.name) if topic.kind == "actions" else None
        return course_names([course]) if course else super().mention(topic)

    def load(self, choice: Choice) -> str:
        credits = sum(course.credits for course in self.courses(choice))
        return amount(f"{credits:g}", "credit") if credits else ""

    def results_of(self, action: int) -> str:
        return next((f"grades in {course.label}" for course in self.courses([action])), "")

    def attempt(self, action: int, column: int, positions: Sequence[int]) -> str:
        names = {(0,): "not passing", (*range(1, len(self.domain.columns[column].values)),): "passing"}
        return names.get(tuple(positions), "") if self.courses([action]) else ""

    def data_source(self) -> str:
        source = self.curriculum.rates_from
        return f"Measured pass rates come from {source}." if source else ""

    def _objects(self, actions: Sequence[int], determiner: str = "any") -> str:
        if len(taken := self.courses(actions)) == len(actions) and any(course.slot for course in taken):
            return course_names(taken, determiner=determiner)
        return super()._objects(actions, determiner)

    def _verb_phrase(self, action: int) -> str:
        taken = self.courses([action])
        return f"take {course_names(taken)}" if taken else super()._verb_phrase(action)

    def _verb_goes_without_saying(self, choice: Sequence[int]) -> bool:
        return bool(self.courses(choice)) or super()._verb_goes_without_saying(choice)
