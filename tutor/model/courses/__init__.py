"""Degrees: what is known of courses and grades, where a student stands, and giving them credit."""
