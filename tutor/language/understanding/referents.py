"""What "it" and "them" stand for, where that is actions."""

from tutor.language.request.changes import Act, DropPreferences, Prefer
from tutor.language.request.decision import NextOutcomes, WhenToAct, WhyNot
from tutor.language.request.outlook import Justify
from tutor.language.request.workings import Define
from tutor.language.understanding.builder import Values
from tutor.language.understanding.draft import Draft
from tutor.language.understanding.senses import Mention
from tutor.language.understanding.slots import slots_of
from tutor.language.understanding.tokens import Line, Token
from tutor.model.frames import Topic

# In these, a pronoun stands for actions, if the line names nothing.
_REFERRING = (WhyNot, Define, Prefer, Act, WhenToAct, DropPreferences, NextOutcomes, Justify)
_SHORT = 4  # words; "I failed" can only be of the step just taken


def with_referent(draft: Draft, values: Values) -> Line | None:
    """The line with the actions in the pronoun's place, or at the end if it needs some and has no pronoun."""
    line, at = draft.line, draft.pronoun
    slots = slots_of(draft.kind)
    is_needed = any(slot.type == "action" and slot.required and slot.path not in values for slot in slots)
    if not (is_needed or draft.lexicon.vocabulary.refers(draft, at) or _is_of_actions(draft)):
        return None
    if at is None and (draft.unfamiliar or not (draft.last_actions or draft.is_supposed or draft.is_change)):
        return None
    if at is None and draft.is_change and not draft.last_actions and len(line.said) > _SHORT:
        return None
    if not (names := draft.referent()):
        return None
    senses = tuple(draft.lexicon.sense(Topic("actions", name)) for name in names)
    if not draft.is_plural and draft.is_supposed:
        senses = senses[:1]
    is_one = draft.is_change and not draft.is_plural and draft.kind is not Act
    text = "them" if draft.is_plural else "it"
    token = Token(senses[0].mask, text, Mention(0, 1, senses, together=not is_one))
    at, end = (len(line) - line.words[-1:].count("?"),) * 2 if at is None else (at, at + 1)
    return Line((*line[:at], token, *line[end:]))


def _is_of_actions(draft: Draft) -> bool:
    line, last = draft.line, draft.context.last
    is_named = any(token.mention and token.is_mask and at in draft.used for at, token in enumerate(line))
    if draft.pronoun is None or is_named or draft.kind not in _REFERRING or draft.unfamiliar:
        return False
    if draft.kind in (Act, NextOutcomes) or (draft.kind is WhyNot and line.has(["not"])):
        # "Do it" means the advice, unless another action is being discussed.
        is_discussed = last is not None and last.intent in ("why_not", "define", "when")
        return bool(draft.last_actions) and (is_discussed or draft.context.training)
    return draft.kind is not Define or bool(draft.last_actions) or not draft.last_variables
