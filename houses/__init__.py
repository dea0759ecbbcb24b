"""House rules as players choose, name, keep and share them."""
