"""A tutor that explains the recommendations of a Markov decision process."""
