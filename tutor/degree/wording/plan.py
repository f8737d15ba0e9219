"""The advice, the plan term by term, and the chances of graduating and of passing."""

import math

from tutor.degree.explain.change import full_time, outlook, part_time_terms
from tutor.degree.explain.prospects import Graduating, Passing, PlanShown, TermsShown, risks_at
from tutor.degree.planning.ability import ability_of
from tutor.degree.planning.plan import PlannedTerm
from tutor.degree.requests.plan import FinishBy, ReshapePlan
from tutor.degree.standpoint import Standpoint
from tutor.degree.student import dated
from tutor.degree.wording import change as changes
from tutor.degree.wording import choices, edits, risks
from tutor.degree.wording.phrases import (
    asking,
    bare_chance,
    chance,
    credits,
    finishing_by,
    names,
    terms,
    titled,
)
from tutor.language.blocks import Block, Table
from tutor.language.grammar import listing, paragraph, sentence
from tutor.language.wording import figures
from tutor.language.wording import suggestions as ask
from tutor.language.wording.layers import layer
from tutor.language.wording.speech import Speech, Voice

_NEARLY_ALL = 0.9
_GRADUATION = "when will I graduate?"


def opening(at: Standpoint, voice: Voice) -> Speech:
    done, left = at.earned.total_credits, at.assignment.credits_left
    now = f"Term {at.student.number} is next, with {done:g} of {credits(done + left)} done."
    first = recommendation(at, voice)
    about = paragraph(sentence(at.curriculum.title), at.curriculum.about)
    return Speech(
        [paragraph(about, now * bool(at.plan.terms)), *first.blocks, risks.assumed_rates(at, voice)],
        first.suggestions,
    )


def recommendation(at: Standpoint, voice: Voice) -> Speech:
    if not at.plan.terms:
        return Speech([changes.DONE])
    light = [each for each in part_time_terms(at) if each.term == at.student.term]
    return Speech(
        [
            paragraph(changes.advice(at), changes.strain(at, voice), changes.part_time(at, light, voice)),
            changes.expected(outlook(at)),
        ],
        [ask.WHY, ask.PLAN, ask.MATTERS],
        [
            layer("term", lambda: [_table(at, at.plan.terms[0])]),
            layer("plan", lambda: [changes.timeline(at, voice)]),
        ],
    )


def plan(found: PlanShown, voice: Voice) -> Speech:
    at = found.at
    if not at.plan.terms:
        return Speech([changes.DONE])
    heading = "The fastest plan within your limits" if found.is_fastest else "The plan"
    heading += f" if you {choices.doing(found.choice)} now" if found.choice else ""
    aside = listing(edits.phrase(at.curriculum, each) for each in at.set_aside)
    closing = paragraph(
        changes.expected(outlook(at)),
        changes.part_time(at, part_time_terms(at), voice),
        f"I have set aside {aside}, which no longer fits." * bool(aside),
        risks.assumed_rates(at, voice),
    )
    return Speech(
        [f"{heading}:", changes.timeline(at, voice), closing],
        [ask.MATTERS, asking(voice, ReshapePlan("safer", supposed=True)), ask.WHY],
        [layer("risks", lambda: risks.ranking(at, risks_at(at)))],
        ["plan"],
    )


def _table(at: Standpoint, planned: PlannedTerm) -> Table:
    outside = {name: filler.course for name, filler in at.plan.filled}
    rows = (
        (outside.get(each.name) or titled(each), f"{each.credits / each.span:g}")
        for each in at.named(planned.courses)
    )
    return Table(("course", "credits"), tuple(rows))


def _weight(at: Standpoint, planned: PlannedTerm) -> str:
    usual = at.curriculum.usual_load
    if not planned.number or planned.away:
        return ""
    if planned.credits < full_time(at):
        return f", under the usual full-time load of {full_time(at):g}"
    gap = planned.credits - usual
    return (
        ", which is a usual load"
        if abs(gap) <= 1
        else f", {'more' if gap > 0 else 'less'} than the usual {round(usual):g}"
    )


def terms_shown(found: TermsShown, voice: Voice) -> Speech:
    at, planned = found.at, found.planned
    if not planned:
        return Speech([_unplanned(found)], [ask.PLAN])
    if planned[1:]:
        heading = f"{terms(each.term for each in planned)} have {credits(sum(each.credits for each in planned))} in all:"
        return Speech([heading, changes.timeline(at, voice, planned)], [ask.PLAN, _GRADUATION])
    (only,) = planned
    name = f"{only.term}{f' (term {only.number})' * bool(only.number)}"
    if not only.courses:
        return Speech(
            [f"You have {name} {edits.AWAY[only.away]}." if only.away else f"Nothing is planned for {name}."],
            [ask.PLAN],
        )
    is_coming = only.term == at.student.term
    return Speech(
        [
            f"{name} has {credits(only.credits)}{f' {only.away}' * bool(only.away)}{_weight(at, only)}:",
            _table(at, only),
            changes.strain(at, voice) if is_coming else "",
        ],
        [
            ask.WHY * is_coming,
            asking(voice, ReshapePlan("lighter", dated(only.term), supposed=True)),
            ask.PLAN,
        ],
    )


def _unplanned(found: TermsShown) -> str:
    at, asked = found.at, found.asked
    if not at.plan.terms:
        return changes.DONE
    if asked and asked[-1] < at.student.term:
        taken = listing(
            f"{each.course} ({each.result})" for each in at.student.attempts if each.term in asked
        )
        return (
            f"In {terms(asked)} you took {taken}."
            if taken
            else f"The plan starts in {at.student.term}, and I have no record of {terms(asked)}."
        )
    if asked and asked[0].season == "summer":
        return f"Nothing is planned for {asked[0] if len(asked) == 1 else 'the summers'}. You can ask me to use summers."
    return f"Nothing is planned for {terms(asked, 2) or 'then'}: the plan ends in {at.plan.final}."


def graduating(found: Graduating, voice: Voice) -> Speech:
    at, by, final = found.at, found.by, found.at.plan.final
    if final is None:
        return Speech([changes.DONE])
    premise = f"Suppose you {choices.doing(found.choice)} in {at.student.term}." if found.choice else ""
    if by is not None and by < final:
        return _too_soon(found, premise, voice)
    term = by or max(final, at.plan.target)
    value = at.odds.by(term)
    if found.is_of_missing:
        text = f"The chance of not {finishing_by(term)} is {chance(1 - value)}. If you pass everything, you graduate in {final}."
    elif by is None:
        text = changes.expected(outlook(at))
    else:
        odds = chance(value, f"the chance of {finishing_by(by)}")
        text = f"Yes, if you pass everything: the plan ends in {final}. Allowing for failed courses, the chance of {finishing_by(by)} is {odds}"
        text += ", if you stay enrolled." if by > final else "."
    likely = at.odds.likely(_NEARLY_ALL)
    later = (
        f"By {likely} it is {chance(at.odds.by(likely), f'the chance of {finishing_by(likely)}')}, if you stay enrolled."
        if likely and likely > term and not found.is_of_missing
        else ""
    )
    leaving = (
        voice.once(
            "leaving", "Nobody drops out in this model, so a university's own graduation rate is lower."
        )
        if value >= _NEARLY_ALL and term > final
        else ""
    )
    return Speech(
        [paragraph(premise, text, later, leaving, risks.assumed_rates(at, voice))],
        [ask.MATTERS, asking(voice, ReshapePlan("safer", supposed=True)), ask.PLAN],
        [layer("by term", lambda: _by_term(at)), layer("risks", lambda: risks.ranking(at, risks_at(at)))],
    )


def _too_soon(found: Graduating, premise: str, voice: Voice) -> Speech:
    at, by = found.at, found.by
    assert by is not None
    ends = f"Not on this plan, which ends in {at.plan.final}."
    if found.load is None:
        return Speech(
            [
                paragraph(
                    premise,
                    f"No: the plan ends in {at.plan.final}, and no load would get you through by {by}.",
                )
            ],
            [asking(voice, FinishBy(supposed=True)), ask.PLAN],
        )
    over = f", over your limit of {at.student.credit_cap:g}" * (found.load > at.student.credit_cap)
    takes = f"{sentence(finishing_by(by))[:-1]} would take up to {credits(found.load)} a term{over}."
    return Speech(
        [paragraph(premise, ends, takes)], [asking(voice, FinishBy(dated(by), supposed=True)), ask.PLAN]
    )


def _by_term(at: Standpoint) -> list[Block]:
    last = at.odds.likely(0.99)
    rows = tuple(
        (str(term), bare_chance(value))
        for term, value in at.odds.by_term
        if value > 0 and (last is None or term <= last)
    )
    return ["The chance of having graduated, if you stay enrolled:", Table(("by", "chance"), rows[:8])]


def joint_chance(found: Passing) -> float:
    passing = math.prod(found.chances)
    return 1 - passing if found.is_of_failing else passing


def passing(found: Passing, voice: Voice) -> Speech:
    at, courses, value = found.at, found.courses, joint_chance(found)
    gpa = ability_of(at.curriculum, at.student).gpa
    verb = (
        f"getting {'less than ' * found.is_of_failing}a {found.grade}{' or better' * (not found.is_of_failing)} in"
        if found.grade
        else "not passing"
        if found.is_of_failing
        else "passing"
    )
    what = f"{verb} {'all of ' * bool(courses[1:])}{names(courses)}"
    if all(
        at.student.has_passed(each.name) and each.name not in (*at.plan.term_of, *at.earned.in_progress)
        for each in courses
    ):
        return Speech([f"You have already passed {names(courses)}."])
    basis, only = "", courses[0]
    if not courses[1:] and only.rates:
        average = figures.percent(round(only.rates.of(found.grade), 2))
        basis = (
            f"Of all students, {average} do{' pass' * found.is_of_failing}."
            if only.observed
            else f"I have no grades for it, so I assume {average} for an average student."
        )
        basis = basis if gpa is not None or not only.observed else "That is the average over all students."
    own = (
        f"I allow for your grades so far, which average {figures.number(gpa, 3)} over every attempt."
        if gpa is not None
        else ""
    )
    fails = sum(
        not each.earns_credit(at.curriculum.passing_grade) for each in at.earned.tries.get(only.name, ())
    )
    tried = (
        "I don't know why it went wrong before, so treat that as hopeful unless something has changed."
        if fails and not courses[1:]
        else ""
    )
    table = Table(
        ("course", "chance of passing"),
        tuple((titled(each), bare_chance(p)) for each, p in zip(courses, found.chances, strict=True)),
    )
    return Speech(
        [
            paragraph(
                f"Your chance of {what} is {chance(value, f'the chance of {what}')}.", basis, own, tried
            ),
            table if courses[1:] else "",
        ],
        [f"what if I fail {only.code}?" * bool(only.code), ask.MATTERS, ask.SURE],
    )


def likelihood(found: Graduating | Passing, voice: Voice) -> Speech:
    return graduating(found, voice) if isinstance(found, Graduating) else passing(found, voice)
