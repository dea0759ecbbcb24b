"""A player's page of statistics."""
