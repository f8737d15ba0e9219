"""From other people's files to domains."""
