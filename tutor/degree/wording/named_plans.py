"""A plan that was saved, and plans side by side."""

from tutor.degree.explain.editing import Candidate, Compared, Saved
from tutor.degree.requests.plan import ComparePlans
from tutor.degree.standpoint import Standpoint
from tutor.degree.terms import Term
from tutor.degree.wording import change, editing, edits
from tutor.degree.wording.phrases import asking, bare_chance, credits, finishing_by
from tutor.language.blocks import Table
from tutor.language.grammar import listing, paragraph, sentence
from tutor.language.wording import suggestions as ask
from tutor.language.wording.layers import layer
from tutor.language.wording.speech import Speech, Voice


def saved(found: Saved, voice: Voice) -> Speech:
    text = paragraph(
        f"I have saved this plan as “{found.name}”{', in place of the old one' if found.replaces else ''}.",
        "It keeps your edits, but not the results that we supposed." if found.leaves_out_results else "",
    )
    return Speech([text], [asking(voice, ComparePlans()), ask.PLAN])


def label(plan: Candidate, is_supposing: bool) -> str:
    present = "this supposition" if is_supposing else "the present plan"
    return {"saved": f"“{plan.name}”", "present": present, "unedited": "with no edits"}[plan.origin]


def compared(found: Compared, voice: Voice) -> Speech:
    labels, plans = [label(each, voice.supposing) for each in found.plans], [each.at for each in found.plans]
    dates = sorted({each.term for at in plans for each in at.plan.terms})
    target = min(at.plan.target for at in plans)
    rows = [
        ("graduation", *(str(at.plan.final or "done") for at in plans)),
        *(
            (f"chance by {by}", *(_chance(at, by) for at in plans))
            for by in sorted({target, max([target, *dates])})
        ),
        *((str(term), *(_term(at, term, is_full=False) for at in plans)) for term in dates),
    ]
    in_full = ((str(term), *(_term(at, term, is_full=True) for at in plans)) for term in dates)
    courses = Table(("", *labels), tuple(in_full))
    unknown = listing((f"“{name}”" for name in found.unknown), "or")
    lead = paragraph(
        f"I have no plan called {unknown}, so here are those that I have." if unknown else "",
        *(
            sentence(f"{name} has {editing.phrases(each.at, each.edits)}")
            for name, each in zip(labels, found.plans, strict=True)
            if each.edits
        ),
    )
    return Speech(
        [lead, Table(("", *labels), tuple(rows))],
        [ask.MORE, ask.PLAN],
        [layer("side by side", lambda: [courses])],
    )


def _chance(at: Standpoint, by: Term) -> str:
    is_possible = at.plan.final is None or at.plan.final <= by
    return bare_chance(at.odds.by(by), f"the chance of {finishing_by(by)}") if is_possible else "none"


def _term(at: Standpoint, term: Term, is_full: bool) -> str:
    planned = next((each for each in at.plan.terms if each.term == term), None)
    if planned is None:
        return ""
    if not planned.courses:
        return edits.AWAY.get(planned.away, "none")
    text = change.contents(at, planned) if is_full else credits(planned.credits)
    return f"{text} abroad" if planned.away else text
