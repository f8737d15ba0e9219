"""Synthetic students of a degree, as a CSV of records: `python -m benchmarks.cohort STUDENTS [DOMAIN]`."""

import csv
import random
import sys
from collections.abc import Iterator

import tutor
from tutor.degree import audit
from tutor.degree.attempts import Attempt
from tutor.degree.curriculum import Course
from tutor.degree.earned import earned
from tutor.degree.grades import LETTERS
from tutor.degree.states import with_earned
from tutor.model.domain import Domain
from tutor.model.variables import State

HEADER = ("Student", "Term", "Course", "Grade", "Credit cap", "Target")
_LAST_YEAR = 2026


def synthetic_records(domain: Domain, students: int, seed: int = 0) -> Iterator[tuple[object, ...]]:
    """Each student follows the usual order loosely for some terms, and passes at about the courses' rates."""
    chance = random.Random(seed)
    for number in range(1, students + 1):
        yield from _record(domain, f"synthetic-{number:03}", chance)


def _record(domain: Domain, student: str, chance: random.Random) -> Iterator[tuple[object, ...]]:
    assert domain.extension.curriculum
    seasons = domain.columns[domain.column_at["season"]].values
    passing = LETTERS[LETTERS.index(domain.extension.curriculum.passing_grade) :]
    cap, terms, risk = chance.choice([9, 15, 16, 17, 17, 17]), chance.randint(1, 7), chance.uniform(0.1, 1.7)
    own_pace = (cap, 16) if cap < 12 else ("", "")
    state, attempts = domain.start, list[Attempt]()
    for term in range(terms):
        season = seasons[term % len(seasons)]
        year = _LAST_YEAR - (terms - 1) // len(seasons) + term // len(seasons) - (season == "fall")
        state = domain.state({"season": season, "term": term + 1}, over=state)
        for course in _enrolment(domain, state, cap, chance):
            has_failed = chance.random() < risk * (1 - (course.pass_rate or 1))
            grade = chance.choice("FW") if has_failed else chance.choice(passing)
            attempts += [] if has_failed else [Attempt(course.name, grade=grade, source="state")]
            yield student, f"{str(season).title()} {year}", course.label, grade, *own_pace
        state = with_earned(domain, state, earned(domain.extension.curriculum, attempts))


def _enrolment(domain: Domain, state: State, cap: int, chance: random.Random) -> list[Course]:
    assert domain.extension.curriculum
    eligible = audit.eligible(domain, state)
    taken: dict[str, Course] = {}
    for course in sorted(eligible, key=lambda course: 2 * course.level + chance.gauss(0, 0.8)):
        group = {other.name: other for other in eligible if other.name in (course.name, *course.corequisites)}
        if sum(member.credits for member in (taken | group).values()) <= cap:
            taken |= group
    return list(taken.values())


if __name__ == "__main__":
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["Synthetic records: these are not real students"])
    writer.writerow(HEADER)
    writer.writerows(
        synthetic_records(tutor.load(sys.argv[2] if sys.argv[2:] else "degree"), int(sys.argv[1]))
    )
