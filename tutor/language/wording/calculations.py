"""The workings, as tables: the Bellman backup, the value by steps to go, and the policy."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tutor.explain.backup import Backup, Term
from tutor.explain.effects import changes
from tutor.explain.policy_rules import Policy
from tutor.language.blocks import Block, Table
from tutor.language.grammar import (
    amount,
)
from tutor.language.wording import figures
from tutor.language.words import Words
from tutor.model.variables import Choice, State

if TYPE_CHECKING:
    from tutor.planning.interface import Ranking

_MOST_ROWS = 10
_MOST_POLICY_COLUMNS = 6
_FORMULA = "A choice's value is its reward now, plus the discount × the average value of what comes next."


def _changed(words: Words, state: State, other: State) -> str:
    return words.facts(changes(words.domain, state, other), most=4)


def calculation(words: Words, state: State, choice: Choice, found: Backup | None) -> list[Block]:
    what = words.choice(choice)
    if found is None:
        return [f"{_FORMULA} If you {what}, there are too many next situations to list."]
    reward, future, value = (figures.number(each, 4) for each in (found.reward, found.future, found.value))
    return [
        f"{_FORMULA} If you {what}:",
        _successors(words, state, found),
        f"Value = {reward} + {figures.number(words.domain.discount, 6)} × {future} = {value}",
    ]


def _successors(words: Words, state: State, found: Backup) -> Table:
    def row(name: str, terms: Sequence[Term]) -> tuple[str, ...]:
        probability = sum(term.probability for term in terms)
        product = sum(term.probability * term.value for term in terms)
        return name, *(figures.number(each, 4) for each in (probability, product / probability, product))

    shown, rest = found.terms[:_MOST_ROWS], found.terms[_MOST_ROWS:]
    rows = [row(_changed(words, state, term.state) or "no change", [term]) for term in shown]
    if rest:
        rows.append(row(amount(len(rest), "other"), rest))
    rows.append(("Sum", "1", "", figures.number(found.future, 4)))
    return Table(("What changes", "Chance", "Value", "Chance × value"), tuple(rows))


def by_steps_to_go(words: Words, rankings: dict[str, "Ranking"]) -> list[Block]:
    values = figures.numbers(*(each.value for each in rankings.values()), digits=4)
    rows = (
        (to_go, value, words.choice(ranking.options[0].choice))
        for (to_go, ranking), value in zip(rankings.items(), values, strict=True)
    )
    heading = f"The value of this situation, by how many {words.steps} there are to go:"
    return [heading, Table(("To go", "Value", "Best first choice"), tuple(rows))]


def policy_table(words: Words, state: State, known: Policy, length: int) -> Table:
    """A column for each variable that varies or, if they are too many, the changes from `state`."""
    varying = [at for at in range(known.states.shape[1]) if len(set(known.states[:, at].tolist())) > 1]
    pairs = zip(known.states[:length].tolist(), map(words.choice, known.choices[:length]), strict=True)
    if len(varying) > _MOST_POLICY_COLUMNS:
        rows = ((_changed(words, state, each) or "none", choice) for each, choice in pairs)
        return Table(("Changes from now", "Best choice"), tuple(rows))
    cells = ((*(words.value(at, each[at]) for at in varying), choice) for each, choice in pairs)
    return Table((*map(words.column, varying), "best choice"), tuple(cells))


def policy_summary(words: Words, known: Policy) -> Table:
    counts = Counter(known.choices).most_common(_MOST_ROWS)
    rows = ((words.choice(choice), f"{count:,}") for choice, count in counts)
    return Table(("Best choice", "Situations"), tuple(rows))


def simulated(ranking: "Ranking") -> str:
    best = ranking.options[0]
    return (
        "This problem has too many situations to work through, so there is no exact calculation or full "
        f"policy to show. I simulated {amount(len(ranking.options), 'plan')} on the same random events, "
        "each followed by a rule of thumb. "
        f"The best averaged {figures.points(best.value, 3)}{figures.give_or_take(best.margin)}."
    )
