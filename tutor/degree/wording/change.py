"""When a student can expect to graduate, and what a change does to the plan."""

from collections.abc import Collection, Sequence

from tutor.degree.curriculum import Course
from tutor.degree.explain.change import Moved, Outlook, PlanChange, full_time, strained_gpa
from tutor.degree.planning.plan import PlannedTerm
from tutor.degree.standpoint import Standpoint
from tutor.degree.terms import Term
from tutor.degree.wording import edits
from tutor.degree.wording.phrases import bare_chance, chance, credits, finishing_by, names, terms, verb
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


def advice(at: Standpoint, would: bool = False) -> str:
    """What to take in the coming term, and after it if that is empty."""
    if not at.plan.terms:
        return DONE
    first = next(each for each in at.plan.terms if each.courses)
    take = f"In {first.term}, {'you would ' * would}take {contents(at, first)}."
    if first.term <= at.student.term:
        return take
    reason = next((each.away for each in at.plan.terms if each.term == at.student.term), "")
    gap = f"You have {at.student.term} {edits.AWAY[reason]}." if reason else ""
    return paragraph(gap or f"There is nothing for you to take in {at.student.term}.", take)


def _chance_of(found: Outlook, term: Term, value: float) -> str:
    return chance(value, f"the chance of {finishing_by(term)}, allowing for failed courses")


def expected(found: Outlook) -> str:
    """The graduation term and its chance."""
    if found.final is None:
        return ""
    passing = f"If you pass everything, you graduate in {found.final}"
    if found.final < found.target:
        odds = _chance_of(found, found.target, found.on_time)
        return (
            f"{passing}. Allowing for failed courses, the chance of {finishing_by(found.target)} is {odds}."
        )
    late = f", after your target of {found.target}" if found.is_late else ""
    odds = _chance_of(found, found.final, found.as_planned)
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
        odds = _chance_of(new, new.final, new.as_planned)
        return f"{date}, so not by your target of {new.target}. The chance of {finishing_by(new.final)} is {odds}."
    term = max(new.final, new.target)
    before, after = change.before.odds.by(term), change.after.odds.by(term)
    if old.final > term:
        return f"{date}. Allowing for failed courses, the chance of {finishing_by(term)} is {_chance_of(new, term, after)}."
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
    change: PlanChange, voice: Voice, would: bool = False, said: Collection[str] = ()
) -> list[str]:
    """Paragraphs on what moved and what it costs. `said` are the actions whose move the user has just named."""
    after = change.after
    if not after.plan.terms:
        return [DONE]
    moves = [move for move in change.moves if move.course.action not in said]
    aside = listing(edits.phrase(after.curriculum, edit) for edit in change.newly_set_aside)
    is_later = after.student.term != change.before.student.term
    if change.alters_the_coming_term:  # it is shown whole
        moves = [move for move in moves if move.new != after.student.term]
    return [
        paragraph(
            outcome(change, would), f"I have set aside {aside}, which no longer fits." if aside else ""
        ),
        paragraph(
            advice(after, would) if change.alters_the_coming_term else "",
            "" if is_later and not moves else moved(moves),
            "" if change.moves or change.alters_the_coming_term else "Nothing in the plan moves.",
            part_time(after, change.newly_part_time, voice),
        ),
    ]
