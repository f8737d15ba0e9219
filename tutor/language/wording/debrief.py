"""What the trainer says about a whole episode, and about a trainee's progress."""

import math
from collections.abc import Sequence
from typing import Literal

from tutor.explain.verdict import MISTAKES, Decision, score
from tutor.language.blocks import Bar, Bars, Block
from tutor.language.grammar import amount, bullets, counted, listing, paragraph
from tutor.language.wording import advice, coaching, figures
from tutor.language.words import Words
from tutor.model.variables import State

Ending = Literal["ended", "settled", "long", "asked"]

_MOST_MISTAKES = 3
_MOST_CONCEPTS = 12
_SCALE = "(Luck plays no part: 100 is the best policy, and 0 a typical mistake every time.)"


ANOTHER = f"Say “{coaching.NEXT}” for another episode."


def ending(words: Words, state: State, why: Ending) -> str:
    if why == "ended":
        return advice.ending(words, state)
    return {
        "settled": "Things have settled, so the episode ends here.",
        "long": "That is enough for one episode.",
        "asked": "",
    }[why]


def debrief(words: Words, episode: int, decisions: Sequence[Decision]) -> list[Block]:
    scored, result = [each for each in decisions if each.scored], score(decisions)
    if result is None:
        return [f"Episode {episode} has no score: there was no decision that you made on your own."]
    summary = paragraph(
        f"Episode {episode}: you score {result} out of 100.",
        _SCALE if result < 100 else "",
        _tally(scored, len(decisions) - len(scored)),
        _loss(sum(each.verdict.loss for each in scored)),
    )
    mistakes = [each for each in scored if each.verdict.kind in MISTAKES]
    return [summary, _costliest(words, mistakes)] if mistakes else [summary]


def _costliest(words: Words, mistakes: Sequence[Decision]) -> str:
    shown = sorted(mistakes, key=lambda each: -each.verdict.loss)[:_MOST_MISTAKES]
    finite = [each.verdict.loss for each in shown if math.isfinite(each.verdict.loss)]
    costs = {loss: amount(text, "point") for loss, text in zip(finite, figures.numbers(*finite), strict=True)}
    heading = "The costliest mistakes:" if len(mistakes) > 1 else "The mistake:"
    return bullets(
        heading, (_mistake(words, each, costs.get(each.verdict.loss, "it may never end")) for each in shown)
    )


def _tally(scored: Sequence[Decision], unscored: int) -> str:
    kinds = [each.verdict.kind for each in scored]
    counts = {
        "right": kinds.count("right"),
        "fine": kinds.count("fine"),
        "stalling": kinds.count("stalling"),
        "mistaken": sum(kind in MISTAKES for kind in kinds),
    }
    parts = listing(f"{count} {kind}" for kind, count in counts.items() if count)
    rest = f", besides {unscored} not scored" if unscored else ""
    return f"Decisions: {parts}{rest}."


def _loss(lost: float) -> str:
    if not math.isfinite(lost):
        return ""
    if not lost:
        return "You gave up nothing against the best policy."
    return f"In all you gave up {figures.points(lost)}."


def _mistake(words: Words, decision: Decision, cost: str) -> str:
    taken, best = (words.domain.choice(names) for names in (decision.taken, decision.best))
    better = coaching.in_place_of(words, best, taken)
    moves = f"your move was to {words.choice(taken)}, and the best was to "
    return f"decision {decision.number}, {decision.verdict.kind} ({cost}): {moves}{better}"


def level_moved(level: str, has_risen: bool) -> str:
    if has_risen:
        return f"You are doing well, so your level is now {level}: I will explain less of the basics."
    return f"Your level is now {level}: I will explain more of the background."


def standing(level: str, decisions: int, recent: tuple[float, int], set_level: str | None) -> str:
    """`recent`: how many of the latest decisions were right, and of how many."""
    return paragraph(
        f"Your level is {level}, after {amount(decisions, 'scored decision')}.",
        f"Lately, at this level: {recent[0]:g} right out of {recent[1]}." if recent[1] else "",
        f"You asked for {set_level} answers, so I keep to those." if set_level else "",
    )


def rule(first: int, to_rise: int, to_fall: int, window: int) -> str:
    return (
        f"The rule: mastery starts at {first}%. A decision tests the best action and the fact that "
        "matters most. It moves each a third of the way to 100% if you are right, to 50% if you needed a "
        f"hint, and to 0% if you are wrong. The level rises when {to_rise} of your last {window} are "
        f"right, and falls when {to_fall} are wrong. I pick situations where you are weakest."
    )


def concept(words: Words, name: str) -> str:
    return words.named("actions" if name in words.domain.action_at else "variables", name)


def mastery(words: Words, percents: Sequence[tuple[str, int]]) -> list[Block]:
    """Weakest first. Names that the domain no longer has are left out."""
    domain = words.domain
    names = {*domain.action_at, *(variable.name for variable in domain.variables)}
    met = sorted((pair for pair in percents if pair[0] in names), key=lambda pair: pair[1])
    if not met:
        return ["You have made no scored decision yet."]
    rows = tuple(
        Bar(concept(words, name), percent / 100, f"{percent}%", not at)
        for at, (name, percent) in enumerate(met[:_MOST_CONCEPTS])
    )
    rest = paragraph(
        f"You are at least as good at {len(met) - len(rows)} more." if len(met) > len(rows) else "",
        f"Not met yet: {counted(len(names) - len(met), 'concept')}." if len(names) > len(met) else "",
    )
    weakest = met[0][0]
    topic = (
        f"when to {words.action(domain.action_at[weakest])}"
        if weakest in domain.action_at
        else concept(words, weakest)
    )
    return [f"The thing to study is {topic}. Your mastery, weakest first:", Bars(rows), *filter(None, [rest])]
