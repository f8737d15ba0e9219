"""What a reward's figure is called, what kind of thing it counts, and in what unit."""

from typing import Literal

from tutor.explain.prospects import Measure, applies, payments_of
from tutor.language.grammar import amount, is_gerund_phrase, listing, times
from tutor.language.wording import figures
from tutor.language.wording.conditions import describe
from tutor.language.words import Words
from tutor.model.expression import FALSE, TRUE, Expr
from tutor.model.rules import Reward

Kind = Literal[
    "chance", "risk", "time", "gain", "danger", "cost", "duration", "more", "fewer", "points", "losses"
]

_CHANCES = ("chance", "risk")
EVENTS = ("gain", "danger", "cost")


def scenario(words: Words, reward: Reward, worth: float) -> str:
    """What happens when a reward pays this much: its cases' labels, or else their conditions."""
    names = [
        payment.label or _unlabelled(words, reward, payment_condition)
        for payment in payments_of(reward, worth)
        if (payment_condition := applies(reward, payment)) is not FALSE
    ]
    return listing(dict.fromkeys(names), "or") or words.named("rewards", reward.name)


def _unlabelled(words: Words, reward: Reward, condition: Expr) -> str:
    if condition is TRUE:
        return words.named("rewards", reward.name)
    text = describe(words, condition)
    if reward.final:
        return f"ending with {text}"
    return text if text.startswith(("choosing", "not choosing")) else f"having {text}"


def kind_of(words: Words, measure: Measure) -> Kind:
    reward, wanted = measure.reward, measure.worth > 0
    if measure.kind == "points":
        return "points" if wanted else "losses"
    if measure.kind == "count":
        return "more" if wanted else "fewer"
    if reward.final:
        return "chance" if wanted else "risk"
    cases = payments_of(reward, measure.worth)
    reads = {leaf.op for case in cases for leaf in case.condition.reads}
    if wanted:
        return "time" if _is_lasting(words, measure) else "gain"
    if words.domain.discount == 1 and any(applies(reward, case) is TRUE for case in cases):
        return "duration"
    return (
        "cost" if reads <= {"action"} or ("entry" in reads and _is_least(words, measure.worth)) else "danger"
    )


def _is_least(words: Words, worth: float) -> bool:
    """Arrays don't say what a reward depends on, but the smallest is a running cost rather than a danger."""
    amounts = (case.amount for reward in words.domain.rules.rewards for case in reward.payments)
    return all(abs(worth) <= abs(each.tag) for each in amounts if each.op == "const" and each.tag)


def _is_lasting(words: Words, measure: Measure) -> bool:
    """Whether it is a state that one is in for some steps, such as "running at full output", or an event."""
    cases = payments_of(measure.reward, measure.worth)
    reads = {leaf.op for case in cases for leaf in case.condition.reads}
    return (
        bool(cases)
        and reads <= {"variable", "step"}
        and all(is_gerund_phrase(case.label or "having") for case in cases)
    )


def outcome(words: Words, measure: Measure) -> str:
    if measure.kind == "points":
        return words.named("rewards", measure.reward.name)
    if measure.kind == "count":
        return next(payment.label for payment in measure.reward.payments if payment.amount is not FALSE)
    is_duration = kind_of(words, measure) == "duration"
    return words.steps if is_duration else scenario(words, measure.reward, measure.worth)


def row_name(words: Words, measure: Measure) -> str:
    """For a table: the outcome, and what its figure counts."""
    kind = kind_of(words, measure)
    units = {"time": words.steps, "points": "points", "losses": "points lost"} | dict.fromkeys(
        EVENTS, words.steps if _is_lasting(words, measure) else "times"
    )
    return outcome(words, measure) + (f" ({units[kind]})" if kind in units else "")


def bare_figures(words: Words, measure: Measure, *values: float, estimated: bool = False) -> list[str]:
    name = outcome(words, measure)
    if kind_of(words, measure) in _CHANCES:
        return (
            figures.estimated_percents(*values)
            if estimated
            else figures.percents(*values, what=f"the chance of {name}")
        )
    if measure.kind == "points":
        return figures.scores(*values, what=f"the points for {name}")
    unit = words.steps if _is_lasting(words, measure) else "times"
    what = f"the expected number of {unit} {name}" if unit != "times" else f"the expected count of {name}"
    return figures.counts(*values, what=what, weighted=words.domain.discount < 1)


def with_unit(words: Words, measure: Measure, figure: str, margin: float = 0.0) -> str:
    kind = kind_of(words, measure)
    error = figures.give_or_take(margin, as_percent=kind in _CHANCES)
    if kind in _CHANCES:
        return f"about {figure}{error}" if error and figure[0].isdigit() else figure
    if figure.startswith("under"):
        return "almost never" if kind in (*EVENTS, "time") else "almost none"
    if kind in EVENTS:
        if figure == "0":
            return "never"
        if _is_lasting(words, measure):
            return f"for about {amount(figure, words.step)}{error}"
        return f"about {times(figure)}{error}"
    if measure.kind == "points":
        return "0 points" if figure == "0" else f"about {amount(figure, 'point')}{error}"
    if figure == "0":
        return "none"
    return f"about {amount(figure, words.step) if kind == 'time' else figure}{error}"
