"""Other choices for the coming term, set against the advice."""

from tutor.degree.explain.change import PlanChange
from tutor.degree.explain.query import counts_for
from tutor.degree.explain.reasons import Case, Choices, Weighed
from tutor.degree.explain.term_choices import Alternative, TermChoice
from tutor.degree.planning.plan import Conflict
from tutor.degree.requests.plan import PlaceCourse
from tutor.degree.standpoint import Standpoint
from tutor.degree.student import dated
from tutor.degree.wording import change as changes
from tutor.degree.wording import conflicts, why
from tutor.degree.wording.phrases import asking, bare_chance, credits, finishing_by, names, titled
from tutor.language.blocks import Table
from tutor.language.grammar import counted, listing, lowered, paragraph
from tutor.language.wording import figures
from tutor.language.wording import suggestions as ask
from tutor.language.wording.layers import layer
from tutor.language.wording.speech import Speech, Voice


def doing(choice: TermChoice) -> str:
    """A verb phrase."""
    if choice.only and not choice.taking:
        return "take nothing"
    left_out = {each.label: each for each in choice.without}.values()
    taken = [
        f"{'only ' * choice.only}{names(choice.taking)}" * bool(choice.taking),
        f"one of {names(choice.one_of, most=3)}" * bool(choice.one_of),
        counted(choice.size, "course") if choice.size else "",
    ]
    if not any(taken):
        return f"leave out {names(left_out)}"
    return f"take {listing(filter(None, taken))}" + f" and not {names(left_out)}" * bool(left_out)


def refused(at: Standpoint, choice: TermChoice, conflict: Conflict) -> str:
    causes = conflicts.causes(at.curriculum, at.student, conflict, choice.edits(at))
    return f"You can't {doing(choice)} in {at.student.term}: {causes}."


def weighed(found: Weighed, voice: Voice) -> Speech:
    at, (first, *others) = found.at, found.alternatives
    if others:
        return _rivals(found)
    if isinstance(first.result, Conflict):
        planned = {at.plan.term_of.get(each.name) for each in first.choice.taking}
        later = f"The earliest is {found.earliest}" if found.earliest else ""
        if later and len(planned) == 1 and (term := planned.pop()):
            later += ", as planned" if term == found.earliest else f", and the plan has it in {term}"
        return Speech(
            [paragraph(refused(at, first.choice, first.result), f"{later}." * bool(later))],
            [ask.WHY, ask.PLAN],
        )
    change = first.result
    if first.choice.is_met(at):
        return Speech([paragraph("That is my advice.", changes.advice(at))], [ask.WHY, ask.PLAN])
    put_off = [
        each for each in at.coming if each.label not in {course.label for course in change.after.coming}
    ]
    is_worse = _is_worse(change)
    cause = next(filter(None, (why.role(Case(at, each)) for each in put_off)), "") if is_worse else ""
    spare = [
        each
        for each in first.choice.taking
        if each.name not in at.plan.term_of and not counts_for(at.curriculum, each)
    ]
    verdict = "You can, but it costs you." if is_worse else "You can."
    blocks = changes.plan_change(change, voice, would=True)
    blocks[0] = paragraph(
        verdict,
        f"You don't need {names(spare)}." * bool(spare),
        f"If you {doing(first.choice)} in {at.student.term}, {lowered(blocks[0])}",
        cause,
    )
    edits = first.choice.edits(at)
    return Speech(
        blocks,
        [
            asking(voice, edits[0]) if len(edits) == 1 and isinstance(edits[0], PlaceCourse) else "",
            ask.MORE,
            ask.WHY,
        ],
        [layer(f"plan with {first.choice.edits(at)}", lambda: [changes.timeline(change.after, voice)])],
    )


def _is_worse(change: PlanChange) -> bool:
    old, new = change.old, change.new
    if old.final is None or new.final is None or old.final != new.final:
        return bool(old.final and new.final and new.final > old.final)
    term = max(new.final, new.target)
    return change.before.odds.by(term) - change.after.odds.by(term) >= changes.NOTICEABLE


def _rivals(found: Weighed) -> Speech:
    at = found.at
    possible = [(each, each.result) for each in found.alternatives if isinstance(each.result, PlanChange)]
    blocked = [
        refused(at, TermChoice(each.choice.taking, only=each.choice.only), each.result)
        for each in found.alternatives
        if isinstance(each.result, Conflict)
    ]
    if not possible:
        courses = [course for each in found.alternatives for course in each.choice.taking]
        rows = tuple(
            (
                titled(each),
                str(
                    at.plan.term_of.get(each.name) or ("passed" if at.student.has_passed(each.name) else "no")
                ),
                listing(counts_for(at.curriculum, each)) or "required" * each.required,
                figures.percent(each.pass_rate) if each.observed and each.pass_rate else "",
            )
            for each in courses
        )
        return Speech(
            [
                paragraph("Neither for now.", *blocked),
                Table(("course", "planned", "counts for", "pass rate"), rows),
            ],
            [ask.PLAN],
        )

    def merit(pair: tuple[Alternative, PlanChange]) -> tuple[object, ...]:
        return pair[1].new.final, -pair[1].new.as_planned

    possible.sort(key=merit)
    (best, change), *rest = possible
    lead = f"It is better to {doing(best.choice)}."
    if (
        rest
        and rest[0][1].new.final == change.new.final
        and change.new.as_planned - rest[0][1].new.as_planned < changes.NOTICEABLE
    ):
        lead = "It makes little difference, so take the one that you prefer."
    both = TermChoice(tuple(course for each in found.alternatives for course in each.choice.taking))
    advised = (
        "My advice is to take both."
        if all(each.choice.taking for each in found.alternatives) and both.is_met(at)
        else ""
    )
    outcomes = (
        f"If you {doing(each.choice)}, {lowered(changes.outcome(result, would=True))}"
        for each, result in possible
    )
    return Speech([paragraph(advised, *blocked, lead * bool(rest), *outcomes)], [ask.WHY, ask.PLAN])


def options(found: Choices, voice: Voice) -> Speech:
    at, term = found.at, found.at.student.term
    by = max(at.plan.final or term, at.plan.target)
    others = (
        f"Also open to you: {names(found.also_open, most=15)}."
        if found.also_open
        else "Nothing else that you need is open to you."
    )
    if not found.others:
        return Speech([paragraph(changes.advice(at), others)], [ask.WHY, ask.PLAN])
    rows = [
        ("1. my advice", at),
        *((f"{number}. {_difference(each)}", each.after) for number, each in enumerate(found.others, 2)),
    ]
    table = Table(
        (f"in {term}", "load", "graduation", f"by {by}"),
        tuple(
            (
                label,
                credits(sum(each.credits for each in it.plan.terms if each.term == term)),
                str(it.plan.final),
                bare_chance(it.odds.by(by), f"the chance of {finishing_by(by)}"),
            )
            for label, it in rows
        ),
    )
    first = next((each for each in found.also_open if each.code), None)
    return Speech(
        [paragraph(changes.advice(at), "The nearest other choices:"), table, others],
        [
            ask.WHY,
            asking(voice, PlaceCourse((first.action,), dated(term), supposed=True)) if first else "",
            ask.PLAN,
        ],
    )


def _difference(change: PlanChange) -> str:
    added, dropped = changes.swapped(change)
    if added and dropped:
        return f"{names(added)} instead of {names(dropped)}"
    return f"also {names(added)}" if added else f"without {names(dropped)}"
