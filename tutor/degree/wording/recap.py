"""What the last change did, what has been decided, what the degree asks for, and how it is planned."""

from tutor.degree.curriculum import total_credits
from tutor.degree.explain.change import PlanChange, outlook
from tutor.degree.explain.editing import Summary
from tutor.degree.standpoint import Standpoint
from tutor.degree.wording import change as changes
from tutor.degree.wording import edits, requirements
from tutor.degree.wording.phrases import credits, names
from tutor.language.grammar import bullets, counted, listing, lowered, paragraph, sentence
from tutor.language.wording import suggestions as ask
from tutor.language.wording.speech import Speech, Voice

_SHEET = "write the plan to a sheet"


def reviewed(change: PlanChange, voice: Voice) -> Speech:
    first, *rest = changes.plan_change(change, voice)
    return Speech([f"After the last change, {lowered(first)}", *rest], [ask.PLAN, ask.UNDO])


def summary(found: Summary, voice: Voice) -> Speech:
    at, courses = found.held.at, found.held.at.curriculum.courses
    results = (
        f"{courses[each.course].label if each.course in courses else each.course} ({each.result})"
        for each in found.results
    )
    items = [
        f"On your record: {listing(results, most=12)}" * bool(found.results),
        f"I plan with {listing(edits.phrase(at.curriculum, each) for each in found.held.edits)}"
        * bool(found.held.edits),
        f"Saved plans: {listing(found.held.plans)}" * bool(found.held.plans),
    ]
    done = bullets("So far:", filter(None, items)) if any(items) else "We have changed nothing so far."
    supposed = f"We are only supposing {found.supposing}, so that is left out." * bool(found.supposing)
    return Speech(
        [done, paragraph(changes.advice(at), changes.expected(outlook(at)), supposed)], [_SHEET, ask.PLAN]
    )


def about(at: Standpoint, voice: Voice) -> Speech:
    curriculum = at.curriculum
    required = [each for each in curriculum.courses.values() if each.required and not each.slot]
    slots = [each for each in curriculum.courses.values() if each.required and each.slot]
    items = [
        f"{counted(len(required), 'required course')} ({credits(total_credits(required))})" * bool(required),
        *(requirements.need(at, each.label) for each in curriculum.requirements),
        f"{names(slots, most=8)} ({credits(total_credits(slots))})" * bool(slots),
    ]
    limits = f"On time means within {counted(at.student.target, 'term')}, at up to {credits(at.student.credit_cap)} a term."
    lead = paragraph(sentence(curriculum.title), curriculum.about, "It takes:")
    return Speech([bullets(lead, filter(None, items)), limits], [ask.PLAN, ask.STATE, ask.HELP])


def method(at: Standpoint, voice: Voice) -> Speech:
    text = (
        "I search for a timetable that keeps every rule of the catalogue and every edit of yours, ends by your "
        "target if it can, and keeps the loads even. Then I simulate many students who follow it, fail some "
        "courses by chance and plan again. The chance that I give is the share of them who finish in time."
    )
    return Speech([text], [ask.SURE, ask.WHY, ask.PLAN])
