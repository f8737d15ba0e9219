"""`define`: what a thing, a course or one of the tutor's own terms is."""

from dataclasses import replace

from tutor.language.legacy import Aspect, Request
from tutor.language.understanding.classifier import is_known
from tutor.language.understanding.english import cue
from tutor.language.understanding.heard import Heard, unique
from tutor.language.understanding.subjects import (
    has_subject,
    or_last_subject,
    with_subjects,
    with_topic,
)
from tutor.language.wording import definitions
from tutor.language.words import Words


def define(heard: Heard, aspect: Aspect) -> Request | None:
    clause = heard.clause
    if aspect == "domain":
        return None if clause.masked("action", "course", "variable") else Request("define", aspect)
    request = with_subjects(heard, Request("define", aspect))
    if not aspect and (
        framed := [s.topic for m in clause.masked("value").values() for s in m.of("group", "thing")[:1]]
    ):
        # A value can share its name with a frame, which has more to say.
        named = heard.variables() if clause.masked("variable") else ()
        return replace(request, variables=named, concepts=unique((*request.concepts, *framed)))
    if aspect:
        is_possible = heard.links.course_variable or aspect in ("prerequisites", "opens")
        return _define_course(heard, request) if is_possible else None
    return request if has_subject(request) else _define_word(heard, request)


def _define_course(heard: Heard, request: Request) -> Request | None:
    clause = heard.clause
    if not request.actions and (
        has_subject(request) or not (clause.says("it|its|that|they") or len(clause.words) < 6)
    ):
        return None
    request = or_last_subject(heard, replace(request, variables=(), concepts=()))
    actions = request.actions or heard.context.recommended
    # "Is CS 225 needed for CS 374?" asks about the second.
    return replace(
        request, actions=actions[-1:] if clause.says("COURSE .*(?:for|before) COURSE") else actions
    )


def _define_word(heard: Heard, request: Request) -> Request | None:
    clause = heard.clause
    if situations := heard.latent("situation"):
        return replace(request, term=situations[0].name)
    if term := _own_term(heard):
        return replace(request, term=term)
    if plain := [m.senses[0] for m in clause.mentions.values() if m.whole and m.senses]:
        return with_topic(heard, request, plain[0].topic)
    if not clause.says("(?:is|does|are|do|by|about) (?:it|that|this|those|they)") or not all(
        map(is_known, clause.words)
    ):
        return None
    request = or_last_subject(heard, request)
    return request if has_subject(request) else replace(request, actions=heard.context.recommended)


def _own_term(heard: Heard) -> str:
    """The longest run of words that the tutor's glossary explains."""
    said, words = (
        [word for word in heard.clause.words if word not in cue("determiner")],
        Words(heard.lexicon.domain),
    )
    runs = (" ".join(said[at : at + size]) for size in (3, 2, 1) for at in range(len(said)))
    return next(
        (name for run in runs for name in (run, run.removesuffix("s")) if definitions.term(words, name)), ""
    )
