"""One choice against another, in sentences."""

from typing import TYPE_CHECKING

from tutor.explain.comparison import Comparison
from tutor.explain.sufficiency import MOST_REASONS
from tutor.language.grammar import (
    paragraph,
    sentence,
)
from tutor.language.wording import advice, figures, reasons
from tutor.language.words import Words, only_in
from tutor.model.variables import Choice

if TYPE_CHECKING:
    from tutor.planning.interface import Option

_MOST_SHIFTS = 2
_WORTH_CONCEDING = 0.1  # of the gap


def verdict(words: Words, better: Choice, worse: Choice, asked: Choice) -> str:
    shared = tuple(at for at in better if at in worse)
    ours, theirs = only_in(better, worse), only_in(worse, better)
    if shared and ours and theirs:
        rest = f"if you also {words.choice(shared)}" if len(shared) < 3 else "with the rest the same"
        return f"It is better to {words.choice(ours)} than to {words.choice(theirs)}, {rest}."
    if shared:
        return f"It is better not to {words.instead(worse, better)}."
    if not worse and words.courses(better):
        return f"It is better not to take this {words.step} off."
    if len(worse) > len(asked) > 0:
        return f"At best you would {words.choice(worse)}, and it is better to {words.choice(better)}."
    return f"It is better to {words.choice(better)} than to {words.choice(worse)}."


def advantages(words: Words, comparison: Comparison) -> str:
    contrasts = [comparison.contrast(name) for name in comparison.decisive[:MOST_REASONS]]
    return advice.several_leads(reasons.leads(words, contrasts), "That")


def concession(words: Words, comparison: Comparison) -> str:
    """What the worse choice does better."""
    opposite = comparison.reversed()
    for merit in map(opposite.contrast, opposite.advantages):
        if not merit.is_slight or merit.lead >= _WORTH_CONCEDING * comparison.gap:
            return f"To be fair, the other choice {reasons.lead(words, merit)}."
    return f"The other choice does nothing {'much better' if opposite.advantages else 'better'}."


def overall(better: "Option", worse: "Option", exact: bool) -> str:
    gap = figures.points(better.value - worse.value)
    if not exact:
        return f"Overall it is about {gap} behind."
    high, low = figures.scores(better.value, worse.value)
    return f"Overall it is {gap} behind: {low} against {high}."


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
    moved = [each for each in comparison.shifts() if not each.is_slight]
    telling = [each for each in moved if each.measure.kind != "points" or len(moved) > 1]
    return paragraph(*(sentence(reasons.shift(words, each)) for each in telling[:_MOST_SHIFTS]))
