"""Clubs: standing groups with their own Daily table, league, events and house rules."""
