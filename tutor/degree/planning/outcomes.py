"""Every way that one term can go for a student, with their own chances."""

import numpy as np

from tutor import limits
from tutor.degree.compiler.names import progress_name
from tutor.degree.curriculum import GOOD_GRADE, Course, Curriculum, Rates
from tutor.degree.planning.ability import ability_of, level_chances
from tutor.degree.student import Student
from tutor.model.domain import Domain
from tutor.model.variables import Choice, State
from tutor.planning.interface import Successors

_MOST_OUTCOMES = 8_192


def term_outcomes(
    domain: Domain, curriculum: Curriculum, student: Student, state: State, choice: Choice
) -> Successors:
    at, ability = domain.column_at, ability_of(curriculum, student)
    states, chances, is_whole = np.array([state]), np.ones(1), True
    states[0, at["season"]] = (state[at["season"]] + 1) % len(curriculum.seasons)
    states[0, at["term"]] = min(state[at["term"]] + 1, limits.TERMS - 1)
    for course in map(curriculum.by_action.__getitem__, domain.names(choice)):
        if course.span > 1:
            done = (state[at[progress_name(course.name)]] + 1) % course.span
            states[:, at[progress_name(course.name)]] = done
            if done:
                continue
        # A retake never lowers the grade.
        held = state[at[course.name]]
        reaching = level_chances(ability, _rates(domain, curriculum, state, course), course.grades)[held:, 0]
        shares = -np.diff([1, *reaching, 0])
        states, chances = np.repeat(states, len(shares), axis=0), np.outer(chances, shares).ravel()
        states[:, at[course.name]] = np.resize(held + np.arange(len(shares)), len(states))
        kept = np.argsort(-chances, kind="stable")[: np.count_nonzero(chances > 0)]
        is_whole &= len(kept) <= _MOST_OUTCOMES
        states, chances = states[kept[:_MOST_OUTCOMES]], chances[kept[:_MOST_OUTCOMES]]
    return Successors(states, chances / chances.sum(), is_whole)


def _rates(domain: Domain, curriculum: Curriculum, state: State, course: Course) -> Rates | None:
    dependence = course.dependence
    if not dependence or GOOD_GRADE not in (grades := curriculum.courses[dependence.prerequisite].grades):
        return course.rates
    is_good = state[domain.column_at[dependence.prerequisite]] > grades.index(GOOD_GRADE)
    return dependence.after_good if is_good else dependence.after_weak
