"""Pages that draw on several apps, and the rules pages."""
