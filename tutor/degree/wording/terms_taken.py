"""How a term went."""

from tutor.degree.explain.editing import TermsTaken, TermTaken
from tutor.degree.wording import change
from tutor.degree.wording.phrases import names
from tutor.language.grammar import listing, paragraph
from tutor.language.wording import suggestions as ask
from tutor.language.wording.speech import Speech, Voice


def _results(term: TermTaken) -> str:
    parts = (("pass", term.passed), ("fail", term.failed), ("carry on with", term.continuing))
    what = listing(f"{verb} {names(courses)}" for verb, courses in parts if courses) or "take nothing"
    return f"In {term.term} you {what}."


def taken(found: TermsTaken, voice: Voice) -> Speech:
    at = found.change.after
    happened = paragraph("In this supposition:" if voice.supposing else "", *map(_results, found.terms))
    ahead = paragraph(
        change.outcome(found.change), change.advice(at), change.set_aside(at, found.change.newly_set_aside)
    )
    return Speech([happened, ahead], [ask.WHY, ask.PLAN, ask.UNDO] if at.plan.terms else [])
