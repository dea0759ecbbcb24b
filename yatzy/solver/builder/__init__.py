"""Makes the tables. A running site never imports this package."""
