"""Saved conversations and training progress."""
