"""Tables: stored games, their moves, and everything that shows or changes one."""
