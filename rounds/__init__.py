"""Attempts at a round: dice that are the same for everyone, played alone and once."""
