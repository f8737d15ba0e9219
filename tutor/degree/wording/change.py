"""When a student can expect to graduate, and what a change does to the plan."""

from collections.abc import Collection, Sequence

from tutor.degree.curriculum import Course
from tutor.degree.explain.change import Moved, Outlook, PlanChange, full_time, strained_gpa
from tutor.degree.planning.plan import PlannedTerm
from tutor.degree.standpoint import Standpoint
from tutor.degree.terms import Term
from tutor.degree.wording import edits
from tutor.degree.wording.phrases import (
    bare_chance,
    chance,
    credits,
    finishing_by,
    names,
    terms,
    titled,
    verb,
)
from tutor.language.blocks import Stop, Timeline
from tutor.language.grammar import listing, paragraph, sentence
from tutor.language.wording import figures
from tutor.language.wording.speech import Voice

DONE = "You have met every requirement, so there is nothing left to plan."
NOTICEABLE = 0.015  # a smaller difference between two simulated chances is noise
_MOST_MOVES = 5


def contents(at: Standpoint, planned: PlannedTerm) -> str:
    """A term's courses and load."""
    outside = {name: filler.course for name, filler in at.plan.filled if name in planned.courses}
    own = names(at.named(tuple(name for name in planned.courses if name not in outside)))
    return f"{', '.join(filter(None, [*outside.values(), own]))} ({credits(planned.credits)})"


def timeline(at: Standpoint, voice: Voice, planned: Sequence[PlannedTerm] = ()) -> Timeline:
    """Below the advanced level, courses have their titles."""
    outside = {name: filler.course for name, filler in at.plan.filled}

    def stop(each: PlannedTerm) -> Stop:
        own = at.named(tuple(name for name in each.courses if name not in outside))
        parts = [
            course.label if voice.level == "advanced" else titled(course) for course in own if course.code
        ]
        parts += [outside[name] for name in each.courses if name in outside]
        parts += [names(course for course in own if not course.code)]
        what = "; ".join(filter(None, parts)) or edits.AWAY.get(each.away, "nothing to take")
        return Stop(
            str(each.term), what, (credits(each.credits) + " abroad" * bool(each.away)) * bool(each.courses)
        )

    return Timeline(tuple(map(stop, planned or at.plan.terms)))


def advice(at: Standpoint, would: bool = False) -> str:
    """What to take in the coming term, with a summer before it, or after it if it is empty."""
    if not at.plan.terms:
        return DONE
    sentences = []
    for each in at.plan.terms:
        if each.courses:
            sentences.append(f"In {each.term}, {'you would ' * would}take {contents(at, each)}.")
            if each.term >= at.student.term:
                break
        elif each.term == at.student.term:
            away = f"You {'would ' * would}have {each.term} {edits.AWAY.get(each.away)}."
            sentences.append(away if each.away else f"Nothing that you need can be taken in {each.term}.")
    return paragraph(*sentences)


def swapped(change: PlanChange) -> tuple[list[Course], list[Course]]:
    """The courses that enter the coming term, and those that leave it."""
    now = change.after.student.term
    return [each.course for each in change.moves if each.new == now], [
        each.course for each in change.moves if each.old == now
    ]


def set_aside(change: PlanChange) -> str:
    aside = listing(edits.phrase(change.after.curriculum, edit) for edit in change.newly_set_aside)
    return f"I have set aside {aside}, which no longer fits." if aside else ""


def _chance_of(term: Term, value: float) -> str:
    return chance(value, f"the chance of {finishing_by(term)}, allowing for failed courses")


def expected(found: Outlook) -> str:
    """The graduation term and its chance."""
    if found.final is None:
        return ""
    passing = f"If you pass everything, you graduate in {found.final}"
    if found.final < found.target:
        odds = _chance_of(found.target, found.on_time)
        return (
            f"{passing}. Allowing for failed courses, the chance of {finishing_by(found.target)} is {odds}."
        )
    late = f", after your target of {found.target}" if found.is_late else ""
    odds = _chance_of(found.final, found.as_planned)
    return f"{passing}{late}. Allowing for failed courses, the chance of that is {odds}."


def shift(old: float, new: float, term: Term) -> str:
    """A predicate for a chance of finishing by a term."""
    what = f"the chance of {finishing_by(term)}"
    if abs(new - old) < NOTICEABLE:
        return f"stays {chance(new, what)}"
    return f"{'rises' if new > old else 'falls'} from {bare_chance(old, what)} to {bare_chance(new, what)}"


def outcome(change: PlanChange, would: bool = False) -> str:
    """The graduation term and its chance, against what they were."""
    old, new, you = change.old, change.new, "You would" if would else "You"
    if old.final is None or new.final is None:
        return expected(new)
    date = f"{you} still graduate in {new.final}"
    if new.final != old.final:
        date = f"{you if would else 'You now'} graduate in {new.final} instead of {old.final}"
    if new.is_late and new.final != old.final:
        odds = _chance_of(new.final, new.as_planned)
        return f"{date}, so not by your target of {new.target}. The chance of {finishing_by(new.final)} is {odds}."
    term = max(new.final, new.target)
    before, after = change.before.odds.by(term), change.after.odds.by(term)
    if old.final > term:
        return f"{date}. Allowing for failed courses, the chance of {finishing_by(term)} is {_chance_of(term, after)}."
    return f"{date}, and the chance of {finishing_by(term)} {shift(before, after, term)}."


def moved(moves: Sequence[Moved], most: int = _MOST_MOVES) -> str:
    """Past `most`, slots are left out and the rest are counted."""
    shown = (
        moves
        if len(moves) <= most
        else [move for move in moves if not move.course.slot][:most] or moves[:most]
    )
    groups: dict[tuple[bool, Term | None], list[Course]] = {}
    for move in shown:
        groups.setdefault((move.new is not None and move.old is None, move.new), []).append(move.course)
    clauses = []
    for (is_new, term), courses in groups.items():
        if term is None:
            clauses.append(f"{names(courses)} {verb(courses, 'leaves', 'leave')} the plan")
        elif is_new:
            clauses.append(f"{names(courses)} {verb(courses, 'comes', 'come')} in, in {term}")
        else:
            clauses.append(f"{names(courses)} {verb(courses, 'moves', 'move')} to {term}")
    rest = len(moves) - len(shown)
    clauses += [f"{rest} more {'moves' if rest == 1 else 'move'}"] * bool(rest)
    return sentence("; ".join(clauses))


def part_time(at: Standpoint, light: Sequence[PlannedTerm], voice: Voice) -> str:
    if not light:
        return ""
    which = f"{light[0].term} has {credits(light[0].credits)}, which is"
    if len(light) > 1:
        which = f"{terms(each.term for each in light)} are" if len(light) < 4 else f"{len(light)} terms are"
    harm = voice.once("full time", ": that can affect financial aid or a visa")
    return f"{which} under the usual full-time load of {full_time(at):g}{harm}."


def strain(at: Standpoint, voice: Voice) -> str:
    if (gpa := strained_gpa(at)) is None:
        return ""
    text = f"With a GPA of {figures.number(gpa, 3)}, that is a heavy term, and probation may limit your load."
    return voice.once("strain", f"{text} You can ask for a lighter one.")


def plan_change(
    change: PlanChange, voice: Voice, would: bool = False, said: Collection[str] = (), as_loads: bool = False
) -> list[str]:
    """Paragraphs on what a change costs and what it moves.

    `said` are the actions whose move has just been named. `as_loads` gives each term's load in place of moves.
    """
    after = change.after
    if not after.plan.terms:
        return [DONE]
    moves = [move for move in change.moves if move.course.action not in said]
    shows_term = change.alters_the_coming_term
    if shows_term:
        moves = [move for move in moves if move.new is None or move.new > after.student.term]
    loads = f"The loads {'would be' if would else 'are now'} {listing(f'{each.credits:g}' for each in after.plan.terms)} credits."
    is_same = not (change.moves or change.alters_the_coming_term)
    return [
        paragraph(outcome(change, would), set_aside(change)),
        paragraph(
            advice(after, would) if shows_term else "",
            "Nothing in the plan moves." if is_same else loads if as_loads else moved(moves),
            part_time(after, change.newly_part_time, voice),
        ),
    ]
