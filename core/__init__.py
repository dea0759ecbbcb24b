"""What every app stands on, and what is about no stored game."""
