"""The recommendation, the situation and the ending, in sentences."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tutor.explain.neighbours import circumstances
from tutor.language.grammar import amount, counted, listing, paragraph, sentence
from tutor.language.words import Words
from tutor.model.variables import Choice, State

if TYPE_CHECKING:
    from tutor.planning.interface import Ranking

MOST_FACTS = 8
STALLS = "is free now, but not for ever: it makes no progress"


def recommendation(words: Words, ranking: "Ranking") -> str:
    opening = "My advice" if ranking.exact else "The best plan I found"
    return f"{opening}: {words.choice(ranking.options[0].choice)}."


def ties(words: Words, ranking: "Ranking") -> str:
    """What is as good as the recommendation."""
    best, *others = ranking.options
    equal = [words.instead(each.choice, best.choice) for each in others if each.tied and not each.stalls]
    stalling = [f"to {words.choice(each.choice)}" for each in others if each.stalls]
    if ranking.exact:
        more = f" (and {counted(len(equal) - 2, 'more choice')} as good)" if len(equal) > 2 else ""
        as_good = f"It is just as good to {' or to '.join(equal[:2])}{more}."
    else:
        as_good = f"It is too close to call against {counted(len(equal), 'other plan')}."
    return paragraph(as_good if equal else "", sentence(f"{stalling[0]} {STALLS}") if stalling else "")


def may_never_end(words: Words, choice: Choice) -> str:
    """A sentence without its stop."""
    return f"If you {words.choice(choice)}, you risk never reaching the end"


def unopposed(ranking: "Ranking") -> str:
    """Where no choice with a value is worse, so that there is no comparison to make."""
    if len(ranking.options) == 1:
        return "It is the only choice allowed here." if ranking.exact else "It is the only plan that I tried."
    is_risky = not math.isfinite(ranking.options[-1].value)
    return "Every other choice risks never reaching the end." if is_risky else ""


def change(words: Words, before: "Ranking", after: "Ranking", would: bool) -> str:
    """The new recommendation against the old. `would`: it is only supposed."""
    old, new = before.options[0].choice, after.options[0].choice
    what, is_now = words.choice(new), "would be" if would else "is now"
    if new == old:
        return f"My advice {'would stay' if would else 'stays'} the same: {what}."
    if after.exact and any(each.choice == old and each.tied and not each.stalls for each in after.options):
        return f"It {is_now} just as good to {what} as to {words.choice(old)}."
    kept = tuple(at for at in old if at in new)
    if not kept and len(old) <= 2:
        return f"My advice {is_now} to {what}, rather than {words.choice(old)}."
    if kept and kept != old and len(old) > 1:
        return f"My advice {is_now} to {what}, and to {words.instead(kept, old)}."
    return f"My advice {is_now} to {what}."


def introduction(words: Words) -> str:
    return paragraph(sentence(words.domain.title), sentence(words.domain.about))


def story(words: Words, state: State) -> str:
    """What the author says of a state, if it is a named situation."""
    return sentence(
        next((each.about for each in words.domain.situations.values() if each.state == state), "")
    )


def situation(words: Words, state: State, telling: Sequence[int] = (), lead_in: str = "Right now") -> str:
    """`telling` are the variables to name first, where there are too many to name all."""
    if whole := words.standing(state):
        return f"{lead_in}: {whole}."
    columns = circumstances(words.domain)
    progress = words.progress(state)
    when = f" ({progress})" if progress else ""
    if len(columns) <= MOST_FACTS:
        return f"{lead_in}{when}: {words.state(state)}."
    shown = list(dict.fromkeys([*telling, *columns]))[: MOST_FACTS // 2]
    return f"{lead_in}{when}: {words.state(state, shown)}, among {len(columns)} facts."


def results(words: Words, state: State) -> str:
    """The labels of the final rewards that a state earns."""
    scope, good, bad = words.domain.scope(state), list[str](), list[str]()
    for reward in words.domain.rules.rewards:
        if reward.final and (worth := scope(reward.amount)):
            label = next(case.label for case in reward.payments if scope(case.condition))
            (good if worth > 0 else bad).append(label)
    return ", but ".join(filter(None, (listing(filter(None, labels), most=5) for labels in (good, bad))))


def ending(words: Words, state: State) -> str:
    has_finished = words.domain.horizon is None or words.domain.holds(words.domain.rules.end, state)
    cause = words.finished if has_finished else f"The last {words.step} is over"
    earned = results(words, state)
    return paragraph(
        f"{cause}, so there is nothing left to decide.", f"The result: {earned}." if earned else ""
    )


def ranking_heading(ranking: "Ranking", shown: int) -> str:
    total = len(ranking.options)
    if total == 1:
        return "There is only one choice." if ranking.exact else "There is only one choice that I tried."
    if ranking.exact:
        choices, figure = counted(total, "choice"), "their points"
    else:
        choices, figure = f"{amount(total, 'plan')} that I tried", "the points that each gives up"
    which = f"The {choices}, best first" if shown == total else f"The best {shown} of the {choices}"
    return f"{which}, with {figure}:"
