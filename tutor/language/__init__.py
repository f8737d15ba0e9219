"""From text to requests, and from findings to sentences. Does no planning."""
