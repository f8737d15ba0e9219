"""A report, a supposition or a return, with what it does to the plan."""

from collections.abc import Sequence

from tutor.degree.curriculum import Curriculum
from tutor.degree.explain.editing import AnyEdit, Shifted
from tutor.degree.wording import change as changes
from tutor.degree.wording import edits
from tutor.explain.standing import Reported, Return
from tutor.language.grammar import listing, paragraph
from tutor.language.wording import standing
from tutor.language.wording import suggestions as ask
from tutor.language.wording.layers import layer
from tutor.language.wording.speech import Speech, Voice
from tutor.language.words import Words

_RETURNS = {
    "start": "Back at the start.",
    "reality": "Back to the real situation.",
    "move": "I have taken back the last term.",
}


def noted(words: Words, found: Reported) -> str:
    what = words.facts(found.described.stated, most=8)
    is_new = found.after.state != found.before.state
    return paragraph(
        "Back in the real situation." * found.left_a_supposition,
        f"Noted: {what}." if is_new and what else "" if is_new else "I already have that.",
        standing.assumptions(words, found.described),
    )


def returned(what: Return, curriculum: Curriculum, dropped: Sequence[AnyEdit]) -> str:
    undone = listing(edits.phrase(curriculum, each) for each in dropped) or f"the last {what}"
    return _RETURNS.get(what, f"I have taken back {undone}.")


def shifted(found: Shifted, voice: Voice) -> Speech:
    at = found.change.after
    first, *rest = (
        [changes.expected(found.change.new), changes.advice(at)]
        if found.is_a_return
        else changes.plan_change(found.change, voice, found.would)
    )
    return Speech(
        [paragraph(found.lead, first), *rest, standing.entering(voice) if found.would else ""],
        [ask.WHY, ask.PLAN, ask.UNDO] if at.plan.terms else [],
        [layer("plan", lambda: [changes.timeline(at, voice)])],
    )
