"""A course's result as a fact about its variable, and back."""

from collections.abc import Iterator, Sequence

from tutor.degree.curriculum import Course, Curriculum
from tutor.degree.grades import at_least
from tutor.degree.requests.record import ReportResult
from tutor.language.request.parts import HERE, Fact
from tutor.language.understanding.draft import Draft
from tutor.language.understanding.english import word_class
from tutor.language.understanding.values import beyond, denial, opposite
from tutor.model.variables import Variable

FAILING = frozenset({"fail", "fails", "failed", "failing", "flunk", "flunked", "bomb", "bombed"})
PASSING = frozenset(
    {"pass", "passes", "passed", "passing", "done", "completed", "finished", "took", "taken", "through"}
)


def band(curriculum: Curriculum, course: Course, grade: str) -> int:
    """The position of a grade among the values of the course's variable."""
    return sum(at_least(grade, floor) for floor in course.grades or (curriculum.passing_grade,))


def result_fact(variable: Variable, has_passed: bool) -> Fact:
    failed = Fact(variable.name, variable.values[0])
    return opposite(failed, variable) if has_passed else failed


def as_report(curriculum: Curriculum, variable: Variable, fact: Fact) -> ReportResult:
    """A supposed result."""
    course, position = curriculum.courses[fact.variable], variable.position(fact.value)
    if not position and not fact.negated:
        return ReportResult((course.action,), "failed", supposed=True)
    return ReportResult(
        (course.action,),
        grade=course.grades[position - 1] if position and course.grades else "",
        supposed=True,
    )


def course_facts(curriculum: Curriculum, draft: Draft, places: Sequence[int]) -> Iterator[Fact]:
    """Each course goes with the nearest word that says how it went."""
    line = draft.line
    telling = [at for at in places if line.word(at) in {"GRADE", "VAL", *FAILING, *PASSING}]
    for at in places:
        senses = [sense for sense in line[at].of("action") if sense.name in curriculum.by_action]
        if line.word(at) != "COURSE" or not senses:
            continue
        if not telling:
            yield from _as_before(curriculum, draft, at, curriculum.by_action[senses[0].name])
            continue
        mention = line[at].mention
        for sense in senses if len(senses) == 1 or (mention and mention.together) else ():
            course = curriculum.by_action[sense.name]
            place = min(
                telling,
                key=lambda other: (
                    abs(other - at) + 4 * (other > at and line.part(at, other).has(word_class("joint")))
                ),
            )
            if fact := _said(curriculum, draft, course, place):
                draft.used.update((at, place))
                yield fact


def _as_before(curriculum: Curriculum, draft: Draft, at: int, course: Course) -> Iterator[Fact]:
    """In a fragment such as "412 too", what the last request said of another course."""
    last = draft.context.last
    facts: tuple[Fact, ...] = getattr(last, "facts", getattr(last, "where", HERE).facts)
    if draft.is_guess and type(last) is draft.kind and facts and facts[0].variable in curriculum.courses:
        draft.used.add(at)
        has_passed = facts[0].negated or draft.links.variable(facts[0].variable).position(facts[0].value) > 0
        yield result_fact(draft.links.variable(course.name), has_passed)


def _said(curriculum: Curriculum, draft: Draft, course: Course, at: int) -> Fact | None:
    line, variable = draft.line, draft.links.variable(course.name)
    if line.word(at) == "VAL":
        own = (sense.position for sense in line[at].of("value") if sense.name == course.name)
        return next((Fact(course.name, variable.values[position]) for position in own), None)
    if line.word(at) == "GRADE":
        position = band(curriculum, course, str(line[at].value))
        is_floor = line.bound(at) in ("at_least", "above")
        return (
            beyond(variable, position, "at_least")
            if is_floor
            else Fact(course.name, variable.values[position])
        )
    denied = denial(line, at)
    draft.used.update([] if denied is None else [denied])
    return result_fact(variable, (line.word(at) in PASSING) == (denied is None))
