"""What a degree adds to the parser: its names, its spans, and how they fill its requests."""
