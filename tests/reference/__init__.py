"""A slow, plain solver and a generator of domains to hold the tutor against. It shares no code with it."""

from tests.reference.generator import KINDS, random_domain
from tests.reference.model import Model
from tests.reference.solution import Solution, solve

__all__ = ["KINDS", "Model", "Solution", "random_domain", "solve"]
