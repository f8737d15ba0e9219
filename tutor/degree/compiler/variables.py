"""A degree's variables: one for each course, then the student's circumstances."""

from dataclasses import replace

from tutor import limits
from tutor.degree.compiler.names import progress_name, value_name
from tutor.degree.curriculum import GOOD_GRADE, Course, Curriculum
from tutor.degree.grades import LETTERS, at_least
from tutor.model.variables import Variable

_MOST_COURSES = 12


def with_grades(curriculum: Curriculum) -> Curriculum:
    """A course's variable holds its grade only as finely as some rule reads it."""
    courses, passing = curriculum.courses, curriculum.passing_grade
    read = [(leaf.course, leaf.grade) for course in courses.values() for leaf in course.needs.leaves()]
    read += [(c.dependence.prerequisite, GOOD_GRADE) for c in courses.values() if c.dependence]
    levels: dict[str, set[str]] = {}
    for name, grade in read:
        if grade and not at_least(passing, grade):
            levels.setdefault(name, {passing}).add(grade)
    graded = {
        name: replace(course, grades=tuple(sorted(levels.get(name, ()), key=LETTERS.index)))
        for name, course in courses.items()
        if name in levels or course.grades
    }
    return replace(curriculum, courses={**courses, **graded})


def variables(curriculum: Curriculum) -> tuple[Variable, ...]:
    courses = curriculum.courses.values()
    most_credits = max(curriculum.max_load, round(2 * curriculum.usual_load))
    most_courses = max(_MOST_COURSES, *(len(course.corequisites) + 1 for course in courses))
    return (
        *map(_result, courses),
        *(Variable(progress_name(c.name), "range", range(c.span)) for c in courses if c.span > 1),
        Variable("season", "named", curriculum.seasons),
        Variable("term", "range", range(1, limits.TERMS + 1)),
        # The count of terms stops at its top, which must be late.
        Variable("target", "range", range(1, limits.TERMS - 1)),
        Variable("credit_cap", "range", range(1, most_credits + 1)),
        Variable("course_cap", "range", range(1, most_courses + 1)),
    )


def _result(course: Course) -> Variable:
    if not course.grades:
        return Variable(course.name, "bool", (False, True))
    return Variable(course.name, "named", ("not_passed", "passed", *map(value_name, course.grades[1:])))
