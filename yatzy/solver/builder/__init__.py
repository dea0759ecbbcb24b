"""Makes the tables. Only `with_numba` and what it imports need numba."""
