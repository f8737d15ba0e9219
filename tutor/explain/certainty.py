"""How firm the advice is, and what its figures rest on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tutor.explain.effects import decided_by
from tutor.explain.prospects import Prospect
from tutor.model.domain import Domain
from tutor.model.variables import Choice
from tutor.planning.interface import Option, Ranking
from tutor.planning.posterior import Confidence, Evidence


@dataclass(frozen=True)
class Certainty:
    ranking: Ranking
    rival: Option | None
    redrawn: Confidence | None
    evidence: Sequence[Evidence]
    prospects: Callable[[Sequence[Choice]], Sequence[Prospect]]


def attributed(domain: Domain, evidence: Sequence[Evidence], in_question: set[int]) -> list[Evidence]:
    """With the action that each decides. What is known of those in question is expected first."""
    found = (
        each if each.name in domain.column_at else replace(each, action=decided_by(domain, each.name))
        for each in evidence
    )
    return sorted(found, key=lambda each: each.action not in in_question)
