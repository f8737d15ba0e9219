"""What a domain is: its variables, rules and frames, and how a domain file is read."""
