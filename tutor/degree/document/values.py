"""Reading the single values of a degree file."""

import re
from collections.abc import Collection
from dataclasses import replace

from tutor.degree.curriculum import Rates
from tutor.degree.document.keys import scaled
from tutor.degree.grades import LETTERS
from tutor.degree.terms import SEASONS, season_named
from tutor.errors import did_you_mean
from tutor.model.document import Node


def one_of(node: Node, known: Collection[str], what: str) -> str:
    if node.text() not in known:
        raise node.error(f"There is no {what} '{node.text()}'.{did_you_mean(node.text(), known)}")
    return node.text()


def between(node: Node, low: float, high: float) -> float:
    if not low <= node.number() <= high:
        raise node.error(f"Expected a number from {low:g} to {high:g}, but found {node.text()}.")
    return node.number()


def up_to(node: Node, most: int) -> int:
    between(node, 1, most)
    return node.whole()


def credits_range(node: Node) -> tuple[float, float | None]:
    """The least, and the most if it is written as "1 to 4"."""
    least, *most = (
        between(replace(node, content=end), 0, 200)
        for end in re.split(r" to |(?<=\d)-", node.text(), maxsplit=1)
    )
    if most and most[0] < least:
        raise node.error(f"A range of credits must rise, unlike '{node.text()}'.")
    return least, most[0] if most and most[0] > least else None


def seasons_in(node: Node) -> list[str]:
    """In the order of the academic year. They may be a list, or separated by commas."""
    words = {word.strip() for part in node.list() for word in part.text().split(",")}
    named = {season_named(word) or one_of(replace(node, content=word), SEASONS, "season") for word in words}
    return [season for season in SEASONS if season in named]


def _chance(node: Node) -> float:
    if node.text().endswith("%"):
        return round(between(replace(node, content=node.text()[:-1]), 0, 100) / 100, 8)
    return between(node, 0, 1)


def read_rates(node: Node, usual: Rates | None, passing_grade: str) -> Rates:
    """A pass rate alone keeps the usual spread of passing grades."""
    higher = LETTERS[LETTERS.index(passing_grade) + 1 :]
    found = {"pass": node} if node.is_text else node.fields("observed", *higher, required=["pass"])
    rates = Rates(_chance(found["pass"]), tuple((g, _chance(found[g])) for g in higher if g in found))
    if not rates.passing:
        raise node.error("A pass rate of 0 would let nobody graduate.")
    if usual and not rates.at_least:
        rates = scaled(usual, rates.passing)
    above = rates.passing
    for grade, chance in rates.at_least:
        if chance > above:
            raise node.error(
                f"{chance:.1%} can't get {grade} or better, when only {above:.1%} reach a lower grade."
            )
        above = chance
    return replace(rates, observed=found["observed"].whole(0) if "observed" in found else None)
