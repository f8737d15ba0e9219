"""Courses, requirements and graduation, in a student's language."""

from collections.abc import Iterable
from itertools import groupby

from tutor.language import figures
from tutor.language.grammar import amount, bullets, counted, listing, paragraph, sentence
from tutor.language.words import Words, course_names
from tutor.model.courses.audit import Obstacles, Progress, audit, curriculum_of, has_passed, setting
from tutor.model.courses.curriculum import Course
from tutor.model.domain import Domain
from tutor.model.variables import Choice, State

_MOST_LISTED = 60


def names(courses: Iterable[Course], most: int | None = _MOST_LISTED) -> str:
    return course_names(courses, most, determiner="")


def credits(count: float) -> str:
    return amount(figures.number(count, 4), "credit")


def load(words: Words, choice: Choice) -> str:
    """As in " (15 credits)", where credits are what limits a term."""
    is_capped = words.domain.curriculum and words.domain.curriculum.settings.credit_cap
    total = sum(course.credits for course in words.courses(choice))
    return f" ({credits(total)})" if is_capped and choice else ""


def term(words: Words, state: State) -> str:
    """As in "term 3 (fall)"."""
    number, season = setting(words.domain, state, "term"), setting(words.domain, state, "season")
    if number is None:
        return words.progress(state)
    return f"{words.step} {number}" + (f" ({season})" if season else "")


def standing(words: Words, state: State) -> str:
    record, cap = audit(words.domain, state), setting(words.domain, state, "credit_cap")
    if cap is None:
        done = (
            f"with {names(record.passed, most=10)} passed" if record.passed else "with no course passed yet"
        )
    else:
        total = credits(record.credits_done + record.credits_left)
        done = (
            f"with {figures.number(record.credits_done, 4)} of {total} done, and at most {cap} a {words.step}"
        )
    return ", ".join(filter(None, [term(words, state), done]))


def degree_audit(words: Words, state: State) -> list[str]:
    domain = words.domain
    record, most, target = (
        audit(domain, state),
        setting(domain, state, "course_cap"),
        setting(domain, state, "target"),
    )
    done = [_with_grade(words, state, course) for course in record.passed if not course.slot]
    slots = groupby(sorted((course for course in record.passed if course.slot), key=_label), _label)
    done += [names(group) for _, group in slots]
    is_limited = (
        most is not None and most != domain.values(domain.start)[curriculum_of(domain).settings.course_cap]
    )
    items = [
        f"Done: {listing(done, most=_MOST_LISTED) or 'nothing yet'}",
        f"Still required: {names(record.left)}" if record.left else "",
        *(_requirement(progress) for progress in record.requirements if not progress.met),
        "" if domain.ended(state) else f"Open to you now: {names(record.eligible) or 'nothing'}",
        f"At most {counted(int(most or 0), 'course')} a {words.step}" if is_limited else "",
        f"On time means by the end of {words.step} {target}" if target else "",
    ]
    is_capped = setting(domain, state, "credit_cap") is not None
    return [
        bullets(sentence(standing(words, state) if is_capped else term(words, state)), filter(None, items))
    ]


def _label(course: Course) -> str:
    return course.label


def _with_grade(words: Words, state: State, course: Course) -> str:
    column = words.domain.column_at[course.name]
    return (
        f"{course.label} ({words.value(column, state[column])})" if len(course.grades) > 1 else course.label
    )


def _requirement(progress: Progress) -> str:
    requirement = progress.requirement
    left = credits(progress.left) if requirement.unit == "credits" else f"{progress.left:g}"
    if any(len(option) > 1 for option in requirement.options):
        return f"{requirement.label}: still to finish, from {names(progress.choices, most=12)}"
    return f"{requirement.label}: {left} more from {names(progress.choices, most=12)}"


def blocked(words: Words, state: State, course: Course, obstacles: Obstacles) -> str:
    """Why a course can't be taken this term."""
    domain = words.domain
    if obstacles.passed:
        return f"You have already passed {course.label}."
    cap, partners = setting(domain, state, "credit_cap"), names(obstacles.corequisites)
    causes = [
        obstacles.needs and f"you first need {curriculum_of(domain).words(obstacles.needs)}",
        obstacles.follows and f"I assume that {names(obstacles.follows)} must come first",
        obstacles.standing and f"it needs {words.named('defines', obstacles.standing)}",
        obstacles.offered and f"it runs only in {listing(obstacles.offered)}",
        obstacles.corequisites and f"it goes with {partners}, which you can't take yet",
        obstacles.credits and f"it means {credits(obstacles.credits)}, and your limit is {cap}",
    ]
    first, *others = (each for each in causes if each)
    return paragraph(
        f"You can't take {course.label} this {words.step}: {first}.", *(f"Also, {each}." for each in others)
    )


def opens(domain: Domain, state: State, course: Course) -> list[Course]:
    """The courses not yet passed that name this one as a prerequisite."""
    curriculum = curriculum_of(domain)
    return [
        curriculum.courses[name]
        for name in curriculum.opens[course.name]
        if not has_passed(domain, state, name)
    ]


def course_facts(words: Words, course: Course) -> dict[str, str]:
    """A sentence for each thing that can be asked about a course."""
    curriculum, label = curriculum_of(words.domain), course.label
    direct = [curriculum.courses[name] for name in curriculum.opens[course.name]]
    beyond = len(curriculum.leads_to(course.name)) - len(direct)
    partners = [curriculum.courses[name] for name in course.corequisites]
    timing = (
        "in the same term"
        if all(course.name in each.corequisites for each in partners)
        else "before or alongside"
    )
    needs = [
        course.needs and curriculum.words(course.needs),
        course.standing and words.named("defines", course.standing),
        partners and f"{names(partners)} {timing}",
    ]
    assumed = names(curriculum.courses[name] for name in course.follows)
    return {
        "credits": f"{label} is worth {credits(course.credits)}.",
        "prerequisites": paragraph(
            f"{label} needs {', and '.join(each for each in needs if each)}."
            if any(needs)
            else f"{label} has no prerequisites.",
            f"I assume that {assumed} must come first." if assumed else "",
        ),
        "opens": f"{label} opens {names(direct)}" + (f", and through that {beyond} more." if beyond else ".")
        if direct
        else f"No course here needs {label}.",
        "terms": f"{label} runs only in {listing(course.offered)}."
        if course.offered
        else f"{label} runs every {words.step}, as far as I know.",
        "pass_rate": _pass_rate(words, course),
    }


def _pass_rate(words: Words, course: Course) -> str:
    if course.pass_rate is None:
        return f"I have no pass rate for {course.label}."
    rate, mark = figures.percent(course.pass_rate), curriculum_of(words.domain).passing_grade
    if course.observed is None:
        return f"I have no grades for {course.label}, so its pass rate of {rate} is an assumption."
    return (
        f"About {rate} of students pass {course.label} ({mark} or better), "
        f"on average over {amount(course.observed, 'grade')}."
    )


def result(
    words: Words, state: State, columns: Iterable[int], gerund: bool = False, grades: bool = True
) -> str:
    """How a step turned out, as a verb phrase: "pass A and fail B", or "end up with stock at 2"."""
    known = words.domain.curriculum.courses if words.domain.curriculum else {}
    passed, failed, facts = list[Course](), list[Course](), list[str]()
    for column in columns:
        course, position = known.get(words.domain.columns[column].name), state[column]
        if course and (position == 0 or len(course.grades) < 2 or not grades):
            (passed if position else failed).append(course)
        else:
            facts.append(words.fact(column, position))
    verbs = ("passing", "failing", "ending up with") if gerund else ("pass", "fail", "end up with")
    results = [
        *(course_names(group, determiner="your") for group in (passed, failed)),
        listing(facts, most=8),
    ]
    return listing(f"{verb} {what}" for verb, what in zip(verbs, results, strict=True) if what)
