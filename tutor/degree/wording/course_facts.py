"""One fact about a course."""

from collections.abc import Callable

from tutor.degree.amendments import seasons_of
from tutor.degree.curriculum import Course, total_credits
from tutor.degree.eligibility import unmet
from tutor.degree.explain.course_facts import Facts, is_needed, is_open_ended, required_through
from tutor.degree.explain.query import builds_on, counts_for, difficulty, measured, runs_in, seasons_in
from tutor.degree.requests.courses import CanTake, CourseFact
from tutor.degree.requests.parts import ANY_TIME
from tutor.degree.slots import is_free_slot
from tutor.degree.topics import column_named
from tutor.degree.wording import requirements
from tutor.degree.wording.phrases import asking, credits, names, shortened, term_name, titled, verb
from tutor.language.grammar import amount, listing, paragraph, sentence
from tutor.language.wording import figures, teaching
from tutor.language.wording import suggestions as ask
from tutor.language.wording.layers import frames_layer, layer
from tutor.language.wording.speech import Speech, Voice
from tutor.model.frames import Topic


def facts(found: Facts, voice: Voice) -> Speech:
    attribute, at = found.request.attribute, found.at
    courses = list({course.label: course for course in found.courses}.values())
    topics = [] if at.curriculum.compiled else [Topic("actions", course.action) for course in courses]
    is_general = attribute == "about"
    lessons = (
        [line for each in topics for line in teaching.lesson(voice.words, each, voice.level == "novice")]
        if is_general
        else []
    )
    texts = [_FACTS[attribute](found, course) for course in courses]
    texts[0] = paragraph(_verdict(found), texts[0])
    if attribute == "credits" and found.courses[1:]:
        texts.insert(0, f"{credits(total_credits(found.courses))} in all.")

    def rest() -> list[str]:
        others = [each for each in _DETAIL if each not in (_OVERVIEW if is_general else (attribute,))]
        return [
            paragraph(*(_FACTS[each](found, course) for each in others))
            for course in courses
            if not course.slot
        ]

    first = (courses[0].action,)
    return Speech(
        [*texts, teaching.text_of(lessons)] if is_general else [paragraph(*texts)],
        [
            asking(voice, CanTake(first)),
            asking(voice, CourseFact(first, "opens" if attribute != "opens" else "prerequisites")),
            ask.MORE,
        ],
        [frames_layer(voice.words, topics), layer(f"facts of {found.request.actions}", rest)],
        [line.key for line in lessons],
    )


def _verdict(found: Facts) -> str:
    verdicts = set(found.verdicts)
    if found.request.attribute == "pass_rate" or not verdicts:  # "is it easy?" is asked alike, so no bare yes
        return ""
    return (
        "Only in part."
        if {True, False} <= verdicts
        else {True: "Yes.", False: "No.", None: "I can't tell."}[found.yes]
    )


def _about(found: Facts, course: Course) -> str:
    if course.slot:
        kind = f"{course.slot} is a category, not one course."
        return paragraph(kind, requirements.slot_kind(found.at, course.slot))
    title = f"{course.title}, " * (titled(course) != course.label)
    role = (
        "required" if course.required else f"an option for {listing(counts_for(found.at.curriculum, course))}"
    )
    role = role if course.required or counts_for(found.at.curriculum, course) else "optional"
    details = (sentence(f"{heading}: {shortened(cell)}") for heading, cell in course.details[:3] if cell)
    others = (
        _FACTS[each](found, course).replace(course.label + " ", "It ", 1)
        if each != "pass_rate"
        else _pass_rate(found, course) * bool(course.observed)
        for each in ("prerequisites", "offered", "opens", "pass_rate")
    )
    return paragraph(f"{course.label} is {title}{_size(course)}, and is {role}.", *details, *others)


def _size(course: Course) -> str:
    size = (
        f"{course.credits:g} to {credits(course.most_credits)}"
        if course.most_credits
        else credits(course.credits)
    )
    return size + f" over {course.span} terms" * (course.span > 1)


def _credits(found: Facts, course: Course) -> str:
    return f"{course.label} is worth {_size(course)}{', and can be repeated for credit' * course.repeatable}."


def _offered(found: Facts, course: Course) -> str:
    curriculum, when = found.at.curriculum, found.request.when
    seasons = seasons_of(curriculum, course)
    runs = f"{course.label} runs {'only ' * (len(seasons) == 1)}in {listing(seasons)}."
    if not any(each.offered or each.summer for each in curriculum.courses.values()):
        runs = f"{course.label} runs in {listing(seasons)}, as far as I know: the catalogue gives no seasons."
    asked = seasons_in(found.at, when) if when != ANY_TIME else []
    is_unsaid = any(runs_in(curriculum, course, season) is None for season in asked)
    return paragraph("The catalogue says nothing of summers." * is_unsaid, runs)


def _prerequisites(found: Facts, course: Course) -> str:
    at, curriculum = found.at, found.at.curriculum
    needs = [curriculum.words(course.needs)] * bool(course.needs)
    needs += (
        [course.standing.label]
        if course.standing
        else [course.standing_define.replace("_", " ")] * bool(course.standing_define)
    )
    stated = (
        f"{course.label} needs {', and '.join(needs)}." if needs else f"{course.label} has no prerequisites."
    )
    missing, progress = unmet(at, course.needs), ""
    if course.needs and not at.student.has_passed(course.name) and found.request.attribute == "prerequisites":
        progress = (
            "You have met its prerequisites."
            if not missing
            else "You have not met that yet."
            if missing == course.needs
            else f"You still need {curriculum.words(missing)}; the rest is met."
        )
    return paragraph(
        stated,
        *(_through(found, course, other) for other in at.courses(found.request.others)),
        _corequisites(found, course).replace(course.label + " ", "It ", 1) if course.corequisites else "",
        f"I assume that {names(at.named(course.follows))} must come first." * bool(course.follows),
        f"It can't be taken as well as {names(at.named(course.excludes))}." * bool(course.excludes),
        f"The catalogue also says “{shortened(course.unread)}”, which I don't check." * bool(course.unread),
        progress if not found.request.others else "",
    )


def _through(found: Facts, course: Course, other: Course) -> str:
    """How another course stands to this one, where its own prerequisites don't show it."""
    at = found.at
    direct = at.named(tuple(leaf.course for leaf in course.needs.leaves()))
    if other.name not in builds_on(at.curriculum, course):
        return f"It does not need {other.label}."
    if not is_needed(at, course, other):
        return f"{other.label} is only one of the ways to it."
    via = next((each for each in direct if other.name in builds_on(at.curriculum, each)), None)
    return f"{via.label} in turn builds on {other.label}." if via and other not in direct else ""


def _corequisites(found: Facts, course: Course) -> str:
    at = found.at
    strict = at.curriculum.together(course.name)[1:]
    loose = [name for name in course.corequisites if name not in strict]
    loose += [
        leaf.course
        for leaf in course.needs.leaves()
        if leaf.concurrent and found.request.attribute == "corequisites"
    ]
    parts = [
        f"goes with {names(at.named(tuple(strict)))} in the same term" * bool(strict),
        f"needs {names(at.named(tuple(loose)))} before it or alongside" * bool(loose),
    ]
    return f"{course.label} {listing(filter(None, parts)) or 'has no corequisites'}."


def _opens(found: Facts, course: Course) -> str:
    at = found.at
    direct, later = at.curriculum.opens[course.name], at.curriculum.leads_to(course.name)
    if not direct:
        return f"{course.label} is not a prerequisite of any course here."
    beyond = at.named(tuple(later[len(direct) :]))
    further = names(beyond) if len(beyond) <= 6 else f"{len(beyond)} more"
    asked = (
        f"It {'leads' if other.name in later else 'does not lead'} to {other.label}."
        for other in at.courses(found.request.others)
        if other.name not in direct
    )
    through = f", and through {verb(at.named(tuple(direct)), 'that', 'those')} {further}" * bool(beyond)
    return paragraph(f"{course.label} opens {names(at.named(tuple(direct)))}{through}.", *asked)


def _required(found: Facts, course: Course) -> str:
    at, label = found.at, found.request.requirement
    lists = counts_for(at.curriculum, course)
    if course.required:
        return f"{course.label} is required{' for the degree, apart from ' + label if label and label not in lists else ''}."
    if later := required_through(at, course):
        return f"{course.label} is needed for {later.label}, which is required."
    if not lists:
        return f"{course.label} is optional, and counts for no requirement."
    return paragraph(
        f"{course.label} is one of the options for {listing(lists)}.",
        *(requirements.need(at, each) for each in lists[:2]),
    )


def _counts_for(found: Facts, course: Course) -> str:
    at, label = found.at, found.request.requirement
    lists = counts_for(at.curriculum, course)
    own = (
        f"{course.label} counts for {listing(lists)}."
        if lists
        else f"{course.label} is required in its own right."
        if course.required
        else f"{course.label} is on no requirement's list."
    )
    counted = [each.label for each in at.assignment.counted_for(course.name)]
    used = f"Your audit counts it toward {listing(counted)}." * bool(counted and lists[1:])
    if label and label not in lists and is_open_ended(at, label):
        is_free = any(is_free_slot(each) for each in at.curriculum.courses.values() if each.slot == label)
        spare = f"Any course that no other requirement uses counts for {label}."
        return paragraph(
            spare
            if is_free
            else f"This catalogue does not list the courses that count for {label}: ask {requirements.contact(at)}.",
            own,
        )
    return paragraph(
        f"{course.label} is not on the list for {label}." * bool(label and label not in lists), own, used
    )


def _pass_rate(found: Facts, course: Course) -> str:
    curriculum = found.at.curriculum
    if course.pass_rate is None:
        return f"I have no pass rate for {course.label}."
    rate = figures.percent(course.pass_rate, f"the pass rate of {course.label}")
    if not course.observed:
        return f"I have no grades for {course.label}, so can't say how hard it is. I assume that {rate} pass."
    text = f"About {rate} of students pass {course.label} ({curriculum.passing_grade} or better), over {amount(course.observed, 'grade')}."
    if found.request.attribute != "pass_rate" or len(measured(curriculum)) < 3:
        return text
    place = {
        "hard": "one of the harder courses",
        "easy": "one of the easier courses",
        "": "of middling difficulty",
    }
    standing = f"{course.label} is {place[difficulty(curriculum, course)]} here, going by pass rates."
    return (
        paragraph(standing, text)
        if found.is_yes_or_no
        else paragraph(text, standing.replace(course.label, "It", 1))
    )


def _planned(found: Facts, course: Course) -> str:
    if term := found.planned().get(course.name):
        return f"{course.label} is planned for {term_name(found.at, term)}."
    return (
        _result(found, course)
        if found.at.student.has_passed(course.name)
        else f"{course.label} is not in the plan."
    )


def _result(found: Facts, course: Course) -> str:
    earned, name = found.at.earned, course.name
    tries = listing(
        each.result + f" in {each.term}" * bool(each.term)
        for each in earned.tries.get(name, ())
        if each.result != "passed" or each.term
    )
    if name in earned.in_progress:
        return f"You are taking {course.label} now, and I plan as if you will pass."
    if name in earned.implied:
        return f"I take {course.label} as met, since you passed {found.at.curriculum.courses[earned.implied[name]].label}."
    if found.at.student.has_passed(name):
        return f"You have passed {course.label}{f': {tries}' * bool(tries)}."
    return (
        f"You have not passed {course.label} yet: {tries}."
        if tries
        else f"You have not taken {course.label}, as far as I know."
    )


def _column(found: Facts, course: Course) -> str:
    heading = column_named(list(found.at.curriculum.courses.values()), found.request.column)
    cell = dict(course.details).get(heading)
    return (
        sentence(f"{heading} of {course.label}: {cell}")
        if cell
        else f"The catalogue leaves {heading} blank for {course.label}."
    )


_OVERVIEW = ("credits", "prerequisites", "offered", "opens", "pass_rate")
_DETAIL = (*_OVERVIEW, "required", "planned")
_FACTS: dict[str, Callable[[Facts, Course], str]] = {
    "about": _about,
    "credits": _credits,
    "offered": _offered,
    "prerequisites": _prerequisites,
    "corequisites": _corequisites,
    "opens": _opens,
    "required": _required,
    "counts_for": _counts_for,
    "pass_rate": _pass_rate,
    "planned": _planned,
    "result": _result,
    "column": _column,
}
