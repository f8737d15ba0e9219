"""How sure a recommendation is, given the number of observations behind the domain's probabilities."""

from dataclasses import dataclass

from tutor.model.rules import Case


@dataclass(frozen=True)
class Evidence:
    """One `observed` case that bears on the choices."""

    action: int | None  # whose effect it is; None for dynamics or a chance
    name: str  # of the variable or chance
    case: Case
    observed: int
    sway: float  # the standard deviation that it alone gives to the gap between the first two choices


@dataclass(frozen=True)
class Confidence:
    evidence: tuple[Evidence, ...]  # by falling sway
    ahead: float  # the share of redraws in which no other choice beats the first
    redraws: int
