"""The minimal sufficient explanation, worded as a guarantee."""

from typing import TYPE_CHECKING

from tutor.explain.argument import Proved
from tutor.explain.prospects import Measure, Prospect, measures
from tutor.explain.sufficiency import Proof, Reason
from tutor.language.blocks import Block
from tutor.language.grammar import amount, bullets, counted, listing, paragraph, times
from tutor.language.wording import advice, figures, outcomes
from tutor.language.wording import suggestions as ask
from tutor.language.wording.layers import figure_layers
from tutor.language.wording.speech import Speech, Voice
from tutor.language.words import Words
from tutor.model.rules import Reward

if TYPE_CHECKING:
    from tutor.planning.interface import Ranking

_MOST_LISTED = 40
_STANDINGS = {
    (1, True): ", more than with any other choice",
    (1, False): ", less than with any other choice",
    (2, True): ", and no choice gives more",
    (2, False): ", and no choice gives less",
}


def proved(found: Proved, voice: Voice) -> Speech:
    words, ranking = voice.words, found.standing.ranking
    blocks = guarantee_of(found, words)
    return Speech(
        [*blocks, voice.caveat(points=True)] if blocks else [_no_proof(words, ranking)],
        [ask.MORE, ask.why_not(words, ranking), ask.SURE],
        figure_layers(words, ranking, found.prospects),
        ["proof"],
    )


def guarantee_of(found: Proved, words: Words) -> list[Block]:
    if found.proof is None or not found.proof.reasons:
        return []
    first, second = found.standing.ranking.options[:2]
    (best,) = found.prospects([first.choice])
    return [*_guarantee(words, found.proof, best, has_ties=second.tied)]


def _no_proof(words: Words, ranking: "Ranking") -> str:
    if not ranking.exact:
        tried = len(ranking.options)
        standing = f"It is the best of the {tried} plans I tried." if tried > 1 else advice.unopposed(ranking)
        return f"I can't prove it: this problem is too big to solve exactly. {standing}"
    reason = paragraph(advice.ties(words, ranking), advice.unopposed(ranking))
    return paragraph(advice.recommendation(words, ranking), reason, "So there is nothing to prove.")


def _guarantee(words: Words, proof: Proof, best: Prospect, has_ties: bool) -> list[str]:
    rewards = {reward.name: reward for reward in words.domain.rules.rewards}
    items = [_item(words, rewards[each.scenario.reward], each, best) for each in proof.reasons[:_MOST_LISTED]]
    if len(proof.reasons) > _MOST_LISTED:
        items.append(f"and {counted(len(proof.reasons) - _MOST_LISTED, 'smaller outcome')}")
    bound, next_best = figures.scores(proof.bound, proof.next_best)
    these = "this outcome" if len(items) == 1 else "these outcomes"
    others = "Every choice that is not tied with it" if has_ties else "Every other choice"
    return [
        bullets(f"If you {words.choice(best.choice)}, you can expect:", items),
        f"Count just {these}, and assume the worst for everything else: that still averages "
        f"{amount(bound, 'point')}. {others} averages {next_best} at most, which proves it best.",
    ]


def _item(words: Words, reward: Reward, reason: Reason, best: Prospect) -> str:
    offered = measures(words.domain, reward)
    named = [each for each in offered if each.kind == "frequency"]
    if reason.value == 0 and named and all(each.worth < 0 for each in named):
        return _avoided(words, named, best, _STANDINGS.get((reason.template, False), ""))
    standing = _STANDINGS.get((reason.template, reason.wanted), "")
    is_lesser_evil = any(each.worth < reason.value < 0 for each in named)
    for measure in named:
        if measure.worth == reason.value:
            (figure,) = outcomes.bare_figures(words, measure, reason.frequency)
            what = outcomes.scenario(words, reward, measure.worth) + (
                ", the milder case" if is_lesser_evil else ""
            )
            return f"{what}: {outcomes.with_unit(words, measure, figure)}{standing}"
    return (
        f"{_paying(words, reward, offered[0], reason)}: "
        f"{_how_often(words, reward, reason.frequency)}{standing}"
    )


def _avoided(words: Words, misses: list[Measure], best: Prospect, standing: str) -> str:
    """The steps without a penalty are told by the figure for the penalty."""
    reward = misses[0].reward
    what = listing((outcomes.scenario(words, reward, each.worth) for each in misses), "or")
    frequency = sum(each.of(best) for each in misses)
    if frequency == 0:
        return f"{what}: never"
    if reward.final:
        return f"{what}: only {_how_often(words, reward, frequency)}{standing}"
    (figure,) = figures.counts(
        frequency, what=f"the expected count of {what}", weighted=words.domain.discount < 1
    )
    how_often = outcomes.with_unit(words, misses[0], figure)
    return f"{what}: {'' if how_often.startswith('almost') else 'only '}{how_often}{standing}"


def _paying(words: Words, reward: Reward, measure: Measure, reason: Reason) -> str:
    label, scenario = words.named("rewards", reward.name), reason.scenario
    if scenario.low != scenario.high:
        low, high = figures.scores(scenario.low, scenario.high)
        return f"scoring from {low} to {high} on {label}"
    if measure.kind == "count":
        what = outcomes.outcome(words, measure) + ("" if reward.final else f" in a {words.step}")
        return (
            f"{what} (exactly {figures.number(reason.value / measure.worth)})"
            if reason.value
            else f"no {what}"
        )
    return f"scoring {figures.number(reason.value, 4)} on {label}"


def _how_often(words: Words, reward: Reward, frequency: float) -> str:
    if not reward.final:
        (count,) = figures.counts(frequency, weighted=words.domain.discount < 1)
        return "almost never" if count.startswith("under") else f"about {times(count)}"
    if words.domain.discount == 1:
        return f"a chance of {figures.percent(frequency)}"
    return f"a weight of {figures.number(frequency)}, for how likely and how soon it is"
