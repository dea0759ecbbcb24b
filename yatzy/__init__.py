"""The game of Yatzy in plain Python: no web framework, no clock and no global randomness."""
