"""Planning by rollout, where a domain is too large to solve.

A choice is valued by making it and then following a rule of thumb, in many seeded runs. All choices get
common random numbers, so the differences between them are far more certain than the values themselves.
"""

from tutor.planning.simulation.planner import FEW_STATES, SimulatedPlanner

__all__ = ["FEW_STATES", "SimulatedPlanner"]
