"""Nudges toward the best choice: its cause, what is at stake, its kind, and a shortlist."""

from typing import TYPE_CHECKING

from tutor.explain.argument import Argument, Reasons
from tutor.language.grammar import paragraph, sentence
from tutor.language.wording import next_states, payoffs, standing, teaching, why
from tutor.language.wording import suggestions as ask
from tutor.language.wording.outcomes import outcome
from tutor.language.wording.speech import Speech, Voice
from tutor.language.words import Words
from tutor.model.variables import Choice

if TYPE_CHECKING:
    from tutor.planning.interface import Ranking

HINT = "hint"


def hint(found: Reasons, voice: Voice) -> Speech:
    given = [key for key in found.told if key.startswith(f"{HINT} ")]
    text = numbered(voice.words, found, len(given))
    told = [*given, f"{HINT} {len(given)}"]
    return Speech(
        [text or last_resort(voice.words, found)], [HINT, ask.ADVICE] if text else [ask.WHY], told=told
    )


def numbered(words: Words, found: Reasons, given: int) -> str:
    """The next after so many, if any is left. None names the best choice outright."""
    ranking, argument = found.standing.ranking, found.argument
    best = ranking.options[0].choice
    candidates = [
        _look_at(words, found),
        _stake(words, argument) if argument else "",
        _kind(words, ranking),
        _shortlist(words, ranking)
        if len(best) < 2
        else f"Part of it is to {words.choice(found.keystone or best[:1])}.",
    ]
    hints = list(filter(None, candidates))
    return f"Hint {given + 1} of {len(hints)}. {hints[given]}" if given < len(hints) else ""


def last_resort(words: Words, found: Reasons) -> str:
    return paragraph("That leaves only the answer.", standing.advice_now(words, found.standing))


def _look_at(words: Words, found: Reasons) -> str:
    """The cause or, on a map, what lies around."""
    if found.milestone:
        return f"You need to get to {next_states.cell_name(words, found.milestone.state)} first."
    if cause := found.argument and found.argument.cause:
        lesson = teaching.variable_lesson(words, cause.column, "advanced")
        return paragraph(
            f"What decides it: {why.deciding_facts(words, found.argument)}.", teaching.text_of(lesson)
        )
    if found.pitfall:
        return f"Take care: one of your choices risks {outcome(words, found.pitfall.penalty.measure)}."
    if (
        found.argument
        and (harm := found.argument.mechanism.harm)
        and len(found.argument.mechanism.landings) > 1
    ):
        (action, *_) = found.argument.better.choice
        own = teaching.key(words.action_topic(action))
        shared = [line for line in teaching.action_lesson(words, (action,), "advanced") if line.key != own]
        where = next_states.place(words, found.standing.state, harm.facts)
        return paragraph(teaching.text_of(shared), f"Try not to end up {where}.")
    return ""


def _stake(words: Words, argument: Argument) -> str:
    if not argument.payoffs:
        return ""
    lesson = teaching.lesson(words, payoffs.reward_topic(argument.payoffs[0]), 0)
    return paragraph(
        f"Look for the choice that {payoffs.gist(words, argument.payoffs[0])}.", teaching.text_of(lesson)
    )


def _kind(words: Words, ranking: "Ranking") -> str:
    """The nearest concept above the best action, if it sets that action apart from some other."""
    frames, best = words.domain.frames, ranking.options[0].choice
    actions = {at for option in ranking.options for at in option.choice}
    above = list(frames.lineage(words.action_topic(best[0])))[1:2] if len(best) == 1 else []
    for topic in above:
        if any(topic not in frames.lineage(words.action_topic(at)) for at in actions):
            return paragraph(f"It comes under “{words.label(topic)}”.", sentence(frames[topic].about))
    return ""


def _shortlist(words: Words, ranking: "Ranking") -> str:
    best, *others = ranking.options
    worse = [option.choice for option in others if not option.tied]
    if not worse or len(others) < 2:
        return ""

    def kinds(choice: Choice) -> list[str | None]:
        return [words.domain.frames[words.action_topic(at)].is_a for at in choice]

    # Of the same kind if possible, since the hint before has ruled the others out.
    decoy = next((choice for choice in worse if kinds(choice) == kinds(best.choice)), worse[0])
    first, second = sorted([best.choice, decoy])
    return f"It comes down to two: {words.choice(first)}, or {words.choice(second)}."
