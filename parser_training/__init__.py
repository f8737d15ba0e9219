"""Trains the parser from its example lines: `python -m parser_training`."""
