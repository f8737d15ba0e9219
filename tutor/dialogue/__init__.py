"""The conversation, and what is built on it: the trainer, transcripts and the store."""
