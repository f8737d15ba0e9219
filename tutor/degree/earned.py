"""What a student's attempts have earned in a curriculum: which courses are passed, and on what grounds."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tutor.degree.assignment import assign
from tutor.degree.attempts import Attempt
from tutor.degree.curriculum import Course, Curriculum
from tutor.degree.grades import LETTERS, UNGRADED_PASS, at_least
from tutor.degree.matching import matcher_for
from tutor.degree.needs import Needs
from tutor.degree.slots import is_free_slot

# Below this share of matching courses, a record is probably for another curriculum.
_TRUSTED_SHARE = 0.5
_BEST = LETTERS[-1]


@dataclass
class Earned:
    """Courses are keyed by name. One in progress is taken as passed."""

    # The letter that each is held to for minimum grades. Waived, implied and current courses meet any.
    passed: dict[str, str] = field(default_factory=dict)
    credits: dict[str, float] = field(default_factory=dict)  # of each passed course: the record's, if given
    counted: list[tuple[Attempt, Course]] = field(default_factory=list)
    implied: dict[str, str] = field(default_factory=dict)  # taken as met, and the later course that needs it
    tries: dict[str, list[Attempt]] = field(default_factory=dict)  # at each course, oldest first
    unpassed: dict[str, Attempt] = field(default_factory=dict)  # tried in vain, with the latest attempt
    skipped: dict[str, str] = field(default_factory=dict)  # unpassed, though this later course is passed
    part_filled: dict[str, float] = field(default_factory=dict)  # credits toward the next slot of a kind
    overridden: set[str] = field(default_factory=set)  # see `Attempt.overrides`
    courses: int = 0  # how many different ones were attempted
    unmatched: list[Attempt] = field(default_factory=list)
    # Unmatched, but with the title of a course that is still to be passed.
    perhaps_renamed: list[tuple[Attempt, Course]] = field(default_factory=list)
    surplus: list[Attempt] = field(default_factory=list)  # matched, but with every such place full
    as_electives: list[Attempt] = field(default_factory=list)  # unmatched or surplus, and put in free slots

    def meets(self, leaf: Needs) -> bool:
        """Whether one course is passed, with the lowest grade asked of it."""
        return leaf.course in self.passed and at_least(self.passed[leaf.course], leaf.grade or LETTERS[0])

    def is_open(self, course: Course) -> bool:
        """Whether an attempt may still be counted as it."""
        return course.name not in self.passed and course.name not in self.overridden

    @property
    def in_progress(self) -> list[str]:
        return [course.name for attempt, course in self.counted if attempt.status == "in_progress"]

    @property
    def total_credits(self) -> float:
        """Those that count toward the degree."""
        return sum(self.credits.values()) + sum(self.part_filled.values())

    @property
    def matched(self) -> int:
        return self.courses - len(self.unmatched)

    @property
    def is_trusted(self) -> bool:
        """Courses from elsewhere are not expected to match."""
        brought = sum(attempt.status == "transfer" for attempt in self.unmatched) if self.matched else 0
        return self.matched >= (self.courses - brought) * _TRUSTED_SHARE


def earned(curriculum: Curriculum, attempts: Iterable[Attempt]) -> Earned:
    """The best attempt at each course counts."""
    matcher, attempts = matcher_for(curriculum), tuple(attempts)
    matched = [(tries, matcher.places(tries)) for tries in matcher.by_course(attempts)]
    found = Earned(courses=len(matched))
    for name, attempt in {a.course: a for a in attempts if a.overrides}.items():
        if course := curriculum.courses.get(name):
            found.overridden.add(name)
            if attempt.status != "not_taken":
                _count(found, attempt, course, course.credits)
    # A course with one place to go gets it before those that could go in several.
    for tries, places in sorted(matched, key=lambda pair: len(pair[1])):
        _place(curriculum, found, tries, places)
    _add_implied(curriculum, found)
    found.perhaps_renamed = [
        (attempt, course)
        for attempt in found.unmatched
        for course in matcher.named(attempt.title)
        if found.is_open(course) and attempt.earns_credit(curriculum.passing_grade)
    ]
    if found.is_trusted:
        _fill_free_slots(curriculum, found)
        _move_spare_options(curriculum, found)
    return found


def _held_to(attempt: Attempt) -> str:
    return _BEST if attempt.status in ("waived", "in_progress") else attempt.grade or UNGRADED_PASS


def _count(found: Earned, attempt: Attempt, course: Course, credits: float) -> None:
    found.passed[course.name], found.credits[course.name] = _held_to(attempt), credits
    found.counted.append((attempt, course))
    found.unpassed.pop(course.name, None)


def _place(curriculum: Curriculum, found: Earned, tries: list[Attempt], places: list[Course]) -> None:
    passes = [attempt for attempt in tries if attempt.earns_credit(curriculum.passing_grade)]
    passes.sort(key=lambda attempt: -LETTERS.index(_held_to(attempt)))
    if not places:
        found.unmatched.append((passes or tries[::-1])[0])
        return
    first = next((place for place in places if place.name not in found.passed), places[0])
    found.tries.setdefault(first.name, []).extend(tries)
    if not passes and first.name not in found.passed:
        found.unpassed[first.name] = tries[-1]
    if first.name in found.overridden and not first.slot:
        return
    # Passing a course again earns nothing more, unless it is repeatable or the curriculum lists it again.
    times = len(places) if first.code and not tries[-1].counts_as else 1
    if first.repeatable:
        passes = list({attempt.term or at: attempt for at, attempt in enumerate(passes)}.values())
    for attempt in passes if first.repeatable else passes[:times]:
        free = list(filter(found.is_open, places))
        if not free and first.repeatable and _takes_more_credit(curriculum, found, first):
            found.credits[first.name] += attempt.credits or first.credits
        elif not free:
            found.surplus.append(attempt)
        elif free[0].slot:
            _fill_slots(found, attempt, [place for place in free if place.slot == free[0].slot])
        else:
            _count(found, attempt, free[0], attempt.credits or free[0].credits)


def _takes_more_credit(curriculum: Curriculum, found: Earned, course: Course) -> bool:
    return any(
        each.unit == "credits"
        and course.name in each.courses
        and sum(found.credits.get(name, 0) for name in each.courses) < each.need
        for each in curriculum.requirements
    )


def _fill_slots(found: Earned, attempt: Attempt, slots: list[Course], credits: float = 0) -> None:
    """Credits are pooled, so three of 1 fill a slot of 3, and one of 6 fills two."""
    kind = slots[0].slot
    pool = found.part_filled.pop(kind, 0) + (credits or attempt.credits or slots[0].credits)
    for slot in sorted(slots, key=lambda slot: slot.credits != pool):
        if slot.credits <= pool + 1e-9:
            _count(found, attempt, slot, slot.credits)
            pool -= slot.credits
            if pool < 1e-9:
                return
    if any(slot.name not in found.passed for slot in slots):
        found.part_filled[kind] = pool


def _add_implied(curriculum: Curriculum, found: Earned) -> None:
    """The prerequisites of a passed course are taken as met, unless they were tried and not passed."""
    courses = curriculum.courses
    pending = [name for name in found.passed if name not in found.overridden]

    def likelihood(option: Needs) -> tuple[bool, bool]:
        names = [leaf.course for leaf in option.leaves()]
        is_possible = not any(name in found.unpassed or name in found.overridden for name in names)
        return is_possible, all(courses[name].required for name in names)

    def meet(needs: Needs, by: str) -> None:
        # What may be taken alongside may not have been passed.
        missing = needs.unmet(lambda leaf: leaf.course in found.passed or leaf.concurrent, lambda _: True)
        if (name := missing.course) in found.unpassed or name in found.overridden:
            found.skipped.setdefault(name, by)
        elif name:
            found.passed[name], found.credits[name], found.implied[name] = _BEST, courses[name].credits, by
            pending.append(name)
        else:
            for part in sorted(missing.parts, key=likelihood, reverse=True)[: missing.count or None]:
                meet(part, by)

    for name in pending:
        earlier = [Needs(other) for other in courses[name].follows if courses[other].code]
        for needs in (courses[name].needs, *earlier):
            meet(needs, name)


def _fill_free_slots(curriculum: Curriculum, found: Earned) -> None:
    """Any course fills a free elective, unless its code or title is that of one already taken as met."""
    matcher, free = matcher_for(curriculum), list(filter(is_free_slot, curriculum.courses.values()))
    for attempt in (*found.surplus, *found.unmatched):
        namesakes = (*matcher.named(attempt.course), *matcher.named(attempt.title))
        if (
            (slots := list(filter(found.is_open, free)))
            and attempt.earns_credit(curriculum.passing_grade)
            and not any(course.name in found.implied for course in namesakes)
            and attempt.credits != 0
            and attempt.status != "waived"
        ):
            found.as_electives.append(attempt)
            _fill_slots(found, attempt, slots)


def _move_spare_options(curriculum: Curriculum, found: Earned) -> None:
    """An option that no requirement needs stays passed, but its credits go to the free electives."""
    free = list(filter(is_free_slot, curriculum.courses.values()))
    options = [pair for pair in found.counted if not (pair[1].required or pair[1].slot or pair[0].overrides)]
    if not (options and any(map(found.is_open, free))):
        return
    assigned = assign(curriculum, found.credits)
    for attempt, course in options:
        is_spare = attempt.status != "waived" and not assigned.counted_for(course.name)
        if is_spare and (slots := list(filter(found.is_open, free))):
            found.as_electives.append(attempt)
            _fill_slots(found, attempt, slots, found.credits[course.name])
            found.credits[course.name] = 0
