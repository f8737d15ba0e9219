"""One choice against another, in sentences."""

from tutor.explain.argument import Argument
from tutor.explain.comparison import Comparison
from tutor.language.grammar import (
    paragraph,
    sentence,
)
from tutor.language.wording import figures, reasons
from tutor.language.words import Words, only_in
from tutor.model.variables import Choice

_MOST_SHIFTS = 2


def verdict(words: Words, better: Choice, worse: Choice, asked: Choice) -> str:
    shared = tuple(at for at in better if at in worse)
    ours, theirs = only_in(better, worse), only_in(worse, better)
    if shared and ours and theirs:
        rest = f"if you also {words.choice(shared)}" if len(shared) < 3 else "with the rest the same"
        return f"It is better to {words.choice(ours)} than to {words.choice(theirs)}, {rest}."
    if shared:
        return f"It is better not to {words.instead(worse, better)}."
    if len(worse) > len(asked) > 0:
        return f"At best you would {words.choice(worse)}, and it is better to {words.choice(better)}."
    return f"It is better to {words.choice(better)} than to {words.choice(worse)}."


def overall(argument: Argument) -> str:
    better, worse = argument.better.value, argument.worse.value
    gap = figures.points(better - worse, what="the gap between the two choices")
    if not argument.exact:
        return f"Overall the other choice is about {gap} behind."
    high, low = figures.scores(better, worse)
    return f"Overall the other choice is {gap} behind: {low} against {high}."


def part_played(words: Words, comparison: Comparison, reward: str) -> str:
    """What one reward has to do with the recommendation, which is `ours`, beating its rival."""
    label, opposite = words.named("rewards", reward), comparison.reversed()
    rival = words.instead(comparison.theirs.choice, comparison.ours.choice)
    if reward in comparison.advantages:
        part = "is a deciding reason" if reward in comparison.decisive else "counts, but does not decide it"
        lead = reasons.lead(words, comparison.contrast(reward), rival)
        return sentence(f"{label} {part}. My choice {lead}")
    if reward in opposite.advantages:
        lead = reasons.lead(words, opposite.contrast(reward))
        return sentence(f"{label} counts against my choice, but is outweighed. To {rival} {lead}")
    return sentence(f"{label} does not decide it: it comes out the same if you {rival}")


def shifts(words: Words, comparison: Comparison) -> str:
    """The figures that move most. One that is only the points over again is left out."""
    moved = [each for each in comparison.shifts() if not (each.is_slight or each.is_negligible)]
    telling = [each for each in moved if each.measure.kind != "points" or len(moved) > 1]
    return paragraph(*(sentence(reasons.shift(words, each)) for each in telling[:_MOST_SHIFTS]))
