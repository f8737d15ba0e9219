"""What a fact does to the outlook, and the changes and rules that decide the advice."""

from collections.abc import Sequence

from tutor.explain.policy_rules import Rule, RuleSet
from tutor.explain.relevance import Relevance
from tutor.explain.turning_points import TurningPoint
from tutor.language.grammar import (
    agreeing,
    amount,
    bullets,
    listing,
    sentence,
)
from tutor.language.wording import conditions, figures
from tutor.language.words import Words
from tutor.model.variables import Choice


def swing(words: Words, found: Relevance, exact: bool) -> str:
    best, worst = (words.fact(found.column, position) for position in (found.best, found.worst))
    moves = agreeing(words.column(found.column), "move")
    size = ("" if exact else "about ") + figures.points(found.score, 3)
    return sentence(f"{moves} the outlook by {size}: best with {best}, and worst with {worst}")


def outlooks(words: Words, found: Relevance, exact: bool) -> str:
    """At each value, where they are few and known exactly."""
    if not (found.outlooks and exact):
        return swing(words, found, exact)
    scores = figures.scores(*(value for _, value in found.outlooks))
    scores[0] = amount(scores[0], "point")
    facts = (words.fact(found.column, position) for position, _ in found.outlooks)
    parts = (f"{score} with {fact}" for score, fact in zip(scores, facts, strict=True))
    return f"The outlook is {listing(parts)}."


def turns(words: Words, heading: str, points: Sequence[TurningPoint], best: Choice) -> str:
    items = (f"with {words.facts(each.changes)}, {words.instead(each.choice, best)}" for each in points)
    return bullets(heading, items)


def rules(words: Words, found: RuleSet) -> str:
    if not found.rules:
        return "No short rule picks them out."
    covers = "These rules cover" if len(found.rules) > 1 else "This rule covers"
    share = (
        "all" if found.covered == found.recommended else figures.percent(found.covered / found.recommended)
    )
    return bullets(f"{covers} {share} of them:", (_rule(words, rule) for rule in found.rules))


def _rule(words: Words, rule: Rule) -> str:
    tests = (conditions.values(words, span.column, range(span.low, span.high + 1)) for span in rule.spans)
    reliability = "always" if rule.right == rule.matched else f"in {rule.right:,} of {rule.matched:,} cases"
    return f"with {listing(tests)} ({reliability})" if rule.spans else f"in general ({reliability})"
