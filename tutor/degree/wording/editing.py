"""An edit that was made or can't be, the edits in force, and plans side by side."""

from collections.abc import Callable

from tutor.degree.amendments import Amendment
from tutor.degree.explain.change import PlanChange, outlook
from tutor.degree.explain.editing import (
    PRESENT,
    UNEDITED,
    AnyEdit,
    Compared,
    Edited,
    EditsHeld,
    Impossible,
    Saved,
    TermsAway,
)
from tutor.degree.planning.edits import Asked, Liking
from tutor.degree.requests.parts import ANY_TIME
from tutor.degree.requests.plan import (
    ComparePlans,
    FillElective,
    FinishBy,
    LoadLimit,
    PlaceCourse,
    ReshapePlan,
    TermAway,
    UseSummers,
)
from tutor.degree.standpoint import Standpoint
from tutor.degree.student import dated
from tutor.degree.terms import Term
from tutor.degree.wording import change as changes
from tutor.degree.wording import conflicts, edits, requirements
from tutor.degree.wording.phrases import asking, bare_chance, credits, names
from tutor.language.blocks import Block, Table
from tutor.language.grammar import bullets, listing, lowered, paragraph, sentence
from tutor.language.wording import standing
from tutor.language.wording import suggestions as ask
from tutor.language.wording.layers import layer
from tutor.language.wording.speech import Speech, Voice

_LIST = "list my preferences"


def _phrases(at: Standpoint, found: tuple[AnyEdit, ...]) -> str:
    return listing((edits.phrase(at.curriculum, each) for each in found), most=6)


def edited(found: Edited | Impossible, voice: Voice) -> Speech:
    if isinstance(found, Impossible):
        return _impossible(found)
    change, at, would = found.change, found.change.after, found.is_supposed
    added, dropped = _phrases(at, found.added), _phrases(at, found.dropped)
    if not found.is_new:
        return Speech(
            [paragraph(f"The plan already has {added or 'that'}.", changes.expected(change.new))],
            [ask.PLAN, _LIST],
        )
    pinned = [
        action
        for each in found.added
        if isinstance(each, PlaceCourse) and each.relation == "in" and each.when.year and each.when.season
        for action in each.actions
    ]
    is_reshaping = any(_reshapes(each) for each in found.added)
    first, *rest = changes.plan_change(change, voice, would, pinned, as_loads=is_reshaping)
    lead = paragraph(
        f"I have dropped {dropped}." * bool(dropped), f"I now plan with {added}." * bool(added), first
    )
    notes = (_note(change, each, voice) for each in found.added)
    return Speech(
        [
            f"With {added}, {lowered(first)}" if would else lead,
            paragraph(*rest, *notes),
            standing.entering(voice) if would else "",
        ],
        [
            ask.PLAN,
            *(asking(voice, each) for each in found.added if would and isinstance(each, Asked | Amendment)),
            ask.UNDO,
            _LIST,
        ],
        [layer("plan", lambda: [changes.timeline(at, voice)])],
    )


def _reshapes(edit: AnyEdit) -> bool:
    is_general = isinstance(edit, LoadLimit | ReshapePlan) and edit.when == ANY_TIME
    return is_general or isinstance(edit, FinishBy)


def _note(change: PlanChange, edit: AnyEdit, voice: Voice) -> str:
    at = change.after
    summers = [each for each in at.plan.terms if each.number is None]
    if isinstance(edit, UseSummers) and edit.allowed and not summers:
        return "The plan gains nothing from a summer. You can still put a course in one."
    unsure = [
        course
        for each in summers
        for course in at.named(each.courses)
        if course.code and course.in_summer is None and not course.summer
    ]
    if unsure and isinstance(edit, UseSummers | PlaceCourse | LoadLimit | FinishBy):
        return voice.once(
            "summers",
            f"Check that {names(unsure, most=4)} can be taken in summer: the catalogue does not say.",
        )
    if isinstance(edit, TermAway) and edit.reason == "abroad":
        abroad = (
            f"{changes.contents(at, each)} in {each.term}"
            for each in at.plan.terms
            if each.away == "abroad" and each.courses
        )
        return f"Abroad I plan only electives: {listing(abroad) or 'you have none left for then'}."
    if isinstance(edit, FillElective):
        slot = next((name for name, each in at.plan.filled if each == edit), "")
        where = (
            f"It takes the place of {names(at.named((slot,)))} in {at.plan.term_of[slot]}. "
            if slot in at.plan.term_of
            else ""
        )
        return f"{where}I don't know its prerequisites or when it runs, so check with {requirements.contact(at)}."
    if (
        isinstance(edit, LoadLimit)
        and edit.unit == "credits"
        and max(each.credits for each in at.plan.terms) > at.curriculum.max_load
    ):
        return voice.once(
            "overload", f"More than {credits(at.curriculum.max_load)} in a term may need permission."
        )
    if isinstance(edit, Liking) and edit.amount > 0:
        liked = (
            f"{each.label} in {at.plan.term_of[each.name]}"
            for each in at.courses(edit.actions)
            if each.name in at.plan.term_of
        )
        return f"The plan has {listing(liked, most=5) or 'no room for that; you can still put a course in a term'}."
    return ""


def _impossible(found: Impossible) -> Speech:
    at = found.at
    causes = conflicts.causes(at.curriculum, at.student, found.conflict, found.edits)
    refusal = f"I can't plan with {_phrases(at, found.edits)}: {causes}."
    if not found.change:
        return Speech(
            [paragraph(refusal, "I have changed nothing." * (not found.is_supposed))],
            [ask.PLAN, _LIST * bool(found.conflict.edits[1:])],
        )
    is_by_load = found.nearest[-1] in found.edits
    load = found.nearest[0]
    nearest = f"The nearest that works is {_phrases(at, found.nearest)}."
    if is_by_load and isinstance(load, LoadLimit):
        nearest = f"It would take up to {credits(load.amount)} a term{', which may need permission' * (load.amount > at.curriculum.max_load)}."
    question = "Shall I suppose that?" if found.is_supposed else "Shall I plan that?"
    can_offer = all(isinstance(each, Asked) for each in found.nearest)
    return Speech(
        [refusal, paragraph(nearest, changes.outcome(found.change, would=True), question * can_offer)],
        ["yes" * can_offer, ask.PLAN],
    )


def held(found: EditsHeld, voice: Voice) -> Speech:
    at = found.at
    saved = f"Saved plans: {listing(found.plans)}." if found.plans else ""
    if not found.edits:
        invitation = (
            "You can move a course, limit a term's load, take a term away, or favour or rule out an elective."
        )
        return Speech([paragraph("You have no preferences or edits yet.", invitation, saved)], [ask.PLAN])
    items = (
        edits.phrase(at.curriculum, each) + " (set aside: it no longer fits)" * (each in at.set_aside)
        for each in found.edits
    )
    return Speech(
        [bullets("In this supposition I plan with:" if voice.supposing else "I plan with:", items), saved],
        ["drop my preferences", ask.UNDO, ask.PLAN],
    )


def terms_away(found: TermsAway, voice: Voice) -> Speech:
    at, (best, change) = found.at, found.options[0]
    by = max(change.new.final or best, change.new.target)
    is_abroad = found.reason == "abroad"
    rows = (
        (
            str(term),
            str(each.new.final),
            bare_chance(each.after.odds.by(by)),
            f"{sum(t.credits for t in each.after.plan.terms if t.term == term):g}",
        )
        for term, each in sorted(found.options, key=lambda pair: pair[0])
    )
    table = Table(
        (f"term {edits.AWAY[found.reason]}", "graduation", f"chance by {by}", "credits there")[
            : 3 + is_abroad
        ],
        tuple(row[: 3 + is_abroad] for row in rows),
    )
    edit = TermAway(dated(best), found.reason)
    return Speech(
        [
            paragraph(
                f"{best} is the best term to be {edits.AWAY[found.reason].replace('off', 'away')}.",
                changes.outcome(change, would=True),
            ),
            table if found.options[1:] else "",
            "Shall I plan that?" * found.is_offered,
        ],
        [asking(voice, edit), ask.PLAN],
    )


def saved(found: Saved, voice: Voice) -> Speech:
    text = paragraph(
        f"I have saved this plan as “{found.name}”{', in place of the old one' * found.replaces}.",
        "It keeps your edits, but not the results that we supposed." * found.leaves_out_results,
    )
    return Speech([text], [asking(voice, ComparePlans()), ask.PLAN])


def compared(found: Compared, voice: Voice) -> Speech:
    labels = {
        PRESENT: "this supposition" if voice.supposing else "the present plan",
        UNEDITED: "with no edits",
    }
    plans = [(labels.get(name, f"“{name}”"), at, held) for name, at, held in found.plans]
    by = max(max(at.plan.final or at.plan.target, at.plan.target) for _, at, _ in plans)
    target = min(at.plan.target for _, at, _ in plans)
    dates = sorted({each.term for _, at, _ in plans for each in at.plan.terms})

    def row(heading: str, cell: Callable[[Standpoint], str]) -> tuple[str, ...]:
        return (heading, *(cell(at) for _, at, _ in plans))

    def load(at: Standpoint, term: Term, is_full: bool) -> str:
        planned = next((each for each in at.plan.terms if each.term == term), None)
        if not planned or not planned.courses:
            return edits.AWAY.get(planned.away, "none") if planned else ""
        return (
            changes.contents(at, planned)
            if is_full
            else credits(planned.credits) + " abroad" * bool(planned.away)
        )

    def table(is_full: bool) -> list[Block]:
        rows = [row(str(term), lambda at, term=term: load(at, term, is_full)) for term in dates]
        summary = [
            row("graduation", lambda at: str(outlook(at).final or "done")),
            *(
                row(
                    f"chance by {term}",
                    lambda at, term=term: (
                        bare_chance(at.odds.by(term))
                        if not at.plan.final or at.plan.final <= term
                        else "none"
                    ),
                )
                for term in sorted({target, by})
            ),
        ]
        return [Table(("", *(label for label, _, _ in plans)), tuple(rows if is_full else [*summary, *rows]))]

    unknown = listing((f"“{name}”" for name in found.unknown), "or")
    differences = (sentence(f"{label} has {_phrases(at, held)}") for label, at, held in plans if held)
    return Speech(
        [
            paragraph(
                f"I have no plan called {unknown}, so here are those that I have." * bool(unknown),
                *differences,
            ),
            *table(False),
        ],
        [ask.MORE, ask.PLAN],
        [layer("courses side by side", lambda: table(True))],
    )
