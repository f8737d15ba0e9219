"""From forecasts to findings, as plain data."""
