"""The Daily: one game a day, with the same dice for everyone."""
