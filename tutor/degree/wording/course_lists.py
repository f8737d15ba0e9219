"""The courses that a query found. The first sentence says the query back."""

from collections.abc import Sequence

from tutor.degree.curriculum import Course, total_credits
from tutor.degree.explain.course_facts import is_open_ended
from tutor.degree.explain.query import CoursesFound, seasons_in, subject_of
from tutor.degree.requests.courses import CourseFact
from tutor.degree.requests.parts import ANY_TIME, Courses
from tutor.degree.standpoint import Standpoint
from tutor.degree.wording import requirements
from tutor.degree.wording.phrases import asking, credits, names, term_name, titled, verb, when_said
from tutor.language.blocks import Block, Table
from tutor.language.grammar import amount, counted, listing, paragraph, sentence
from tutor.language.wording import figures
from tutor.language.wording import suggestions as ask
from tutor.language.wording.layers import layer
from tutor.language.wording.speech import Speech, Voice

_MOST_TITLED = 8
_MOST_RANKED = 3
_MOST_TABLED = 100
# Each has the forms for one course and for several.
_STATUSES = {
    "passed": "(is|are) passed",
    "failed": "(is|are) still to pass after a failure or withdrawal",
    "in_progress": "(is|are) in progress",
    "left": "(is|are) left to take or choose from",
    "open": "(is|are) open to you",
    "planned": "(is|are) planned",
}
_EXTREMES = {
    "difficulty": ("has the lowest pass rate", "has the highest pass rate"),
    "credits": ("carries the most credits", "carries the fewest credits"),
    "level": ("has the highest number", "has the lowest number"),
    "opens": ("leads to the most courses", "leads to the fewest courses"),
    "prerequisites": ("has the most courses before it", "has the fewest courses before it"),
}
_MEASURES = {"difficulty": "pass rate", "opens": "leads to", "prerequisites": "builds on"}


def shown(found: CoursesFound) -> tuple[Course, ...]:
    request = found.request
    is_ranking = request.form in ("highest", "lowest") and not request.courses.among
    most = request.most or (max(_MOST_RANKED, len(_leaders(found))) if is_ranking else None)
    return found.courses[:most]


def courses_found(found: CoursesFound, voice: Voice) -> Speech:
    at, request, listed = found.at, found.request, shown(found)
    label = request.courses.requirement
    if is_open_ended(at, label) and not request.courses.status:
        return Speech([requirements.slot_kind(at, label)], [ask.PLAN, ask.STATE])
    blocks = (
        _ranking(found) if request.form in ("highest", "lowest", "average") and listed else _listing(found)
    )
    need = requirements.need(at, label) if label and not is_open_ended(at, label) else ""
    is_brief = len(listed) > _MOST_TITLED or len(listed) < len(found.courses)
    return Speech(
        [*blocks, paragraph(need, *_notes(found))],
        [ask.MORE * is_brief, *(asking(voice, CourseFact((each.action,))) for each in listed[:1])],
        [layer(f"courses {request}", lambda: [_table(found, found.courses)] if found.courses else [])],
    )


def _listing(found: CoursesFound) -> list[Block]:
    request, courses, listed = found.request, found.courses, shown(found)
    if request.form == "all" and courses and found.exceptions:
        every = _noun(found, len(courses) + len(found.exceptions))
        fit = _predicate(found, len(courses), subject_of(request.courses))
        return [f"No. Of the {every}, {len(courses)} {fit}, but not {_written(found.exceptions)}."]
    noun, predicate = _noun(found, len(courses)), _predicate(found, len(courses) or 1)
    if not courses:
        claim = f"{noun} {predicate}" if predicate else f"this catalogue has {noun}"
        return [
            sentence(
                f"the catalogue does not say which courses run in summer, so I know of {noun} that {predicate}"
                if found.unsure
                else f"no: {claim}"
                if request.form in ("any", "all")
                else claim
            )
        ]
    claim = f"{noun} {predicate}" if predicate else f"there {verb(courses, 'is', 'are')} {noun}"
    claim = {
        "any": f"yes, {claim}",
        "all": f"yes, all {claim}" if predicate and courses[1:] else f"yes, {claim}",
        "credits": f"{credits(total_credits(courses))} in all. {sentence(claim)[:-1]}",
    }.get(request.form, claim)
    if found.figures and len(listed) <= _MOST_TITLED * 2:
        return [sentence(f"{claim}:"), _table(found, listed)]
    return [sentence(f"{claim}{f'. The first {len(listed)}' * (listed != courses)}: {_written(listed)}")]


def _written(courses: Sequence[Course]) -> str:
    coded = [course for course in courses if course.code]
    if len(courses) > _MOST_TITLED or not any(course.title for course in coded):
        return names(courses)
    return "; ".join(filter(None, [*map(titled, coded), names(each for each in courses if not each.code)]))


def _leaders(found: CoursesFound) -> list[Course]:
    figures = [found.figures[each.name] for each in found.courses]
    return [each for each, figure in zip(found.courses, figures, strict=True) if figure == figures[0]]


def _ranking(found: CoursesFound) -> list[Block]:
    request, courses, leaders = found.request, found.courses, _leaders(found)
    predicate = _predicate(found, len(courses))
    among = f"the {_noun(found, len(courses))}{f' that {predicate}' * bool(predicate)}"
    if request.courses == Courses(request.courses.among) and request.courses.among:
        among = names(sorted(courses, key=lambda each: request.courses.among.index(each.action)))
    if request.form == "average":
        mean = sum(found.figures.values()) / len(courses)
        return [f"Over {among}, the average is {_figure(request.by, mean)}."]
    if len(leaders) == len(courses):
        alike = (
            f"Among {among}, there is no difference" if courses[1:] else f"I can judge only {names(courses)}"
        )
        return [f"{alike}: {_figure(request.by, found.figures[courses[0].name])}."]
    extreme = _EXTREMES[request.by][request.form == "lowest"]
    if request.by == "difficulty":
        extreme = f"is the {'easiest' if request.form == 'lowest' else 'hardest'}, going by pass rates"
    tied = f", level with {names(leaders[1:], most=4)}" * (len(leaders) > 1)
    return [f"Of {among}, {names(leaders[:1])} {extreme}{tied}:", _table(found, shown(found))]


def _figure(by: str, value: float) -> str:
    if by == "difficulty":
        return f"a pass rate of {figures.percent(1 - value, 'the pass rate')}"
    if by == "credits":
        return credits(value)
    return f"{value:.0f}" if by == "level" else amount(f"{round(value, 1):g}", "course")


def _table(found: CoursesFound, courses: Sequence[Course]) -> Table:
    by, courses = found.request.by, courses[:_MOST_TABLED]
    values = [found.figures.get(course.name, 0) for course in courses]
    cells = (
        figures.percents(*(1 - each for each in values), what="the pass rate")
        if by == "difficulty"
        else [_figure(by, each) for each in values]
    )
    rows = [
        (titled(course), f"{course.credits:g}", cell) for course, cell in zip(courses, cells, strict=True)
    ]
    width = 3 if by in _MEASURES else 2
    return Table(("course", "credits", _MEASURES.get(by, ""))[:width], tuple(row[:width] for row in rows))


def _noun(found: CoursesFound, count: int) -> str:
    """As in "three required 300-level CS courses in Theory"."""
    wanted, at = found.request.courses, found.at
    low, high = wanted.least_level, wanted.most_level
    is_one_level = low is not None and high is not None and str(low)[0] == str(high)[0]
    kind = {True: "required", False: "optional", None: ""}[wanted.required]
    is_claimed = found.request.form == "all" and subject_of(wanted).required is None
    words = [kind * (not is_claimed), f"{low}-level" * is_one_level, wanted.subject, "course"]
    noun = counted(count, " ".join(filter(None, words))) if count else " ".join(filter(None, ["no", *words]))
    levels = (
        f"at levels {low} to {high}"
        if low and high
        else f"at level {low} or above"
        if low
        else f"at level {high} or below"
    )
    topic = f"“{listing(found.topic_words) or wanted.topic}”"
    after = [
        levels * (bool(low or high) and not is_one_level),
        f"in {wanted.area}" * bool(wanted.area),
        (f"with {topic} as {wanted.column.lower()}" if wanted.column else f"on {topic}") * bool(wanted.topic),
        f"among {names(at.courses(wanted.among), most=6)}" * bool(wanted.among),
        f"besides {names(at.courses(wanted.excluding), most=6)}" * bool(wanted.excluding),
    ]
    return " ".join(filter(None, [noun, *after]))


def _predicate(found: CoursesFound, count: int, given: Courses | None = None) -> str:
    """As in "run in spring and carry 3 credits"."""
    wanted, at = found.request.courses, found.at
    low, high = wanted.least_credits, wanted.most_credits
    size = (
        credits(low)
        if low == high and low is not None
        else listing(
            [
                f"at {end} {credits(bound)}"
                for end, bound in (("least", low), ("most", high))
                if bound is not None
            ]
        )
    )
    is_claimed = (
        found.request.form == "all" and wanted.required is not None and subject_of(wanted).required is None
    )
    forms = [
        _timing(at, wanted),
        f"(carries|carry) {size}" * bool(size),
        f"(counts|count) for {wanted.requirement}" * bool(wanted.requirement),
        f"(is|are) {'required' if wanted.required else 'optional'}" * is_claimed,
        f"(builds|build) on {names(at.courses(wanted.needing))}" * bool(wanted.needing),
        f"(does|do) not need {names(at.courses(wanted.not_needing))}" * bool(wanted.not_needing),
        f"(leads|lead) up to {names(at.courses(wanted.needed_by))}" * bool(wanted.needed_by),
        {True: "(has|have) prerequisites", False: "(has|have) no prerequisites", None: ""}[
            wanted.has_prerequisites
        ],
        f"(is|are) in the {'easiest' if wanted.difficulty == 'easy' else 'hardest'} third by pass rate"
        * bool(wanted.difficulty),
    ]
    return listing(_agreed(form, count) for form in forms if form)


def _timing(at: Standpoint, wanted: Courses) -> str:
    status, when = _STATUSES.get(wanted.status, ""), wanted.when
    if when == ANY_TIME:
        return f"{status} in {term_name(at, at.student.term)}" if wanted.status == "open" else status
    if wanted.status in ("", "left"):
        return f"{status} and " * bool(status) + f"(runs|run) in {listing(seasons_in(at, when), 'or')}"
    so_far = ", on what you have passed so far" * (
        wanted.status == "open" and at.student.terms(when)[:1] != (at.student.term,)
    )
    return f"{status} {when_said(at, when)}{so_far}"


def _agreed(form: str, count: int) -> str:
    while "|" in form.partition(")")[0].partition("(")[2]:
        before, _, rest = form.partition("(")
        pair, _, after = rest.partition(")")
        form = before + pair.split("|")[count != 1] + after
    return form


def _notes(found: CoursesFound) -> list[str]:
    wanted, every = found.request.courses, found.at.curriculum.courses.values()
    notes = []
    if found.unrated:
        notes.append(
            f"I have no grade data for {names(found.unrated, most=4)}, so can't place {verb(found.unrated, 'it', 'them')}."
        )
    if found.unsure and found.courses:
        notes.append(
            f"The catalogue does not say whether {counted(len(found.unsure), 'other')} run in summer."
        )
    if wanted.topic and not wanted.column and (found.topic_words or not found.courses):
        has_more = any(course.details for course in every)
        searched = (
            "titles, areas and other columns" if has_more else "titles and areas; it has no descriptions"
        )
        notes.append(
            f"Nothing matches “{wanted.topic}” in the catalogue's {searched}."
            if found.topic_words
            else f"I searched the catalogue's {searched}."
        )
    is_about_seasons = wanted.when != ANY_TIME and wanted.status in ("", "left") and not found.unsure
    if is_about_seasons and not any(course.offered for course in every):
        notes.append("The catalogue gives no seasons, so I take every course to run every term.")
    return notes
