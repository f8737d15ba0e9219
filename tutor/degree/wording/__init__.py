"""Findings about a degree, as sentences."""
