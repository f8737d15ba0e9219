"""What several answerers need. Nothing here imports an answerer."""
