"""The reasons for a course: its chain, the last term without delay, its requirement and the two chances."""

from tutor.degree.amendments import seasons_of
from tutor.degree.explain.query import counts_for
from tutor.degree.explain.reasons import Case, Reasons, Timing
from tutor.degree.planning.edits import Demand
from tutor.degree.requests.plan import PlaceCourse
from tutor.degree.student import dated
from tutor.degree.wording import change as changes
from tutor.degree.wording import conflicts, edits
from tutor.degree.wording.phrases import asking, bare_chance, chain, credits, finishing_by, names
from tutor.language.blocks import Block
from tutor.language.grammar import bullets, counted, listing, paragraph, sentence
from tutor.language.wording import suggestions as ask
from tutor.language.wording.layers import layer
from tutor.language.wording.speech import Speech, Voice

_MOST_WORDS = 70
_MOST_LINKS = 6


def role(case: Case) -> str:
    """What waits for a course, if anything does."""
    course, links = case.course, case.chain
    if retaken := case.retaken_for:
        return f"{course.label} is a retake, as {retaken[0].label} needs a {retaken[1]} or better in it."
    if len(links) < 2 or not case.stake:
        return ""
    if len(links) == 2:
        return sentence(f"{names([course])} opens {names(case.at.named(case.stake.held_up), most=3)}")
    shown = chain(links) if len(links) <= _MOST_LINKS else f"{chain(links[:3])} → … → {links[-1].label}"
    which = (
        "your longest chain"
        if case.starts_the_longest_chain
        else f"a chain of {counted(len(links), 'course')}"
    )
    return sentence(f"{names([course])} starts {which}: {shown}")


def _purpose(case: Case) -> str:
    """A predicate."""
    course, curriculum = case.course, case.at.curriculum
    seasons = seasons_of(curriculum, course)
    rare = f" and runs only in {seasons[0]}" * (len(seasons) == 1)
    if course.required:
        return f"is required{rare}"
    lists = counts_for(curriculum, course)
    return f"counts for {listing(lists)}{rare}" if lists else f"is a step to another course{rare}"


def _asked_for(case: Case) -> str:
    pins = (
        each
        for each in case.at.edits
        if isinstance(each, Demand) or (isinstance(each, PlaceCourse) and each.relation == "in")
    )
    pin = next((each for each in pins if case.course.action in each.actions), None)
    return f"You asked for {edits.phrase(case.at.curriculum, pin)}." if pin else ""


def _cost_of_waiting(case: Case) -> str:
    """Blank if there is none to speak of."""
    change = case.putting_off
    if change is None or change.old.final is None or change.new.final is None:
        return ""
    if change.new.final > change.old.final:
        return f"Putting it off moves graduation from {change.old.final} to {change.new.final}."
    term = max(change.old.final, change.old.target)
    now, later = change.before.odds.by(term), change.after.odds.by(term)
    if now - later < changes.NOTICEABLE:
        return ""
    what = f"chance of {finishing_by(term)}"
    return f"Putting it off lowers your {what} from {bare_chance(now, 'the ' + what)} to {bare_chance(later, 'the ' + what)}."


def _deadline(case: Case) -> str:
    if not case.stake:
        return ""
    if (last := case.stake.last_term) == case.term:
        return "Any later, and graduation is delayed."
    return f"The last term for it without delay is {last}."


def _urgency(case: Case) -> str:
    if asked := _asked_for(case):
        return asked
    cost = _cost_of_waiting(case)
    return (
        cost
        if "moves graduation" in cost
        else paragraph(
            cost, _deadline(case) if not cost or (case.stake and case.stake.last_term != case.term) else ""
        )
    )


def in_full(case: Case) -> str:
    course, at = case.course, case.at
    if not case.term:
        if at.student.has_passed(course.name):
            return f"You have already passed {course.label}."
        lists = listing(counts_for(at.curriculum, course))
        return f"{course.label} is not in the plan: " + (
            f"it counts for {lists}, which other courses meet." if lists else "no requirement needs it."
        )
    lead = f"{names([course])} {_purpose(case)}" + (f", and is planned for {case.term}" * (not case.is_now))
    waits = listing(conflicts.rules(at.curriculum, at.student, case.hindrances)) if not case.is_now else ""
    part = role(case).replace(names([course]), "It", 1)
    return paragraph(sentence(lead), f"It can't be taken now: {waits}." * bool(waits), part, _urgency(case))


def _in_brief(case: Case) -> str:
    return paragraph(
        role(case) or sentence(f"{names([case.course])} {_purpose(case)}"),
        _asked_for(case) or _cost_of_waiting(case) or _deadline(case),
    )


def _whole_term(found: Reasons) -> str:
    at, cases = found.at, found.cases
    if not cases:
        return changes.advice(at)
    if len(at.plan.terms) == 1:
        return (
            f"That is all that you have left: pass {names(at.coming)}, and you graduate in {at.plan.final}."
        )
    load = credits(next(each.credits for each in at.plan.terms if each.courses))
    pace = f"to {load}, on pace for {at.plan.final}."
    first = _in_brief(cases[0]) if not cases[0].course.slot else ""
    if not first:
        return f"No one course is urgent. These are all needed, and bring the term {pace}"
    second = role(cases[1]) if cases[1:] else ""
    texts = []
    for told in ((first, second), (first,)):
        rest = [case.course for case in cases[len([each for each in told if each]) :]]
        for others in (names(rest), "the rest"):
            texts.append(
                paragraph(
                    *told,
                    sentence(
                        f"{others} {'brings' if len(rest) == 1 and others != 'the rest' else 'bring'} the term {pace}"
                    )
                    if rest
                    else "",
                )
            )
    return next((text for text in texts if len(text.split()) <= _MOST_WORDS), first)


def reasons(found: Reasons, voice: Voice) -> Speech:
    at, cases = found.at, found.cases
    coded = next((case.course for case in cases if case.course.code and case.term), None)
    suggestions = [ask.MORE, f"what if I fail {coded.code}?" if coded else "", ask.PLAN]
    if not found.is_whole:
        return Speech(
            [in_full(case) for case in cases],
            suggestions,
            [layer("plan", lambda: [changes.timeline(at, voice)])],
        )

    def each_course() -> list[Block]:
        return [
            bullets(
                "Course by course:",
                (in_full(case) for case in {each.course.label: each for each in cases}.values()),
            )
        ]

    return Speech(
        [_whole_term(found)],
        suggestions,
        [layer("courses", each_course), layer("plan", lambda: [changes.timeline(at, voice)])],
    )


def proof(found: Reasons, voice: Voice) -> Speech:
    lead = "I can't prove that no plan is safer, as the chances are simulated. It does keep every rule that I know."
    speech = reasons(found, voice)
    return Speech([lead, *speech.blocks], speech.suggestions, speech.layers)


def hint(found: Reasons, voice: Voice) -> Speech:
    links = found.cases[0].chain if found.cases else []
    if len(links) < 2:
        return Speech(
            ["No course is holding others up, so aim for a full load of what you still need."], [ask.ADVICE]
        )
    return Speech(
        [f"Start with what other courses wait for. What has to come before {links[-1].label}?"], [ask.ADVICE]
    )


def timing(found: Timing, voice: Voice) -> Speech:
    at, cases = found.at, found.cases
    planned = [case for case in cases if case.term]
    if len(cases) > 1 and planned:
        order = sorted(planned, key=lambda case: case.term or at.student.term)
        rest = [case.course for case in cases if not case.term]
        return Speech(
            [
                paragraph(
                    f"The plan has {listing(f'{names([case.course])} in {case.term}' for case in order)}.",
                    f"It does not have {names(rest, most=6)}." * bool(rest),
                )
            ],
            [ask.PLAN],
        )
    case, earliest = cases[0], next(iter(found.earliest), None)
    soonest = (
        f"The earliest that you could take it is {earliest}." if earliest and earliest != case.term else ""
    )
    if not case.term:
        return Speech([paragraph(*map(in_full, cases), soonest)], [ask.PLAN])
    terms = [
        term
        for name, term in at.plan.term_of.items()
        if at.curriculum.courses[name].label == case.course.label
    ]
    if len(terms) > 1:
        return Speech(
            [f"The plan has {case.course.label} in {listing(map(str, sorted(set(terms))))}."], [ask.PLAN]
        )
    text = paragraph(
        sentence(f"{names([case.course])} is planned for {case.term}"),
        soonest,
        _asked_for(case) or _deadline(case),
    )
    move = (
        PlaceCourse((case.course.action,), dated(earliest), supposed=True) if earliest and soonest else None
    )
    return Speech([text], [f"why {case.course.label}?", asking(voice, move) if move else "", ask.PLAN])
