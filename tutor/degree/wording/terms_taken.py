"""How a term went."""

from tutor.degree.explain.editing import TermsTaken, TermTaken
from tutor.degree.wording import change as changes
from tutor.degree.wording.phrases import names
from tutor.language.grammar import listing, paragraph
from tutor.language.wording import suggestions as ask
from tutor.language.wording.layers import layer
from tutor.language.wording.speech import Speech, Voice


def _results(term: TermTaken) -> str:
    parts = (("pass", term.passed), ("fail", term.failed), ("carry on with", term.continuing))
    what = listing(f"{verb} {names(courses)}" for verb, courses in parts if courses) or "take nothing"
    return f"In {term.term} you {what}."


def taken(found: TermsTaken, voice: Voice) -> Speech:
    change, at = found.change, found.change.after
    layers = [layer("plan", lambda: [changes.timeline(at, voice)])]
    suggestions = [ask.WHY, ask.PLAN, ask.UNDO] if at.plan.terms else []
    happened = paragraph("In this supposition:" * voice.supposing, *map(_results, found.terms))
    return Speech(
        [happened, paragraph(changes.outcome(change), changes.advice(at), changes.set_aside(change))],
        suggestions,
        layers,
    )
