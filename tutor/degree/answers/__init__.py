"""One answerer for each kind of request about a degree."""
