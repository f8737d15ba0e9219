"""Picks the planner for a domain, so that the user need not."""

from tutor.model.domain import Domain
from tutor.planning.exact import ExactPlanner
from tutor.planning.interface import Planner


def planner_for(domain: Domain) -> Planner:
    """The one planner of this domain object, so that conversations on it share what has been solved."""
    # A planner refers to its domain, so a weak dictionary would keep both for ever. Kept on the domain, as a
    # cached property is, the two are collected together.
    kept = vars(domain)
    planner: Planner = kept.get("_planner") or kept.setdefault("_planner", ExactPlanner(domain))
    return planner
