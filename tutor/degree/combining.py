"""Two programmes as one curriculum, in which a course that both name is taken once."""

from dataclasses import replace

from tutor.degree.codes import code_keys
from tutor.degree.curriculum import Course, Curriculum, Requirement, total_credits
from tutor.degree.needs import Needs
from tutor.degree.slots import is_free_slot
from tutor.degree.usual_path import usual_path


def combined(ours: Curriculum, theirs: Curriculum) -> Curriculum:
    """What the second adds takes the place of the first's free electives, as far as they go."""
    names, courses = _shared(ours, theirs), dict(ours.courses)
    added = [each for each in theirs.courses.values() if each.name not in names and not is_free_slot(each)]
    for course in added:
        names[course.name] = course.name
        while names[course.name] in ours.courses:
            names[course.name] += "_b"
    for name, other in theirs.courses.items():
        if names.get(name) in ours.courses and other.required:
            courses[names[name]] = replace(courses[names[name]], required=True)
    courses |= {names[each.name]: _renamed(each, names) for each in added}
    for course in list(courses.values()):  # these are listed on both sides
        for field in ("excludes", "not_with"):
            for name in getattr(course, field):
                both = tuple(dict.fromkeys([*getattr(courses[name], field), course.name]))
                courses[name] = replace(courses[name], **{field: both})  # type: ignore[arg-type]
    requirements = _requirements(ours, theirs, names)
    room = _size(courses, requirements) - _size(dict(ours.courses), ours.requirements)
    listed = {name for each in requirements for name in each.courses}
    for slot in reversed([each for each in ours.courses.values() if is_free_slot(each)]):
        if slot.credits <= room and slot.name not in listed and not ours.opens[slot.name]:
            room -= courses.pop(slot.name).credits
    return replace(
        ours, courses=courses, requirements=requirements, title=f"{ours.title} with {theirs.title}"
    )


def _shared(ours: Curriculum, theirs: Curriculum) -> dict[str, str]:
    """Their name → ours, for courses with the same code and slots of the same kind."""
    found: dict[str, str] = {}
    for course in theirs.courses.values():
        if course.code:
            same = [each for key in code_keys(course.code) for each in ours.by_code.get(key, ())]
        else:
            same = [
                each for each in ours.courses.values() if each.label.casefold() == course.label.casefold()
            ]
        unused = (each.name for each in same if each.name not in found.values())
        if not is_free_slot(course) and (name := next(unused, None)):
            found[course.name] = name
    return found


def _renamed(course: Course, names: dict[str, str]) -> Course:
    def each(others: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(names[name] for name in others if name in names)

    def leaf(needs: Needs) -> Needs:
        return replace(needs, course=names.get(needs.course, ""))

    return replace(
        course,
        name=names[course.name],
        action=f"take_{names[course.name]}",
        needs=course.needs.mapped(leaf),
        corequisites=each(course.corequisites),
        excludes=each(course.excludes),
        not_with=each(course.not_with),
        follows=each(course.follows),
        lecture=names.get(course.lecture, ""),
        sequel_of=names.get(course.sequel_of, ""),
        dependence=course.dependence
        and replace(course.dependence, prerequisite=names[course.dependence.prerequisite]),
        stated_term=None,  # its department's terms are for students who have no other programme
        first_year=False,
    )


def _requirements(ours: Curriculum, theirs: Curriculum, names: dict[str, str]) -> tuple[Requirement, ...]:
    """Each programme's may count a course that the other's count."""
    own = tuple(each.label for each in ours.requirements)
    labels = {
        each.label: f"{each.label} ({theirs.title})" if each.label in own else each.label
        for each in theirs.requirements
    }
    added = (
        replace(
            each,
            label=labels[each.label],
            options=tuple(
                tuple(map(names.__getitem__, option)) for option in each.options if {*option} <= {*names}
            ),
            shares=(*(labels[label] for label in each.shares), *own),
        )
        for each in theirs.requirements
    )
    return (*(replace(each, shares=(*each.shares, *labels.values())) for each in ours.requirements), *added)


def _size(courses: dict[str, Course], requirements: tuple[Requirement, ...]) -> float:
    return total_credits(usual_path(courses, requirements).courses.values())
