"""The usual questions, answered so that the best choice stays hidden until the trainee asks for it."""

from dataclasses import replace

from tutor.dialogue.bridge import from_legacy
from tutor.dialogue.conversation import Conversation
from tutor.dialogue.scene import Scene
from tutor.dialogue.training import episodes
from tutor.dialogue.training.drill import Attempt, Drill, Said
from tutor.dialogue.training.menu import Menu, why_not_just
from tutor.explain.verdict import MISTAKES
from tutor.language.legacy import Request
from tutor.language.plain_text import as_text
from tutor.language.wording import coaching

# Just after a decision, these are about that decision.
_ON_THE_REASONS = ("why", "why_not", "maths", "confidence")
# Whoever asks one of these is asking for the advice.
_OUTRIGHT = ("recommend", "plan", "when", *_ON_THE_REASONS)
_ASIDES = ("level", "smalltalk", "clarify", "unknown", "quit")
_HARMLESS = ("define", "state", "relevance", "more_detail", *_ASIDES)


def answer(talk: Conversation, drill: Drill, request: Request) -> Said:
    attempt = drill.attempt
    if request.intent == "more_detail" and request.aspect == "proof":
        request = replace(request, intent="why")
    if request.intent == "level" and request.aspect:
        drill = replace(drill, level_is_set=True)
    is_about_before = (request.intent in _ON_THE_REASONS and attempt.fresh) or (
        request.intent in ("more_detail", "level") and attempt.looking_back
    )
    if drill.before and is_about_before:
        return _look_back(talk, drill, request)
    if request.intent not in _ASIDES:
        drill = replace(drill, attempt=replace(attempt, looking_back=False))
    if not drill.is_hiding or _is_harmless(talk, request):
        return _passed_on(talk, drill, request)
    if request.intent == "options":
        return Said(drill, [Menu.at(talk.scene).question()], [coaching.HINT, "what should I do?"])
    is_outright = request.intent in _OUTRIGHT and request.aspect != "policy"
    if is_outright or from_legacy(request) == attempt.held or attempt.retrying:
        return tell(talk, drill, request)
    held = replace(drill, attempt=replace(drill.attempt, held=from_legacy(request)))
    return Said(held, [coaching.WOULD_TELL], [coaching.TELL_ME, coaching.HINT])


def tell(talk: Conversation, drill: Drill, request: Request) -> Said:
    """Give the answer away. A reply that turns out not to name it costs the trainee nothing."""
    scene, drill = talk.scene, replace(drill, attempt=replace(drill.attempt, held=None))
    said = _passed_on(talk, replace(drill, attempt=replace(drill.attempt, told=True)), request)
    if drill.attempt.retrying:
        return said
    if drill.is_hiding and not any(_names_the_best(each, said) for each in (scene, talk.scene)):
        return Said(drill, said.blocks, talk.position.readings)
    return replace(said, blocks=[*said.blocks, coaching.TOLD])


def _names_the_best(scene: Scene, said: Said) -> bool:
    """Or any part of it, or of a choice that is as good."""
    words, text = scene.words, " ".join(as_text(said.blocks).casefold().split())
    best = [option.choice for option in scene.ranking.options if option.tied]
    actions = {at for choice in best for at in choice}
    names = [*map(words.choice, best), *(words.brief((at,)) for at in actions)]
    names += [course.label for course in words.courses(actions)]
    return any(name.casefold() in text for name in names)


def set_state(talk: Conversation, drill: Drill, request: Request) -> Said:
    """The episode goes on from the new state; but a named situation, or one after the end, starts another."""
    old = talk.position.where.real
    noted = talk.answer(request).blocks[0]
    if talk.position.where.real == old and request.aspect != "situation":
        return Said(drill, [noted])
    if drill.over or request.aspect == "situation":
        return episodes.begin(talk, drill, talk.scene.state)
    return episodes.pose(talk, replace(drill, before=None, attempt=Attempt()), str(noted))


def undo(talk: Conversation, drill: Drill) -> Said:
    """Take back a supposition, a preference or a corrected fact."""
    old = talk.position.where.real
    said = _passed_on(talk, drill, Request("undo"))
    if talk.position.where.real.values == old.values:
        return said
    return episodes.pose(talk, replace(drill, attempt=Attempt(), over=False), "Undone.")


def _is_harmless(talk: Conversation, request: Request) -> bool:
    if request.intent == "more_detail":
        subject = talk.position.subject
        return subject is not None and _is_harmless(talk, subject)
    if request.intent == "relevance":  # of a named thing, it says what the advice would turn into
        return not (request.variables or request.facts or request.actions or request.concepts)
    return request.intent in _HARMLESS or (request.intent, request.aspect) == ("prefer", "preferences")


def _passed_on(talk: Conversation, drill: Drill, request: Request) -> Said:
    reply = talk.answer(request)
    if drill.is_hiding:
        return Said(drill, reply.blocks, talk.position.readings)
    is_fresh = drill.attempt.fresh and _is_harmless(talk, request)
    drill = replace(drill, attempt=replace(drill.attempt, fresh=is_fresh))
    return Said(drill, reply.blocks, () if drill.over else reply.suggestions)


def _look_back(talk: Conversation, drill: Drill, request: Request) -> Said:
    now, last = talk.position, drill.decisions[-1]
    if request == Request("why") and last.verdict.kind in MISTAKES:
        request = why_not_just(last.taken)  # the verdict has already said what "why?" would
    talk.position = replace(drill.before or now, level=now.level, notes=now.notes)
    reply, then = talk.answer(request), talk.position
    talk.position = replace(now, level=then.level, notes=then.notes, last=then.last, readings=then.readings)
    heading = [] if request.intent == "level" else [coaching.looking_back(len(drill.path))]
    then = replace(then, told=tuple(dict.fromkeys([*drill.taught, *then.told])))
    drill = replace(drill, before=then, attempt=replace(drill.attempt, looking_back=True))
    onward = coaching.NEXT if drill.over else "what are my options?"
    blocks = (
        each.replace("Right now", "At the time") if isinstance(each, str) else each for each in reply.blocks
    )
    return Said(drill, [*heading, *blocks], then.readings or ["more detail", coaching.RETRY, onward])
