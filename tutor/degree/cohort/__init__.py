"""Advice for every student in a file of records, and whom to call first."""
