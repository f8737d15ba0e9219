"""The trainer: the user makes the decisions, and is told how good each was."""
