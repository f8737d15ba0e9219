"""From one student's attempts to their state: which courses are passed, and on what grounds."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tutor.degree import credit
from tutor.degree.audit import has_passed
from tutor.degree.curriculum import Course
from tutor.degree.grades import LETTERS, UNGRADED_PASS, at_least
from tutor.degree.records.attempts import Attempt
from tutor.degree.records.matching import Matcher
from tutor.model.domain import Domain
from tutor.model.variables import State

# Below this share of matching courses, a record is probably for another curriculum.
_TRUSTED_SHARE = 0.5


@dataclass
class Placement:
    state: State
    courses: int = 0  # how many different ones the record has
    counted: list[tuple[Attempt, Course]] = field(default_factory=list)
    repeated: list[Course] = field(default_factory=list)  # passed after a failure or withdrawal
    unpassed: list[tuple[Attempt, Course]] = field(default_factory=list)  # with the latest attempt
    unmatched: list[Attempt] = field(default_factory=list)
    mistitled: list[tuple[Attempt, Course]] = field(default_factory=list)  # unmatched, but for the code
    as_electives: list[Attempt] = field(default_factory=list)  # unmatched or surplus, and put in free slots
    surplus: list[Attempt] = field(default_factory=list)  # matched, but with every such slot full
    overridden: list[tuple[Attempt, Course]] = field(default_factory=list)  # not passed, but implied
    implied: dict[str, str] = field(default_factory=dict)
    term_codes: list[str] = field(default_factory=list)  # those that tell no season

    @property
    def matched(self) -> int:
        return self.courses - len(self.unmatched)

    @property
    def is_trusted(self) -> bool:
        return self.matched >= self.courses * _TRUSTED_SHARE


def _earns_credit(attempt: Attempt, passing_grade: str) -> bool:
    if attempt.status == "in_progress":
        return True
    is_result = attempt.status in ("passed", "transfer", "waived")
    return is_result and (not attempt.grade or at_least(attempt.grade, passing_grade))


def _grade(attempt: Attempt) -> str:
    """A waiver meets every minimum grade, and a course in progress is supposed to."""
    return LETTERS[-1] if attempt.status in ("waived", "in_progress") else attempt.grade


def place(domain: Domain, attempts: Sequence[Attempt], matcher: Matcher, state: State) -> Placement:
    """Raises the first fault in the student's rows."""
    by_course: dict[tuple[str, str], list[Attempt]] = {}
    for attempt in sorted(attempts, key=lambda attempt: attempt.order):
        if attempt.fault:
            raise attempt.fault
        if attempt.code and attempt.status != "audited":
            for part in matcher.parts(attempt):
                by_course.setdefault((matcher.key(part), part.row["counts_as"]), []).append(part)
    placement = Placement(state, courses=len(by_course))
    taken: set[str] = set()
    # A course with one place to go gets it before those that could go in several.
    for tries in sorted(by_course.values(), key=lambda tries: len(matcher.candidates(tries[-1]))):
        _place_course(domain, tries, matcher, placement, taken)
    _add_implied(domain, placement)
    if placement.is_trusted:
        _fill_free_slots(domain, placement, matcher)
    return placement


def _add_implied(domain: Domain, placement: Placement) -> None:
    """Only a pass in a later course outweighs a failure on the record; being enrolled in one does not."""
    passed = [course.name for attempt, course in placement.counted if attempt.status != "in_progress"]
    state, by_passes = credit.with_implied(domain, placement.state, passed)
    state, by_enrolment = credit.with_implied(domain, state, [course.name for _, course in placement.counted])
    for attempt, course in placement.unpassed:
        if by_enrolment.pop(course.name, None):
            state = credit.without_pass(domain, state, course.name)
        elif course.name in by_passes:
            placement.overridden.append((attempt, course))
    placement.state, placement.implied = state, by_passes | by_enrolment
    placement.unpassed = [pair for pair in placement.unpassed if not has_passed(domain, state, pair[1].name)]


def _place_course(
    domain: Domain, tries: list[Attempt], matcher: Matcher, placement: Placement, taken: set[str]
) -> None:
    passes = [attempt for attempt in tries if _earns_credit(attempt, matcher.curriculum.passing_grade)]
    passes.sort(key=lambda attempt: -LETTERS.index(_grade(attempt) or UNGRADED_PASS))
    if not (candidates := matcher.candidates(tries[-1])):
        placement.unmatched.append((passes or tries[::-1])[0])
        placement.mistitled += [(tries[-1], course) for course in matcher.named(tries[-1].code)[:1]]
    elif not passes:
        placement.unpassed.append((tries[-1], candidates[0]))
        if not candidates[0].slot and candidates[0].name not in taken:
            placement.state = credit.without_pass(domain, placement.state, candidates[0].name)
    elif tries[0] not in passes and passes[0].status != "in_progress":
        placement.repeated += [course for course in candidates[:1] if course.code]
    # Passing a course again earns nothing more, unless the curriculum lists it, or that kind of slot, again.
    is_repeatable = candidates == matcher.named(tries[-1].code)
    for attempt in passes[: len(candidates) if is_repeatable else 1] if candidates else ():
        courses = _filled(attempt, [course for course in candidates if course.name not in taken])
        if not courses:
            placement.surplus.append(attempt)
        for course in courses:
            taken.add(course.name)
            placement.state = credit.with_grade(domain, placement.state, course.name, _grade(attempt))
            placement.counted.append((attempt, course))


def _filled(attempt: Attempt, open_places: list[Course]) -> list[Course]:
    """One course, or as many slots of a kind as its credits cover, one of the same size first."""
    if not open_places or not open_places[0].slot or not attempt.credits:
        return open_places[:1]
    slots = [course for course in open_places if course.slot == open_places[0].slot]
    slots.sort(
        key=lambda course: (course.credits != attempt.credits, course.credits > (attempt.credits or 0))
    )
    filled, left = slots[:1], attempt.credits - slots[0].credits
    for slot in slots[1:]:
        if 0 < slot.credits <= left:
            filled.append(slot)
            left -= slot.credits
    return filled


def _fill_free_slots(domain: Domain, placement: Placement, matcher: Matcher) -> None:
    """Any course fills a free elective, unless its code or title is that of one already taken as met."""
    slots = list(filter(credit.is_free_slot, credit.open_slots(domain, placement.state)))
    credits = 0.0
    for attempt in (*placement.surplus, *placement.unmatched):
        namesakes = (*matcher.named(attempt.code), *matcher.named(attempt.title))
        if (
            slots
            and _earns_credit(attempt, matcher.curriculum.passing_grade)
            and not any(course.name in placement.implied for course in namesakes)
            and attempt.credits != 0
            and attempt.status != "waived"
        ):
            placement.as_electives.append(attempt)
            credits += attempt.credits or slots[0].credits
            while slot := next((slot for slot in slots if slot.credits <= credits), None):
                slots.remove(slot)
                credits -= slot.credits
                placement.state = credit.with_grade(domain, placement.state, slot.name)
