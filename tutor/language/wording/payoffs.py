"""What a choice leads to, against another: as a chance, as a time, or else by its reward."""

from dataclasses import replace

from tutor.explain.comparison import Contrast
from tutor.explain.payoff import Count, Odds, Payoff, Time
from tutor.language.grammar import amount, counted, is_gerund_phrase
from tutor.language.wording import figures, reasons
from tutor.language.wording.next_states import landmark
from tutor.language.wording.outcomes import outcome
from tutor.language.words import Words
from tutor.model.frames import Topic

_CERTAIN = 1 - 1e-9


def reward_topic(payoff: Payoff) -> Topic:
    return Topic("rewards", payoff.measure.reward.name)


def is_by_name(words: Words, payoff: Payoff) -> bool:
    """Whether it is told without figures, so that the reward's own frame has to say why it matters."""
    if isinstance(payoff, Odds):
        return payoff.is_built_in and bool(words.domain.frames[reward_topic(payoff)].about)
    return isinstance(payoff, Contrast) and (payoff.measure.kind == "points" or words.domain.discount < 1)


def is_immediate(payoff: Payoff) -> bool:
    """Whether it is what this very step pays, so that it is its own mechanism."""
    return isinstance(payoff, Odds) and payoff.within == 1 and payoff.is_paid_at_once


def is_in_points(payoff: Payoff) -> bool:
    return isinstance(payoff, Contrast) and payoff.measure.kind == "points"


def advantage(words: Words, payoff: Payoff, rival: str = "") -> str:
    """A predicate: "cuts the chance of X within five minutes to 41%, against 64% if you `rival`"."""
    otherwise = f" if you {rival}" if rival else ""
    if is_by_name(words, payoff):
        better = f"does better on {words.label(reward_topic(payoff))}"
        return f"{better} than{otherwise}" if rival else better
    match payoff:
        case Odds():
            ours, theirs = _chances(words, payoff)
            event = _event(words, payoff)
            if payoff.ours == 0 and payoff.measure.worth < 0:
                risk = "is certain" if payoff.theirs > _CERTAIN else f"has a chance of {theirs}"
                return f"avoids {event}, which {risk}{otherwise or ' otherwise'}"
            verb = "raises" if payoff.measure.worth > 0 else "cuts"
            return f"{verb} the chance of {event} to {ours}, against {theirs}{otherwise}"
        case Time():
            ours, theirs = _lengths(words, payoff)
            when = "in" if payoff.arrival else "sooner: in about"
            return f"{_arrives(words, payoff)} {when} {amount(ours, words.step)}, against {theirs}{otherwise}"
        case Count():
            ours, theirs = _counts(words, payoff)
            return f"means {_so_often(words, payoff, ours)}, against {theirs}{otherwise}"
    return reasons.lead(words, payoff, rival)


def drawback(words: Words, payoff: Payoff) -> str:
    """A clause on what comes of the other choice."""
    if isinstance(payoff, Odds) and payoff.ours == 0 > payoff.measure.worth and not is_by_name(words, payoff):
        event, (_, chance) = _event(words, payoff), _chances(words, payoff)
        return (
            f"that means {outcome(words, payoff.measure) if is_immediate(payoff) else event}"
            if payoff.theirs > _CERTAIN
            else f"you risk {event} ({chance})"
        )
    return change(words, payoff, improves=False)


def change(words: Words, payoff: Payoff, improves: bool) -> str:
    """A clause on the move from one side to the other: "the chance of X rises from 41% to 64%"."""
    if is_by_name(words, payoff):
        return f"you do {'better' if improves else 'worse'} on {words.label(reward_topic(payoff))}"
    order = -1 if improves else 1
    match payoff:
        case Odds():
            old, new = _chances(words, payoff)[::order]
            moves = "rises" if (payoff.measure.worth > 0) == improves else "falls"
            return f"the chance of {_event(words, payoff)} {moves} from {old} to {new}"
        case Time():
            old, new = _lengths(words, payoff)[::order]
            what = outcome(words, payoff.prize) if payoff.prize else "finishing"
            about = "" if new.isdigit() and payoff.arrival else "about "
            return f"{what} takes {about}{amount(new, words.step)} instead of {old}"
        case Count():
            old, new = _counts(words, payoff)[::order]
            return f"expect {_so_often(words, payoff, new)}, instead of {old}"
    return reasons.shift(
        words, payoff if improves else replace(payoff, ours=payoff.theirs, theirs=payoff.ours)
    )


def gist(words: Words, payoff: Payoff) -> str:
    """A predicate with no figures."""
    name = outcome(words, payoff.measure)
    if is_by_name(words, payoff):
        return f"does better on {words.label(reward_topic(payoff))}"
    match payoff:
        case Odds() if payoff.ours == 0 and payoff.measure.worth < 0 and payoff.within is None:
            return f"avoids {name}"
        case Odds():
            return f"makes {name} {'more' if payoff.measure.worth > 0 else 'less'} likely"
        case Time():
            return f"{_arrives(words, payoff)} sooner"
        case Count():
            return f"means {name} {'more' if payoff.measure.worth > 0 else 'less'} often"
    return reasons.claim(words, replace(payoff, standing="none"))


def _event(words: Words, odds: Odds) -> str:
    name, steps = outcome(words, odds.measure), odds.within
    if steps is None:
        return name
    if odds.lasts and steps > 1:
        return f"{name} for another {counted(steps, words.step)}"
    if odds.lasts:
        return (
            f"still {name} next {words.step}" if is_gerund_phrase(name) else f"{name} next {words.step} too"
        )
    if steps == 1:
        return f"{name} {'this' if odds.is_paid_at_once else 'next'} {words.step}"
    return f"{name} within {counted(steps, words.step)}"


def _chances(words: Words, odds: Odds) -> list[str]:
    return figures.percents(odds.ours, odds.theirs, what=f"the chance of {_event(words, odds)}")


def _counts(words: Words, count: Count) -> list[str]:
    name = outcome(words, count.measure)
    what = f"the average number of the next {count.within} {words.steps} that bring {name}"
    return figures.counts(count.ours, count.theirs, what=what)


def _so_often(words: Words, count: Count, figure: str) -> str:
    about = "" if figure == "0" or figure.startswith("under") else "about "
    return f"{outcome(words, count.measure)} in {about}{figure} of the next {count.within} {words.steps}"


def _lengths(words: Words, time: Time) -> list[str]:
    until = outcome(words, time.prize) + ", when that happens" if time.prize else "the end"
    return figures.counts(time.ours, time.theirs, what=f"the average number of {words.steps} until {until}")


def _arrives(words: Words, time: Time) -> str:
    if time.prize:
        return f"leads to {outcome(words, time.prize)}"
    place = landmark(words, time.arrival) if time.arrival else ""
    return f"reaches {place}" if place else "finishes"
