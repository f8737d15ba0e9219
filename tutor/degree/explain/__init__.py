"""Findings about courses and the plan, as plain data."""
