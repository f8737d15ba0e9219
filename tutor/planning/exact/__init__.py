"""Exact planning (docs/solvers.md).

The solvers (finite, discounted, undiscounted) and what follows from their policy (forecasting, passage) are
written once, over an `Operator`. Three things build one: exploring, tabled and factored. The atlas picks.
"""

from tutor.planning.exact.planner import ExactPlanner
from tutor.planning.exact.region import Method

__all__ = ["ExactPlanner", "Method"]
