"""From findings to sentences and pictures."""
