"""When a student can expect to graduate, and what a course has to do with it."""

import math

from tutor.degree.audit import audit, curriculum_of, has_passed, setting
from tutor.degree.curriculum import Course
from tutor.degree.graduation import Graduation, delay, gain_in_chance
from tutor.degree.wording.courses import credits, names, opens
from tutor.language.grammar import amount, counted, listing, paragraph, span
from tutor.language.wording import figures
from tutor.language.words import Words
from tutor.model.variables import State

_HEAVY = "do not allow for a heavy load, which is riskier than it looks here"


def rates_caveat(words: Words) -> str:
    courses = curriculum_of(words.domain).courses.values()
    rates = {course.pass_rate for course in courses if course.pass_rate is not None}
    if any(course.observed for course in courses) or not rates:
        return f"Pass rates are course averages: they {_HEAVY}."
    assumed = f"that {figures.percent(*rates)} pass each course" if len(rates) == 1 else "the pass rates"
    return f"With no grade data, I assume {assumed}. I {_HEAVY}."


def on_time(words: Words, state: State) -> str:
    target = setting(words.domain, state, "target")
    return f"finishing by {words.step} {target}" if target else "finishing on time"


def _chances(*outlooks: Graduation) -> list[str]:
    write = figures.estimated_percents if any(each.runs for each in outlooks) else figures.percents
    return write(*(each.on_time for each in outlooks))


def out_of_reach(words: Words, state: State, terms: int) -> str:
    """Why so many more terms can't be enough, where the credits alone show it."""
    cap, left = setting(words.domain, state, "credit_cap"), audit(words.domain, state).credits_left
    if cap is None or left <= int(cap) * terms:
        return ""
    if terms < 1:
        return f"that {words.step} has gone by"
    return f"{credits(left)} do not fit in {counted(terms, words.step)} at {cap} a {words.step}"


def outlook(words: Words, state: State, expected: Graduation, with_chance: bool = True) -> str:
    if not math.isfinite(expected.terms):
        return "Allowing for failed courses, you can't expect to graduate."
    terms = amount(figures.number(expected.terms), f"more {words.step}")
    terms += figures.give_or_take(expected.terms_margin)
    gone = int(setting(words.domain, state, "term") or 1) - 1
    when = f", so graduating around {words.step} {round(gone + expected.terms)}" if gone > 0 else ""
    odds = _odds(words, state, expected) if with_chance else ""
    return paragraph(f"Allowing for failed courses, expect about {terms}{when}.", odds)


def too_late(words: Words, state: State) -> str:
    """That the target can't be met, where the credits alone show it."""
    now, target = (setting(words.domain, state, role) for role in ("term", "target"))
    cause = out_of_reach(words, state, int(target) - int(now) + 1) if now and target else ""
    return f"You can't finish by {words.step} {target}: {cause}." if cause else ""


def _odds(words: Words, state: State, expected: Graduation) -> str:
    if late := too_late(words, state):
        return late
    (chance,) = _chances(expected)
    about = "about " if expected.runs and chance[0].isdigit() else ""
    return f"The chance of {on_time(words, state)} is {about}{chance}."


def change(words: Words, state: State, old: Graduation, new: Graduation) -> str:
    """Predicates on what going from one outlook to the other does."""
    parts = []
    if later := delay(old, new):
        size = span(figures.number(abs(later), 1 if abs(later) < 1 else 2), words.step)
        parts.append(
            f"delays graduation by about {size}" if later > 0 else f"brings graduation about {size} closer"
        )
    if gain := gain_in_chance(old, new):
        before, after = _chances(old, new)
        verb = "raises" if gain > 0 else "cuts"
        parts.append(f"{verb} the chance of {on_time(words, state)} from {before} to {after}")
    return " and ".join(parts)


def harm(words: Words, state: State, best: Graduation, other: Graduation) -> str:
    """As `change`, but only if all of it is for the worse."""
    is_partly_better = delay(best, other) < 0 or gain_in_chance(best, other) > 0
    return "" if is_partly_better else change(words, state, best, other)


def role(words: Words, state: State, course: Course, is_only_reason: bool = False) -> str:
    """What makes a course urgent, if anything does."""
    domain, later = words.domain, opens(words.domain, state, course)
    if has_passed(domain, state, course.name):
        return retake(words, state, course)
    is_due = course.stated_term and course.stated_term <= int(setting(domain, state, "term") or 0)
    facts = [
        later and f"opens {names(later) if len(later) < 3 else counted(len(later), 'course')}",
        len(course.offered) == 1 and f"runs only in {course.offered[0]}",
        is_only_reason and is_due and not course.slot and "is usually taken by now",
    ]
    return f"{names([course])} {listing(each for each in facts if each)}" if any(facts) else ""


def retake(words: Words, state: State, course: Course) -> str:
    """Why a course that is passed is to be taken again."""
    for later in opens(words.domain, state, course):
        for needed in later.needs.leaves():
            is_for_this = needed.course == course.name
            if is_for_this and not has_passed(words.domain, state, course.name, needed.grade):
                return f"{course.label} is a retake, as {later.label} needs a {needed.grade} or better in it"
    return ""
