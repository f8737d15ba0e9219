"""From a domain and a state to values and forecasts. Knows no words."""
