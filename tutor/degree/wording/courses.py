"""Courses, requirements and graduation, in a student's language."""

from collections.abc import Iterable
from itertools import groupby

from tutor.degree.assignment import Progress
from tutor.degree.audit import Obstacles, audit, curriculum_of, has_passed, setting
from tutor.degree.curriculum import Course
from tutor.degree.wording.course_names import course_names
from tutor.language.grammar import amount, bullets, counted, listing, paragraph, sentence
from tutor.language.wording import figures
from tutor.language.words import Words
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


def degree_audit(words: Words, state: State) -> str:
    domain = words.domain
    record = audit(domain, state)
    most, target = setting(domain, state, "course_cap"), setting(domain, state, "target")
    done = [_with_grade(words, state, course) for course in record.passed if not course.slot]
    slots = groupby(sorted((course for course in record.passed if course.slot), key=_label), _label)
    done += [names(group) for _, group in slots]
    is_limited = most != setting(domain, domain.start, "course_cap")
    items = [
        f"Done: {listing(done, most=_MOST_LISTED) or 'nothing yet'}",
        f"Still required: {names(record.left)}" if record.left else "",
        *(_requirement(progress) for progress in record.requirements if not progress.met),
        "" if domain.ended(state) else f"Open to you now: {names(record.eligible) or 'nothing'}",
        f"At most {counted(int(most or 0), 'course')} a {words.step}" if is_limited else "",
        f"On time means by the end of {words.step} {target}" if target else "",
    ]
    is_capped = setting(domain, state, "credit_cap") is not None
    heading = standing(words, state) if is_capped else term(words, state)
    return bullets(sentence(heading), filter(None, items))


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
    runs = f"only in {listing(course.offered)}" if course.offered else f"every {words.step}, as far as I know"
    return {
        "credits": f"{course.label} is worth {credits(course.credits)}.",
        "prerequisites": _prerequisites(words, course),
        "opens": _opens(words, course),
        "terms": f"{course.label} runs {runs}.",
        "pass_rate": _pass_rate(words, course),
        "required": f"{course.label} is required."
        if course.required
        else f"{course.label} is not required in itself, though it may count toward a requirement.",
    }


def _prerequisites(words: Words, course: Course) -> str:
    curriculum, needs = curriculum_of(words.domain), []
    if course.needs:
        needs.append(curriculum.words(course.needs))
    if course.standing_define:
        needs.append(words.named("defines", course.standing_define))
    if partners := [curriculum.courses[name] for name in course.corequisites]:
        is_mutual = all(course.name in each.corequisites for each in partners)
        needs.append(f"{names(partners)} {'in the same term' if is_mutual else 'before or alongside'}")
    stated = f"needs {', and '.join(needs)}" if needs else "has no prerequisites"
    assumed = names(curriculum.courses[name] for name in course.follows)
    return paragraph(
        f"{course.label} {stated}.", f"I assume that {assumed} must come first." if assumed else ""
    )


def _opens(words: Words, course: Course) -> str:
    curriculum = curriculum_of(words.domain)
    direct = [curriculum.courses[name] for name in curriculum.opens[course.name]]
    if not direct:
        return f"No course here needs {course.label}."
    beyond = len(curriculum.leads_to(course.name)) - len(direct)
    further = f", and through that {beyond} more" if beyond else ""
    return f"{course.label} opens {names(direct)}{further}."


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
